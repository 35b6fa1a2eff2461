//! The length of every subpuzzle, a row for each number of disks.
//!
//! The additions are the whole cost, so few are made: the leading bits choose between two routes wherever they
//! can, and sums of the same terms, which symmetric rules are full of, are made once and shared. All rows
//! together would take gigabytes. Every √n-th is kept, and those between are made again when needed.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::routes::{Route, Routes};
use super::slots::{SLOTS, slot, subpuzzles_within};
use crate::puzzle::{Peg, Puzzle, PuzzleError, Subpuzzle};

/// The length of each subpuzzle of one size. `None` is one that cannot be done, or that is not needed.
type LengthRow = [Option<Arc<UBig>>; SLOTS];

/// Up to this many disks every row is kept, which takes a few megabytes at most.
const KEEP_ALL: u32 = 1000;

/// The rows that are kept.
#[derive(Debug)]
pub(crate) struct Checkpoints {
    /// Every row up to [`KEEP_ALL`].
    small: Vec<LengthRow>,
    stride: u32,
    /// The rows for multiples of `stride`.
    rows: Vec<LengthRow>,
}

impl Routes {
    /// The shortest routes of a puzzle whose largest disk is misplaced, and its distance if it has one.
    pub fn find(puzzle: &Puzzle) -> Result<(Routes, Option<UBig>), PuzzleError> {
        Routes::find_and_visit(puzzle, |_, _| ())
    }

    /// As [`Routes::find`], and keeps what [`LengthRows`] needs.
    pub fn find_with_checkpoints(puzzle: &Puzzle) -> Result<(Routes, Option<UBig>, Checkpoints), PuzzleError> {
        let mut kept = Checkpoints { small: Vec::new(), stride: (puzzle.disks() as u32).isqrt(), rows: Vec::new() };
        let (routes, distance) = Routes::find_and_visit(puzzle, |disks, row| {
            // A subpuzzle that ends as the goal does is always the last of its kin, and is never measured.
            let measured = || std::array::from_fn(|slot| row[slot].clone().filter(|_| ends_in_tower(slot)));
            kept.small.extend((disks <= KEEP_ALL).then(measured));
            kept.rows.extend(disks.is_multiple_of(kept.stride).then(measured));
        })?;
        Ok((routes, distance, kept))
    }

    fn find_and_visit(
        puzzle: &Puzzle,
        mut visit: impl FnMut(u32, &LengthRow),
    ) -> Result<(Routes, Option<UBig>), PuzzleError> {
        let mut routes = Routes::new(puzzle)?;
        let zero = Arc::new(UBig::ZERO);
        let mut row: LengthRow = std::array::from_fn(|_| Some(zero.clone()));
        visit(0, &row);
        for disks in 1..=routes.whole.disks {
            let best = routes
                .subpuzzles(disks)
                .map(|subpuzzle| choose(routes.candidates(&subpuzzle), &row) << (2 * slot(&subpuzzle)))
                .sum();
            routes.best[disks as usize - 1] = best;
            row = routes.next_row(&row, routes.subpuzzles(disks));
            visit(disks, &row);
        }
        let distance = row[slot(&routes.whole)].take().map(Arc::unwrap_or_clone);
        Ok((routes, distance))
    }

    /// The lengths of some subpuzzles of one size, whose routes are chosen.
    fn next_row(&self, smaller: &LengthRow, subpuzzles: impl Iterator<Item = Subpuzzle>) -> LengthRow {
        let mut row = LengthRow::default();
        let mut made = [[std::ptr::null(); 3]; SLOTS];
        for subpuzzle in subpuzzles {
            let Some(route) = self.shortest(&subpuzzle).next() else { continue };
            if route.moves == 0 {
                row[slot(&subpuzzle)] = smaller[slot(&route.subpuzzles()[0])].clone();
                continue;
            }
            let mut addresses = [std::ptr::null(); 3];
            terms(&route, smaller).zip(&mut addresses).for_each(|(term, address)| *address = std::ptr::from_ref(term));
            addresses.sort_unstable();
            row[slot(&subpuzzle)] = match made.iter().position(|other| *other == addresses) {
                Some(same) => row[same].clone(),
                None => Some(Arc::new(length(&route, smaller))),
            };
            made[slot(&subpuzzle)] = addresses;
        }
        row
    }
}

