//! A complete search from one position: in memory if it fits, else by regions.

use super::budget::Budget;
use super::frontier::{Frontiers, method};
use super::regions;
use super::state::{Packing, State};
use super::state_set::{Keep, StateSet};
use super::{Exploration, SearchError};
use crate::limits::Limits;
use crate::puzzle::{Position, Rules};

/// Once no more states than this are unseen, any layer may be the last, and is listed in case it is.
const LAST_FEW: u64 = 1 << 16;

/// A complete search from one position. It lists the last layer if the `farthest` are wanted.
pub(crate) fn explore(
    rules: &Rules,
    from: &Position,
    farthest: bool,
    limits: &Limits,
) -> Result<Exploration, SearchError> {
    let packing = Packing::new(rules.pegs(), from.disks())?;
    let start = packing.state(from);
    let partition = regions::Partition::new(rules, packing, start, limits)?;
    let Some(partition) = partition else { return in_memory(rules, packing, start, farthest, limits) };
    // The sizes are estimates, so whichever way runs out of memory, the other gets its turn.
    let (regions_first, saves) = (partition.is_needed, limits.checkpoint.is_some());
    let by = |regions: bool| match regions {
        true => regions::explore(partition.clone(), farthest, limits),
        false => in_memory(rules, packing, start, farthest, limits),
    };
    match by(regions_first) {
        Err(SearchError::Memory { limit, at_least: first }) if !saves => {
            by(!regions_first).map_err(|error| match error {
                SearchError::Memory { at_least, .. } => SearchError::Memory { limit, at_least: at_least.max(first) },
                error => error,
            })
        }
        result => result,
    }
}

fn in_memory(
    rules: &Rules,
    packing: Packing,
    start: State,
    farthest: bool,
    limits: &Limits,
) -> Result<Exploration, SearchError> {
    let budget = Budget::new(limits);
    let mut frontiers = Frontiers::new(rules.clone(), &budget);
    let mut begin = || {
        let mut sweep = frontiers.start(packing, Some(&[&[start]]));
        sweep.seed([start]).map(|()| sweep)
    };
    let mut unseen = packing.size().unwrap_or(u64::MAX);
    let (mut sweep, mut layers, mut last, mut lease) = (begin()?, Vec::new(), None, budget.lease());
    if rules.is_connected() && packing.size().is_some() {
        budget.expect(unseen);
    }
    loop {
        let listed = farthest && unseen <= LAST_FEW;
        let size = sweep.advance(listed)?;
        if size == 0 {
            break;
        }
        budget.proved(layers.len() as u64);
        budget.covered(size);
        lease.reserve(&mut layers, 1)?;
        layers.push(size);
        unseen -= size;
        if listed && unseen == 0 {
            last = Some(StateSet::collect(sweep.layer(), Keep::All, &budget)?);
        }
    }
    if farthest && last.is_none() {
        sweep = begin()?;
        (1..=layers.len()).try_for_each(|depth| sweep.advance(depth == layers.len()).map(drop))?;
        last = Some(StateSet::collect(sweep.layer(), Keep::All, &budget)?);
    }
    let farthest = last.map_or(Ok(Vec::new()), |last| last.positions(packing))?;
    Ok(Exploration { layers, farthest, stats: budget.stats(method(packing.pegs)) })
}
