//! `benares tasks`.

use std::io::Write;

use benares::{Count, Solver, TaskError, TaskOptions, parse_number, parse_u64};
use clap::Args;

use crate::arguments::{Shared, announce};
use crate::failure::{Answer, Failure, Result};
use crate::output;
use crate::searcher::Searcher;

const EXAMPLES: &str = "\
-n and -p take ranges, such as 3..8. --from and --to take `random` for any position, or `tower` for a tower on any peg.

Examples:
  benares tasks 100 -n 3..8 --from random --seed 1
  benares tasks 50 -n 4..9 -p 3..4 --from tower --to tower
  benares tasks 20 -n 10 -p 4 --distance 30";

/// Print fresh puzzles as JSON Lines, each with a prompt and its optimal length
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tasks {
    /// How many; all are different
    #[arg(value_parser = parse_u64, allow_negative_numbers = true)]
    how_many: u64,
    /// The same seed and options give the same tasks on every machine
    #[arg(long, default_value_t = 0, value_parser = parse_u64, allow_hyphen_values = true)]
    seed: u64,
    /// Start exactly this many moves from the goal
    #[arg(long, value_name = "D", value_parser = parse_number, allow_hyphen_values = true)]
    distance: Option<Count>,
    #[command(flatten)]
    shared: Shared,
}

impl Tasks {
    pub fn run(self) -> Result {
        let given = &self.shared.puzzle;
        let puzzles =
            TaskOptions::from_words(given.options_without_sizes()?, given.disks.as_deref(), given.pegs.as_deref())?;
        let options = TaskOptions { seed: self.seed, distance: self.distance, ..puzzles };
        let searcher = Searcher::new(&self.shared);
        let mut tasks = advised(&searcher, |solver| benares::Tasks::new(solver.clone(), self.how_many, &options))?;
        announce(tasks.assumption());
        let mut out = output::stdout();
        while let Some(task) = advised(&searcher, |_| tasks.next().transpose())? {
            output::json_line(&mut out, &task)?;
        }
        out.flush()?;
        Ok(Answer::Yes)
    }
}

/// Does some work that may search, with the searcher's progress bar and advice.
fn advised<T>(searcher: &Searcher, work: impl FnOnce(&Solver) -> std::result::Result<T, TaskError>) -> Result<T> {
    let outcome = searcher.ask(|solver| match work(solver) {
        Err(TaskError::Solve(error)) => Err(error),
        outcome => Ok(outcome),
    })?;
    outcome.map_err(|error| if let TaskError::Option(error) = error { error.into() } else { Failure::worded(&error) })
}
