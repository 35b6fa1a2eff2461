//! The checkpoint folder: its lock, and a file that is only ever replaced whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::format::{self, Unreadable};
use super::ledger::Snapshot;
use super::partition::Partition;
use crate::search::SearchError;
use crate::search::budget::Budget;

const FILE: &str = "regions.ckpt";
const UNFINISHED: &str = "regions.ckpt.part";
const LOCK: &str = "lock";

/// The time between saves doubles from the first to the second.
const INTERVALS: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(30));

pub(super) struct Checkpoint {
    folder: PathBuf,
    /// The solves that the file holds, if there is one.
    solves: Option<u64>,
    next_save: Instant,
    interval: Duration,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl Checkpoint {
    pub fn open(folder: &Path) -> Result<Checkpoint, SearchError> {
        let failed = |error: io::Error| refusal(folder, format!("cannot be opened: {error}"));
        fs::create_dir_all(folder).map_err(failed)?;
        let lock = File::options().append(true).create(true).open(folder.join(LOCK)).map_err(failed)?;
        take(&lock).map_err(|error| match error {
            TryLockError::WouldBlock => {
                refusal(folder, "is in use by another search; wait for it, or name another folder")
            }
            TryLockError::Error(error) => failed(error),
        })?;
        Ok(Checkpoint {
            folder: folder.into(),
            solves: None,
            next_save: Instant::now(),
            interval: INTERVALS.0,
            _lock: lock,
        })
    }

    /// What was saved, if anything.
    pub fn load(&mut self, partition: &Partition, budget: &Budget) -> Result<Option<Snapshot>, SearchError> {
        let read = match File::open(self.folder.join(FILE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(Unreadable::from).and_then(|file| format::read(file, partition, budget)),
        };
        let snapshot = read.map_err(|why| refusal(&self.folder, why))?;
        self.solves = Some(snapshot.solves);
        Ok(Some(snapshot))
    }

    pub fn is_stale(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// The last save stays whole until this one is safely on disk.
    pub fn save(&mut self, partition: &Partition, snapshot: &Snapshot) -> Result<(), SearchError> {
        let unfinished = self.folder.join(UNFINISHED);
        let write = || {
            let file = File::create(&unfinished)?;
            format::write(&file, partition, snapshot)?;
            file.sync_all()?;
            fs::rename(&unfinished, self.folder.join(FILE))
        };
        let began = Instant::now();
        let written = if self.solves == Some(snapshot.solves) { Ok(()) } else { write() };
        written.map_err(|error| {
            // It only takes up room; if it stays, the next save overwrites it.
            let _ = fs::remove_file(&unfinished);
            refusal(&self.folder, format!("cannot be written: {error}; once that is mended, the same command resumes"))
        })?;
        self.solves = Some(snapshot.solves);
        // A disk so slow that it takes the whole interval must still leave the search some time.
        self.next_save = (began + self.interval).max(Instant::now() + self.interval / 2);
        self.interval = (2 * self.interval).min(INTERVALS.1);
        Ok(())
    }
}

/// Takes the lock. A search that was just killed holds it until the system has freed its memory, so wait a little.
fn take(lock: &File) -> Result<(), TryLockError> {
    let give_up = Instant::now() + Duration::from_secs(1);
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) if Instant::now() < give_up => std::thread::sleep(Duration::from_millis(20)),
            outcome => return outcome,
        }
    }
}

fn refusal(folder: &Path, why: impl std::fmt::Display) -> SearchError {
    SearchError::Checkpoint(format!("the checkpoint in {} {why}", folder.display()))
}
