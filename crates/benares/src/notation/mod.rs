//! Puzzles, positions and moves as text: how users write them, and how we answer.

mod answers;
mod drawing;
mod error;
mod names;
mod number;
mod numbering;
mod options;
mod position;
pub(crate) mod read;
mod resolve;
mod rules;
mod setup;
mod stacks;
mod write;

pub use answers::{AtAnswer, CountAnswer, ExploreAnswer, HintAnswer, LocateAnswer, NamedMove};
pub use error::{OptionError, Place};
pub(crate) use error::{counted, quoted};
pub(crate) use names::place;
pub use names::{DiskNames, MAX_NAME_BYTES, PegNames, split_names};
pub use number::{MAX_NUMBER_DIGITS, NumberError, parse_number, parse_range, parse_u64};
pub use options::Options;
pub use setup::Setup;
pub use write::{
    Copying, CountLine, Format, Layout, MAX_PLACEHOLDERS, MoveWriter, Sink, Template, TemplatePart, WriteError,
};
