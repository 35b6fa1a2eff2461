//! Numbers, positions and rules as text, given the names of the pegs.

mod drawing;
mod error;
mod number;
mod position;
mod rules;
mod stacks;
mod values;

pub(crate) use drawing::draw;
pub use error::{NotationError, NotationErrorKind, Place};
pub use number::{MAX_NUMBER_DIGITS, NumberError, parse_number, parse_range, parse_u64};
pub(crate) use position::{WrittenPosition, is_place, peg_words, write_pegs};
pub(crate) use rules::{edge_words, parse_rules, write_rules};
pub(crate) use stacks::{is_stacks, parse_stacks};
