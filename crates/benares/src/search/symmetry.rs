//! Renamings of the pegs that leave a search as it is.
//!
//! A search keeps one of each class of placements, the least. It is found a disk at a time from the
//! largest, by keeping the renamings that give that disk the lowest peg. The largest disks soon
//! leave a single renaming, so a move of a smaller one seldom changes it.

use super::state::{Packing, State};
use crate::puzzle::{Peg, Rules};

/// The new peg of each peg.
pub(super) type Renaming = Vec<u8>;

/// Some renamings of a group, as a bit for each.
pub(super) type Members = u128;

/// A group of renamings. The first is the identity.
#[derive(Clone)]
pub(super) struct Group {
    pub renamings: Vec<Renaming>,
    /// For each peg, the members that take it to each peg.
    sending: Vec<Vec<Members>>,
}

impl Group {
    pub fn trivial(pegs: usize) -> Group {
        Group::of(vec![(0..pegs as u8).collect()])
    }

    /// The renamings that preserve the rules and leave the `fixed` pegs alone. Where they are too many
    /// for [`Members`], on seven or eight pegs, more pegs are left alone.
    pub fn preserving(rules: &Rules, fixed: impl IntoIterator<Item = usize>) -> Group {
        let mut pinned = vec![None; rules.pegs()];
        fixed.into_iter().for_each(|peg| pinned[peg] = Some(peg as u8));
        let mut renamings = isomorphisms(rules, rules, &pinned);
        for peg in 0..rules.pegs() {
            if renamings.len() > Members::BITS as usize {
                renamings.retain(|renaming| usize::from(renaming[peg]) == peg);
            }
        }
        Group::of(renamings)
    }

    fn of(renamings: Vec<Renaming>) -> Group {
        let pegs = renamings[0].len();
        let mut sending = vec![vec![0; pegs]; pegs];
        for (member, renaming) in renamings.iter().enumerate() {
            renaming.iter().enumerate().for_each(|(peg, &image)| sending[peg][usize::from(image)] |= 1 << member);
        }
        Group { renamings, sending }
    }

    pub fn len(&self) -> usize {
        self.renamings.len()
    }

    /// The least state of a class, and every member that takes `state` there.
    pub fn least(&self, packing: Packing, state: State) -> (State, Members) {
        let mut best = Members::MAX >> (Members::BITS as usize - self.len());
        for peg in packing.pegs_of(state).rev() {
            if best.is_power_of_two() {
                break;
            }
            best = self.sending[peg].iter().map(|sent| sent & best).find(|&sent| sent != 0).unwrap_or(best);
        }
        match best.trailing_zeros() as usize {
            0 => (state, best),
            member => (packing.renamed(state, &self.renamings[member]), best),
        }
    }

    /// How many states the class of a state holds.
    pub fn class_size(&self, packing: Packing, state: State) -> u64 {
        self.len() as u64 / u64::from(self.least(packing, state).1.count_ones())
    }

    /// The state under each member, with repeats.
    pub fn images(&self, packing: Packing, state: State) -> impl Iterator<Item = State> {
        self.renamings.iter().map(move |renaming| packing.renamed(state, renaming))
    }

    /// Whether one of `members` takes this pair of pegs to a lower pair.
    pub fn lowers(&self, members: Members, (a, b): (usize, usize)) -> bool {
        each(members).any(|member| {
            let (x, y) = (usize::from(self.renamings[member][a]), usize::from(self.renamings[member][b]));
            (x.min(y), x.max(y)) < (a, b)
        })
    }

    /// Those of `members` that leave both pegs alone.
    pub fn fixing(&self, members: Members, (a, b): (usize, usize)) -> Members {
        members & self.sending[a][a] & self.sending[b][b]
    }

    /// The members that are one of `first` followed by `then`.
    pub fn composed(&self, first: Members, then: usize) -> Members {
        each(first).fold(0, |all, first| {
            let images = self.renamings[first].iter().map(|&peg| self.renamings[then][usize::from(peg)]);
            all | images.zip(&self.sending).fold(Members::MAX, |only, (image, sent)| only & sent[usize::from(image)])
        })
    }
}

/// The number of each member of a set.
pub(super) fn each(mut members: Members) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (members != 0).then(|| members.trailing_zeros() as usize)?;
        members &= members - 1;
        Some(member)
    })
}

/// In order, every renaming that turns one set of rules into another and sends pegs where they are `pinned`.
pub(super) fn isomorphisms(from: &Rules, to: &Rules, pinned: &[Option<u8>]) -> Vec<Renaming> {
    let mut partial: Vec<Renaming> = vec![Vec::new()];
    for (peg, pin) in (0..).map(Peg).zip(pinned) {
        let fits = |renaming: &Renaming, image: u8| {
            pin.map_or_else(|| !pinned.contains(&Some(image)), |pin| pin == image)
                && (0..).map(Peg).zip(renaming).all(|(earlier, &its)| {
                    its != image
                        && from.allows(earlier, peg) == to.allows(Peg(its), Peg(image))
                        && from.allows(peg, earlier) == to.allows(Peg(image), Peg(its))
                })
        };
        let images = || 0..pinned.len() as u8;
        partial = partial
            .iter()
            .flat_map(|so_far| {
                images().filter(|&image| fits(so_far, image)).map(|image| [so_far, &[image][..]].concat())
            })
            .collect();
    }
    partial
}
