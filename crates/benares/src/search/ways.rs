//! Counts shortest solutions a move at a time. Only the states on those solutions carry a count.

use hashbrown::HashMap;

use super::budget::Budget;
use super::error::SearchError;
use super::state::{Packing, State};
use crate::count::Count;
use crate::puzzle::Rules;

const WORDS_A_TICK: u64 = 128;

/// In how many ways shortest solutions come to each of their states at one depth.
pub(super) struct Ways {
    rules: Rules,
    packing: Packing,
    counts: HashMap<State, Count>,
    budget: Budget,
}

impl Ways {
    pub fn new(rules: &Rules, packing: Packing, start: State, budget: &Budget) -> Ways {
        Ways { rules: rules.clone(), packing, counts: [(start, Count::from(1))].into(), budget: budget.clone() }
    }

    /// Makes one more move, to the states that are still on a shortest solution.
    pub fn advance(&mut self, is_on_the_way: impl Fn(State) -> bool) -> Result<(), SearchError> {
        let (before, mut onward) = (std::mem::take(&mut self.counts), Vec::new());
        let mut lease = self.budget.lease_for::<u8>(before.allocation_size())?;
        for (&state, count) in &before {
            self.packing.for_each_move(&self.rules, state, |step| onward.push(self.packing.after(state, step)));
            for next in onward.drain(..).filter(|&next| is_on_the_way(next)) {
                lease.reserve_entry(&mut self.counts)?;
                self.counts.entry(next).or_default().0 += &count.0;
            }
        }
        let words = self.counts.values().map(|count| count.0.as_words().len() as u64).sum::<u64>();
        self.budget.spend(4 * self.counts.len() as u64 + words / WORDS_A_TICK, 0)
    }

    /// The ways to all states of this depth.
    pub fn total(&self) -> Count {
        Count(self.counts.values().map(|count| &count.0).sum())
    }
}
