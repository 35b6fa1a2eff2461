//! Every move allowed, where no table of lengths is needed.
//!
//! To or from a tower the largest disk always goes straight, and the length can be written down a bit a disk. Only the
//! puzzle's own largest disk may take the detour, and two sums tell. That is linear in the disks.

use dashu_int::UBig;

use super::routes::Routes;
use super::slots::{slot, third};
use crate::puzzle::{Peg, Puzzle, PuzzleError, Subpuzzle};

/// For every slot of one size, the first candidate alone.
const ALL_STRAIGHT: u32 = 0x5555_5555;

impl Routes {
    /// The shortest routes of a puzzle that allows every move and whose largest disk is misplaced, and its distance.
    pub fn find_free(puzzle: &Puzzle) -> Result<(Routes, UBig), PuzzleError> {
        let mut routes = Routes::new(puzzle)?;
        let smaller = routes.from.len() - 1;
        let ((from, a), (to, b)) =
            ((&routes.from[..smaller], routes.from[smaller]), (&routes.to[..smaller], routes.to[smaller]));
        let straight = gather(from, third(a, b)) + gather(to, third(a, b)) + 1u8;
        let detour = gather(from, b) + gather(to, a) + UBig::ones(smaller) + 2u8;
        let shortest = u32::from(straight <= detour) + 2 * u32::from(detour <= straight);
        routes.best.fill(ALL_STRAIGHT);
        routes.best[smaller] = shortest << (2 * slot(&routes.whole));
        Ok((routes, straight.min(detour)))
    }
}

/// The moves that make a tower of some disks. A misplaced disk k + 1 costs one move, and 2^k - 1 more to cover it.
fn gather(pegs: &[Peg], mut onto: Peg) -> UBig {
    let mut moves = vec![0u8; pegs.len().div_ceil(8)];
    for (bit, &peg) in pegs.iter().enumerate().rev() {
        if peg != onto {
            moves[bit / 8] |= 1 << (bit % 8);
            onto = third(peg, onto);
        }
    }
    UBig::from_le_bytes(&moves)
}

/// Gives lengths during one descent from large subpuzzles to small ones.
#[derive(Default)]
pub(crate) struct Gathering(Option<UBig>);

impl Gathering {
    /// The length of a subpuzzle that ends in a tower and is no transfer.
    pub fn length(&mut self, routes: &Routes, subpuzzle: &Subpuzzle) -> &UBig {
        let (None, Some(onto)) = (subpuzzle.from, subpuzzle.to) else { return const { &UBig::ZERO } };
        // Each subpuzzle from the start opens the one before it, so its length is the low bits of that one's.
        let length = self.0.get_or_insert_with(|| gather(&routes.from[..subpuzzle.disks as usize], onto));
        length.clear_high_bits(subpuzzle.disks as usize);
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Position, Rules};

    /// In the first pairs the two routes differ only in the last few bits, which the tables' leading bits cannot decide.
    #[test]
    fn routes_and_lengths_agree_with_the_tables() {
        let mut ties = 0;
        for seed in 0..300u32 {
            let end = |digits: u32, largest| {
                let peg = |disk: u32| match disk {
                    0..2 => digits / 3u32.pow(disk) % 3,
                    _ if seed < 81 => 2,
                    _ => (disk * disk + digits).wrapping_mul(2_654_435_761) % 1021 % 3,
                };
                Position::from_smallest((0..100).map(|disk| Peg(peg(disk) as u8)).chain([Peg(largest)]))
            };
            let puzzle = Puzzle::new(Rules::all(3).unwrap(), end(seed, 0), end(seed / 9, 2)).unwrap();
            let (free, distance) = Routes::find_free(&puzzle).unwrap();
            let (tabled, expected, _) = Routes::find_with_checkpoints(&puzzle).unwrap();
            assert_eq!(
                (Some(distance), free.solutions(), free.first_moves()),
                (expected, tabled.solutions(), tabled.first_moves())
            );
            ties += usize::from(free.solutions() == 2u8.into());
        }
        assert!(ties > 0);
    }
}
