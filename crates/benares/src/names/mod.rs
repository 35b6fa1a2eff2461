//! What pegs and disks are called.

mod disks;
mod error;
mod list;
mod pegs;

pub use disks::DiskNames;
pub use error::{MAX_NAME_BYTES, NameError};
pub(crate) use list::numbers_listed;
pub use list::split_names;
pub use pegs::PegNames;
pub(crate) use pegs::{is_number, place};
