//! What one side of a search knows of every region, and which of them want a solve.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hashbrown::HashSet;

use super::border::{Border, UNREACHED};
use super::job::{Job, JobResult, Shape};
use super::partition::Partition;
use super::region::Region;
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::state::State;
use crate::search::symmetry::each;

pub(super) struct Ledger {
    partition: Arc<Partition>,
    pub shape: Shape,
    /// The position from which this side goes out: its place within its region, and that region.
    start: State,
    home: State,
    /// The least region of each class that has been reached.
    pub regions: BTreeMap<State, Region>,
    /// Every region that is due, lowest first, whether or not it is taken.
    due: BTreeSet<(u32, State)>,
    /// Every region that is not due but lacks its layers, by the greatest distance on its borders.
    unswept: BTreeSet<(u32, State)>,
    /// The regions that are being solved.
    taken: HashSet<State>,
    /// Counting each as its whole class, the regions that are not due, and those that have layers.
    pub settled: u64,
    pub swept: u64,
    bytes: usize,
    lease: Lease,
}

impl Ledger {
    pub fn new(
        partition: &Arc<Partition>,
        side: usize,
        saved: Vec<(State, Region)>,
        budget: &Budget,
    ) -> Result<Ledger, SearchError> {
        let (start, home) = partition.small().split(partition.ends[side]);
        let mut ledger = Ledger {
            partition: partition.clone(),
            shape: partition.shape(side),
            start,
            home,
            regions: BTreeMap::new(),
            due: BTreeSet::new(),
            unswept: BTreeSet::new(),
            taken: HashSet::new(),
            settled: 0,
            swept: 0,
            bytes: 0,
            lease: budget.lease(),
        };
        saved.into_iter().try_for_each(|(id, region)| ledger.put(id, region))?;
        if !ledger.regions.contains_key(&home) {
            ledger.put(home, Region { due: 0, ..ledger.get(home) })?;
        }
        Ok(ledger)
    }

    fn get(&self, id: State) -> Region {
        self.regions.get(&id).cloned().unwrap_or_else(|| Region::blank(self.shape.pairs.len()))
    }

    /// Replaces a region, and keeps the queues and the totals in step.
    fn put(&mut self, id: State, region: Region) -> Result<(), SearchError> {
        let weight = self.partition.group.class_size(self.partition.large(), id);
        if let Some(old) = self.regions.get(&id) {
            self.due.remove(&(old.due, id));
            self.unswept.remove(&(old.farthest(), id));
            self.bytes -= old.bytes();
            self.settled -= weight * u64::from(!old.is_due());
            self.swept -= weight * u64::from(!old.layers.is_empty());
        }
        if region.is_due() {
            self.due.insert((region.due, id));
        } else if region.layers.is_empty() && self.partition.is_complete() {
            self.unswept.insert((region.farthest(), id));
        }
        self.bytes += region.bytes();
        self.settled += weight * u64::from(!region.is_due());
        self.swept += weight * u64::from(!region.layers.is_empty());
        self.regions.insert(id, region);
        self.lease.resize(self.bytes)
    }

    /// No distance up to this one can improve any more. It is 0 before the first solve, and `UNREACHED` after the last.
    pub fn lowest_due(&self) -> u32 {
        self.due.first().map_or(UNREACHED, |&(lowest, _)| lowest)
    }

    /// The regions that want a solve, now or once their borders are final, whether or not they are taken.
    pub fn backlog(&self) -> usize {
        self.due.len() + self.unswept.len()
    }

    pub fn job(&self, id: State) -> Job {
        let region = self.get(id);
        // The first solve of all is a sweep too, since shortcuts cannot begin at a start.
        let wants_layers = !region.is_due() || region.due == 0;
        Job { borders: region.borders, start: (id == self.home).then_some(self.start), wants_layers }
    }

    /// The next region to solve: one whose borders are final, for its layers; or else the lowest that is due, if that
    /// is `below` a distance.
    pub fn take(&mut self, below: u32) -> Option<State> {
        let lowest_due = self.lowest_due();
        let ready_to_sweep = self.unswept.iter().take_while(|&&(farthest, _)| farthest <= lowest_due);
        let due = self.due.iter().take_while(|&&(due, _)| due < below);
        let id = ready_to_sweep.chain(due).map(|&(_, id)| id).find(|id| !self.taken.contains(id))?;
        self.taken.insert(id);
        Some(id)
    }

    /// Takes in the solve of a region. Its neighbours hear first, so that if memory runs out half way the
    /// region is still due, and a checkpoint of that moment is sound.
    pub fn settle(&mut self, id: State, job: &Job, result: JobResult) -> Result<(), SearchError> {
        // A border that the solve left as it was came from the neighbour, or was handed over before.
        for (pair, border) in result.borders.iter().enumerate().filter(|(_, border)| !border.is_blank()) {
            self.hand_over(id, pair, border)?;
        }
        let mut region = Region { layers: Arc::new(result.layers), due: UNREACHED, ..self.get(id) };
        for ((known, sent), found) in region.borders.iter_mut().zip(&job.borders).zip(result.borders) {
            let found = if found.is_blank() { sent.clone() } else { Arc::new(found) };
            // What came in while the region was being solved may be better still.
            match (!Arc::ptr_eq(known, sent)).then(|| found.lowered(known)).flatten() {
                Some((lowered, lowest)) => (*known, region.due) = (Arc::new(lowered), region.due.min(lowest)),
                None => *known = found,
            }
        }
        self.taken.remove(&id);
        self.put(id, region)
    }

    /// Offers the distances on one border, one move later, to the region across it.
    fn hand_over(&mut self, id: State, pair: usize, border: &Border) -> Result<(), SearchError> {
        let (partition, large) = (&self.partition, self.partition.large());
        let step = large.move_between(id, self.shape.pairs[pair]);
        let Some(step) = step.filter(|step| self.shape.rules.allows(step.from, step.to)) else { return Ok(()) };
        let (target, renamings) = partition.group.least(large, large.after(id, step));
        let (mut region, mut improved) = (self.get(target), false);
        for renaming in each(renamings).map(|member| &partition.group.renamings[member]) {
            let (renamed, digits) = self.shape.renamed(pair, renaming);
            let known = &mut region.borders[renamed];
            if let Some((lowered, lowest)) = known.lowered(&border.across(&digits, partition.region_disks)) {
                (*known, region.due, improved) = (Arc::new(lowered), region.due.min(lowest), true);
            }
        }
        if improved { self.put(target, region) } else { Ok(()) }
    }

    /// The size of each layer of a finished search.
    pub fn layers(&self, budget: &Budget) -> Result<Vec<u64>, SearchError> {
        let depths = self.regions.values().map(|region| region.layers.end()).max().unwrap_or(0);
        let _lease = budget.lease_for::<u64>(depths)?;
        let mut layers = vec![0u64; depths];
        for (&id, region) in &self.regions {
            let weight = self.partition.group.class_size(self.partition.large(), id);
            let own = layers[region.layers.first as usize..].iter_mut().zip(&region.layers.sizes);
            own.for_each(|(layer, &size)| *layer += weight * u64::from(size));
        }
        Ok(layers)
    }
}
