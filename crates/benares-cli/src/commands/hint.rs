//! `benares hint`.

use std::io::Write;

use benares::{HintAnswer, NamedMove};
use clap::Args;

use crate::arguments::Shared;
use crate::failure::Result;
use crate::output::{self, NO_SOLUTION};
use crate::searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  benares hint --from ACB
  benares hint --from '[[4,3],[1],[2],[]]' --json
  benares hint -n 5 --rules cyclic";

/// Print every first move that starts a shortest solution, and the distance
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hint {
    #[command(flatten)]
    shared: Shared,
}

impl Hint {
    pub fn run(self) -> Result {
        let setup = self.shared.puzzle.setup()?;
        let searcher = Searcher::new(&self.shared);
        let benares::Hint { remaining, moves, .. } = searcher.ask(|solver| solver.hint(setup.puzzle()))?;
        let answer = HintAnswer {
            remaining: remaining.moves,
            moves: moves.iter().map(|&step| NamedMove::new(setup.names(), step)).collect(),
            optimality: remaining.optimality,
            stats: searcher.report(remaining.stats),
        };
        let mut out = output::stdout();
        if self.shared.json {
            output::json_line(&mut out, &answer)?;
        } else if let Some(distance) = &answer.remaining {
            moves.iter().try_for_each(|&step| writeln!(out, "{}", setup.names().sentence(step)))?;
            writeln!(out, "Remaining: {distance} ({})", answer.optimality)?;
        }
        out.flush()?;
        if answer.remaining.is_none() {
            output::note(NO_SOLUTION);
        }
        Ok(answer.remaining.is_some().into())
    }
}
