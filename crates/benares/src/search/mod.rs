//! Exhaustive search, for any pegs, positions and rules. docs/search.md explains it on one page.

mod budget;
mod explore;
mod frontier;
mod gate;
mod layer;
mod meet;
mod outcome;
mod plain;
mod regions;
mod shortest;
mod state;
mod state_set;
mod symmetry;
mod table;
mod threads;
mod tiles;

pub(crate) use explore::explore;
pub(crate) use layer::Layer;
pub use outcome::{Exploration, SearchError, Stats};
pub(crate) use shortest::{distance, first_moves, path, solutions};
pub use table::DistanceTable;
