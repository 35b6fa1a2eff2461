//! What a group of answers adds up to.

use std::collections::BTreeMap;

use crate::check::{Report, Verdict};
use crate::table::Cell;

const VERDICTS: [Verdict; 5] =
    [Verdict::Optimal, Verdict::Solved, Verdict::Unfinished, Verdict::Illegal, Verdict::Unreadable];

/// The titles of [`Outcomes::cells`].
pub(super) const TITLES: [&str; 12] = [
    "answers",
    "optimal",
    "solved",
    "unfinished",
    "illegal",
    "unreadable",
    "accuracy",
    "accuracy_low",
    "accuracy_high",
    "failure_move",
    "reward",
    "errors",
];

/// The share of some answers that solve their puzzle, and Wilson's 95% interval round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Accuracy {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

/// Totals over the records of one group.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcomes {
    /// In the order of [`VERDICTS`].
    verdicts: [u64; 5],
    /// How many failures went wrong at each move.
    failures: BTreeMap<u64, u64>,
    rewards: f64,
    rewarded: u64,
    errors: u64,
}

impl Outcomes {
    /// Adds a report, or with `None` a record that got none.
    pub fn add(&mut self, report: Option<&Report>) {
        let Some(report) = report else { return self.errors += 1 };
        for (count, verdict) in self.verdicts.iter_mut().zip(VERDICTS) {
            *count += u64::from(verdict == report.verdict);
        }
        if !report.verdict.is_solved() {
            // The move after the last legal one is illegal, unreadable or missing.
            *self.failures.entry(report.moves.to_u64().map_or(u64::MAX, |legal| legal + 1)).or_default() += 1;
        }
        if let Some(reward) = report.reward() {
            self.rewards += reward;
            self.rewarded += 1;
        }
    }

    fn answers(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub fn accuracy(&self) -> Option<Accuracy> {
        /// The point of the normal distribution that leaves 2.5% above it.
        const Z: f64 = 1.959_963_984_540_054;
        let answers = Some(self.answers() as f64).filter(|&answers| answers > 0.0)?;
        let solved = (self.verdicts[0] + self.verdicts[1]) as f64;
        let middle = (solved + Z * Z / 2.0) / (answers + Z * Z);
        let margin = Z * (solved * (answers - solved) / answers + Z * Z / 4.0).sqrt() / (answers + Z * Z);
        Some(Accuracy { share: solved / answers, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) })
    }

    fn median_failure(&self) -> Option<f64> {
        let failures: u64 = self.failures.values().sum();
        let nth = |rank: u64| {
            let mut passed = 0;
            let reaches_rank = |&(_, count): &(&u64, &u64)| {
                passed += count;
                passed > rank
            };
            self.failures.iter().find(reaches_rank).map(|(&step, _)| step as f64)
        };
        Some((nth(failures.checked_sub(1)? / 2)? + nth(failures / 2)?) / 2.0)
    }

    pub fn cells(&self) -> Vec<Cell<'static>> {
        let (answers, accuracy) = (self.answers(), self.accuracy());
        let mut cells = vec![answers.into()];
        cells.extend(
            self.verdicts.map(|count| (answers > 0).then(|| Cell::Share(count as f64 / answers as f64)).into()),
        );
        cells.extend(accuracy.map_or([const { Cell::Empty }; 3], |it| [it.share, it.low, it.high].map(Cell::Share)));
        cells.push(self.median_failure().into());
        cells.push((self.rewarded > 0).then(|| self.rewards / self.rewarded as f64).into());
        cells.push(self.errors.into());
        cells
    }
}
