//! Which tasks to make: ranges of sizes, and ends that are left to chance.

use std::ops::RangeInclusive;

use super::error::{MAX_LISTED_STARTS, MAX_SIZES, MAX_TASK_DISKS, TaskError};
use super::family::{Family, TaskEnd};
use super::prompt::{Fact, PromptTemplate};
use super::split::Split;
use crate::count::Count;
use crate::notation::parse_range;
use crate::options::{OptionError, Options};
use crate::solver::{SolveError, Solver};
use crate::wording::Setting;

/// Which tasks to make.
#[derive(Clone, Debug, Default)]
pub struct TaskOptions {
    /// What the puzzles have in common.
    pub puzzle: Options,
    /// The numbers of disks, if the puzzle does not fix one.
    pub disks: Option<RangeInclusive<u64>>,
    /// The numbers of pegs, likewise.
    pub pegs: Option<RangeInclusive<usize>>,
    /// How the start is chosen.
    pub from: TaskEnd,
    /// How the goal is chosen.
    pub to: TaskEnd,
    /// The same seed and options give the same tasks everywhere, and asking for more only adds to them.
    pub seed: u64,
    /// Start exactly this many moves from the goal, which must be fixed.
    pub distance: Option<Count>,
    /// Draw only from this part of all puzzles.
    pub split: Option<Split>,
    /// Give each task so many times in a row, to sample several answers to it.
    pub repeat: Option<u64>,
    /// How a prompt is worded.
    pub prompt: PromptTemplate,
    /// Give each prompt as a conversation, to which a trainer applies the model's chat template.
    pub chat: bool,
}

impl TaskOptions {
    /// From a user's words: `disks` and `pegs` may be ranges such as `3..8`, and the puzzle's start and goal may be
    /// `random` or `tower`, unless a peg has that name.
    pub fn from_words(
        mut puzzle: Options,
        disks: Option<&str>,
        pegs: Option<&str>,
    ) -> Result<TaskOptions, OptionError> {
        let range = |setting, text: Option<&str>| {
            text.map(parse_range).transpose().map_err(|error| OptionError::Number { setting, error })
        };
        let disks = range(Setting::Disks, disks)?;
        let pegs = range(Setting::Pegs, pegs)?.map(|pegs| {
            let [first, last] = [*pegs.start(), *pegs.end()].map(|end| end.try_into().unwrap_or(usize::MAX));
            first..=last
        });
        let is_name = |word: &str| puzzle.peg_names.iter().flatten().any(|name| name.eq_ignore_ascii_case(word));
        let [from, to] = [&mut puzzle.from, &mut puzzle.to].map(|text| {
            let word = text.as_deref().map(|word| word.trim().to_lowercase()).filter(|word| !is_name(word));
            let end = match word.as_deref() {
                Some("random") => TaskEnd::Random,
                Some("tower") => TaskEnd::Tower,
                _ => TaskEnd::Fixed,
            };
            text.take_if(|_| end != TaskEnd::Fixed);
            end
        });
        Ok(TaskOptions { puzzle, disks, pegs, from, to, ..TaskOptions::default() })
    }

    /// A family for each number of disks and pegs.
    pub(super) fn families(&self, solver: &Solver) -> Result<Vec<Family>, TaskError> {
        let has_start = self.from == TaskEnd::Tower || self.puzzle.from.is_some();
        if self.distance.is_some() && (has_start || self.to != TaskEnd::Fixed) {
            return Err(TaskError::DistanceNeedsGoal);
        }
        self.require_full_prompts()?;
        if self.disks.as_ref().is_some_and(|disks| *disks.end() > MAX_TASK_DISKS) {
            return Err(TaskError::TooManyDisks);
        }
        let (disks, pegs) =
            (values(self.disks.clone(), self.puzzle.disks), values(self.pegs.clone(), self.puzzle.pegs));
        if disks.len() * pegs.len() > MAX_SIZES {
            return Err(TaskError::TooManySizes);
        }
        let (mut families, mut room) = (Vec::<Family>::new(), MAX_LISTED_STARTS);
        for (disks, pegs) in pegs.iter().flat_map(|&pegs| disks.iter().map(move |&disks| (disks, pegs))) {
            let mut setup = Options { disks, pegs, ..self.puzzle.clone() }.resolve_within(solver.limits())?;
            if setup.puzzle().disks() > MAX_TASK_DISKS {
                return Err(TaskError::TooManyDisks);
            }
            // Sizes with the same pegs share their names and rules, which can be large.
            if let Some(last) = families.last().map(|last| &last.setup).filter(|last| last.names() == setup.names()) {
                let (from, to) = (setup.puzzle().from().clone(), setup.puzzle().to().clone());
                setup = last.between(from, to).map_err(SolveError::from)?;
            }
            families.push(match &self.distance {
                Some(distance) => Family::at_distance(setup, distance, solver.limits(), &mut room)?,
                None => Family::with_ends(setup, self.from, self.to),
            });
        }
        Ok(families)
    }

    /// A prompt must tell whatever differs from task to task, or its answer would be judged on a puzzle never set.
    fn require_full_prompts(&self) -> Result<(), TaskError> {
        use Fact::{Disks, Goal, GoalStacks, PegNames, Pegs, Start, StartStacks};
        let varying: [(bool, &str, &[Fact]); 4] = [
            (self.from != TaskEnd::Fixed || self.distance.is_some(), "start", &[Start, StartStacks]),
            (self.to != TaskEnd::Fixed, "goal", &[Goal, GoalStacks]),
            (is_several(&self.disks), "disks", &[Disks, Start, StartStacks, Goal, GoalStacks]),
            (is_several(&self.pegs), "pegs", &[Pegs, PegNames, Start, StartStacks, Goal, GoalStacks]),
        ];
        match varying.into_iter().find(|&(varies, _, facts)| varies && !self.prompt.tells(facts)) {
            Some((_, placeholder, _)) => Err(TaskError::PromptLacks(placeholder)),
            None => Ok(()),
        }
    }
}

/// The values of a range, up to one too many. Without a range, the one value that the puzzle has or lacks.
fn values<T>(range: Option<impl Iterator<Item = T>>, fixed: Option<T>) -> Vec<Option<T>> {
    range.map_or(vec![fixed], |range| range.take(MAX_SIZES + 1).map(Some).collect())
}

fn is_several<T: Ord>(range: &Option<RangeInclusive<T>>) -> bool {
    range.as_ref().is_some_and(|range| range.start() < range.end())
}
