//! `benares check`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use benares::{
    BatchError, BatchOptions, CheckError, CheckOptions, Checker, CountLine, DEFAULT_EFFORT, DiskNames, Format, Layout,
    RecordError, Template, parse_u64, report_svg,
};
use clap::Args;

use crate::arguments::{self, Shared};
use crate::failure::{Answer, Failure, Result};
use crate::picture::Picture;
use crate::resources::Resources;
use crate::{input, output, searcher};

const EXAMPLES: &str = "\
Examples:
  benares check -n 3 answer.txt
  benares solve -p 4 -n 8 | benares check -p 4 -n 8
  benares check -n 4 --peg-names 1,2,3 --trace --json log.csv
  benares check -n 3 --template '{from} {to}' --count first --strict output.txt
  benares check --batch --keep model results.jsonl

Exit status: 0 optimal or solved; 1 any other verdict; 2 no verdict. With --batch: 2 if a record was bad, else 0.";

/// Judge someone's moves, as they really write them
///
/// --svg draws where they went wrong.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// The text that holds the moves, or with --batch the records [default: stdin]
    file: Option<PathBuf>,
    /// Judge records in JSON Lines or CSV, and print a JSON report for each
    ///
    /// A record has the fields id, disks, pegs, peg_names, disk_names, from, to, rules and response. The puzzle's
    /// options give the default for a field that it leaves out.
    #[arg(long, conflicts_with = "svg")]
    batch: bool,
    /// Copy these fields of each record to its report
    #[arg(long, value_name = "FIELDS", value_delimiter = ',', requires = "batch")]
    keep: Vec<String>,
    /// Add the distance to the goal after every move
    #[arg(long)]
    trace: bool,
    /// Take no liberties: any text that is not a plain move is unreadable
    #[arg(long)]
    strict: bool,
    /// Give no benefit of the doubt: how play has gone never decides which moves are judged
    #[arg(long)]
    blind: bool,
    /// The most work for each field of a report, in units of about a microsecond
    #[arg(long, value_name = "UNITS", default_value_t = DEFAULT_EFFORT, value_parser = parse_u64, allow_hyphen_values = true)]
    effort: u64,
    /// Every move must match this line, as for `solve`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    template: Option<String>,
    /// Formats are known by sight; `list` makes pegs count from 0 whatever their names
    #[arg(long, ignore_case = true, conflicts_with = "template")]
    #[arg(value_parser = arguments::format())]
    format: Option<Format>,
    /// A line there must hold the number of moves
    #[arg(long, value_name = "PLACE", ignore_case = true, value_parser = arguments::count_line())]
    count: Option<CountLine>,
    /// Names for the disks, largest first: a comma list, or @FILE with one name a line
    #[arg(long, value_name = "NAMES")]
    disk_names: Option<String>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    shared: Shared,
}

impl Check {
    pub fn run(self) -> Result {
        let checker = Checker::new(Resources::new(&self.shared.search).limits().clone());
        let answer = if self.batch { self.run_batch(&checker) } else { self.run_one(&checker) };
        if self.shared.search.stats {
            output::say("stats", searcher::describe(checker.stats().as_ref()));
        }
        answer
    }

    fn run_one(&self, checker: &Checker) -> Result {
        let (setup, disk_names) = self.shared.puzzle.setup_with_disk_names(self.disk_names.as_deref())?;
        let (options, path) = (self.options(disk_names)?, self.path());
        let report = checker.check_answer_file(&setup, input::open(&path)?, &options).map_err(|error| match error {
            RecordError::Check(CheckError::Io(error)) => input::unreadable(&path, error),
            error => Failure::worded(&error),
        })?;
        let mut out = output::stdout();
        let printed = match self.shared.json {
            true => output::json_line(&mut out, &report),
            false => out.write_all(report.text(&setup).as_bytes()),
        };
        let printed = printed.and_then(|()| out.flush());
        self.picture.save(|| report_svg(&setup, &report))?;
        match printed.map_err(Failure::from) {
            // The exit status is the verdict, whether or not anyone reads the report.
            Ok(()) | Err(Failure::ClosedPipe) => Ok(report.verdict.is_solved().into()),
            Err(failure) => Err(failure),
        }
    }

    fn run_batch(&self, checker: &Checker) -> Result {
        let names = self.disk_names.as_deref().map(input::names).transpose()?;
        let options = BatchOptions {
            check: self.options(names.map(|names| DiskNames::new(names.clone(), names.len() as u64)).transpose()?)?,
            defaults: self.shared.puzzle.options()?,
            keep: self.keep.clone(),
        };
        let path = self.path();
        let totals =
            checker.check_batch(input::open(&path)?, &options, output::stdout()).map_err(|error| match error {
                BatchError::Read(error) => input::unreadable(&path, error),
                BatchError::Write(error) => error.into(),
                error => Failure::worded(&error),
            })?;
        match totals.errors {
            0 => Ok(Answer::Yes),
            errors => Err(Failure::new(format!(
                "{errors} of {} records could not be judged; see their field `error`",
                totals.records
            ))),
        }
    }

    fn options(&self, disk_names: Option<DiskNames>) -> Result<CheckOptions> {
        let layout = match &self.template {
            Some(template) => Layout::Template(Template::parse(template)?),
            None => Layout::Format(self.format.unwrap_or_default()),
        };
        let Check { strict, blind, trace, effort, count, .. } = *self;
        Ok(CheckOptions {
            strict,
            blind,
            trace,
            keep_moves: self.picture.is_wanted(),
            effort,
            layout,
            disk_names,
            count,
        })
    }

    fn path(&self) -> PathBuf {
        if self.file.is_none() && std::io::stdin().is_terminal() {
            output::note("reading from the terminal; end with Ctrl-D");
        }
        self.file.clone().unwrap_or_else(|| "-".into())
    }
}
