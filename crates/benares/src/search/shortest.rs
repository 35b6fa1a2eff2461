//! The questions about shortest solutions between two positions.

use super::budget::Budget;
use super::frontier::method;
use super::meet::{Listener, Meeter, Waypoints};
use super::state::{Packing, State};
use super::state_set::{Keep, StateSet};
use super::{SearchError, Stats, gate};
use crate::count::Count;
use crate::limits::Limits;
use crate::puzzle::{Move, Puzzle};

/// Where the rules do not join all pegs, so many positions of the largest disks are searched first.
const FEW_STATES: u64 = 1 << 20;
/// The effort spent on showing that a puzzle with too many disks to search has no solution.
const LAST_TRY: u64 = 1_000_000;

/// The answer, or `None` if there is no solution.
type Found<T> = Result<(Option<T>, Stats), SearchError>;

/// A puzzle whose distance is known.
struct Solved {
    packing: Packing,
    from: State,
    to: State,
    length: u64,
    /// Where the search saw shortest solutions pass.
    waypoints: Vec<Waypoints>,
    meeter: Meeter,
    budget: Budget,
}

/// How to find the distance.
#[derive(Clone, Copy)]
struct Strategy {
    keep: Keep,
    /// The length of some solution, as a guess at how deep to search.
    known: Option<u64>,
    /// Whether all waypoints must lie at one depth, which a gate does not promise.
    one_depth: bool,
}

/// Finds the distance, then lets `answer` go on from there.
fn ask<T>(
    puzzle: &Puzzle,
    strategy: Strategy,
    limits: &Limits,
    answer: impl FnOnce(Solved) -> Result<T, SearchError>,
) -> Found<T> {
    let budget = Budget::new(limits);
    let stats = |way| budget.stats(&format!("{} {way}", method(puzzle.pegs())));
    let packing = Packing::new(puzzle.pegs(), puzzle.disks());
    let is_too_large_but_hopeless = |error: &SearchError| {
        let limits = Limits { effort: Some(limits.effort.unwrap_or(u64::MAX).min(LAST_TRY)), ..limits.clone() };
        matches!(*error, SearchError::TooLarge { most, .. } if is_hopeless(puzzle, most, &Budget::new(&limits)) == Ok(true))
    };
    if is_hopeless(puzzle, FEW_STATES.ilog(puzzle.pegs() as u64).into(), &budget)?
        || packing.as_ref().is_err_and(is_too_large_but_hopeless)
    {
        return Ok((None, stats("of the largest disks")));
    }
    let packing = packing?;
    let (from, to) = (packing.state(puzzle.from()), packing.state(puzzle.to()));
    let mut meeter = Meeter::new(puzzle.rules(), packing, &budget);
    let gate = gate::find(puzzle, limits).filter(|_| !strategy.one_depth);
    let crossed = gate.map_or(Ok(None), |gate| gate::cross(&gate, packing, strategy.known, strategy.keep, &budget))?;
    let way = if crossed.is_some() { "to the largest disk's move" } else { "from both ends" };
    let found = match crossed {
        None => meeter.meet([&[from], &[to]], None, strategy.keep)?.map(|(length, met)| (length, vec![met])),
        crossed => crossed,
    };
    let solved = found.map(|(length, waypoints)| Solved {
        packing,
        from,
        to,
        length,
        waypoints,
        meeter,
        budget: budget.clone(),
    });
    Ok((solved.map(answer).transpose()?, stats(way)))
}

/// Whether the few largest disks already have no solution. Then the whole puzzle has none, however large it is.
fn is_hopeless(puzzle: &Puzzle, few: u64, budget: &Budget) -> Result<bool, SearchError> {
    let rules = puzzle.rules();
    if puzzle.disks() <= few || rules.is_connected() {
        return Ok(false);
    }
    let (packing, largest) = (Packing::new(rules.pegs(), few)?, puzzle.largest(few)?);
    let [from, to] = [largest.from(), largest.to()].map(|end| [packing.state(end)]);
    Ok(Meeter::new(rules, packing, budget).meet([&from, &to], None, Keep::Any)?.is_none())
}

/// The fewest moves. `known` is the length of some solution; the answer does not rely on it.
pub(crate) fn distance(puzzle: &Puzzle, known: Option<u64>, limits: &Limits) -> Found<u64> {
    ask(puzzle, Strategy { keep: Keep::Any, known, one_depth: false }, limits, |solved| Ok(solved.length))
}

/// The fewest moves, and in order every move that starts a shortest solution.
pub(crate) fn first_moves(puzzle: &Puzzle, limits: &Limits) -> Found<(u64, Vec<Move>)> {
    ask(puzzle, Strategy { keep: Keep::Classes, known: None, one_depth: false }, limits, |solved| {
        let Solved { packing, from, to, length, waypoints, mut meeter, budget } = solved;
        let mut moves = Vec::new();
        for mut towards in waypoints.into_iter().filter(|_| length > 0) {
            if towards.depth == 0 {
                towards = Waypoints { depth: length, states: StateSet::collect([to].into_iter(), Keep::All, &budget)? };
            }
            let next = meeter.after_one_move(from, towards)?;
            moves.extend(meeter.images(&next, [from, to]).into_iter().map(|next| packing.step(from, next)));
        }
        moves.sort_unstable_by_key(|step| (step.from, step.to));
        moves.dedup();
        Ok((length, moves))
    })
}

/// A shortest solution, the same one for any number of threads.
pub(crate) fn path(puzzle: &Puzzle, limits: &Limits) -> Found<Vec<Move>> {
    ask(puzzle, Strategy { keep: Keep::Least, known: None, one_depth: false }, limits, |mut solved| {
        let _lease = solved.budget.lease_for::<Move>(solved.length as usize)?;
        let (packing, mut here, mut moves) = (solved.packing, solved.from, Vec::with_capacity(solved.length as usize));
        solved.trace(Keep::Least, &mut |next| {
            moves.push(packing.step(std::mem::replace(&mut here, next[0]), next[0]));
            Ok(())
        })?;
        Ok(moves)
    })
}

/// The fewest moves, and how many solutions take no more. Only the states on those solutions carry a count.
pub(crate) fn solutions(puzzle: &Puzzle, limits: &Limits) -> Found<(u64, Count)> {
    ask(puzzle, Strategy { keep: Keep::All, known: None, one_depth: true }, limits, |mut solved| {
        let (packing, budget) = (solved.packing, solved.budget.clone());
        let mut ways = vec![(solved.from, Count::from(1))];
        solved.trace(Keep::All, &mut |layer| {
            let _lease = budget.lease_for::<(State, Count)>(ways.len() + layer.len())?;
            let before = std::mem::replace(&mut ways, layer.iter().map(|&state| (state, Count::ZERO)).collect());
            for (state, count) in before {
                packing.for_each_move(puzzle.rules(), state, |step| {
                    if let Ok(index) = layer.binary_search(&packing.after(state, step)) {
                        ways[index].1.0 += &count.0;
                    }
                });
            }
            budget.spend(4 * layer.len() as u64, 0)
        })?;
        Ok((solved.length, ways.swap_remove(0).1))
    })
}

impl Solved {
    /// Tells `hear` the states at each depth from 1, on the ways through the first waypoints.
    fn trace(&mut self, keep: Keep, hear: &mut Listener) -> Result<(), SearchError> {
        let middle = &self.waypoints[0];
        self.meeter.trace([&[self.from], &middle.states], middle.depth, keep, hear)?;
        self.meeter.trace([&middle.states, &[self.to]], self.length - middle.depth, keep, hear)
    }
}
