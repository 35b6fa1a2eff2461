//! `benares trials`.

use std::path::PathBuf;

use benares::{
    Checker, DEFAULT_EFFORT, LogError, LogField, Message, TableFormat, TableWriter, TrialOptions, parse_u64,
};
use clap::Args;

use crate::arguments::Shared;
use crate::failure::{Answer, Failure, Result};
use crate::flags::Flags;
use crate::resources::Resources;
use crate::{input, output, searcher};

const EXAMPLES: &str = "\
Examples:
  benares trials data/*/toh-*.csv > trials.csv
  benares trials --moves log.csv
  benares trials -n 4 --by child,round --columns from_peg=lifted,to_peg=dropped,clock=ms log.csv

Exit status: 0 if every trial was measured; 2 if a row or a file was bad.";

/// Measure each trial in participants' logs, as CSV
///
/// A log is a table with a move or a position in each row. The columns of PEBL, and the usual titles, are known.
/// The puzzle's options give the default for what the log leaves out.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Trials {
    /// The logs, in CSV [default: stdin]
    files: Vec<PathBuf>,
    /// Print a row for each row of the logs, with the distance to the goal before and after it
    #[arg(long)]
    moves: bool,
    /// The columns that identify a trial, or `file` if each file is one
    #[arg(long, value_name = "TITLES", value_delimiter = ',')]
    by: Vec<String>,
    /// The column that holds each field, such as state=board,time=ms
    ///
    /// A row has a state, a move, or a from_peg and a to_peg and perhaps a disk. Its trial may have a start, goal,
    /// disks, pegs and rules. step counts the rows of a trial. Times are a time since the trial began, a clock, or a
    /// duration since the row before. A field with no title after it has no column.
    #[arg(long, value_name = "FIELD=TITLE", value_delimiter = ',', value_parser = column)]
    columns: Vec<(LogField, String)>,
    /// The most work for each distance, in units of about a microsecond
    #[arg(long, value_name = "UNITS", default_value_t = DEFAULT_EFFORT, value_parser = parse_u64, allow_hyphen_values = true)]
    effort: u64,
    #[command(flatten)]
    shared: Shared,
}

impl Trials {
    pub fn run(self) -> Result {
        let Trials { files, moves, by, columns, effort, shared } = self;
        let options = TrialOptions { by, columns, defaults: shared.puzzle.options()?, moves, effort };
        let checker = Checker::new(Resources::new(&shared.search).limits().clone());
        let mut trials = benares::LogReader::new(checker.clone(), &options, &Flags);
        let mut table =
            TableWriter::new(if shared.json { TableFormat::Json } else { TableFormat::Csv }, output::stdout());
        let files = input::or_stdin(files);
        let mut unread = 0;
        for path in &files {
            let read = input::open(path).and_then(|log| {
                trials.read(&path.to_string_lossy(), log, &mut table).map_err(|error| match error {
                    LogError::Write(error) => error.into(),
                    error => input::unreadable(path, error.word(&Flags)),
                })
            });
            table.flush()?;
            match read {
                // One participant's empty file does not hold up the study.
                Err(Failure::Message(message)) if files.len() > 1 => {
                    output::note(message);
                    unread += 1;
                }
                read => read?,
            }
        }
        if shared.search.stats {
            output::say("stats", searcher::describe(checker.stats().as_ref()));
        }
        let totals = trials.totals();
        match &totals.first_error {
            Some((file, error)) => Err(Failure::new(format!(
                "{} of {} trials could not be measured; the first is in {}, {error}",
                totals.spoilt,
                totals.trials,
                input::name(file.as_ref())
            ))),
            None if unread > 0 => Err(Failure::new(format!("{unread} of {} logs could not be read", files.len()))),
            None => Ok(Answer::Yes),
        }
    }
}

fn column(text: &str) -> std::result::Result<(LogField, String), String> {
    let (field, title) = text.split_once('=').ok_or("give a field, = and a title, such as state=board")?;
    Ok((field.parse().map_err(|error| format!("{error}"))?, title.into()))
}
