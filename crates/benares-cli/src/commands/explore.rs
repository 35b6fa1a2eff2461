//! `benares explore`.

use std::io::Write;
use std::path::PathBuf;

use benares::{ExploreAnswer, layers_svg};
use clap::Args;

use crate::arguments::{Shared, announced};
use crate::failure::{Answer, Result};
use crate::output;
use crate::picture::Picture;
use crate::searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  benares explore -n 3
  benares explore -p 4 -n 8 --json
  benares explore -p 4 -n 8 --svg layers.svg
  benares explore --from ABCD -p 4 --rules linear --farthest
  benares explore -p 4 -n 9 --memory 2GB --checkpoint saved";

/// Print how many positions lie at each distance from the start
///
/// Each line is a distance, a tab, and a number of positions. The totals go to stderr.
/// A search that would not fit in --memory is split into regions. --svg draws the layers as a chart.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explore {
    /// Also list the positions of the last layer
    #[arg(long)]
    farthest: bool,
    /// Save the work in this folder as it goes; the same command resumes from it
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    shared: Shared,
}

impl Explore {
    pub fn run(self) -> Result {
        let setup = announced(self.shared.puzzle.options()?.resolve_start()?);
        if self.shared.puzzle.to.is_some() {
            output::note("a complete search has no goal, so --to is not used");
        }
        let searcher = Searcher::exploring(&self.shared, self.checkpoint.clone());
        let (rules, from) = (setup.puzzle().rules(), setup.puzzle().from());
        let exploration = searcher.ask(|solver| solver.explore(rules, from, self.farthest))?;
        let stats = searcher.report(Some(exploration.stats.clone()));
        let answer = ExploreAnswer { stats, ..ExploreAnswer::new(&setup, &exploration) };
        // The picture is saved even if nobody reads the output to its end.
        let printed = self.print(&answer);
        self.picture.save(|| Ok(layers_svg(&exploration.layers)))?;
        printed
    }

    fn print(&self, answer: &ExploreAnswer<'_>) -> Result {
        let mut out = output::stdout();
        if self.shared.json {
            output::json_line(&mut out, answer)?;
            out.flush()?;
        } else {
            let ExploreAnswer { states, eccentricity, width, layers, farthest, .. } = answer;
            layers.iter().enumerate().try_for_each(|(distance, layer)| writeln!(out, "{distance}\t{layer}"))?;
            if self.farthest {
                writeln!(out, "\n{}", farthest.join("\n"))?;
            }
            out.flush()?;
            output::say("total", format!("states {states}; eccentricity {eccentricity}; width {width}"));
        }
        Ok(Answer::Yes)
    }
}
