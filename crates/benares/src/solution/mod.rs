//! A shortest solution, whichever method found it.

mod onward;
mod pieces;
mod plan;
mod seek;
mod steps;

pub use pieces::{Moves, Piece, Pieces};
pub(crate) use plan::Plan;
pub use seek::Call;
pub(crate) use steps::Body;
pub use steps::{PastEnd, Solution};
