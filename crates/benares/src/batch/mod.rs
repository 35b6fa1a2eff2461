//! Judges many answers, each to a puzzle of its own.

mod answer;
mod conversation;
mod error;
mod fields;
mod file;
mod options;
mod ordered;
mod outcomes;
mod puzzle;
mod python;
mod record;
mod report;
mod reward;
mod run;
mod spellings;
mod summary;
mod values;

pub use conversation::{BrokenConversation, Conversation, Role, Turn};
pub use error::{BatchError, RecordError};
pub use options::BatchOptions;
pub use record::Record;
pub use report::RecordReport;
pub use run::BatchTotals;
pub(crate) use summary::Series;
pub use summary::Summary;
