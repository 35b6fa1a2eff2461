//! What the caller of a sweep asks of one layer.

use super::prune::Bound;
use crate::puzzle::Peg;

/// Which of a layer's states the caller wants to see.
#[derive(Clone, Copy, Default)]
pub(in crate::search) enum Watch<'a> {
    #[default]
    Nothing,
    States,
    /// An empty cell for each tile that is reached for the first time.
    Tiles,
    /// The states that leave a pair of pegs empty.
    Borders,
    /// The states in which the largest disk can take one of these edges. It must lie outside the blocks.
    Gate(&'a [(Peg, Peg)]),
}

/// How to take one layer.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct LayerOptions<'a> {
    pub watch: Watch<'a>,
    /// Drop the tiles that need more than this many moves after this layer.
    pub bound: Option<(&'a Bound, u64)>,
    /// Leave the watcher alone: this is not the thread that started the search.
    pub silent: bool,
}
