//! The rules as the diagram sees them: their borders, and the turn of the pegs that leaves them as they are.
//!
//! A function on a border names no peg, only the first free peg, the second, and so on. So where a turn of the pegs
//! takes one border to another, with the free pegs in step, one function serves for both.

use crate::puzzle::{Peg, Rules};
use crate::search::symmetry::{Renaming, isomorphisms};

/// With more pegs there are too many renamings to look through.
const MOST_PEGS_TURNED: usize = 6;

/// The placements that leave both pegs of some edge empty.
pub(super) struct BorderLayout {
    pub empty: [Peg; 2],
    /// The other pegs, in the order of a disk's choices.
    pub free: Vec<Peg>,
    /// The number of the edge from each empty peg to the other, if the rules have it.
    edges: [Option<usize>; 2],
    /// Its place in its run.
    turns: usize,
}

/// An edge of the rules, and the border on which the smaller disks must be for a disk to take it.
#[derive(Clone, Copy)]
pub(super) struct BorderEdge {
    pub from: Peg,
    pub to: Peg,
    pub border: usize,
}

/// The powers of one renaming, none of which but the first leaves a peg or a border in place.
#[derive(Clone, Debug)]
pub(super) struct Turns(Vec<Renaming>);

impl Turns {
    fn new(rules: &Rules, turned: bool) -> Turns {
        let pegs = rules.pegs();
        let identity: Renaming = (0..pegs as u8).collect();
        let powers = |turn: Renaming| {
            let next = |last: &Renaming| Some(last.iter().map(|&peg| turn[usize::from(peg)]).collect());
            std::iter::successors(Some(identity.clone()), |last| next(last).filter(|next| *next != identity)).collect()
        };
        let moves_all = |turn: &Renaming| {
            let swaps = |(a, b): (Peg, Peg)| turn[a.index()] == b.0 && turn[b.index()] == a.0;
            turn.iter().zip(&identity).all(|(image, peg)| image != peg) && !rules.edges().any(swaps)
        };
        let renamings = match turned && pegs <= MOST_PEGS_TURNED {
            true => isomorphisms(rules, rules, &vec![None; pegs]),
            false => Vec::new(),
        };
        let fit = renamings.into_iter().map(powers).filter(|powers: &Vec<_>| powers[1..].iter().all(moves_all));
        Turns(fit.max_by_key(Vec::len).unwrap_or_else(|| vec![identity.clone()]))
    }

    pub fn pegs(&self) -> usize {
        self.0[0].len()
    }

    /// How many turns bring the pegs back.
    pub fn order(&self) -> usize {
        self.0.len()
    }

    pub fn turned(&self, peg: Peg, turns: usize) -> Peg {
        Peg(self.0[turns][peg.index()])
    }

    /// The turns that take a peg to the lowest that it can become.
    pub fn to_lowest(&self, peg: Peg) -> usize {
        (0..self.order()).min_by_key(|&turns| self.turned(peg, turns)).unwrap_or(0)
    }
}

pub(super) struct RulesLayout {
    pub turns: Turns,
    /// In runs of [`Turns::order`], each border a turn of the one before.
    pub borders: Vec<BorderLayout>,
    pub edges: Vec<BorderEdge>,
}

impl RulesLayout {
    pub fn new(rules: &Rules, turned: bool) -> RulesLayout {
        let (pegs, turns) = (rules.pegs(), Turns::new(rules, turned));
        let (mut borders, mut edges) = (Vec::new(), Vec::new());
        let mut numbers = vec![None; pegs * pegs];
        let key = |[a, b]: [Peg; 2]| a.min(b).index() * pegs + a.max(b).index();
        for (from, to) in rules.edges() {
            if numbers[key([from, to])].is_none() {
                for turn in 0..turns.order() {
                    let empty = [from, to].map(|peg| turns.turned(peg, turn));
                    let free = Peg::each(pegs).filter(|&peg| peg != from && peg != to);
                    numbers[key(empty)] = Some(borders.len());
                    let free = free.map(|peg| turns.turned(peg, turn)).collect();
                    borders.push(BorderLayout { empty, free, edges: [None; 2], turns: turn });
                }
            }
            let border = numbers[key([from, to])].expect("it has just been numbered");
            let BorderLayout { empty, edges: leaving, .. } = &mut borders[border];
            leaving[usize::from(empty[1] == from)] = Some(edges.len());
            edges.push(BorderEdge { from, to, border });
        }
        RulesLayout { turns, borders, edges }
    }

    pub fn pegs(&self) -> usize {
        self.turns.pegs()
    }

    /// The first border of a run, and the turns that take it to this one.
    pub fn first_of_run(&self, border: usize) -> (usize, usize) {
        let turns = self.borders[border].turns;
        (border - turns, turns)
    }

    /// The border that so many turns take to this one.
    #[inline(always)]
    pub fn turned_back(&self, border: usize, turns: usize) -> usize {
        border + if turns > self.borders[border].turns { self.turns.order() } else { 0 } - turns
    }

    /// The number of the edge that leaves a peg over a border, if there is one.
    #[inline(always)]
    pub fn leaving(&self, peg: Peg, border: usize) -> Option<usize> {
        let BorderLayout { empty, edges, .. } = &self.borders[border];
        edges[empty.iter().position(|&end| end == peg)?]
    }
}
