//! From the distances at which a cell is entered to the distances on all its borders.
//!
//! A cell of k disks is a cell of k - 1 for each peg of disk k. Those are solved first. Then each offers its neighbours
//! what it has on their common border, one move later, until no offer improves anything. The minimum of two solved
//! cells is solved, so an offer can be solved alone, and that is why the same few come up again and again.

use hashbrown::HashMap;

use super::forest::Forest;
use super::layout::RulesLayout;
use super::nodes::{Branch, LEAF, NOWHERE, NodeId};
use crate::limits::Methods;
use crate::puzzle::{Peg, Rules};
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;

/// With their shares of the hash tables and caches, and of the room that lists keep in hand.
const BYTES_A_NODE: usize = 50;
const BYTES_A_CELL: usize = 35;

/// The placements of some smallest disks, and where the search enters them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SeededCell {
    pub disks: u8,
    pub seeds: Seeds,
}

impl SeededCell {
    pub fn origin(disks: usize) -> SeededCell {
        SeededCell { disks: disks as u8, seeds: Seeds::Origin }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Seeds {
    /// At the placement that the disks have where the search begins.
    Origin,
    /// On a border, at the distances of a node.
    Border(u16, NodeId),
}

/// One of the ways into the smaller cell in which the largest disk is on `peg`. Its distances are the least of those.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub peg: Peg,
    pub inner: SeededCell,
    pub weight: i64,
    /// The peg that the disk has just left, unless it was on `peg` in the seeds.
    pub from: Option<Peg>,
}

/// A [`Branch`] in twelve bytes.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct StoredBranch(i64, NodeId);

/// Every cell that has been solved.
pub(super) struct CellSolver {
    pub forest: Forest,
    pub layout: RulesLayout,
    /// From the smallest disk.
    origin: Vec<Peg>,
    /// The number of each solved cell, by its seeds, border and disks. Only the first border of a run is here.
    numbers: HashMap<(NodeId, u16, u8), u32>,
    /// For each solved cell, the distances on each border.
    solved: Vec<StoredBranch>,
    /// A stack with a frame for each cell that is being solved: the best so far for each peg and border.
    best: Vec<Branch>,
    /// And for each edge, whether it has something new to offer.
    due: Vec<bool>,
    lease: Lease,
}

impl CellSolver {
    /// The origin has at most 255 disks.
    pub fn new(rules: &Rules, origin: Vec<Peg>, budget: &Budget) -> Result<CellSolver, SearchError> {
        Ok(CellSolver {
            forest: Forest::new(budget)?,
            layout: RulesLayout::new(rules, budget.limits().uses(Methods::SYMMETRY)),
            origin,
            numbers: HashMap::new(),
            solved: Vec::new(),
            best: Vec::new(),
            due: Vec::new(),
            lease: budget.lease(),
        })
    }

    /// The bytes held, without the steps in which tables grow.
    pub fn usual_memory(&self) -> u64 {
        (BYTES_A_NODE * self.forest.nodes.0.len() + BYTES_A_CELL * self.numbers.len() + size_of_val(&self.solved[..]))
            as u64
    }

    /// Adds the size of the diagram to the stats.
    pub fn record(&self) {
        self.forest.budget.record("cells", self.numbers.len() as u64);
    }

    /// The distances on one border of a cell.
    pub fn on_border(&mut self, cell: SeededCell, border: usize) -> Result<Branch, SearchError> {
        let solved = self.solve(cell)?;
        Ok(self.read(solved, border))
    }

    /// Every offer that made a cell of one disk or more what it is. They are found again, since few cells are asked.
    pub fn offers(&mut self, cell: SeededCell) -> Result<Vec<Offer>, SearchError> {
        let mut offers = Vec::new();
        let frame = self.saturate(cell, |offer| offers.push(offer))?;
        self.best.truncate(frame);
        Ok(offers)
    }

    /// Where a cell's borders are in `solved`, and by how many turns it differs from the one that is stored there.
    pub fn solve(&mut self, cell: SeededCell) -> Result<(usize, usize), SearchError> {
        self.forest.tick()?;
        let (key, seeds, turns) = match cell.seeds {
            Seeds::Origin => ((NOWHERE.node, 0, cell.disks), Seeds::Origin, 0),
            Seeds::Border(border, node) => {
                let (first, turns) = self.layout.first_of_run(border.into());
                ((node, first as u16, cell.disks), Seeds::Border(first as u16, node), turns)
            }
        };
        let number = match self.numbers.get(&key) {
            Some(&number) => number,
            None => {
                self.solve_afresh(SeededCell { seeds, ..cell })?;
                let number = self.numbers.len().try_into().map_err(|_| self.forest.budget.out_of_memory())?;
                self.lease.reserve_entry(&mut self.numbers)?;
                self.numbers.insert(key, number);
                number
            }
        };
        Ok((number as usize * self.layout.borders.len(), turns))
    }

