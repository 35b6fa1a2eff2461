//! Puzzles and positions as users write them.

mod drawing;
mod error;
mod fields;
mod number;
mod numbering;
mod position;
mod resolve;
mod rules;
mod setup;
mod stacks;

pub use error::{OptionError, Place};
pub use fields::Options;
pub use number::{MAX_NUMBER_DIGITS, NumberError, parse_number, parse_range, parse_u64};
pub use setup::Setup;
