//! Searches that are larger than memory, that keep a checkpoint, or that run on other machines.
//!
//! A **region** is every placement of the smallest disks for one placement of the rest. Between solves
//! only the distances of its border states are kept. Solving a region turns the distances known so far
//! into better ones, which its neighbours take up, one move later. A region whose border has improved is
//! due again, the lowest distance first. Distances only fall, and when no region is due each is that of
//! a shortest path, in whatever order the solves ran.

// One region.
mod border;
mod job;
mod lane;
mod layer_count;
mod part_table;
mod shortcuts;
mod solver;
mod sweeper;

// All of them.
mod coordinator;
mod ledger;
mod partition;
mod region;
mod sizing;

// Bytes on disk and on the wire.
mod checkpoint;
pub(super) mod error;
mod fields;
mod format;
mod message;

// Who solves them.
mod local;
mod remote;
mod search;
mod worker;

pub(super) use search::RegionSearch;
pub use worker::Worker;
