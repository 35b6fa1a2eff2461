//! One side's pruned sweep from its tower to the gate.

use std::sync::Arc;

use super::edges::{Edge, Gate, renamed};
use super::patterns::Patterns;
use crate::limits::Methods;
use crate::search::budget::Budget;
use crate::search::error::SearchError;
use crate::search::state::{Packing, State};
use crate::search::symmetry::Group;
use crate::search::tiles::{Bound, LayerOptions, Sweep, Tiling, Watch};

pub(super) struct Approach {
    gate: Gate,
    group: Arc<Group>,
    /// The gate's edges and their images, since the sweep cannot tell those apart.
    edges: Vec<Edge>,
    patterns: Patterns,
    budget: Budget,
    packing: Packing,
    /// How deep it had to go for each smaller number of disks.
    history: Vec<u64>,
    /// The work of all its sweeps.
    ticks: u64,
    /// Pruning spares every way to the gate of at most this many moves.
    aim: Option<u64>,
    /// Every state at the gate in fewer moves than this has been seen.
    pub searched: u64,
    run: Option<PrunedSweep>,
}

struct PrunedSweep {
    sweep: Sweep,
    depth: u64,
    bound: Bound,
}

impl Approach {
    pub fn new(gate: Gate, packing: Packing, budget: &Budget) -> Approach {
        let fixed =
            (0..packing.pegs).filter(|&peg| peg == gate.from.index() || !budget.limits().uses(Methods::SYMMETRY));
        let group = Arc::new(Group::preserving(&gate.rules, fixed));
        let images = |&edge| group.renamings.iter().map(move |renaming| renamed(edge, renaming));
        let mut edges: Vec<Edge> = gate.edges.iter().flat_map(images).collect();
        edges.sort_unstable();
        edges.dedup();
        let patterns = Patterns::new(&gate, &edges, group.clone(), budget);
        let history = Vec::new();
        Approach {
            gate,
            group,
            edges,
            patterns,
            budget: budget.clone(),
            packing,
            history,
            ticks: 0,
            aim: None,
            searched: 0,
            run: None,
        }
    }

    /// Turns to a puzzle of one more disk than the last, if there was one.
    pub fn begin(&mut self, packing: Packing, aim: Option<u64>) {
        self.history.extend(Some(self.searched).filter(|&depth| depth > 0));
        let guess = self.history.last_chunk().map(|&[a, b, c]| (c * c).div_ceil(b).max((c * b).div_ceil(a)));
        self.aim = aim.or(guess).filter(|_| self.budget.limits().uses(Methods::PRUNING));
        (self.packing, self.searched, self.run) = (packing, 0, None);
    }

    /// Searches one move further. No way to the gate of more than `useful` moves is of any interest.
    pub fn advance(&mut self, useful: u64) -> Result<(), SearchError> {
        if self.aim.is_some_and(|aim| aim < self.searched) {
            (self.aim, self.run) = (Some(self.searched + self.searched / 25 + 1), None);
        }
        self.aim = self.aim.map(|aim| aim.min(useful));
        let mut run = self.run.take().map_or_else(|| self.start(), Ok)?;
        while run.depth <= self.searched {
            let (ticks, visits) = (self.budget.ticks(), run.sweep.visits());
            let bound = self.aim.map(|aim| (&run.bound, aim - run.depth));
            run.sweep.advance(LayerOptions { watch: Watch::Gate(&self.edges), bound, silent: false })?;
            run.depth += 1;
            self.ticks += self.budget.ticks() - ticks;
            // A better table cannot repay its cost once the layers shrink.
            if self.aim.is_some() && run.sweep.visits() > visits && self.patterns.improve(self.packing, self.ticks)? {
                run.bound = self.patterns.bound(&run.sweep.tiling)?;
            }
        }
        self.searched += 1;
        self.run = Some(run);
        Ok(())
    }

    fn start(&mut self) -> Result<PrunedSweep, SearchError> {
        let tiling = Arc::new(Tiling::new(&self.gate.rules, self.packing));
        let bound = self.patterns.bound(&tiling)?;
        let mut sweep = Sweep::new(tiling, self.group.clone(), self.budget.limits().threads, &self.budget);
        sweep.seed(self.packing.pack(std::iter::repeat_n(self.gate.from.index(), self.packing.disks)))?;
        Ok(PrunedSweep { sweep, depth: 0, bound })
    }

    /// The states of the last layer in which the largest disk can take the gate or an image of it.
    pub fn at_gate(&self) -> impl Iterator<Item = State> {
        self.run.iter().flat_map(|run| run.sweep.watched_states())
    }
}
