//! Solving one region: a pure function from an [`Input`] to an [`Output`].
//!
//! It is an ordinary sweep of the region's disks, in which each border state is seeded at its distance.
//! Nothing here knows which region it solves, or of any other.

use std::sync::Arc;

use super::border::{Border, UNREACHED};
use super::partition::Partition;
use crate::search::SearchError;
use crate::search::budget::{Budget, Lease};
use crate::search::state::State;
use crate::search::state_set::{Keep, StateSet};
use crate::search::symmetry::Group;
use crate::search::tiles::{BorderIndex, Orders, Sweep, Tiling, Watch};

pub(super) struct Input {
    /// For each pair of pegs, the best distances known on its border.
    pub borders: Vec<Arc<Border>>,
    /// The start of the whole search, if it lies in this region.
    pub start: Option<State>,
}

pub(super) struct Output {
    /// For each pair of pegs, the distances on its border.
    pub borders: Vec<Vec<u32>>,
    pub layers: Layers,
}

/// How many of a region's states lie at each distance from `first` on.
#[derive(Default)]
pub(super) struct Layers {
    pub first: u32,
    pub sizes: Vec<u32>,
}

/// What all regions of a search have in common.
pub(super) struct Shape {
    pub tiling: Arc<Tiling>,
    borders: Vec<BorderIndex>,
    /// The states on one border.
    pub border_states: usize,
}

impl Shape {
    pub fn new(partition: &Partition) -> Shape {
        let tiling = Arc::new(Tiling::with_blocks(&partition.rules, partition.small(), partition.region_disks));
        let borders = (0..tiling.pairs.len()).map(|pair| BorderIndex::new(&tiling, pair)).collect();
        Shape { tiling, borders, border_states: (partition.packing.pegs - 2).pow(partition.region_disks as u32) }
    }
}

/// The memory in which one thread solves regions.
pub(super) struct RegionSolver<'a> {
    shape: &'a Shape,
    sweep: Sweep,
    budget: &'a Budget,
    lease: Lease,
}

impl<'a> RegionSolver<'a> {
    pub fn new(shape: &'a Shape, budget: &'a Budget) -> RegionSolver<'a> {
        let sweep = Sweep::new(shape.tiling.clone(), Arc::new(Group::trivial(shape.tiling.all.pegs)), 1, budget);
        RegionSolver { shape, sweep, budget, lease: budget.lease() }
    }

    pub fn solve(&mut self, input: &Input) -> Result<Output, SearchError> {
        self.sweep_to(input, None)
    }

    /// The states at one distance.
    pub fn states_at(&mut self, input: &Input, depth: u32) -> Result<StateSet, SearchError> {
        self.sweep_to(input, Some(depth))?;
        StateSet::collect(self.sweep.watched_states(), Keep::All, self.budget)
    }

    /// Sweeps to the end, or stops after it has listed the layer at distance `listed`.
    fn sweep_to(&mut self, input: &Input, listed: Option<u32>) -> Result<Output, SearchError> {
        let (shape, states) = (self.shape, self.shape.border_states);
        self.lease.resize(shape.borders.len() * states * (size_of::<u64>() + 3 * size_of::<u32>()))?;
        let mut seeds = Vec::with_capacity(shape.borders.len() * states);
        for (pair, border) in input.borders.iter().enumerate() {
            let known = (pair * states..).zip(border.unpack(states)).filter(|&(_, distance)| distance != UNREACHED);
            seeds.extend(known.map(|(place, distance)| u64::from(distance) << 32 | place as u64));
        }
        seeds.sort_unstable();
        let mut seeds = seeds.into_iter().map(|seed| ((seed >> 32) as u32, seed as u32 as usize)).peekable();

        self.sweep.clear();
        input.start.map(|start| self.sweep.seed(start)).transpose()?;
        let first = seeds.peek().filter(|_| input.start.is_none()).map_or(0, |&(distance, _)| distance);
        let (mut borders, mut sizes) = (vec![vec![UNREACHED; states]; shape.borders.len()], Vec::new());
        for depth in first..UNREACHED {
            while let Some((_, place)) = seeds.next_if(|&(distance, _)| distance == depth) {
                let (block, cell) = shape.borders[place / states].place(place % states);
                self.sweep.seed_cells(block, [cell].into_iter())?;
            }
            let watch = if listed == Some(depth) { Watch::States } else { Watch::Borders };
            let size = self.sweep.advance(Orders { watch, bound: None, silent: true })?;
            if listed == Some(depth) || size == 0 && seeds.peek().is_none() {
                break;
            }
            for (block, pair, cells) in self.sweep.watched() {
                shape.borders[pair].indexes(block, cells).for_each(|index| borders[pair][index] = depth);
            }
            self.lease.reserve(&mut sizes, 1)?;
            sizes.push(size as u32);
        }
        sizes.truncate(sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1));
        sizes.shrink_to_fit();
        Ok(Output { borders, layers: Layers { first, sizes } })
    }
}
