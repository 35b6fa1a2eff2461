//! The canonical solution, one call at a time: park the top, move the others, fetch the top.
//!
//! A split is best when it takes the cheapest increments from the top's sequence, doubled, and the others'.
//! Within one level the two tie, and the smallest split gives the others all that they can take. So a list
//! of the levels, of which there are at most √(2·disks), gives every split and length.

use dashu_int::UBig;

use crate::puzzle::{Move, Part, Peg, Stage, Transfer};

/// The disks that each add the same power of two to the length.
#[derive(Debug)]
struct Level {
    /// How many disks the lower levels hold.
    below: u64,
    /// How many this level holds.
    width: u64,
    /// The moves of a tower of `below` disks.
    moves: UBig,
}

/// What it takes to divide any transfer within one solution.
#[derive(Debug)]
pub(crate) struct Recursion {
    /// The spare pegs of the whole solution, in their natural order.
    spares: Vec<Peg>,
    /// The levels for four pegs, five pegs, and so on.
    levels: Vec<Vec<Level>>,
}

impl Recursion {
    /// The recursion for a tower between two different pegs, and its outermost call.
    pub fn new(disks: u32, pegs: usize, from: Peg, to: Peg) -> (Recursion, Part) {
        let spares: Vec<Peg> = Peg::each(pegs).filter(|&peg| peg != from && peg != to).collect();
        let whole = Transfer { base: 0, disks, from, to, park: spares[0], more: pegs as u8 - 3 };
        let levels = (1..=whole.more).map(|more| levels(disks.into(), more.into())).collect();
        (Recursion { spares, levels }, part(whole))
    }

    /// The recursion for any transfer on three pegs.
    pub fn for_three_pegs() -> Recursion {
        Recursion { spares: Vec::new(), levels: Vec::new() }
    }

    /// The levels up to that of the next disk beneath a transfer on four or more pegs.
    fn levels_of(&self, transfer: &Transfer) -> &[Level] {
        let levels = &self.levels[usize::from(transfer.more) - 1];
        &levels[..levels.partition_point(|level| level.below <= transfer.disks.into())]
    }

    /// The number of moves in a transfer.
    pub fn length(&self, transfer: &Transfer) -> UBig {
        if transfer.more == 0 {
            return super::binary::length(transfer);
        }
        let levels = self.levels_of(transfer);
        let last = levels.len() - 1;
        (UBig::from(u64::from(transfer.disks) - levels[last].below) << last) + &levels[last].moves
    }

    /// The three parts of a transfer of two or more disks.
    pub fn stages(&self, whole: &Transfer) -> [Stage; 3] {
        let Transfer { base, disks, from, to, park, more } = *whole;
        let split = match (more > 0).then(|| self.levels_of(whole)) {
            Some([.., lower, level]) => lower.below.max(u64::from(disks).saturating_sub(level.width)).max(1) as u32,
            _ => disks - 1,
        };
        let top = Transfer { disks: split, ..*whole };
        let others = Transfer {
            base: base + split,
            disks: disks - split,
            park: self.spares.get(self.spares.len() - usize::from(more)).copied().unwrap_or(park),
            more: more.saturating_sub(1),
            ..*whole
        };
        [
            Stage { part: part(Transfer { to: park, park: to, ..top }), still: others.range(), on: from },
            Stage { part: part(others), still: top.range(), on: park },
            Stage { part: part(Transfer { from: park, park: from, ..top }), still: others.range(), on: to },
        ]
    }
}

fn part(transfer: Transfer) -> Part {
    match transfer.disks {
        1 => Part::Move(Move { disk: transfer.largest(), from: transfer.from, to: transfer.to }),
        _ => Part::Transfer(transfer),
    }
}

/// The levels that a tower of `disks` reaches on `3 + more` pegs.
fn levels(disks: u64, more: u64) -> Vec<Level> {
    let mut levels = Vec::new();
    let (mut below, mut width, mut moves) = (0, 1, UBig::ZERO);
    while below <= disks {
        levels.push(Level { below, width, moves: moves.clone() });
        let next = levels.len() as u64;
        moves += UBig::from(width) << (levels.len() - 1);
        below += width;
        width = width * (next + more) / next;
    }
    levels
}
