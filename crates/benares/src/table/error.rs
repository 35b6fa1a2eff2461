//! The limits of a row, and why one cannot be read.

/// The most bytes in one record of a batch, or one row of a log.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

pub(super) const MAX_COLUMNS: usize = 10_000;

/// Why a row of a table cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowError {
    /// It is past [`MAX_RECORD_BYTES`], or has too many columns.
    #[error("the record or row is past the limit of {} MiB and {MAX_COLUMNS} columns", MAX_RECORD_BYTES >> 20)]
    TooLong,
    /// A cell opens with a quote that nothing closes.
    #[error("a quote opens a cell and is never closed; close it, and double each quote inside the cell")]
    OpenQuote,
    /// It has more cells than the header has titles.
    #[error("the row has {cells} cells under {titles} titles; put a cell that holds the separator in quotes")]
    ExtraCells {
        /// How many cells it has.
        cells: usize,
        /// How many titles the header has.
        titles: usize,
    },
}
