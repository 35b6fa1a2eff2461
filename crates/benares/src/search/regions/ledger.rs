//! What is known of every region, and which is to be solved next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::border::{Border, UNREACHED};
use super::partition::Partition;
use super::solve::{Input, Layers, Output, Shape};
use crate::search::SearchError;
use crate::search::budget::{Budget, Lease};
use crate::search::state::{State, map_digits};
use crate::search::symmetry::each;

#[derive(Clone)]
pub(super) struct Region {
    /// For each pair of pegs, the best distances known, whether found within or handed over.
    pub borders: Vec<Arc<Border>>,
    /// From its last solve. Empty before the first.
    pub layers: Arc<Layers>,
    /// The lowest distance that has improved since the last solve that finished, or `UNREACHED`.
    pub due: u32,
}

impl Region {
    /// The memory that it takes, with an allowance for the allocator and the lists that hold it.
    pub fn bytes(&self) -> usize {
        256 + 4 * self.layers.sizes.len() + self.borders.iter().map(|border| 80 + border.bytes.len()).sum::<usize>()
    }

    /// Its share of the work that is done: half for a first solve, and half while it needs no other.
    fn halves_done(&self) -> u64 {
        u64::from(!self.layers.sizes.is_empty()) + u64::from(self.due == UNREACHED)
    }
}

/// All that is needed to go on with a search.
pub(super) struct Snapshot {
    pub region_disks: usize,
    pub solves: u64,
    pub regions: Vec<(State, Region)>,
}

pub(super) struct Ledger<'a> {
    partition: &'a Partition,
    shape: &'a Shape,
    /// The least region of each class that has been reached.
    regions: BTreeMap<State, Region>,
    /// Every region that is due, lowest first, whether or not a thread has taken it.
    due: BTreeSet<(u32, State)>,
    taken: BTreeSet<State>,
    /// Set when a thread has failed, to stop the others.
    pub is_stopped: bool,
    solves: u64,
    /// The number of regions that were ready at each solve of this run: how often, their sum and the most.
    ready: [u64; 3],
    halves_done: u64,
    bytes: usize,
    budget: &'a Budget,
    lease: Lease,
}

