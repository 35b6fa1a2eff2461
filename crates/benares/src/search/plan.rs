//! The planner: which search answers which question, and why.
//!
//! A plan is a short list of methods, the likeliest first. A method may give way to the next, when it finds with a
//! few disks that it does not suit the puzzle, or when it runs out of memory.
//!
//! To add a method, give it a variant of [`Method`], a line in [`plan`], and an arm in each question that it answers
//! (`shortest`, `explore`). Its forecast comes from running that arm with fewer disks (`trials`).

use super::error::SearchError;
use super::regions::RegionSearch;
use super::regions::error::NoRegions;
use super::state::Packing;
use super::tiles::{MAX_PEGS, tile_disks};
use crate::limits::{Limits, Methods};
use crate::puzzle::Puzzle;

/// What a search is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// The fewest moves.
    Distance,
    /// Every move that starts a shortest solution.
    FirstMoves,
    /// One shortest solution.
    Path,
    /// How many shortest solutions there are.
    Solutions,
    /// How many positions lie at each distance from the start. The goal plays no part.
    Layers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Pruned sweeps from two towers to the largest disk's move.
    Gate,
    /// Sweeps from the start and the goal until they meet.
    BothEnds,
    /// One complete sweep.
    Sweep,
    /// Solves of one region at a time.
    Regions,
}

impl Method {
    /// As the stats name it.
    pub fn name(self, pegs: usize) -> String {
        let sweep = sweep_name(pegs);
        match self {
            Method::Gate => format!("{sweep} to the largest disk's move"),
            Method::BothEnds => format!("{sweep} from both ends"),
            Method::Sweep => sweep.into(),
            Method::Regions => format!("{sweep} by regions"),
        }
    }

    /// Whether a later method may still fit where this one runs out of memory.
    pub fn has_fallback(self) -> bool {
        self != Method::Gate
    }
}

pub(super) fn sweep_name(pegs: usize) -> &'static str {
    if pegs > MAX_PEGS { "plain search" } else { "tile search" }
}

/// A method, and the reason for it.
pub(super) type Choice = (Method, &'static str);

/// The methods to try, in order. The last never gives way.
pub(super) fn plan(question: Question, puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Choice>, SearchError> {
    let packing = Packing::new(puzzle.pegs(), puzzle.disks())?;
    if limits.calls_for_regions() {
        let reason = match limits.executor {
            Some(_) => "only regions can run on an executor",
            None => "only regions can keep a checkpoint",
        };
        match question {
            Question::Distance | Question::Layers => return Ok(vec![(Method::Regions, reason)]),
            Question::Solutions => return Err(NoRegions::CountingSolutions.into()),
            _ => {}
        }
    }
    let mut plan = Vec::new();
    if question == Question::Layers {
        let sweep = (Method::Sweep, "every position must be visited");
        let regions = (Method::Regions, "one sweep does not fit in memory");
        // The sizes are estimates, so whichever way runs out of memory, the other gets its turn.
        match RegionSearch::new(puzzle.rules(), packing, &[packing.state(puzzle.from())], limits)? {
            Some(by_regions) if by_regions.is_needed => plan.extend([regions, sweep]),
            Some(_) => plan.extend([sweep, regions]),
            None => plan.push(sweep),
        }
        return Ok(plan);
    }
    // To count solutions, all must be seen at one depth, which a gate does not promise.
    if question != Question::Solutions && suits_gate(puzzle, limits) {
        plan.push((Method::Gate, "both ends are towers"));
    }
    plan.push((Method::BothEnds, "no quicker method suits this puzzle"));
    Ok(plan)
}

fn suits_gate(puzzle: &Puzzle, limits: &Limits) -> bool {
    let rules = puzzle.rules();
    // Unless every move is allowed, a gate saves nothing without pruning, and on many pegs it holds too many states.
    let most_pegs = if rules.allows_all() { MAX_PEGS } else { 6 };
    puzzle.towers().is_some_and(|(from, to)| from != to)
        && (rules.allows_all() || limits.uses(Methods::PRUNING))
        && rules.pegs() <= most_pegs
        && puzzle.disks() > tile_disks(rules.pegs()) as u64
        && rules.is_connected()
}
