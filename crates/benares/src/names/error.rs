//! Why some names cannot be used.

use crate::english::counted;
use crate::puzzle::PuzzleError;
use crate::wording::{FrontEnd, Message, Setting, display_in_plain_words};

/// The most bytes in the name of a peg or disk.
pub const MAX_NAME_BYTES: usize = 1000;

/// Why some names cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum NameError {
    /// No puzzle has so many pegs, or so few.
    Pegs(usize),
    /// The puzzle has another number of pegs.
    NotOneAPeg { names: usize, pegs: usize },
    /// The puzzle has another number of disks.
    NotOneADisk { names: usize, disks: u64 },
    /// The name with this `number`, from 1, in the `list` of pegs or of disks has no text.
    Empty { list: Setting, number: usize },
    /// Likewise, it is longer than [`MAX_NAME_BYTES`].
    TooLong { list: Setting, number: usize },
}

impl Message for NameError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        let (list, problem) = match *self {
            NameError::Pegs(names) => {
                (Setting::PegNames, format!("{}; list them like Left,Middle,Right", PuzzleError::Pegs(names)))
            }
            NameError::NotOneAPeg { names, pegs } => {
                (Setting::PegNames, format!("{names} names for {pegs} pegs; give one name a peg"))
            }
            NameError::NotOneADisk { names, disks } => {
                let (names, disks) = (counted(names, "name"), counted(disks, "disk"));
                (Setting::DiskNames, format!("{names} for {disks}; give one name a disk, largest first"))
            }
            NameError::Empty { list, number } => (list, format!("name {number} is empty; give it some text")),
            NameError::TooLong { list, number } => {
                (list, format!("name {number} is longer than {MAX_NAME_BYTES} bytes"))
            }
        };
        format!("{}: {problem}", front_end.subject(list))
    }
}

display_in_plain_words!(NameError);

pub(super) fn require_text(list: Setting, names: &[String]) -> Result<(), NameError> {
    for (name, number) in names.iter().zip(1..) {
        if name.trim().is_empty() {
            return Err(NameError::Empty { list, number });
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(NameError::TooLong { list, number });
        }
    }
    Ok(())
}
