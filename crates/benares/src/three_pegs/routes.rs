//! Which way the largest disk of each subpuzzle goes, and what follows from that without any large number.

use dashu_int::UBig;

use super::slots::{SLOTS, slot, subpuzzles_within, third};
use crate::puzzle::{Disk, Move, Part, Peg, Puzzle, PuzzleError, Rules, Stage, Subpuzzle};

/// The pegs that the largest disk of a subpuzzle visits, and the subpuzzles of the others around its moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub moves: usize,
    pegs: [Peg; 3],
    subpuzzles: [Subpuzzle; 3],
}

impl Route {
    pub fn subpuzzles(&self) -> &[Subpuzzle] {
        &self.subpuzzles[..=self.moves]
    }
}

/// The shortest routes of every subpuzzle in a puzzle.
#[derive(Debug)]
pub(crate) struct Routes {
    rules: Rules,
    pub(super) from: Vec<Peg>,
    pub(super) to: Vec<Peg>,
    /// The puzzle itself.
    pub whole: Subpuzzle,
    /// For each number of disks from one, two bits a slot: which of the subpuzzle's candidates are shortest.
    pub(super) best: Vec<u32>,
}

impl Routes {
    /// With no route chosen yet.
    pub(super) fn new(puzzle: &Puzzle) -> Result<Routes, PuzzleError> {
        let (from, to) = (puzzle.from().pegs()?, puzzle.to().pegs()?);
        let whole =
            Subpuzzle { disks: from.len() as u32, from: puzzle.from().tower_peg(), to: puzzle.to().tower_peg() };
        Ok(Routes { rules: puzzle.rules().clone(), best: vec![0; from.len()], from, to, whole })
    }

    /// The routes that the rules allow for a subpuzzle of one or more disks: the straight one, then the detour.
    pub(super) fn candidates(&self, subpuzzle: &Subpuzzle) -> [Option<Route>; 2] {
        let (disks, from, to) = (subpuzzle.disks - 1, subpuzzle.from, subpuzzle.to);
        let (a, b) = (from.unwrap_or(self.from[disks as usize]), to.unwrap_or(self.to[disks as usize]));
        let smaller = |from, to| Subpuzzle { disks, from, to };
        if a == b {
            return [Some(Route { moves: 0, pegs: [a; 3], subpuzzles: [smaller(from, to); 3] }), None];
        }
        let c = third(a, b);
        let (before, after) = (smaller(from, Some(c)), smaller(Some(c), to));
        let straight = Route { moves: 1, pegs: [a, b, b], subpuzzles: [before, after, after] };
        let subpuzzles = [smaller(from, Some(b)), smaller(Some(b), Some(a)), smaller(Some(a), to)];
        let detour = Route { moves: 2, pegs: [a, c, b], subpuzzles };
        let allows = |from, to| self.rules.allows(from, to);
        [allows(a, b).then_some(straight), (allows(a, c) && allows(c, b)).then_some(detour)]
    }

    /// The shortest routes of a subpuzzle of one or more disks: none, one or two.
    pub(super) fn shortest(&self, subpuzzle: &Subpuzzle) -> impl Iterator<Item = Route> + use<> {
        let best = self.best[subpuzzle.disks as usize - 1] >> (2 * slot(subpuzzle));
        let [straight, detour] = self.candidates(subpuzzle);
        straight.filter(|_| best & 1 != 0).into_iter().chain(detour.filter(|_| best & 2 != 0))
    }

    /// Appends the parts of a subpuzzle that can be done, along the first of its shortest routes.
    pub fn stages(&self, subpuzzle: &Subpuzzle, stages: &mut Vec<Stage>) {
        let Some(smaller) = (subpuzzle.disks as usize).checked_sub(1) else { return };
        let Some(route) = self.shortest(subpuzzle).next() else { return };
        for (index, &part) in route.subpuzzles().iter().enumerate() {
            let to = route.pegs[index];
            if index > 0 {
                let from = route.pegs[index - 1];
                let part = Part::Move(Move { disk: Disk(subpuzzle.disks), from, to });
                stages.push(Stage { part, still: 0..smaller, on: third(from, to) });
            }
            stages.push(Stage { part: Part::Subpuzzle(part), still: smaller..smaller + 1, on: to });
        }
    }

    /// A value for the whole puzzle, made disk by disk from a subpuzzle's shortest routes and the values one size down.
    fn fold<T: Clone + Default>(&self, empty: T, add: impl Fn(&mut T, &Route, &[T; SLOTS])) -> T {
        let mut values: [T; SLOTS] = std::array::from_fn(|_| empty.clone());
        for disks in 1..=self.whole.disks {
            let smaller = std::mem::take(&mut values);
            for subpuzzle in self.subpuzzles(disks) {
                self.shortest(&subpuzzle).for_each(|route| add(&mut values[slot(&subpuzzle)], &route, &smaller));
            }
        }
        std::mem::take(&mut values[slot(&self.whole)])
    }

    /// The subpuzzles of one size that matter: the puzzle itself, or all that may be part of it.
    pub(super) fn subpuzzles(&self, disks: u32) -> impl Iterator<Item = Subpuzzle> + use<> {
        let is_whole = disks == self.whole.disks;
        subpuzzles_within(self.whole, disks).filter(move |_| !is_whole).chain(is_whole.then_some(self.whole))
    }

    /// How many shortest solutions there are.
    pub fn solutions(&self) -> UBig {
        self.fold(UBig::ONE, |ways, route, smaller| {
            *ways += route.subpuzzles().iter().map(|subpuzzle| &smaller[slot(subpuzzle)]).product::<UBig>();
        })
    }

    /// Every move that starts a shortest solution, in the order of the pegs.
    pub fn first_moves(&self) -> Vec<Move> {
        let bit = |from: Peg, to: Peg| 1u16 << (from.0 * 3 + to.0);
        let firsts = self.fold(0, |firsts, route, smaller| {
            *firsts |= match smaller[slot(&route.subpuzzles[0])] {
                0 if route.moves > 0 => bit(route.pegs[0], route.pegs[1]),
                earlier => earlier,
            };
        });
        let top = |peg: Peg| self.from.iter().position(|&at| at == peg).map(Disk::from_index);
        let edges = self.rules.edges().filter(|&(from, to)| firsts & bit(from, to) != 0);
        edges.filter_map(|(from, to)| Some(Move { disk: top(from)?, from, to })).collect()
    }
}
