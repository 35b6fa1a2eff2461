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
        if largest_first.len() as u64 != disks {
            return Err(NameError::NotOneADisk { names: largest_first.len(), disks });
        }
        require_text(Setting::DiskNames, &largest_first)?;
        Ok(DiskNames { largest_first })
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