    #[inline(always)]
    fn read(&self, (start, turns): (usize, usize), border: usize) -> Branch {
        let StoredBranch(weight, node) = self.solved[start + self.layout.turned_back(border, turns)];
        Branch { weight, node }
    }

    /// Adds a cell's borders to `solved`.
    fn solve_afresh(&mut self, cell: SeededCell) -> Result<(), SearchError> {
        let borders = self.layout.borders.len();
        if cell.disks == 0 {
            self.lease.reserve(&mut self.solved, borders)?;
            self.solved.extend(std::iter::repeat_n(StoredBranch(LEAF.weight, LEAF.node), borders));
            return Ok(());
        }
        let frame = self.saturate(cell, |_| {})?;
        self.lease.reserve(&mut self.solved, borders)?;
        let end = self.best.len();
        for (border, layout) in self.layout.borders.iter().enumerate() {
            for peg in &layout.free {
                self.best.push(self.best[frame + peg.index() * borders + border]);
            }
            let Branch { weight, node } = self.forest.join(&self.best[end..])?;
            self.solved.push(StoredBranch(weight, node));
            self.best.truncate(end);
        }
        self.best.truncate(frame);
        Ok(())
    }

    /// Pushes a frame of `best`, and improves it until it is right. Shows `note` each offer that it takes.
    fn saturate(&mut self, cell: SeededCell, mut note: impl FnMut(Offer)) -> Result<usize, SearchError> {
        let (pegs, borders) = (self.layout.pegs(), self.layout.borders.len());
        let (frame, due, disks) = (self.best.len(), self.due.len(), cell.disks - 1);
        self.lease.reserve(&mut self.best, pegs * (borders + 1))?;
        self.best.resize(frame + pegs * borders, NOWHERE);
        self.due.resize(due + self.layout.edges.len(), false);
        let mut take = |cells: &mut CellSolver, offer| {
            note(offer);
            cells.take(offer, frame, due)
        };
        let onto = |peg, border, seeds: Branch, from| {
            let inner = SeededCell { disks, seeds: Seeds::Border(border, seeds.node) };
            Offer { peg, inner, weight: seeds.weight, from }
        };

        if let Seeds::Border(border, node) = cell.seeds {
            for choice in 0..pegs - 2 {
                let seeds = self.forest.nodes.pick(Branch::to(node), choice, pegs - 2)?;
                if !seeds.is_nowhere() {
                    take(self, onto(self.layout.borders[usize::from(border)].free[choice], border, seeds, None))?;
                }
            }
        } else {
            let peg = self.origin[usize::from(disks)];
            take(self, Offer { peg, inner: SeededCell { disks, ..cell }, weight: 0, from: None })?;
        }
        loop {
            let at = |peg: Peg, border| self.best[frame + peg.index() * borders + border];
            let waiting = (due..).zip(&self.layout.edges).filter(|&(index, _)| self.due[index]);
            let Some((index, &next)) = waiting.min_by_key(|(_, next)| at(next.from, next.border).weight) else { break };
            let (offered, known) = (at(next.from, next.border).plus(1)?, at(next.to, next.border));
            self.due[index] = false;
            self.forest.tick()?;
            if self.forest.improves(offered, known)? {
                take(self, onto(next.to, next.border as u16, offered, Some(next.from)))?;
            }
        }
        self.due.truncate(due);
        Ok(frame)
    }

    /// Lowers the best for the offer's peg, and marks the edges from there that now have more to offer.
    fn take(&mut self, offer: Offer, frame: usize, due: usize) -> Result<(), SearchError> {
        let (inner, borders) = (self.solve(offer.inner)?, self.layout.borders.len());
        for border in 0..borders {
            let place = frame + offer.peg.index() * borders + border;
            let least = self.forest.minimum(self.best[place], self.read(inner, border).plus(offer.weight)?)?;
            if least != std::mem::replace(&mut self.best[place], least)
                && let Some(edge) = self.layout.leaving(offer.peg, border)
            {
                self.due[due + edge] = true;
            }
        }
        Ok(())
    }
}
