//! The diagram search: distances as a tree with the largest disk on top, whose equal subtrees are shared.
//!
//! It is an edge-valued decision diagram, closed by saturation (Ciardo and Siminiceanu 2002), and kept only for the
//! borders of each cell. On a cycle of four pegs nearly every subtree repeats up to a constant, so a disk adds a sixth
//! to the work where it multiplies the positions by four. See docs/search.md.

mod cache;
mod cells;
mod forest;
pub(super) mod layers;
mod layout;
pub(super) mod legs;
mod nodes;
mod probe;
pub(super) mod search;
mod walk;
pub(super) mod whole;
