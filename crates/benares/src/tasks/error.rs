//! The limits on tasks, and why they may not be made.

use crate::english::{counted, quoted};
use crate::options::OptionError;
use crate::solver::SolveError;
use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// The most tasks in one run, since each is remembered so as not to repeat it.
pub const MAX_TASKS: u64 = 10_000_000;

/// The most positions at the distance, in all sizes together.
pub(super) const MAX_LISTED_STARTS: u64 = 1 << 23;

/// The work that finding the positions at a distance may take, for each size: about two seconds.
pub(super) const LAYER_EFFORT: u64 = 2_000_000;

/// Under rules that strand disks, the most disks in a run of random puzzles that have no solution.
pub(super) const MAX_MISSED_DISKS: u64 = 3_000_000;

/// The most disks in a task.
pub const MAX_TASK_DISKS: u64 = 10_000;

/// The most pairs of a number of disks and a number of pegs in one run.
pub(super) const MAX_SIZES: usize = 4096;

/// The most placeholders in the template of a prompt.
pub(super) const MAX_PROMPT_PLACEHOLDERS: usize = 100;

/// Why tasks cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TaskError {
    /// The options make no puzzles.
    Option(#[from] OptionError),
    /// A puzzle has more than [`MAX_TASK_DISKS`].
    TooManyDisks,
    /// The ranges of disks and pegs make too many pairs.
    TooManySizes,
    /// A distance was given beside a start, or beside a goal that is left to chance.
    DistanceNeedsGoal,
    /// This is neither `train` nor `test`.
    UnknownSplit(String),
    /// Each task is to be given 0 times.
    NoRepeats,
    /// The template of the prompt has a word in braces that means nothing.
    UnknownPlaceholder {
        /// The word.
        word: String,
        /// The words that there are.
        known: Vec<&'static str>,
    },
    /// The template has this many placeholders: none, or too many.
    Placeholders(usize),
    /// The tasks differ in what this placeholder tells, and the template does not tell it.
    PromptLacks(&'static str),
    /// More were asked for than exist.
    TooFew {
        /// How many were asked for.
        asked: u64,
        /// How many there are.
        exist: u64,
    },
    /// More than [`MAX_TASKS`] were asked for.
    TooMany,
    /// The positions at the distance are too many to list.
    TooFar,
    /// Nearly all puzzles under these rules have no solution.
    TooRare,
    /// The optimal length of a task is out of reach.
    Solve(#[from] SolveError),
}

impl Message for TaskError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        let [disks, pegs, from, to, distance] =
            [Setting::Disks, Setting::Pegs, Setting::From, Setting::To, Setting::Distance]
                .map(|each| front_end.subject(each));
        let prompt = front_end.subject(Setting::Prompt);
        match self {
            Self::Option(error) => error.word(front_end),
            Self::TooManyDisks => format!("{disks}: a task has at most {MAX_TASK_DISKS} disks"),
            Self::TooManySizes => {
                format!("{disks}: with {pegs} it makes more than {MAX_SIZES} sizes; narrow the ranges")
            }
            Self::DistanceNeedsGoal => {
                format!("{distance}: it chooses the start for a fixed goal; leave out {from}, and give {to} a position")
            }
            Self::UnknownSplit(text) => {
                format!("{}: there is no split {}; use train or test", front_end.subject(Setting::Split), quoted(text))
            }
            Self::NoRepeats => format!("{} must be 1 or more", front_end.subject(Setting::Repeat)),
            Self::UnknownPlaceholder { word, known } => {
                let (word, known) = (quoted(&format!("{{{word}}}")), known.join("}, {"));
                format!("{prompt}: there is no placeholder {word}; use {{{known}}}, or double the braces to keep them")
            }
            Self::Placeholders(found) => format!(
                "{prompt}: a template has 1 to {MAX_PROMPT_PLACEHOLDERS} placeholders, such as {{start}} and {{goal}}, \
                 and this has {found}"
            ),
            Self::PromptLacks(word) => {
                format!("{prompt}: the tasks differ in their {word}, which the template does not tell; add {{{word}}}")
            }
            Self::TooFew { asked, exist } => {
                let asked = counted(asked, "task");
                format!("cannot make {asked}, only {exist}; ask for fewer, or widen {disks}, {pegs}, {from} or {to}")
            }
            Self::TooMany => format!("at most {MAX_TASKS} tasks can be made in one run; use several seeds"),
            Self::TooFar => format!(
                "{distance}: too many positions lie within it: the limit is {MAX_LISTED_STARTS} at it, and \
                 {LAYER_EFFORT} units of effort; try a smaller distance or fewer disks"
            ),
            Self::TooRare => advised(
                format!(
                    "under these rules no solution came up in the limit of {MAX_MISSED_DISKS} disks of random puzzles"
                ),
                [Some("try fewer disks".into()), front_end.name(Setting::Distance)],
            ),
            Self::Solve(error) => error.word(front_end),
        }
    }
}

display_in_plain_words!(TaskError);
