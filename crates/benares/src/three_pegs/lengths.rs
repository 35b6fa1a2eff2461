//! The length of every errand, a row for each number of disks.
//!
//! The additions are the whole cost, so few are made: the leading bits choose between two routes wherever they
//! can, and sums of the same terms, which symmetric rules are full of, are made once and shared. All rows
//! together would take gigabytes. Every √n-th is kept, and those between are made again when needed.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::routes::Route;
use super::{Routes, SLOTS, errands_within, slot};
use crate::puzzle::{Errand, Peg, Puzzle, PuzzleError};

/// The length of each errand of one size. `None` is one that cannot be done, or that is not needed.
type Row = [Option<Arc<UBig>>; SLOTS];

/// Up to this many disks every row is kept, which takes a few megabytes at most.
const KEEP_ALL: u32 = 1000;

/// The rows that are kept.
#[derive(Debug)]
pub(crate) struct Checkpoints {
    /// Every row up to [`KEEP_ALL`].
    small: Vec<Row>,
    stride: u32,
    /// The rows for multiples of `stride`.
    rows: Vec<Row>,
}

impl Routes {
    /// The shortest routes of a puzzle whose largest disk is misplaced, and its distance if it has one.
    pub fn find(puzzle: &Puzzle) -> Result<(Routes, Option<UBig>), PuzzleError> {
        Routes::find_and_visit(puzzle, |_, _| ())
    }

    /// As [`Routes::find`], and keeps what [`Rows`] needs.
    pub fn find_with_checkpoints(puzzle: &Puzzle) -> Result<(Routes, Option<UBig>, Checkpoints), PuzzleError> {
        let mut kept = Checkpoints { small: Vec::new(), stride: (puzzle.disks() as u32).isqrt(), rows: Vec::new() };
        let (routes, distance) = Routes::find_and_visit(puzzle, |disks, row| {
            // An errand that ends as the goal does is always the last of its kin, and is never measured.
            let measured = || std::array::from_fn(|slot| row[slot].clone().filter(|_| ends_in_tower(slot)));
            kept.small.extend((disks <= KEEP_ALL).then(measured));
            kept.rows.extend(disks.is_multiple_of(kept.stride).then(measured));
        })?;
        Ok((routes, distance, kept))
    }

    fn find_and_visit(
        puzzle: &Puzzle,
        mut visit: impl FnMut(u32, &Row),
    ) -> Result<(Routes, Option<UBig>), PuzzleError> {
        let mut routes = Routes::new(puzzle)?;
        let zero = Arc::new(UBig::ZERO);
        let mut row: Row = std::array::from_fn(|_| Some(zero.clone()));
        visit(0, &row);
        for disks in 1..=routes.whole.disks {
            let best = routes
                .errands(disks)
                .map(|errand| choose(routes.candidates(&errand), &row) << (2 * slot(&errand)))
                .sum();
            routes.best[disks as usize - 1] = best;
            row = routes.next_row(&row, routes.errands(disks));
            visit(disks, &row);
        }
        let distance = row[slot(&routes.whole)].take().map(Arc::unwrap_or_clone);
        Ok((routes, distance))
    }

    /// The lengths of some errands of one size, whose routes are chosen.
    fn next_row(&self, smaller: &Row, errands: impl Iterator<Item = Errand>) -> Row {
        let mut row = Row::default();
        let mut made = [[std::ptr::null(); 3]; SLOTS];
        for errand in errands {
            let Some(route) = self.shortest(&errand).next() else { continue };
            if route.moves == 0 {
                row[slot(&errand)] = smaller[slot(&route.errands()[0])].clone();
                continue;
            }
            let mut addresses = [std::ptr::null(); 3];
            terms(&route, smaller).zip(&mut addresses).for_each(|(term, address)| *address = std::ptr::from_ref(term));
            addresses.sort_unstable();
            row[slot(&errand)] = match made.iter().position(|other| *other == addresses) {
                Some(same) => row[same].clone(),
                None => Some(Arc::new(length(&route, smaller))),
            };
            made[slot(&errand)] = addresses;
        }
        row
    }
}

fn ends_in_tower(slot: usize) -> bool {
    slot % 4 != 3
}

fn terms<'a>(route: &'a Route, smaller: &'a Row) -> impl Iterator<Item = &'a UBig> {
    route.errands().iter().filter_map(|errand| smaller[slot(errand)].as_deref())
}

fn entry<'a>(row: &'a Row, errand: &Errand) -> &'a UBig {
    row[slot(errand)].as_deref().expect("the errands of a possible route have lengths")
}

/// The length of a possible route on which the largest disk moves.
fn length(route: &Route, smaller: &Row) -> UBig {
    let errands = route.errands();
    let two = entry(smaller, &errands[0]) + entry(smaller, &errands[1]);
    errands[2..].iter().fold(two, |sum, errand| sum + entry(smaller, errand)) + route.moves
}

/// Which of two candidates are shortest, as two bits.
fn choose(candidates: [Option<Route>; 2], smaller: &Row) -> u32 {
    let possible = |route: &Route| terms(route, smaller).count() == route.errands().len();
    match candidates.map(|route| route.filter(possible)) {
        [Some(straight), Some(detour)] => match compare(&straight, &detour, smaller) {
            Ordering::Less => 1,
            Ordering::Greater => 2,
            Ordering::Equal => 3,
        },
        [straight, detour] => u32::from(straight.is_some()) + 2 * u32::from(detour.is_some()),
    }
}

fn compare(one: &Route, other: &Route, smaller: &Row) -> Ordering {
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

/// Gives lengths during one descent from large errands to small ones.
#[derive(Default)]
pub(crate) struct Rows {
    /// The size of the first row in `block`.
    first: u32,
    block: Vec<Row>,
}

impl Rows {
    /// The length of an errand that can be done and ends in a tower.
    pub fn length<'a>(&'a mut self, routes: &Routes, kept: &'a Checkpoints, errand: &Errand) -> &'a UBig {
        if let Some(row) = kept.small.get(errand.disks as usize) {
            return entry(row, errand);
        }
        let offset = (errand.disks % kept.stride) as usize;
        let start = &kept.rows[(errand.disks / kept.stride) as usize];
        let first = errand.disks - offset as u32;
        if self.first != first || self.block.get(offset).is_none_or(|row| row[slot(errand)].is_none()) {
            // Below an errand between towers there are only others of its kind, and they are cheaper.
            let within = Errand { to: Some(Peg(0)), ..*errand };
            // Replacing the old rows one by one reuses their memory. Freed together, it would go back to the system.
            self.first = first;
            self.block.resize(offset + 1, Row::default());
            self.block[0] = start.clone();
            for row in 1..=offset {
                self.block[row] = routes.next_row(&self.block[row - 1], errands_within(within, first + row as u32));
            }
        }
        entry(&self.block[offset], errand)
    }
}
