//! Tables in CSV, as programs and spreadsheets save them: any usual separator, titles above, and blank rows.

mod error;
mod lines;
mod rows;

pub use error::{MAX_RECORD_BYTES, RowError};
pub(crate) use lines::Lines;
pub use rows::field_name;
pub(crate) use rows::{Row, Table};

/// A header may follow fewer than this many lines of title.
pub(crate) const TITLE_LINES: usize = 20;
