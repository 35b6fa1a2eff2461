//! Every position at one distance from a goal.

use super::budget::Budget;
use super::diagram::{layers, whole::WholeDiagram};
use super::error::SearchError;
use super::frontier::Frontiers;
use super::plan::{Method, Question};
use super::run::run;
use super::state::{Packing, State};
use super::state_set::{Keep, StateSet};
use super::tiles::MAX_PEGS;
use crate::limits::Limits;
use crate::puzzle::{Peg, Position, Puzzle, Rules};

/// The positions of one layer, in the order in which they are written.
pub(crate) struct Layer {
    packing: Packing,
    states: Vec<State>,
    /// The pegs of the disks that are not packed. They lie at the bottom of a tall tower, and have not moved.
    beneath: Vec<Peg>,
}

impl Layer {
    /// Searches back from the goal. `None` if more than `most` positions lie at the distance.
    pub fn new(
        rules: &Rules,
        goal: &Position,
        distance: u64,
        most: u64,
        limits: &Limits,
    ) -> Result<Option<Layer>, SearchError> {
        let (packing, too_large) = match Packing::new(rules.pegs(), goal.disks()) {
            Err(error @ SearchError::TooLarge { most, .. }) if goal.tower_peg().is_some() => {
                (Packing::new(rules.pegs(), most)?, Some(error))
            }
            whole => (whole?, None),
        };
        let packed = packing.position(packing.state(goal));
        let back = Puzzle::new(rules.reversed(), packed.clone(), packed)?;
        let (states, _) = run(Question::OneLayer, &back, &Budget::new(limits), |method, back, budget| match method {
            Method::Diagram { .. } => {
                let (diagram, _lease) = WholeDiagram::new(back.rules(), back.from(), budget)?;
                layers::states_at(&diagram, packing, distance, most, budget).map(Some)
            }
            _ => by_sweep(back, distance, most, too_large.as_ref(), budget).map(Some),
        })?;
        let beneath = goal.pegs()?.split_off(packing.disks);
        Ok(states.map(|states| Layer { packing, states, beneath }))
    }

    pub fn len(&self) -> u64 {
        self.states.len() as u64
    }

    pub fn position(&self, index: u64) -> Position {
        let packed = self.packing.pegs_of(self.states[index as usize]).map(|peg| Peg(peg as u8));
        Position::from_smallest(packed.chain(self.beneath.iter().copied()))
    }
}

/// In order, the states at a distance from the start. `too_large` is the error for uncovering a disk that is left out.
fn by_sweep(
    puzzle: &Puzzle,
    distance: u64,
    most: u64,
    too_large: Option<&SearchError>,
    budget: &Budget,
) -> Result<Option<Vec<State>>, SearchError> {
    let packing = Packing::new(puzzle.pegs(), puzzle.disks())?;
    let start = packing.state(puzzle.from());
    let mut sweep = Frontiers::new(puzzle.rules().clone(), budget).start(packing, None);
    sweep.seed([start])?;
    let mut size = sweep.advance(distance == 0)?;
    for depth in 1..=distance {
        size = sweep.advance(depth == distance)?;
        if size == 0 {
            break;
        }
        // On the pegs that tiles serve, 42 disks are packed, and no search lasts until the largest of them moves.
        let uncovers = |state| packing.differing(state, start) == packing.disks;
        if let Some(error) = too_large.filter(|_| packing.pegs > MAX_PEGS && sweep.layer().any(uncovers)) {
            return Err(error.clone());
        }
    }
    (size <= most).then(|| Ok(StateSet::collect(sweep.layer(), Keep::All, budget)?.into_states())).transpose()
}
