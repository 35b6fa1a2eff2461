//! `benares count`.

use std::io::Write;
use std::path::PathBuf;

use benares::{CountAnswer, CountOptions, Optimality, OptionError, Options, Puzzle, Setting, Solver};
use benares::{parse_number, parse_range};
use clap::Args;

use crate::arguments::{Shared, announced, resolve};
use crate::failure::{Failure, Result};
use crate::output::{self, NO_SOLUTION};
use crate::searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  benares count -n 64
  benares count -p 4 -n 1..12
  benares count -n 1e18 --mod 1e9+7
  benares count --from ACC --to CAA
  benares count -p 5 -n 8 --search --stats
  benares count -p 4 -n 7 --solutions
  benares count -p 4 -n 10 --rules linear --checkpoint line";

/// Print the fewest moves
///
/// --disks may be a range such as 1..12, both ends included, which prints a number a line.
/// Where the rules cannot reach the goal, the line is `none` and the exit status is 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Print the remainder on division by M, which works for far more disks
    #[arg(long = "mod", value_name = "M", value_parser = modulus, allow_hyphen_values = true)]
    modulus: Option<benares::Count>,
    /// Search exhaustively, even where a formula is known
    #[arg(long = "search")]
    by_search: bool,
    /// Count the shortest solutions instead
    #[arg(long)]
    solutions: bool,
    /// Search by regions, in far less memory, and save the work in this folder; the same command resumes from it
    #[arg(long, value_name = "DIR", conflicts_with = "solutions")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

fn modulus(text: &str) -> std::result::Result<benares::Count, String> {
    let modulus = parse_number(text).map_err(|error| error.to_string())?;
    if modulus == benares::Count::ZERO { Err("give 1 or more, such as 1e9+7".into()) } else { Ok(modulus) }
}

impl Count {
    pub fn run(self) -> Result {
        let given = &self.shared.puzzle;
        let mut options = Options { pegs: given.peg_count()?, ..given.options_without_sizes()? };
        let range = match given.disks.as_deref().map(parse_range) {
            Some(range) => range.map_err(|error| OptionError::Number { setting: Setting::Disks, error })?,
            None => resolve(&options).map(|setup| setup.puzzle().disks()..=setup.puzzle().disks())?,
        };
        if self.checkpoint.is_some() && range.start() < range.end() {
            return Err(Failure::new("--checkpoint holds one search; give one number of disks, not a range"));
        }
        let (searcher, mut out) = (Searcher::counting(&self.shared, self.checkpoint.clone()), output::stdout());

        // A range that ends past a limit fails before anything is printed, unless only a search could tell.
        options.disks = Some(*range.end());
        let largest = announced(resolve(&options)?).puzzle().clone();
        let searches = self.by_search || (self.solutions && largest.pegs() > 3) || Solver::needs_search(&largest);
        if range.start() < range.end() && !searches {
            self.answer(&searcher, &largest)?;
        }

        let (mut all_solved, mut told) = (true, self.shared.json);
        for disks in range {
            options.disks = Some(disks);
            let mut answer = self.answer(&searcher, resolve(&options)?.puzzle())?;
            answer.stats = searcher.report(answer.stats);
            match self.shared.json {
                true => output::json_line(&mut out, &answer)?,
                false => output::number_line(&mut out, answer.solutions.as_ref().or(answer.moves.as_ref()))?,
            }
            out.flush()?;
            all_solved &= answer.moves.is_some();
            if !told && answer.optimality == Optimality::Presumed {
                output::note_if_presumed(answer.optimality);
                told = true;
            }
        }
        if !all_solved {
            output::note(NO_SOLUTION);
        }
        Ok(all_solved.into())
    }

    fn answer(&self, searcher: &Searcher, puzzle: &Puzzle) -> Result<CountAnswer> {
        let options = CountOptions { modulus: self.modulus.clone(), search: self.by_search, solutions: self.solutions };
        let distance = searcher.ask(|solver| solver.count(puzzle, &options))?;
        Ok(CountAnswer {
            disks: puzzle.disks(),
            pegs: puzzle.pegs(),
            moves: distance.moves,
            optimality: distance.optimality,
            solutions: distance.solutions,
            stats: distance.stats,
        })
    }
}
