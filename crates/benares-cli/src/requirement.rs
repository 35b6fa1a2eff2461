//! The `--require` option: which verdicts count as a yes.

use benares::BatchTotals;
use clap::ValueEnum;

use crate::failure::Answer;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Requirement {
    /// Any legal way to the goal
    #[default]
    Solved,
    /// A way in the fewest moves
    Optimal,
}

impl Requirement {
    /// Yes if every answer meets it.
    pub fn answer(self, totals: &BatchTotals) -> Answer {
        let met = match self {
            Requirement::Solved => totals.optimal + totals.solved,
            Requirement::Optimal => totals.optimal,
        };
        (met == totals.records).into()
    }
}
