//! A sorted set of states that counts against the memory limit.

use std::ops::Deref;

use super::budget::{Budget, Lease};
use super::error::SearchError;
use super::state::{Packing, State};
use crate::puzzle::Position;

/// How many of the states that it finds a search must keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Any one, which may differ from run to run.
    Any,
    /// The least of those that the search holds.
    Least,
    /// At least one of each class that symmetry joins.
    Classes,
    All,
}

pub(super) struct StateSet {
    states: Vec<State>,
    lease: Lease,
}

impl StateSet {
    pub fn collect(
        mut found: impl Iterator<Item = State>,
        keep: Keep,
        budget: &Budget,
    ) -> Result<StateSet, SearchError> {
        let (mut states, mut lease) = (Vec::new(), budget.lease());
        match keep {
            Keep::Any => states.extend(found.next()),
            Keep::Least => states.extend(found.min()),
            Keep::Classes | Keep::All => {
                for state in found {
                    lease.reserve(&mut states, 1)?;
                    states.push(state);
                }
                states.sort_unstable();
                states.dedup();
            }
        }
        Ok(StateSet { states, lease })
    }

    /// The states, which no longer count against the limit.
    pub fn into_states(mut self) -> Vec<State> {
        self.states.shrink_to_fit();
        self.states
    }

    pub fn positions(mut self, packing: Packing) -> Result<Vec<Position>, SearchError> {
        self.lease.grow(self.len() * (2 * size_of::<Position>() + packing.disks))?;
        Ok(self.iter().map(|&state| packing.position(state)).collect())
    }
}

impl Deref for StateSet {
    type Target = [State];
    fn deref(&self) -> &[State] {
        &self.states
    }
}
