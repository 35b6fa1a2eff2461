//! Every position at one distance from a goal.

use super::budget::Budget;
use super::error::SearchError;
use super::frontier::Frontiers;
use super::state::{Packing, State};
use super::state_set::{Keep, StateSet};
use super::tiles::MAX_PEGS;
use crate::limits::Limits;
use crate::puzzle::{Peg, Position, Rules};

/// The positions of one layer, in the order in which they are written.
pub(crate) struct Layer {
    packing: Packing,
    states: Vec<State>,
    /// The pegs of the disks that are not packed. They lie at the bottom of a tall tower, and have not moved.
    beneath: Vec<Peg>,
}

impl Layer {
    /// Sweeps back from the goal. `None` if more than `most` positions lie at the distance.
    pub fn new(
        rules: &Rules,
        goal: &Position,
        distance: u64,
        most: u64,
        limits: &Limits,
    ) -> Result<Option<Layer>, SearchError> {
        let whole = Packing::new(rules.pegs(), goal.disks());
        let packing = match whole {
            Err(SearchError::TooLarge { most, .. }) if goal.tower_peg().is_some() => Packing::new(rules.pegs(), most)?,
            _ => whole.clone()?,
        };
        let (budget, home) = (Budget::new(limits), packing.state(goal));
        let mut sweep = Frontiers::new(rules.reversed(), &budget).start(packing, None);
        sweep.seed([home])?;
        let mut size = sweep.advance(distance == 0)?;
        for depth in 1..=distance {
            size = sweep.advance(depth == distance)?;
            if size == 0 {
                break;
            }
            // On the pegs that tiles serve, 42 disks are packed, and no search lasts until the largest of them moves.
            let uncovers = |state| packing.differing(state, home) == packing.disks;
            if let Err(error) = &whole
                && packing.pegs > MAX_PEGS
                && sweep.layer().any(uncovers)
            {
                return Err(error.clone());
            }
        }
        if size > most {
            return Ok(None);
        }
        let states = StateSet::collect(sweep.layer(), Keep::All, &budget)?.into_states();
        Ok(Some(Layer { packing, states, beneath: goal.pegs()?.split_off(packing.disks) }))
    }

    pub fn len(&self) -> u64 {
        self.states.len() as u64
    }

    pub fn position(&self, index: u64) -> Position {
        let packed = self.packing.pegs_of(self.states[index as usize]).map(|peg| Peg(peg as u8));
        Position::from_smallest(packed.chain(self.beneath.iter().copied()))
    }
}
