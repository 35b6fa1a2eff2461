//! Reads logs, and gives one table for them all.

use std::collections::HashSet;
use std::io::Read;

use super::error::{LogError, TrialError};
use super::fields::LogField;
use super::log::Log;
use super::numbering::Naming;
use super::open::{MAX_OPEN_TRIALS, OpenTrial, OpenTrials, Stage};
use super::options::TrialOptions;
use super::queries::Queries;
use super::start::Schema;
use super::trial::{self, Trial};
use crate::check::{CheckError, Checker};
use crate::table::{Cell, Row, RowSink, field_name};
use crate::wording::{FrontEnd, Message};

const MOVE_TITLES: [&str; 3] = ["event", "distance_before", "distance_after"];

/// The watcher is asked once in so many rows.
const ROWS_A_WATCH: u64 = 1024;

/// How many trials some logs had.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrialTotals {
    /// All of them.
    pub trials: u64,
    /// Those that a bad row spoilt.
    pub spoilt: u64,
    /// The file of the first of those, and its error.
    pub first_error: Option<(String, String)>,
}

/// Measures the trials in participants' logs.
///
/// ```
/// use benares::{Checker, PlainWords, TableFormat, TableWriter, TrialOptions, Trials};
///
/// let log = "participant,trial,disks,from,to\nAda,1,1,A,A\nAda,1,1,A,C\n";
/// let (options, mut csv) = (TrialOptions::default(), Vec::new());
/// let mut trials = Trials::new(Checker::default(), &options, &PlainWords);
/// trials.read("log.csv", log.as_bytes(), &mut TableWriter::new(TableFormat::Csv, &mut csv))?;
/// assert!(String::from_utf8(csv)?.contains("\nAda,1,A,C,optimal,1,1,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Trials<'a> {
    options: &'a TrialOptions,
    front_end: &'a dyn FrontEnd,
    queries: Queries,
    /// The titles of the columns that are copied from the first log.
    copied: Option<Vec<String>>,
    /// Those of them that hold positions, pegs or moves.
    text_titles: Vec<String>,
    totals: TrialTotals,
}