fn ends_in_tower(slot: usize) -> bool {
    slot % 4 != 3
}

fn terms<'a>(route: &'a Route, smaller: &'a LengthRow) -> impl Iterator<Item = &'a UBig> {
    route.subpuzzles().iter().filter_map(|subpuzzle| smaller[slot(subpuzzle)].as_deref())
}

fn entry<'a>(row: &'a LengthRow, subpuzzle: &Subpuzzle) -> &'a UBig {
    row[slot(subpuzzle)].as_deref().expect("the subpuzzles of a possible route have lengths")
}

/// The length of a possible route on which the largest disk moves.
fn length(route: &Route, smaller: &LengthRow) -> UBig {
    let subpuzzles = route.subpuzzles();
    let two = entry(smaller, &subpuzzles[0]) + entry(smaller, &subpuzzles[1]);
    subpuzzles[2..].iter().fold(two, |sum, subpuzzle| sum + entry(smaller, subpuzzle)) + route.moves
}

/// Which of two candidates are shortest, as two bits.
fn choose(candidates: [Option<Route>; 2], smaller: &LengthRow) -> u32 {
    let possible = |route: &Route| terms(route, smaller).count() == route.subpuzzles().len();
    match candidates.map(|route| route.filter(possible)) {
        [Some(straight), Some(detour)] => match compare(&straight, &detour, smaller) {
            Ordering::Less => 1,
            Ordering::Greater => 2,
            Ordering::Equal => 3,
        },
        [straight, detour] => u32::from(straight.is_some()) + 2 * u32::from(detour.is_some()),
    }
}

fn compare(one: &Route, other: &Route, smaller: &LengthRow) -> Ordering {
    let bits = terms(one, smaller).chain(terms(other, smaller)).map(UBig::bit_len).max().unwrap_or(0);
    let leading = |route| -> u64 {
        terms(route, smaller).map(|term| u64::try_from(term >> bits.saturating_sub(60)).unwrap_or_default()).sum()
    };
    let (rough, other_rough) = (leading(one), leading(other));
    // Each of three terms loses less than one, and the largest disk's moves are at most two.
    if rough.abs_diff(other_rough) > 5 {
        rough.cmp(&other_rough)
    } else {
        length(one, smaller).cmp(&length(other, smaller))
    }
}

/// Gives lengths during one descent from large subpuzzles to small ones.
#[derive(Default)]
pub(crate) struct LengthRows {
    /// The size of the first row in `block`.
    first: u32,
    block: Vec<LengthRow>,
}

impl LengthRows {
    /// The length of a subpuzzle that can be done and ends in a tower.
    pub fn length<'a>(&'a mut self, routes: &Routes, kept: &'a Checkpoints, subpuzzle: &Subpuzzle) -> &'a UBig {
        if let Some(row) = kept.small.get(subpuzzle.disks as usize) {
            return entry(row, subpuzzle);
        }
        let offset = (subpuzzle.disks % kept.stride) as usize;
        let start = &kept.rows[(subpuzzle.disks / kept.stride) as usize];
        let first = subpuzzle.disks - offset as u32;
        if self.first != first || self.block.get(offset).is_none_or(|row| row[slot(subpuzzle)].is_none()) {
            // Below a subpuzzle between towers there are only others of its kind, and they are cheaper.
            let within = Subpuzzle { to: Some(Peg(0)), ..*subpuzzle };
            // Replacing the old rows one by one reuses their memory. Freed together, it would go back to the system.
            self.first = first;
            self.block.resize(offset + 1, LengthRow::default());
            self.block[0] = start.clone();
            for row in 1..=offset {
                self.block[row] = routes.next_row(&self.block[row - 1], subpuzzles_within(within, first + row as u32));
            }
        }
        entry(&self.block[offset], subpuzzle)
    }
}
