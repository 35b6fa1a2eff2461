//! Tables. They are read as programs and spreadsheets save CSV, with any usual separator, titles above and blank rows.
//! They are written as CSV, as JSON Lines or for a person.

mod cell;
mod error;
mod lines;
mod rows;
mod time;
mod writer;

pub use cell::Cell;
pub(crate) use cell::csv_cell;
pub use error::{MAX_RECORD_BYTES, RowError};
pub(crate) use lines::Lines;
pub use rows::field_name;
pub(crate) use rows::{Row, Table};
pub(crate) use time::is_time;
pub use writer::{RowSink, TableFormat, TableWriter};

/// A header may follow fewer than this many lines of title.
pub(crate) const TITLE_LINES: usize = 20;