impl<'a> Trials<'a> {
    /// The front end words the errors of spoilt trials.
    pub fn new(checker: Checker, options: &'a TrialOptions, front_end: &'a dyn FrontEnd) -> Trials<'a> {
        let (queries, totals) = (Queries::new(checker, options.effort), TrialTotals::default());
        Trials { options, front_end, queries, copied: None, text_titles: Vec::new(), totals }
    }

    /// What has been read so far.
    pub fn totals(&self) -> &TrialTotals {
        &self.totals
    }

    /// The titles of the copied columns that may be numbers. A position is text, though it looks like `131`.
    pub fn number_titles(&self) -> impl Iterator<Item = &String> {
        self.copied.iter().flatten().filter(|title| !self.text_titles.contains(title))
    }

    /// Reads a log in UTF-8, and gives its rows to the sink, after the titles if it is the first. `file` is its name.
    pub fn read(&mut self, file: &str, input: impl Read, sink: &mut dyn RowSink) -> Result<(), LogError> {
        let (mut log, columns) = Log::open(input, self.options)?;
        if columns.by.is_empty() && self.options.by.is_empty() && !columns.has(LogField::Step) {
            return Err(LogError::NoTrials);
        }
        let naming = Naming::of(&columns, log.sample(), &self.options.defaults)?;
        let schema = Schema::new(columns, naming, &self.options.defaults, log.sample());
        let order = self.line_up(&schema, &log, sink)?;
        let mut open = OpenTrials::default();
        let mut rows = 0;
        while let Some(row) = log.row()? {
            rows += 1;
            if rows % ROWS_A_WATCH == 0 {
                self.queries.checker().heed_watcher().map_err(|_| LogError::Cancelled)?;
            }
            let trial = open.of(&schema.columns, &row);
            let measures = self.play(&schema, &mut trial.stage, &row);
            if self.options.moves {
                let mut cells: Vec<Cell<'_>> = order.iter().map(|&column| row.cell(column).into()).collect();
                cells.extend(measures.unwrap_or([const { Cell::Empty }; MOVE_TITLES.len()]));
                cells.extend([file.into(), row.line.into(), self.error(&trial.stage)?.into()]);
                sink.row(&cells).map_err(LogError::Write)?;
            }
            open.close_beyond(MAX_OPEN_TRIALS).map(|trial| self.close(trial, file, &order, sink)).transpose()?;
        }
        std::iter::from_fn(|| open.close_beyond(0)).try_for_each(|trial| self.close(trial, file, &order, sink))
    }

    /// Gives the titles if this is the first log. Returns where this log has each copied column: among all of its
    /// columns for a table of moves, and otherwise among those that identify a trial.
    fn line_up(
        &mut self,
        schema: &Schema<'_>,
        log: &Log<impl Read>,
        sink: &mut dyn RowSink,
    ) -> Result<Vec<usize>, LogError> {
        let header = log.header();
        let copied: Vec<usize> = match self.options.moves {
            true => (0..header.cells().len()).collect(),
            false => schema.columns.by.clone(),
        };
        let mut taken = HashSet::new();
        let titles: Vec<String> = copied.iter().map(|&column| unique(header.cell(column).trim(), &mut taken)).collect();
        if let Some(first) = &self.copied {
            let names: Vec<String> = titles.iter().map(|title| field_name(title)).collect();
            let place = |title: &String| {
                let name = field_name(title);
                titles.iter().position(|own| own == title).or_else(|| names.iter().position(|own| *own == name))
            };
            let order: Option<Vec<usize>> = first.iter().map(place).collect();
            return order.filter(|order| order.len() == titles.len()).ok_or(LogError::OtherColumns);
        }
        use LogField::{FromPeg, Goal, Move, Start, State, ToPeg};
        let texts = [State, Move, FromPeg, ToPeg, Start, Goal].map(|field| schema.columns.get(field));
        let text_titles = copied.iter().zip(&titles).filter(|&(&column, _)| texts.contains(&Some(column)));
        self.text_titles = text_titles.map(|(_, title)| title.clone()).collect();

        let measures: &[&str] = if self.options.moves { &MOVE_TITLES } else { &trial::TITLES };
        let own = measures.iter().chain(&["file", "line", "error"]).map(|title| unique(title, &mut taken));
        sink.titles(&titles.iter().cloned().chain(own).collect::<Vec<_>>()).map_err(LogError::Write)?;
        self.copied = Some(titles);
        Ok((0..copied.len()).collect())
    }

    /// Plays a row, and gives its cells for a table of moves. A bad row spoils the trial.
    fn play(
        &mut self,
        schema: &Schema<'_>,
        stage: &mut Stage,
        row: &Row,
    ) -> Option<[Cell<'static>; MOVE_TITLES.len()]> {
        let (queries, wants_distances) = (&mut self.queries, self.options.moves);
        let mut play = || -> Result<_, TrialError> {
            match (&stage, row.error) {
                (Stage::Spoilt(..), _) => return Ok(None),
                (_, Some(error)) => return Err(error.into()),
                _ if row.is_lossy
                    && (wants_distances
                        || schema.columns.by.iter().any(|&column| row.cell(column).contains('\u{fffd}'))) =>
                {
                    return Err(TrialError::NotUtf8);
                }
                (Stage::New, _) => *stage = Stage::Playing(Trial::begin(schema, queries, row)?.into()),
                (Stage::Playing(_), _) => {}
            }
            let Stage::Playing(trial) = stage else { return Ok(None) };
            if !wants_distances {
                return trial.play(schema, queries, row).map(|_| None);
            }
            let before = trial.way(queries)?.moves;
            let event = trial.play(schema, queries, row)?;
            Ok(Some([event.name().into(), before.into(), trial.way(queries)?.moves.into()]))
        };
        play().unwrap_or_else(|error| {
            *stage = Stage::Spoilt(row.line, error);
            None
        })
    }

    /// What spoilt a trial, in words.
    fn error(&self, stage: &Stage) -> Result<Option<String>, LogError> {
        match stage {
            Stage::Spoilt(_, TrialError::Check(CheckError::Cancelled)) => Err(LogError::Cancelled),
            Stage::Spoilt(line, error) => Ok(Some(format!("line {line}: {}", error.word(self.front_end)))),
            _ => Ok(None),
        }
    }

    fn close(
        &mut self,
        mut open: OpenTrial,
        file: &str,
        order: &[usize],
        sink: &mut dyn RowSink,
    ) -> Result<(), LogError> {
        let mut measures = [const { Cell::Empty }; trial::TITLES.len()];
        if let Stage::Playing(trial) = &open.stage
            && !self.options.moves
        {
            match trial.cells(&mut self.queries) {
                Ok(cells) => measures = cells,
                Err(error) => open.stage = Stage::Spoilt(open.line, error),
            }
        }
        let error = self.error(&open.stage)?;
        self.totals.trials += 1;
        if let Some(error) = &error {
            self.totals.spoilt += 1;
            self.totals.first_error.get_or_insert_with(|| (file.into(), error.clone()));
        }
        if self.options.moves {
            return Ok(());
        }
        let key = order.iter().map(|&place| open.key[place].as_str().into());
        let cells: Vec<Cell<'_>> = key.chain(measures).chain([file.into(), open.line.into(), error.into()]).collect();
        sink.row(&cells).map_err(LogError::Write)
    }
}

/// The title, or if that is taken, the title with a number after it, as pandas does it: `error.1`.
fn unique(title: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (1..).map(|number| format!("{title}.{number}"));
    let free =
        std::iter::once(title.to_string()).chain(numbered).find(|title| !taken.contains(title)).unwrap_or_default();
    taken.insert(free.clone());
    free
}