impl<'a> Ledger<'a> {
    pub fn new(
        partition: &'a Partition,
        shape: &'a Shape,
        saved: Snapshot,
        budget: &'a Budget,
    ) -> Result<Ledger<'a>, SearchError> {
        let (regions, due, taken, is_stopped, ready, halves_done, bytes) = Default::default();
        let (solves, lease) = (saved.solves, budget.lease());
        let mut ledger = Ledger {
            partition,
            shape,
            regions,
            due,
            taken,
            is_stopped,
            solves,
            ready,
            halves_done,
            bytes,
            budget,
            lease,
        };
        saved.regions.into_iter().try_for_each(|(id, region)| ledger.put(id, region))?;
        let first = partition.small().split(partition.start).1;
        if !ledger.regions.contains_key(&first) {
            ledger.put(first, Region { due: 0, ..ledger.get(first) })?;
        }
        Ok(ledger)
    }

    fn get(&self, id: State) -> Region {
        let blank = || vec![Arc::default(); self.shape.tiling.pairs.len()];
        self.regions.get(&id).cloned().unwrap_or_else(|| Region {
            borders: blank(),
            layers: Arc::default(),
            due: UNREACHED,
        })
    }

    /// Replaces a region, and keeps the queue and the totals in step.
    fn put(&mut self, id: State, region: Region) -> Result<(), SearchError> {
        let weight = self.partition.group.class_size(self.partition.large(), id);
        if let Some(old) = self.regions.get(&id) {
            self.due.remove(&(old.due, id));
            self.bytes -= old.bytes();
            self.halves_done -= weight * old.halves_done();
        }
        self.due.extend((region.due != UNREACHED).then_some((region.due, id)));
        self.bytes += region.bytes();
        self.halves_done += weight * region.halves_done();
        self.regions.insert(id, region);
        self.lease.resize(self.bytes)
    }

    pub fn is_finished(&self) -> bool {
        self.due.is_empty()
    }

    pub fn input(&self, id: State) -> Input {
        let (start, home) = self.partition.small().split(self.partition.start);
        Input { borders: self.get(id).borders, start: (home == id).then_some(start) }
    }

    /// The next region to solve, if one is due that no thread has taken.
    pub fn take(&mut self) -> Option<(State, Input)> {
        let id = self.due.iter().map(|&(_, id)| id).find(|id| !self.taken.contains(id))?;
        let ready = (self.due.len() - self.taken.len()) as u64;
        self.ready = [self.ready[0] + 1, self.ready[1] + ready, self.ready[2].max(ready)];
        self.taken.insert(id);
        Some((id, self.input(id)))
    }

    /// Takes in the solve of a region. Its neighbours hear first, so that if memory runs out half way the
    /// region is still due, and a checkpoint of that moment is sound.
    pub fn settle(&mut self, id: State, output: Output) -> Result<(), SearchError> {
        for (pair, distances) in output.borders.iter().enumerate() {
            self.hand_over(id, pair, distances)?;
        }
        let mut region = Region { layers: Arc::new(output.layers), due: UNREACHED, ..self.get(id) };
        for (border, mut found) in region.borders.iter_mut().zip(output.borders) {
            // What came in while the region was being solved may be better still.
            region.due = region.due.min(lower(&mut found, border.unpack(self.shape.border_states)));
            *border = Arc::new(Border::pack(&found));
        }
        self.solves += 1;
        self.taken.remove(&id);
        self.put(id, region)?;
        // The lowest distance that is due came from a state, one move nearer, whose distance is final.
        self.due.first().inspect(|(lowest, _)| self.budget.proved(lowest.saturating_sub(1).into()));
        Ok(())
    }

    /// Offers the distances on one border, one move later, to the region across it.
    fn hand_over(&mut self, id: State, pair: usize, distances: &[u32]) -> Result<(), SearchError> {
        let (partition, tiling) = (self.partition, &self.shape.tiling);
        let (large, (a, b)) = (partition.large(), tiling.pairs[pair].pegs);
        let Some(step) = large.move_between(id, (a, b)).filter(|step| partition.rules.allows(step.from, step.to))
        else {
            return Ok(());
        };
        let (target, renamings) = partition.group.least(large, large.after(id, step));
        let (mut region, mut improved) = (self.get(target), false);
        for renaming in each(renamings).map(|member| &partition.group.renamings[member]) {
            // A border numbers its states by the pegs that are left, so a renaming reorders those digits.
            let (x, y) = (renaming[a], renaming[b]);
            let left = (0..large.pegs).filter(|&peg| peg != a && peg != b).map(|peg| renaming[peg]);
            let digits: Vec<u8> = left.map(|peg| peg - u8::from(peg > x) - u8::from(peg > y)).collect();
            let mut offered = vec![UNREACHED; distances.len()];
            for (index, distance) in map_digits(&digits, partition.region_disks).into_iter().zip(distances) {
                offered[index as usize] = distance.saturating_add(1);
            }
            let border = &mut region.borders[tiling.pair_of(x.into(), y.into())];
            let mut known = border.unpack(distances.len());
            let lowest = lower(&mut known, offered);
            if lowest != UNREACHED {
                (*border, region.due, improved) = (Arc::new(Border::pack(&known)), region.due.min(lowest), true);
            }
        }
        if improved { self.put(target, region) } else { Ok(()) }
    }

    /// The size of each layer of a finished search.
    pub fn layers(&self) -> Result<Vec<u64>, SearchError> {
        let depths = self.regions.values().map(|region| end(&region.layers)).max().unwrap_or(0);
        let _lease = self.budget.lease_for::<u64>(depths)?;
        let mut layers = vec![0u64; depths];
        for (&id, region) in &self.regions {
            let weight = self.partition.group.class_size(self.partition.large(), id);
            let own = layers[region.layers.first as usize..].iter_mut().zip(&region.layers.sizes);
            own.for_each(|(layer, &size)| *layer += weight * u64::from(size));
        }
        Ok(layers)
    }

    /// The regions whose last layer lies at this distance.
    pub fn reaching(&self, depth: u32) -> impl Iterator<Item = State> {
        self.regions.iter().filter(move |(_, region)| end(&region.layers) == depth as usize + 1).map(|(&id, _)| id)
    }

    /// Cheap, as it shares the borders.
    pub fn snapshot(&self) -> Snapshot {
        let regions = self.regions.iter().map(|(&id, region)| (id, region.clone())).collect();
        Snapshot { region_disks: self.partition.region_disks, solves: self.solves, regions }
    }

    /// The share of the work that is done.
    pub fn done(&self) -> f64 {
        let regions = self.partition.large().size().unwrap_or(u64::MAX) as f64;
        if self.is_finished() { 1.0 } else { self.halves_done as f64 / 2.0 / regions }
    }

    pub fn figures(&self) -> [(&'static str, u64); 6] {
        let regions = self.regions.len() as u64;
        let borders = self.regions.values().flat_map(|region| &region.borders).map(|border| border.bytes.len() as u64);
        [
            ("region_disks", self.partition.region_disks as u64),
            ("regions", regions),
            ("solves", self.solves),
            ("border_bytes_each", borders.sum::<u64>() / regions),
            ("ready_mean", self.ready[1] / self.ready[0].max(1)),
            ("ready_most", self.ready[2]),
        ]
    }
}

fn end(layers: &Layers) -> usize {
    layers.first as usize + layers.sizes.len()
}

/// Lowers each distance to what is offered. Returns the lowest that improved, or `UNREACHED`.
fn lower(known: &mut [u32], offered: Vec<u32>) -> u32 {
    known.iter_mut().zip(offered).fold(UNREACHED, |lowest, (known, offered)| {
        let improved = if offered < *known { offered } else { UNREACHED };
        *known = offered.min(*known);
        lowest.min(improved)
    })
}
