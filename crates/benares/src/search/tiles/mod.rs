//! The tile search: thousands of states a step, as bitmaps in vector registers. See docs/search.md.

mod arena;
mod bits;
mod block;
mod border;
mod four_pegs;
mod kernel;
mod machine;
mod mail;
mod prune;
mod shard;
mod sweep;
mod tiling;

pub(super) use bits::TILE_BYTES;
pub(super) use border::BorderIndex;
pub(super) use prune::Bound;
pub(super) use sweep::{Orders, Sweep, Watch};
pub(super) use tiling::{MAX_PEGS, Tiling, pairs, tile_disks};
