//! Search from both ends until they meet, and from there the shortest solutions themselves.
//!
//! When the two sweeps first touch, they share exactly the states that shortest solutions pass at that
//! depth. Meeting again on either side of those gives further depths, down to single moves. The halves
//! are far smaller than the whole, so no search has to remember how it reached a state.

use super::budget::Budget;
use super::error::SearchError;
use super::frontier::Frontiers;
use super::state::{Packing, State};
use super::state_set::{Keep, StateSet};
use crate::puzzle::Rules;

/// States that lie `depth` moves along a shortest solution.
pub(super) struct Waypoints {
    pub depth: u64,
    pub states: StateSet,
}

/// Is shown the states of each depth in turn.
pub(super) type DepthVisitor<'l> = dyn FnMut(&[State]) -> Result<(), SearchError> + 'l;

pub(super) struct BothEnds {
    packing: Packing,
    budget: Budget,
    /// From the start, and from the goal against the edges.
    sides: [Frontiers; 2],
}

impl BothEnds {
    pub fn new(rules: &Rules, packing: Packing, budget: &Budget) -> BothEnds {
        BothEnds {
            packing,
            budget: budget.clone(),
            sides: [rules.clone(), rules.reversed()].map(|rules| Frontiers::new(rules, budget)),
        }
    }

    /// The distance from one set of states to another, and where the sweeps met. Where the `length` is
    /// known, and at least 2, they meet well inside it.
    pub fn meet(
        &mut self,
        ends: [&[State]; 2],
        length: Option<u64>,
        keep: Keep,
    ) -> Result<Option<(u64, Waypoints)>, SearchError> {
        // Large disks that agree in all these states stay put: a solution would be shorter without their moves.
        let differing = ends.iter().copied().flatten().map(|&state| self.packing.differing(state, ends[0][0]));
        let packing = self.packing.with_disks(differing.max().unwrap_or(0));
        let resting = packing.split(ends[0][0]).1;

        let mut sweeps = self.sides.each_mut().map(|side| side.start(packing, Some(&ends)));
        for (sweep, end) in sweeps.iter_mut().zip(ends) {
            sweep.seed(end.iter().map(|&state| packing.split(state).0))?;
            sweep.advance(false)?;
        }
        let deepest = length.map_or(u64::MAX, |length| length - length.div_ceil(4));
        let (mut depths, mut last) = ([0, 0], 0);
        loop {
            let total = depths[0] + depths[1];
            if length.is_none_or(|length| total == length) {
                let common =
                    sweeps[last].common(&sweeps[1 - last], keep == Keep::All).map(|state| packing.join(state, resting));
                let states = StateSet::collect(common, keep, &self.budget)?;
                if !states.is_empty() {
                    return Ok(Some((total, Waypoints { depth: depths[0], states })));
                }
                self.budget.proved(total + 1);
            }
            last = usize::from(sweeps[1].weight() < sweeps[0].weight());
            last ^= usize::from(depths[last] == deepest);
            depths[last] += 1;
            if sweeps[last].advance(false)? == 0 {
                return Ok(None);
            }
        }
    }

    fn between(&mut self, ends: [&[State]; 2], length: u64, keep: Keep) -> Result<Waypoints, SearchError> {
        Ok(self.meet(ends, Some(length), keep)?.expect("a solution of this length joins the ends").1)
    }

    /// Shows `visit` the waypoints at each depth from 1 to `length`, which is the distance between the ends.
    pub fn trace(
        &mut self,
        ends: [&[State]; 2],
        length: u64,
        keep: Keep,
        visit: &mut DepthVisitor,
    ) -> Result<(), SearchError> {
        match length {
            0 => Ok(()),
            1 => visit(ends[1]),
            _ => {
                let middle = self.between(ends, length, keep)?;
                self.trace([ends[0], &middle.states], middle.depth, keep, visit)?;
                self.trace([&middle.states, ends[1]], length - middle.depth, keep, visit)
            }
        }
    }

    /// With repeats, the images of some states under the symmetry of a search between these ends.
    pub fn images(&mut self, states: &[State], ends: [State; 2]) -> Vec<State> {
        let group = self.sides[0].group(self.packing, Some(&[&ends]));
        states.iter().flat_map(|&state| group.images(self.packing, state)).collect()
    }

    /// The states that follow `from` on the shortest ways to these waypoints, which lie beyond it.
    pub fn after_one_move(&mut self, from: State, mut towards: Waypoints) -> Result<StateSet, SearchError> {
        while towards.depth > 1 {
            towards = self.between([&[from], &towards.states], towards.depth, Keep::All)?;
        }
        Ok(towards.states)
    }
}
