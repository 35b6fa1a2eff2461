//! Breadth-first search a state at a time over a hash map, for more pegs than tiles serve.

use hashbrown::HashMap;

use super::budget::{Budget, Lease};
use super::error::SearchError;
use super::state::{Packing, State};
use crate::puzzle::Rules;

/// States between two looks at the limits.
const BATCH: usize = 1024;

pub(super) struct PlainSweep {
    rules: Rules,
    pub packing: Packing,
    budget: Budget,
    seen: HashMap<State, ()>,
    pub layer: Vec<State>,
    next: Vec<State>,
    lease: Lease,
}

impl PlainSweep {
    pub fn new(rules: Rules, packing: Packing, budget: &Budget) -> PlainSweep {
        let (seen, layer, next) = Default::default();
        PlainSweep { rules, packing, budget: budget.clone(), seen, layer, next, lease: budget.lease() }
    }

    /// Puts a state into the next layer, unless it was seen.
    pub fn seed(&mut self, state: State) -> Result<(), SearchError> {
        self.lease.reserve_entry(&mut self.seen)?;
        if self.seen.insert(state, ()).is_none() {
            self.lease.reserve(&mut self.next, 1)?;
            self.next.push(state);
        }
        Ok(())
    }

    /// Finds the next layer and returns its size.
    pub fn advance(&mut self) -> Result<u64, SearchError> {
        let (mut layer, packing) = (std::mem::take(&mut self.layer), self.packing);
        let mut reached = Vec::new();
        for batch in layer.chunks(BATCH) {
            let mut moves = 0;
            for &state in batch {
                packing.for_each_move(&self.rules, state, |step| reached.push(packing.after(state, step)));
                moves += reached.len() as u64;
                reached.drain(..).try_for_each(|state| self.seed(state))?;
            }
            self.budget.spend(moves.div_ceil(4), 0)?;
            self.budget.poll()?;
        }
        layer.clear();
        self.layer = std::mem::replace(&mut self.next, layer);
        self.budget.spend(1, self.layer.len() as u64)?;
        Ok(self.layer.len() as u64)
    }

    /// The states of the last layer that the other sweep has seen.
    pub fn common(&self, other: &PlainSweep) -> impl Iterator<Item = State> {
        self.layer.iter().copied().filter(|state| other.seen.contains_key(state))
    }
}
