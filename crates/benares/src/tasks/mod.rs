//! Fresh puzzles, each with a prompt and its optimal length.

mod dealer;
mod error;
mod family;
mod options;
mod prompt;
mod random;
mod split;
mod task;

use dealer::Dealer;
pub use error::{MAX_TASK_DISKS, MAX_TASKS, TaskError};
pub use family::TaskEnd;
pub use options::TaskOptions;
pub use prompt::PromptTemplate;
pub use split::Split;
pub use task::{Prompt, PromptMessage, Task};

use crate::setup::Assumption;
use crate::solver::Solver;

/// Distinct tasks, shared evenly among the numbers of disks and pegs.
///
/// ```
/// use benares::{Solver, TaskOptions, Tasks};
///
/// let options = TaskOptions { disks: Some(4..=6), seed: 7, distance: Some(11.into()), ..TaskOptions::default() };
/// for task in Tasks::new(Solver::default(), 20, &options)? {
///     assert_eq!(task?.optimal, 11.into());
/// }
/// # Ok::<(), benares::TaskError>(())
/// ```
#[derive(Clone)]
pub struct Tasks {
    dealer: Dealer,
    options: TaskOptions,
    made: u64,
    wanted: u64,
    /// The task that is being repeated, and how often it has been given.
    repeating: Option<(Task, u64)>,
}

impl Tasks {
    /// Prepares `how_many` distinct tasks, or says how many exist.
    pub fn new(solver: Solver, how_many: u64, options: &TaskOptions) -> Result<Tasks, TaskError> {
        let dealer = Dealer::new(solver, options)?;
        match (dealer.how_many_exist(how_many)?, options.repeat.unwrap_or(1)) {
            (_, 0) => Err(TaskError::NoRepeats),
            (Some(exist), _) if exist < how_many => Err(TaskError::TooFew { asked: how_many, exist }),
            (_, repeats) if how_many.saturating_mul(repeats) > MAX_TASKS => Err(TaskError::TooMany),
            _ => Ok(Tasks { dealer, options: options.clone(), made: 0, wanted: how_many, repeating: None }),
        }
    }

    /// What was assumed in reading the options, for the user to see.
    pub fn assumption(&self) -> Option<Assumption> {
        self.dealer.assumption()
    }

    fn next_distinct(&mut self) -> Option<Result<Task, TaskError>> {
        (self.made < self.wanted).then_some(())?;
        self.made += 1;
        let dealt = self.dealer.deal().inspect_err(|_| self.wanted = 0).transpose()?;
        Some(
            dealt
                .map(|(setup, (optimal, optimality))| Task::new(self.made, &setup, optimal, optimality, &self.options)),
        )
    }
}

impl Iterator for Tasks {
    type Item = Result<Task, TaskError>;

    fn next(&mut self) -> Option<Result<Task, TaskError>> {
        let Some(repeats) = self.options.repeat else { return self.next_distinct() };
        let (task, given) = match self.repeating.take().filter(|&(_, given)| given < repeats) {
            Some(repeating) => repeating,
            None => match self.next_distinct()? {
                Ok(task) => (task, 0),
                error => return Some(error),
            },
        };
        let repeat = task.repeated(given + 1);
        self.repeating = Some((task, given + 1));
        Some(Ok(repeat))
    }
}
