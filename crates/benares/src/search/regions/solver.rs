//! Solving one region: a pure function from a [`Job`] to a [`JobResult`], by shortcuts where they serve, or by tiles.

use super::border::{Border, UNREACHED};
use super::job::{Job, JobResult, LayerSizes, Shape};
use super::lane::Lane;
use super::layer_count::{LayerCounter, PART_DISKS};
use super::part_table::pairs_with_rows;
use super::shortcuts::{Meter, Shortcuts};
use super::sweeper::{KeptSweep, Poll, Sweeper};
use crate::limits::Methods;
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;

/// With every move allowed, the distances within a region differ by less than 255.
enum ShortcutTable {
    Narrow(Shortcuts<u8>),
    Wide(Shortcuts<u16>),
}

/// Solves any region of one shape. Threads share it.
pub(super) struct RegionSolver {
    pub shape: Shape,
    pub sweeper: Sweeper,
    table: Option<ShortcutTable>,
    counter: Option<LayerCounter>,
    budget: Budget,
    _table_lease: Lease,
}

/// The disks in a part of a region, and the bytes of their table, which may take a quarter of the memory.
pub(super) fn table_size(shape: &Shape, memory: u64) -> (usize, usize) {
    if !shape.has_shortcuts() {
        return (0, 0);
    }
    let lane_bytes = if shape.rules.allows_all() { 1 } else { 2 };
    let pairs = pairs_with_rows(shape).len() * shape.pairs.len();
    // While a table is made, that for a disk fewer is held too.
    let bytes = |disks: usize| ((pairs * lane_bytes) << (2 * disks)) * 5 / 4;
    let most = PART_DISKS.min(shape.small.disks * 3 / 4);
    let disks = (0..=most).rfind(|&disks| bytes(disks) as u64 <= memory / 4).unwrap_or(0);
    (disks, bytes(disks))
}

impl RegionSolver {
    pub fn new(shape: &Shape, budget: &Budget, poll: Poll) -> Result<RegionSolver, SearchError> {
        let (disks, bytes) = table_size(shape, budget.limits().memory);
        let lease = budget.lease_for::<u8>(bytes)?;
        let (part, vectors) = (shape.with_disks(disks), budget.limits().uses(Methods::VECTORS));
        let table = match (shape.has_shortcuts(), shape.rules.allows_all()) {
            (false, _) => None,
            (true, true) => Shortcuts::new(&part, vectors, &|_| poll())?.map(ShortcutTable::Narrow),
            (true, false) => Shortcuts::new(&part, vectors, &|_| poll())?.map(ShortcutTable::Wide),
        };
        let counter = table.as_ref().and_then(|_| LayerCounter::new(&part, vectors));
        let sweeper = Sweeper::new(shape, budget);
        Ok(RegionSolver { shape: shape.clone(), sweeper, table, counter, budget: budget.clone(), _table_lease: lease })
    }

    pub fn solve(&self, job: &Job, kept: &mut KeptSweep, poll: Poll) -> Result<JobResult, SearchError> {
        let meter = |ticks| self.budget.spend(ticks, 0).and_then(|()| poll());
        // Only tiles can begin at a start, which may lie on no border.
        let needs_tiles = job.wants_layers && (job.start.is_some() || self.counter.is_none());
        let found = match self.table.as_ref().filter(|_| !needs_tiles) {
            Some(ShortcutTable::Narrow(table)) => self.by_shortcuts(table, job, &meter)?,
            Some(ShortcutTable::Wide(table)) => self.by_shortcuts(table, job, &meter)?,
            None => None,
        };
        let mut result = found.map_or_else(|| self.sweeper.solve(job, kept, poll), Ok)?;
        for (found, known) in result.borders.iter_mut().zip(&job.borders) {
            if *found == **known {
                *found = Border::BLANK;
            }
        }
        Ok(result)
    }

    /// `None` if the distances lie too far apart for the lanes.
    fn by_shortcuts<L: Lane>(
        &self,
        table: &Shortcuts<L>,
        job: &Job,
        meter: Meter,
    ) -> Result<Option<JobResult>, SearchError> {
        let (disks, states) = (self.shape.small.disks, self.shape.border_states());
        let _lease =
            self.budget.lease_for::<u8>(table.solve_bytes(disks) + 4 * job.borders.len() * states * size_of::<L>())?;
        let base = job.least();
        let seeds = job.borders.iter().map(|border| border.unpack::<L>(base, states)).collect::<Vec<_>>().concat();
        let (counter, mut sources) = (self.counter.as_ref().filter(|_| job.wants_layers), Vec::new());
        let Some(found) = table.solve(disks, &seeds, counter.map(|_| &mut sources), meter)? else { return Ok(None) };
        let found: Vec<_> = found.chunks(states).map(|lanes| Border::pack(base, lanes)).collect();
        // A seed too far for the lanes was left out. That is harmless only if a better distance was found.
        let lost_a_seed = found
            .iter()
            .zip(&job.borders)
            .any(|(found, seeds)| found.most == UNREACHED && found.lowered(seeds).is_some());
        if lost_a_seed {
            return Ok(None);
        }
        let mut layers = LayerSizes::default();
        if let Some(counter) = counter {
            let _lease = self.budget.lease_for::<u8>(LayerCounter::BYTES)?;
            let sizes = counter.count(&sources, meter)?;
            self.budget.spend(0, sizes.iter().sum())?;
            layers = LayerSizes::new(base, &sizes).ok_or_else(|| self.budget.out_of_memory())?;
        }
        Ok(Some(JobResult { borders: found, layers }))
    }
}
