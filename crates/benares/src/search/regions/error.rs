//! Why a checkpoint or an executor cannot be used.

use std::io;
use std::path::PathBuf;

use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// Why a checkpoint cannot be used. It was left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct CheckpointError {
    /// Where it is.
    pub folder: PathBuf,
    /// What is wrong.
    pub problem: CheckpointProblem,
}

/// What is wrong with a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum CheckpointProblem {
    /// The folder cannot be made or locked, for the system's `reason`.
    CannotOpen { reason: String },
    /// The file cannot be read, for the system's `reason`.
    CannotRead { reason: String },
    /// The file cannot be saved, for the system's `reason`.
    CannotWrite { reason: String },
    /// Another search holds the folder.
    InUse,
    /// Its checksum or its structure is wrong.
    Damaged,
    /// A later release wrote it, in this `version` of the format. This release reads up to the `latest`.
    LaterFormat { version: u32, latest: u32 },
    /// It was made for other rules or positions, with so many `disks` and `pegs`.
    OtherPuzzle { pegs: usize, disks: u64 },
    /// It holds a complete search where a distance is asked for, or if `is_distance` the reverse.
    OtherQuestion { is_distance: bool },
    /// It was made with symmetry left out and now it is not, or the reverse.
    OtherSymmetry,
    /// Its `bytes` do not fit in the memory allowed.
    TooLarge { bytes: u64 },
}

impl From<io::Error> for CheckpointProblem {
    fn from(error: io::Error) -> CheckpointProblem {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => CheckpointProblem::Damaged,
            _ => CheckpointProblem::CannotRead { reason: error.to_string() },
        }
    }
}

impl Message for CheckpointError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        use CheckpointProblem::*;
        let or_elsewhere = |problem: &str, remedy: &str| format!("{problem}; {remedy}, or name another folder");
        let problem = match &self.problem {
            CannotOpen { reason } => format!("cannot be opened: {reason}"),
            CannotRead { reason } => format!("cannot be read: {reason}"),
            CannotWrite { reason } => {
                format!("cannot be written: {reason}; once that is mended, the same search resumes")
            }
            InUse => or_elsewhere("is in use by another search", "wait for it"),
            Damaged => "is damaged and was left as it is; name another folder to start afresh".into(),
            LaterFormat { version, latest } => {
                format!("has format version {version}, and this release reads up to {latest}; use a later release")
            }
            OtherPuzzle { pegs, disks } => or_elsewhere(
                &format!("is for another puzzle, one of {disks} disks on {pegs} pegs"),
                "give the options that made it",
            ),
            OtherQuestion { is_distance: true } => "holds the search for a distance; name another folder".into(),
            OtherQuestion { is_distance: false } => "holds a complete search; name another folder".into(),
            OtherSymmetry => or_elsewhere("was made with the other setting of symmetry", "use that setting"),
            TooLarge { bytes } => advised(
                format!("takes {bytes} bytes, which is more than the memory allowed"),
                [front_end.name(Setting::Memory).map(|memory| format!("raise {memory} to what it was made with"))],
            ),
        };
        format!("the checkpoint in {} {problem}", self.folder.display())
    }
}

/// Why a search that has a checkpoint or an executor cannot go by regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum NoRegions {
    /// They serve at `most` so many pegs.
    TooManyPegs { most: usize },
    /// A complete search of 2^64 positions or more could not count its layers.
    TooManyPositions,
    /// They go at `most` so many moves from either end of a distance.
    TooManyMoves { most: u64 },
    /// They are among the methods left out.
    LeftOut,
    /// Regions find distances, and cannot count the shortest solutions.
    CountingSolutions,
}

impl Message for NoRegions {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        let why = match self {
            NoRegions::TooManyPegs { most } => format!("which serve at most {most} pegs"),
            NoRegions::TooManyPositions => "which serve fewer than 2^64 positions".into(),
            NoRegions::TooManyMoves { most } => format!("which reach at most {most} moves from either end"),
            NoRegions::LeftOut => format!("which are among {}", front_end.subject(Setting::Without)),
            NoRegions::CountingSolutions => "which cannot count solutions".into(),
        };
        format!("a checkpoint or a cluster needs regions, {why}")
    }
}

/// Why the workers of an [`Executor`](crate::Executor) gave no answer. A checkpoint keeps what they did.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum ClusterError {
    /// The `worker` of this name runs another `version` of the library.
    #[error(
        "the worker {worker} runs Benares {version}, and this is {ours}; install the same version on every worker",
        ours = env!("CARGO_PKG_VERSION")
    )]
    OtherVersion { worker: String, version: String },
    /// One job had so many `failures`, the last for this `reason`.
    #[error(
        "a job failed {failures} times on the workers, each of which needs Benares {ours}; the last time: {reason}",
        ours = env!("CARGO_PKG_VERSION")
    )]
    JobFailed { failures: u32, reason: String },
    /// A worker was given bytes that are no job.
    #[error("the job is damaged")]
    DamagedJob,
}

display_in_plain_words!(CheckpointError, NoRegions);
