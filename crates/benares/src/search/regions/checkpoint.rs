//! The checkpoint folder: its lock, and a file that is only ever replaced whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::error::{CheckpointError, CheckpointProblem};
use super::format;
use super::partition::Partition;
use super::region::Snapshot;
use crate::search::budget::Budget;

const FILE: &str = "regions.ckpt";
const UNFINISHED: &str = "regions.ckpt.part";
const LOCK: &str = "lock";

/// The time between saves doubles from the first to the second.
const INTERVALS: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(30));
/// However large the file or slow the disk, the search gets so many times as long as a save took.
const SEARCH_PER_SAVE: u32 = 30;

pub(super) struct Checkpoint {
    folder: PathBuf,
    partition: Partition,
    /// The solves that the file holds, if there is one.
    solves: Option<u64>,
    next_save: Instant,
    interval: Duration,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl Checkpoint {
    pub fn open(folder: &Path, partition: &Partition) -> Result<Checkpoint, CheckpointError> {
        let refusal = |problem| CheckpointError { folder: folder.into(), problem };
        let failed = |error: io::Error| refusal(CheckpointProblem::CannotOpen { reason: error.to_string() });
        make_folder(folder).map_err(failed)?;
        let lock = File::options().append(true).create(true).open(folder.join(LOCK)).map_err(failed)?;
        take(&lock).map_err(|error| match error {
            TryLockError::WouldBlock => refusal(CheckpointProblem::InUse),
            TryLockError::Error(error) => failed(error),
        })?;
        Ok(Checkpoint {
            folder: folder.into(),
            partition: partition.clone(),
            solves: None,
            next_save: Instant::now(),
            interval: INTERVALS.0,
            _lock: lock,
        })
    }

    /// What was saved, if anything.
    pub fn load(&mut self, budget: &Budget) -> Result<Option<Snapshot>, CheckpointError> {
        let read = match File::open(self.folder.join(FILE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(CheckpointProblem::from).and_then(|file| format::read(file, &self.partition, budget)),
        };
        let snapshot = read.map_err(|problem| CheckpointError { folder: self.folder.clone(), problem })?;
        self.solves = Some(snapshot.solves);
        Ok(Some(snapshot))
    }

    pub fn is_stale(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// The last save stays whole until this one is safely on disk.
    pub fn save(&mut self, snapshot: &Snapshot) -> Result<(), CheckpointError> {
        let unfinished = self.folder.join(UNFINISHED);
        let write = || {
            let file = File::create(&unfinished)?;
            format::write(&file, &self.partition, snapshot)?;
            file.sync_all()?;
            fs::rename(&unfinished, self.folder.join(FILE))?;
            sync_folder(&self.folder)
        };
        let began = Instant::now();
        let written = if self.solves == Some(snapshot.solves) { Ok(()) } else { write() };
        written.map_err(|error| {
            // It only takes up room; if it stays, the next save overwrites it.
            let _ = fs::remove_file(&unfinished);
            let problem = CheckpointProblem::CannotWrite { reason: error.to_string() };
            CheckpointError { folder: self.folder.clone(), problem }
        })?;
        self.solves = Some(snapshot.solves);
        self.next_save = Instant::now() + self.interval.max(began.elapsed() * SEARCH_PER_SAVE);
        self.interval = (2 * self.interval).min(INTERVALS.1);
        Ok(())
    }
}

/// Makes the folder and any that lead to it, so that they outlast a loss of power.
fn make_folder(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let missing = folder.ancestors().take_while(|ancestor| !ancestor.exists()).count();
    fs::create_dir_all(&folder)?;
    folder.ancestors().skip(1).take(missing).try_for_each(sync_folder)
}

/// A new name is on disk only once its folder is. Windows and some network file systems cannot sync a folder.
fn sync_folder(folder: &Path) -> io::Result<()> {
    match if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) } {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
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
