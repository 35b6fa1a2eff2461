//! The distance of every position of a small puzzle from its goal.

use super::budget::Budget;
use super::error::SearchError;
use super::frontier::Frontiers;
use super::state::{Packing, State};
use crate::limits::Limits;
use crate::puzzle::{Disk, Position, Rules};

const UNREACHED: u32 = u32::MAX;

/// The distance of every position from one goal, in four bytes a position.
#[derive(Clone, Debug)]
pub struct DistanceTable {
    packing: Packing,
    distances: Vec<u32>,
}

impl DistanceTable {
    /// Searches back from the goal. Time and memory grow with `pegs^disks`.
    pub(crate) fn new(rules: &Rules, goal: &Position, limits: &Limits) -> Result<DistanceTable, SearchError> {
        let packing = Packing::new(rules.pegs(), goal.disks())?;
        let distances = distances_from(&rules.reversed(), packing, [packing.state(goal)], &Budget::new(limits))?;
        Ok(DistanceTable { packing, distances })
    }

    /// The fewest moves from a position of the puzzle to the goal, if it can be reached.
    pub fn distance(&self, from: &Position) -> Option<u64> {
        let Packing { pegs, disks, .. } = self.packing;
        if from.disks() != disks as u64 || from.last_peg().index() >= pegs {
            return None;
        }
        let rank = (1..=disks as u32)
            .rev()
            .filter_map(|disk| from.peg_of(Disk(disk)))
            .fold(0, |rank, peg| rank * pegs + peg.index());
        Some(self.distances[rank]).filter(|&distance| distance != UNREACHED).map(u64::from)
    }
}

/// By rank, the distance of every state from the nearest seed.
pub(super) fn distances_from(
    rules: &Rules,
    packing: Packing,
    seeds: impl IntoIterator<Item = State>,
    budget: &Budget,
) -> Result<Vec<u32>, SearchError> {
    let size = packing.size().and_then(|size| u32::try_from(size).ok()).ok_or_else(|| budget.out_of_memory())?;
    budget.spend(u64::from(size) / 16, 0)?;
    let _lease = budget.lease_for::<u32>(size as usize)?;
    let mut distances = vec![UNREACHED; size as usize];
    let mut sweep = Frontiers::new(rules.clone(), budget).start(packing, None);
    sweep.seed(seeds)?;
    let mut depth = 0;
    while sweep.advance(true)? > 0 {
        sweep.for_each_rank(|rank| distances[rank] = depth);
        depth += 1;
    }
    Ok(distances)
}
