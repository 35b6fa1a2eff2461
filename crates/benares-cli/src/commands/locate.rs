//! `benares locate`.

use std::io::Write;

use benares::{Limits, LocateAnswer};
use clap::Args;

use crate::arguments::{Shared, announced};
use crate::failure::{Answer, Result};
use crate::input::{self, Queries};
use crate::output;
use crate::searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  benares locate CBB
  benares locate '[[],[2,1],[3]]' --json
  benares at -n 64 1e18 | cut -f2 | benares locate -";

/// Print the step after which the solution stands in a position
///
/// If it never stands there, the line is `none` and the exit status is 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Locate {
    /// A position, or @FILE; - reads positions from stdin, one a line
    #[arg(value_name = "STATE", required = true)]
    states: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

impl Locate {
    pub fn run(self) -> Result {
        let options = self.shared.puzzle.options()?;
        let given = input::positions(&self.states, options.peg_names.as_deref())?;
        let (mut states, mut out) = (Queries::new(given.clone()), output::stdout());
        let mut next = states.next(&mut out)?;

        // The positions at hand may show the size of the puzzle and how its pegs are numbered.
        let at_hand: Vec<&str> = next.iter().chain(&given[1..]).map(String::as_str).filter(|&s| s != "-").collect();
        let setup = announced(options.resolve_beside(&at_hand, &Limits::default())?);
        let Some(solution) = Searcher::new(&self.shared).solution(&setup)? else { return Ok(Answer::No) };

        let mut all_found = true;
        while let Some(state) = next {
            let position = setup.parse_position(&state).map_err(|error| states.blame(error))?;
            let step = solution.locate(&position);
            all_found &= step.is_some();
            match self.shared.json {
                true => output::json_line(&mut out, &LocateAnswer::new(&setup, &position, step))?,
                false => output::number_line(&mut out, step.as_ref())?,
            }
            next = states.next(&mut out)?;
        }
        out.flush()?;
        if !all_found && !self.shared.json {
            output::note("the solution never stands in a position marked `none`");
        }
        Ok(all_found.into())
    }
}
