//! Whether it matters if numbered pegs count from 0 or from 1.

use super::error::OptionError;
use crate::limits::Limits;
use crate::puzzle::{Peg, Position, Puzzle};
use crate::search::SearchError;
use crate::solver::{CountOptions, SolveError, Solver};

/// The work that each of the two distances may take: about a fifth of a second.
const EFFORT: u64 = 200_000;

/// Whether two puzzles of one size are sure to have the same distance. It searches only if it is given limits.
pub(super) fn same_distance(one: &Puzzle, other: &Puzzle, limits: Option<&Limits>) -> Result<bool, OptionError> {
    let watcher = limits.and_then(|limits| limits.watcher.clone());
    let solver = Solver::new(Limits { effort: Some(EFFORT), memory: 64 << 20, watcher, ..Limits::default() });
    let distance = |puzzle| {
        if limits.is_none() && Solver::needs_search(puzzle) {
            return Ok(None);
        }
        match solver.count(puzzle, &CountOptions::default()) {
            Err(SolveError::Search(SearchError::Cancelled)) => Err(OptionError::Cancelled),
            found => Ok(found.ok().map(|distance| distance.moves)),
        }
    };
    if renames(one, other) {
        return Ok(true);
    }
    let Some(moves) = distance(one)? else { return Ok(false) };
    Ok(distance(other)? == Some(moves))
}

/// Whether one of the likely renamings of pegs turns the first puzzle into the second.
pub(super) fn renames(one: &Puzzle, other: &Puzzle) -> bool {
    let count = one.pegs();
    let pegs = |position: &Position| match position.tower_peg() {
        Some(peg) => vec![peg],
        None => position.pegs().unwrap_or_default(),
    };
    let ends = [(pegs(one.from()), pegs(other.from())), (pegs(one.to()), pegs(other.to()))];
    if ends.iter().any(|(old, new)| old.len() != new.len()) {
        return false;
    }
    let pairs = || ends.iter().flat_map(|(old, new)| old.iter().zip(new));

    // The positions force part of the renaming; the other pegs keep their order.
    let mut forced = vec![None; count];
    pairs().for_each(|(old, new)| forced[old.index()] = Some(new.index()));
    let mut free = (0..count).filter(|&peg| !forced.contains(&Some(peg)));
    let in_order = forced.iter().filter_map(|new| new.or_else(|| free.next())).collect();
    let shifted = (0..count).map(|peg| (peg + 1) % count).collect();
    let mirrored = (0..count).rev().collect();

    [in_order, shifted, mirrored].iter().any(|renaming: &Vec<usize>| {
        let renamed = |peg: Peg| Peg(renaming[peg.index()] as u8);
        (0..count).all(|peg| renaming.contains(&peg))
            && pairs().all(|(&old, &new)| renamed(old) == new)
            && one.rules().edges().all(|(from, to)| other.rules().allows(renamed(from), renamed(to)))
            && one.rules().edges().count() == other.rules().edges().count()
    })
}
