//! A complete search from one position.

use super::budget::Budget;
use super::diagram::layers;
use super::diagram::whole::WholeDiagram;
use super::error::SearchError;
use super::frontier::Frontiers;
use super::outcome::Exploration;
use super::plan::{Method, Question};
use super::regions::RegionSearch;
use super::run::run;
use super::state::{Packing, State};
use super::state_set::{Keep, StateSet};
use crate::limits::Limits;
use crate::puzzle::{Position, Puzzle, Rules};

/// Once no more states than this are unseen, any layer may be the last, and is listed in case it is.
const LAST_FEW: u64 = 1 << 16;

/// A complete search from one position. It lists the last layer if the `farthest` are wanted.
pub(crate) fn explore(
    rules: &Rules,
    from: &Position,
    farthest: bool,
    limits: &Limits,
) -> Result<Exploration, SearchError> {
    let puzzle = Puzzle::new(rules.clone(), from.clone(), from.clone())?;
    let (found, stats) = run(Question::Layers, &puzzle, &Budget::new(limits), |method, puzzle, budget| {
        let packing = Packing::new(rules.pegs(), puzzle.disks())?;
        let start = packing.state(puzzle.from());
        match method {
            Method::Diagram { .. } => by_diagram(puzzle, packing, farthest, budget).map(Some),
            Method::Regions => {
                let by_regions = RegionSearch::new(rules, packing, &[start], limits)?;
                by_regions.map(|by_regions| by_regions.explore(farthest, budget)).transpose()
            }
            _ => by_sweep(rules, packing, start, farthest, budget).map(Some),
        }
    })?;
    Ok(Exploration { stats, ..found })
}

fn by_diagram(puzzle: &Puzzle, packing: Packing, farthest: bool, budget: &Budget) -> Result<Exploration, SearchError> {
    if packing.size().is_none() {
        let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
        return Err(SearchError::TooLarge { pegs, disks, most: u64::MAX.ilog(pegs as u64).into() });
    }
    let (diagram, _lease) = WholeDiagram::new(puzzle.rules(), puzzle.from(), budget)?;
    budget.proved(diagram.eccentricity());
    let layers = layers::sizes(&diagram, budget)?;
    let last = farthest.then(|| layers::states_at(&diagram, packing, diagram.eccentricity(), u64::MAX, budget));
    let last = last.transpose()?.flatten().unwrap_or_default();
    let farthest = StateSet::collect(last.into_iter(), Keep::All, budget)?.positions(packing)?;
    Ok(Exploration { layers, farthest, stats: Default::default() })
}

fn by_sweep(
    rules: &Rules,
    packing: Packing,
    start: State,
    farthest: bool,
    budget: &Budget,
) -> Result<Exploration, SearchError> {
    let mut frontiers = Frontiers::new(rules.clone(), budget);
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
            last = Some(StateSet::collect(sweep.layer(), Keep::All, budget)?);
        }
    }
    if farthest && last.is_none() {
        sweep = begin()?;
        (1..=layers.len()).try_for_each(|depth| sweep.advance(depth == layers.len()).map(drop))?;
        last = Some(StateSet::collect(sweep.layer(), Keep::All, budget)?);
    }
    let farthest = last.map_or(Ok(Vec::new()), |last| last.positions(packing))?;
    Ok(Exploration { layers, farthest, stats: Default::default() })
}
