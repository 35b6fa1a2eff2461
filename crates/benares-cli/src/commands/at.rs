//! `benares at`.

use std::io::Write;

use benares::{AtAnswer, parse_number, step_svg};
use clap::Args;

use crate::arguments::Shared;
use crate::failure::{Answer, Failure, Result};
use crate::input::Queries;
use crate::output;
use crate::picture::Picture;
use crate::searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  benares at -n 3 4
  benares at -n 64 2^63 2^64-1
  benares at -p 4 -n 100 1000 --json
  benares at -n 6 20 --svg position.svg
  seq 0 7 | benares at -n 3 -";

/// Print the move made at a step of the solution, and the position after it
///
/// Each line is the move, a tab, and the position. On a terminal the position is also drawn.
/// --svg draws the position after one step.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct At {
    /// Step 0 is the start; - reads steps from stdin, one a line
    #[arg(value_name = "STEP", required = true, allow_negative_numbers = true)]
    steps: Vec<String>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    shared: Shared,
}

impl At {
    pub fn run(self) -> Result {
        let setup = self.shared.puzzle.setup()?;
        // A mistyped step should not wait for a search.
        self.steps.iter().filter(|&step| step != "-").try_for_each(|step| parse_number(step).map(drop))?;
        if self.picture.is_wanted() && !matches!(&self.steps[..], [step] if step != "-") {
            return Err(Failure::new("--svg draws one position, so give one step; `solve --svg` animates many"));
        }
        let Some(solution) = Searcher::new(&self.shared).solution(&setup)? else { return Ok(Answer::No) };

        let (mut steps, mut out, draw) = (Queries::new(self.steps), output::stdout(), output::on_terminal());
        while let Some(step) = steps.next(&mut out)? {
            let step = parse_number(&step).map_err(|error| steps.blame(error))?;
            let (made, position) = solution.at(&step).map_err(|error| steps.blame(Failure::new(error)))?;
            self.picture.save(|| step_svg(&setup, &step, made, &position))?;
            if self.shared.json {
                output::json_line(&mut out, &AtAnswer::new(&setup, step, made, &position))?;
                continue;
            }
            let made = made.map_or("Start".into(), |made| setup.names().sentence(made));
            writeln!(out, "{made}\t{}", setup.state(&position))?;
            if draw {
                writeln!(out, "\n{}", setup.draw(&position))?;
            }
        }
        out.flush()?;
        Ok(Answer::Yes)
    }
}
