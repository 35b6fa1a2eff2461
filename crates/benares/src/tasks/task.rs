//! One task, as a file of tasks holds it.

use serde::{Deserialize, Serialize};

use super::options::TaskOptions;
use super::split::Split;
use crate::count::{Count, Optimality};
use crate::options::Options;
use crate::puzzle::Position;
use crate::setup::Setup;

/// A puzzle to set. In JSON, with a `response` added, it is a record for a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The seed and the task's number from 1, `7-1`, after its split and before its repeat, if any: `test-7-1.2`.
    pub id: String,
    /// The id that the repeats of one task share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// Which repeat it is, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<u64>,
    /// The part of all puzzles from which it was drawn, if one was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<Split>,
    /// The number of disks.
    pub disks: u64,
    /// The number of pegs.
    pub pegs: usize,
    /// The names of the pegs, unless they are the standard ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peg_names: Option<Vec<String>>,
    /// The start.
    pub from: String,
    /// The goal.
    pub to: String,
    /// Which peg may feed which.
    pub rules: String,
    /// The two positions list the smallest disk first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub smallest_first: bool,
    /// The puzzle in plain words, with a request for the moves.
    pub prompt: Prompt,
    /// The fewest moves.
    pub optimal: Count,
    /// How we know.
    pub optimality: Optimality,
}

/// What a model is asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Prompt {
    /// Plain text.
    Text(String),
    /// A conversation of one message, from the user.
    Chat([PromptMessage; 1]),
}

/// A message of a conversation, as chat templates take it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PromptMessage {
    /// Who speaks: `user`.
    pub role: String,
    /// What they say.
    pub content: String,
}

impl Prompt {
    /// Its words, in either form.
    pub fn text(&self) -> &str {
        match self {
            Prompt::Text(text) | Prompt::Chat([PromptMessage { content: text, .. }]) => text,
        }
    }
}

impl Task {
    /// The task with this number, from 1, among those that the options make.
    pub(super) fn new(
        number: u64,
        setup: &Setup,
        optimal: Count,
        optimality: Optimality,
        options: &TaskOptions,
    ) -> Task {
        let (puzzle, seed) = (setup.puzzle(), options.seed);
        let Options { from, to, rules, peg_names, smallest_first, .. } = setup.to_options();
        let text = options.prompt.fill(setup, &optimal);
        Task {
            id: options.split.map_or(format!("{seed}-{number}"), |split| format!("{split}-{seed}-{number}")),
            task: None,
            repeat: None,
            split: options.split,
            disks: puzzle.disks(),
            pegs: puzzle.pegs(),
            peg_names,
            from: no_number(from.unwrap_or_default(), puzzle.from()),
            to: no_number(to.unwrap_or_default(), puzzle.to()),
            rules: rules.unwrap_or_default(),
            smallest_first,
            prompt: match options.chat {
                true => Prompt::Chat([PromptMessage { role: "user".into(), content: text }]),
                false => Prompt::Text(text),
            },
            optimal,
            optimality,
        }
    }

    /// One of its repeats, from 1.
    pub(super) fn repeated(&self, repeat: u64) -> Task {
        Task { id: format!("{}.{repeat}", self.id), task: Some(self.id.clone()), repeat: Some(repeat), ..self.clone() }
    }
}

/// Parts a row of digits by commas, since a data frame would turn `001` into 1, which is a tower.
fn no_number(text: String, position: &Position) -> String {
    let is_number = position.tower_peg().is_none() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { text.chars().map(String::from).collect::<Vec<_>>().join(",") } else { text }
}
