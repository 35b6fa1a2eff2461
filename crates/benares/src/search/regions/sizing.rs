//! How large the regions of a search should be, and what memory they take.
//!
//! A disk more in each region halves the ledger and makes a job four times as long, which spares the coordinator of a
//! cluster. But it leaves a quarter as many regions to share out, and each takes more memory to solve.

use super::job::most_region_disks;
use super::partition::Partition;
use super::solver::table_size;
use crate::executor::Capacity;
use crate::limits::Limits;
use crate::search::tiles::{TILE_BYTES, tile_disks};

/// A region of about this many states solves in milliseconds, within the cache: 13 disks on four pegs.
const USUAL_STATES: u64 = 1 << 26;
/// A job is worth sending to another process from this many states, and then from so many for each core to be fed.
const CLUSTER_STATES: u64 = 1 << 30;
const STATES_PER_CORE: u64 = 1 << 27;
/// So many disks outside the regions make enough of them for threads and symmetry to work on.
const FEWEST_LARGE_DISKS: usize = 4;
/// With more placements of the large disks than this, the ledger and its checkpoints cost more than larger regions.
const MOST_PLACEMENTS: u64 = 1 << 16;
/// With fewer regions for each core, many cores would stand idle.
const REGIONS_PER_CORE: f64 = 8.0;
/// What a region takes beside its borders, with the layer sizes of the usual rules.
const REGION_BYTES: f64 = 2048.0;

/// The partition with the size of region that suits it best, and whether that is expected to fit in memory.
pub(super) fn sized(partition: &Partition, limits: &Limits) -> (Partition, bool) {
    let capacity = limits.executor.as_ref().map(|executor| executor.capacity());
    let (pegs, disks) = (partition.packing.pegs, partition.packing.disks);
    let wanted = wanted_disks(partition, capacity);
    // The ends of a distance must lie in different regions.
    let most = most_region_disks(pegs).min(disks.saturating_sub(partition.ends.len() - 1));
    let mut sizes: Vec<usize> = (wanted.min(tile_disks(pegs))..=most).collect();
    sizes.sort_by_key(|size| size.abs_diff(wanted));
    let fits = |partition: &Partition| {
        let worker_memory = capacity.and_then(|capacity| capacity.memory_per_core).unwrap_or(u64::MAX);
        let solving = |memory| solver_bytes(partition, memory) + thread_bytes(partition);
        ledger_bytes(partition) + solving(limits.memory) <= limits.memory as f64
            && solving(worker_memory) <= worker_memory as f64
    };
    match sizes.into_iter().map(|size| partition.with_region_disks(size)).find(fits) {
        Some(partition) => (partition, true),
        None => (partition.with_region_disks(wanted), false),
    }
}

/// The size that is best where memory is ample.
fn wanted_disks(partition: &Partition, cluster: Option<Capacity>) -> usize {
    let (pegs, disks) = (partition.packing.pegs, partition.packing.disks);
    let mut wanted = disks_within(USUAL_STATES, pegs);
    if let Some(Capacity { cores, .. }) = cluster {
        let worth_sending = disks_within(STATES_PER_CORE.saturating_mul(cores as u64).max(CLUSTER_STATES), pegs);
        let is_shared_out =
            |&size: &usize| classes(&partition.with_region_disks(size)) >= REGIONS_PER_CORE * cores as f64;
        wanted = (wanted..=worth_sending.min(disks)).rfind(is_shared_out).unwrap_or(wanted);
    }
    wanted = wanted.max(disks.saturating_sub(disks_within(MOST_PLACEMENTS, pegs)));
    wanted.min(most_region_disks(pegs)).min(disks.saturating_sub(FEWEST_LARGE_DISKS))
}

fn disks_within(states: u64, pegs: usize) -> usize {
    states.ilog(pegs as u64) as usize
}

/// As many threads as are allowed and have room.
pub(super) fn threads(partition: &Partition, limits: &Limits) -> usize {
    let room = limits.memory as f64 - ledger_bytes(partition) - solver_bytes(partition, limits.memory);
    // Nobody knows how large the ledgers of a distance will grow, so they are left half.
    let room = if partition.is_complete() { room } else { room / 2.0 };
    limits.threads.min((room / thread_bytes(partition)) as usize).max(1)
}

/// An estimate for one sweep. A third of its tiles are in use at the widest layer, and fewer under narrow rules.
pub(super) fn sweep_bytes(partition: &Partition, disks: usize) -> f64 {
    let pegs = partition.packing.pegs;
    let tiles = (pegs as f64).powi(disks.saturating_sub(tile_disks(pegs)) as i32);
    tiles * TILE_BYTES as f64 / if partition.rules.allows_all() { 3.0 } else { 8.0 }
}

/// About how many regions there are, after symmetry. Those that are their own images make it more than an even share.
fn classes(partition: &Partition) -> f64 {
    let placements = (partition.packing.pegs as f64).powi(partition.large().disks as i32);
    (placements / partition.group.len() as f64 + placements.powf(0.6)).min(placements)
}

fn border_states(partition: &Partition) -> f64 {
    let shape = partition.shape(0);
    shape.pairs.len() as f64 * shape.border_states() as f64
}

/// For a complete search. A search for a distance reaches few of the regions, and cannot tell how few.
fn ledger_bytes(partition: &Partition) -> f64 {
    let bytes_each = border_states(partition) * if partition.rules.allows_all() { 1.0 } else { 2.0 } + REGION_BYTES;
    if partition.is_complete() { classes(partition) * bytes_each } else { 0.0 }
}

fn solver_bytes(partition: &Partition, memory: u64) -> f64 {
    (partition.ends.len() * table_size(&partition.shape(0), memory).1) as f64
}

/// A sweep with room to spare, the borders unpacked, and a huge page that it may have just begun.
fn thread_bytes(partition: &Partition) -> f64 {
    let sweeps = if partition.rules.allows_all() { 4.0 } else { 5.0 };
    sweeps * sweep_bytes(partition, partition.region_disks) + 32.0 * border_states(partition) + 2e6
}
