//! The names of disks.

use super::error::{NameError, require_text};
use crate::puzzle::Disk;
use crate::wording::Setting;

/// What each disk is called. Names are any text, and may repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskNames {
    largest_first: Vec<String>,
}

impl DiskNames {
    /// One name for each of `disks` disks.
    pub fn new(largest_first: Vec<String>, disks: u64) -> Result<DiskNames, NameError> {
        let names = DiskNames { largest_first };
        names.require_disks(disks)?;
        require_text(Setting::DiskNames, names.all())?;
        Ok(names)
    }

    /// Fails unless there is one name for each of so many disks.
    pub(crate) fn require_disks(&self, disks: u64) -> Result<(), NameError> {
        let names = self.largest_first.len();
        if names as u64 == disks { Ok(()) } else { Err(NameError::NotOneADisk { names, disks }) }
    }

    /// The name of a disk, exactly as given; `?` if there is no such disk.
    #[inline]
    pub fn name(&self, disk: Disk) -> &str {
        let index = self.largest_first.len().checked_sub(disk.0 as usize);
        index.and_then(|index| self.largest_first.get(index)).map_or("?", String::as_str)
    }

    /// Every name, from the largest disk to the smallest.
    pub fn all(&self) -> &[String] {
        &self.largest_first
    }
}
