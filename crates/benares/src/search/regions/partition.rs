//! Whether a complete search needs regions, and how large they should be.

use super::ledger::Snapshot;
use crate::limits::{Limits, Methods};
use crate::puzzle::Rules;
use crate::search::SearchError;
use crate::search::state::{Packing, State};
use crate::search::symmetry::Group;
use crate::search::tiles::{MAX_PEGS, TILE_BYTES, pairs, tile_disks};

/// A region of about this many states solves in milliseconds, within the cache: 13 disks on four pegs.
const USUAL_STATES: u64 = 1 << 26;
/// A larger one would take so long to solve that it held up checkpoints.
pub(super) const MOST_STATES: u64 = 1 << 32;
/// What a region takes beside its borders, with the layer sizes of the usual rules.
const REGION_BYTES: f64 = 2048.0;

#[derive(Clone)]
pub(in crate::search) struct Partition {
    pub(super) rules: Rules,
    pub(super) packing: Packing,
    pub(super) start: State,
    pub(super) group: Group,
    pub(super) region_disks: usize,
    /// Whether to go straight to regions. If not, they are what to turn to if memory runs out.
    pub is_needed: bool,
}

impl Partition {
    /// `None` where regions are not allowed or would not fit either.
    pub fn new(
        rules: &Rules,
        packing: Packing,
        start: State,
        limits: &Limits,
    ) -> Result<Option<Partition>, SearchError> {
        let saves = limits.checkpoint.is_some();
        if packing.pegs > MAX_PEGS || packing.size().is_none() || !limits.uses(Methods::REGIONS) {
            let why =
                format!("a checkpoint needs regions, and so at most {MAX_PEGS} pegs and fewer than 2^64 positions");
            return if saves { Err(SearchError::Checkpoint(why)) } else { Ok(None) };
        }
        let fixed = (0..packing.pegs)
            .filter(|&peg| !limits.uses(Methods::SYMMETRY) || packing.pegs_of(start).any(|used| used == peg));
        let group = Group::preserving(rules, fixed);
        // Four disks outside the regions make enough of them for threads and symmetry to work on.
        let usual = (USUAL_STATES.ilog(packing.pegs as u64) as usize).min(packing.disks.saturating_sub(4));
        let most = (MOST_STATES.ilog(packing.pegs as u64) as usize).min(packing.disks);
        let mut partition =
            Partition { rules: rules.clone(), packing, start, group, region_disks: usual, is_needed: saves };
        partition.is_needed |=
            partition.sweep_bytes(packing.disks) / partition.group.len() as f64 > limits.memory as f64;

        let mut sizes: Vec<usize> = (usual.min(tile_disks(packing.pegs))..=most).collect();
        sizes.sort_by_key(|size| size.abs_diff(usual));
        let fits = sizes
            .into_iter()
            .find(|&size| partition.ledger_bytes(size) + partition.thread_bytes(size) <= limits.memory as f64);
        partition.region_disks = fits.unwrap_or(usual);
        Ok((saves || fits.is_some()).then_some(partition))
    }

    /// The disks within a region.
    pub(super) fn small(&self) -> Packing {
        self.packing.with_disks(self.region_disks)
    }

    /// The disks that name a region.
    pub(super) fn large(&self) -> Packing {
        self.packing.with_disks(self.packing.disks - self.region_disks)
    }

    /// The state of a search that has not begun.
    pub(super) fn fresh(&self) -> Snapshot {
        Snapshot { region_disks: self.region_disks, solves: 0, regions: Vec::new() }
    }

    /// As many threads as are allowed and have room.
    pub(super) fn threads(&self, limits: &Limits) -> usize {
        let room = (limits.memory as f64 - self.ledger_bytes(self.region_disks)) / self.thread_bytes(self.region_disks);
        limits.threads.min(room as usize).max(1)
    }

    /// An estimate for one sweep. A third of its tiles are in use at the widest layer, and fewer under narrow rules.
    fn sweep_bytes(&self, disks: usize) -> f64 {
        let tiles = (self.packing.pegs as f64).powi(disks.saturating_sub(tile_disks(self.packing.pegs)) as i32);
        tiles * TILE_BYTES as f64 / if self.rules.allows_all() { 3.0 } else { 8.0 }
    }

    fn border_states(&self, disks: usize) -> f64 {
        pairs(&self.rules).count() as f64 * (self.packing.pegs as f64 - 2.0).powi(disks as i32)
    }

    fn ledger_bytes(&self, disks: usize) -> f64 {
        let placements = (self.packing.pegs as f64).powi((self.packing.disks - disks) as i32);
        // Placements that are their own images make the classes more than an even share.
        let classes = (placements / self.group.len() as f64 + placements.powf(0.6)).min(placements);
        classes * (self.border_states(disks) * if self.rules.allows_all() { 1.0 } else { 2.0 } + REGION_BYTES)
    }

    /// A sweep with room to spare, the borders unpacked, and a huge page that it may have just begun.
    fn thread_bytes(&self, disks: usize) -> f64 {
        4.0 * self.sweep_bytes(disks) + 32.0 * self.border_states(disks) + 2e6
    }
}
