//! The distance of every position, on a border or not, as one diagram.
//!
//! Below each disk the pegs are turned so that its own peg is the lowest that it can be. To turn a function then only
//! reorders the branches of its largest disk, and all the nodes beneath are shared.

use hashbrown::HashMap;

use super::cells::{CellSolver, SeededCell, Seeds};
use super::layout::Turns;
use super::nodes::{Branch, LEAF, NOWHERE, NodeId, Nodes, sum};
use crate::puzzle::{Peg, Position, Rules};
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;

#[derive(Clone, Debug)]
pub(in crate::search) struct WholeDiagram {
    nodes: Nodes,
    heights: Vec<i64>,
    turns: Turns,
    pub(super) root: NodeId,
    pub(super) disks: usize,
}

impl WholeDiagram {
    /// The distances from a position, and the lease on their memory.
    pub fn new(rules: &Rules, origin: &Position, budget: &Budget) -> Result<(WholeDiagram, Lease), SearchError> {
        let (mut cells, disks) = (CellSolver::new(rules, origin.pegs()?, budget)?, origin.disks() as usize);
        let root = Filler { cells: &mut cells, known: HashMap::new(), lease: budget.lease() }
            .inside(SeededCell::origin(disks), 0)?
            .node;
        cells.record();
        cells.forest.book()?;
        let (nodes, mut lease) = cells.forest.into_nodes();
        let heights = heights(&nodes, &mut lease)?;
        Ok((WholeDiagram { nodes, heights, turns: cells.layout.turns, root, disks }, lease))
    }

    /// The greatest value of a node.
    pub(super) fn height(&self, node: NodeId) -> u64 {
        self.heights[node as usize] as u64
    }

    /// The distance of the farthest position.
    pub fn eccentricity(&self) -> u64 {
        self.height(self.root)
    }

    pub(super) fn pegs(&self) -> usize {
        self.turns.pegs()
    }

    /// What is left once the largest disk of a function is on a peg. Both come with the turns that lead to their pegs.
    #[inline]
    pub(super) fn below(&self, (function, turns): (Branch, usize), peg: Peg) -> (Branch, usize) {
        let rest = self.nodes.pick(function, self.turns.turned(peg, turns).index(), self.pegs());
        (rest.expect("the heights were checked"), self.turns.to_lowest(peg))
    }

    /// The distance of a placement, given from the largest disk.
    pub fn distance(&self, pegs: impl Iterator<Item = Peg>) -> Option<u64> {
        pegs.fold((Branch::to(self.root), 0), |left, peg| self.below(left, peg)).0.least()
    }
}

/// The greatest value of every node. Once this has succeeded, no sum of weights on the way down is too long.
fn heights(nodes: &Nodes, lease: &mut Lease) -> Result<Vec<i64>, SearchError> {
    let mut heights = Vec::new();
    lease.reserve(&mut heights, nodes.0.len())?;
    for node in 0..nodes.0.len() as NodeId {
        let mut finite = nodes.halves(node).into_iter().filter(|half| !half.is_nowhere());
        let higher = |most: i64, half: Branch| sum(half.weight, heights[half.node as usize]).map(|it| it.max(most));
        heights.push(finite.try_fold(0, higher)?);
    }
    Ok(heights)
}

/// Fills in the inside of cells, from their offers.
struct Filler<'a> {
    cells: &'a mut CellSolver,
    known: HashMap<SeededCell, Vec<Branch>>,
    lease: Lease,
}

impl Filler<'_> {
    /// The distances in a cell, with the pegs turned.
    fn inside(&mut self, mut cell: SeededCell, mut turns: usize) -> Result<Branch, SearchError> {
        if cell.disks == 0 {
            return Ok(LEAF);
        }
        if let Seeds::Border(border, node) = cell.seeds {
            let (first, more) = self.cells.layout.first_of_run(border.into());
            cell.seeds = Seeds::Border(first as u16, node);
            turns = (turns + more) % self.cells.layout.turns.order();
        }
        if !self.known.contains_key(&cell) {
            let mut branches = vec![NOWHERE; self.cells.layout.pegs()];
            for offer in self.cells.offers(cell)? {
                let inside = self.inside(offer.inner, self.cells.layout.turns.to_lowest(offer.peg))?;
                let branch = &mut branches[offer.peg.index()];
                *branch = self.cells.forest.minimum(*branch, inside.plus(offer.weight)?)?;
            }
            self.lease.grow(size_of_val(&branches[..]))?;
            self.lease.reserve_entry(&mut self.known)?;
            self.known.insert(cell, branches);
        }
        let (branches, mut turned) = (&self.known[&cell], vec![NOWHERE; self.cells.layout.pegs()]);
        for (peg, &branch) in Peg::each(branches.len()).zip(branches) {
            turned[self.cells.layout.turns.turned(peg, turns).index()] = branch;
        }
        self.cells.forest.join(&turned)
    }
}
