//! A puzzle in plain words, by the standard template or the user's own.

use std::str::FromStr;

use super::error::{MAX_PROMPT_PLACEHOLDERS, TaskError};
use crate::count::Count;
use crate::english::counted;
use crate::puzzle::{Peg, Position};
use crate::setup::Setup;

/// What a template can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Disks,
    Pegs,
    PegNames,
    Start,
    Goal,
    StartStacks,
    GoalStacks,
    Rules,
    Optimal,
    Standard,
}

const FACTS: [(&str, Fact); 10] = [
    ("disks", Fact::Disks),
    ("pegs", Fact::Pegs),
    ("peg_names", Fact::PegNames),
    ("start", Fact::Start),
    ("goal", Fact::Goal),
    ("start_stacks", Fact::StartStacks),
    ("goal_stacks", Fact::GoalStacks),
    ("rules", Fact::Rules),
    ("optimal", Fact::Optimal),
    ("prompt", Fact::Standard),
];

/// The text of a prompt, with placeholders such as `{disks}`, `{start}` and `{goal}`.
///
/// Only a word in braces is special, so JSON and `\boxed{}` are written as they look. `{{word}}` gives `{word}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PromptTemplate {
    /// Each placeholder, after the text that comes before it.
    parts: Vec<(String, Fact)>,
    ending: String,
}

impl Default for PromptTemplate {
    /// The standard prompt.
    fn default() -> PromptTemplate {
        PromptTemplate { parts: vec![(String::new(), Fact::Standard)], ending: String::new() }
    }
}

impl FromStr for PromptTemplate {
    type Err = TaskError;

    /// Line ends become line feeds, and those at the end are dropped.
    fn from_str(text: &str) -> Result<PromptTemplate, TaskError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut parts, mut plain, mut rest) = (Vec::new(), String::new(), text.trim_end_matches('\n'));
        while let Some((before, after)) = rest.split_once('{') {
            plain += before;
            let escaped = after.strip_prefix('{').and_then(word_and_brace).filter(|(_, rest)| rest.starts_with('}'));
            if let Some((word, after)) = escaped {
                plain += &format!("{{{word}}}");
                rest = &after[1..];
            } else if let Some((word, after)) = word_and_brace(after) {
                parts.push((std::mem::take(&mut plain), fact(word)?));
                rest = after;
            } else {
                plain.push('{');
                rest = after;
            }
        }
        match parts.len() {
            1..=MAX_PROMPT_PLACEHOLDERS => Ok(PromptTemplate { parts, ending: plain + rest }),
            found => Err(TaskError::Placeholders(found)),
        }
    }
}

/// The word that opens a text, if a closing brace follows it, and the text after that brace.
fn word_and_brace(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '_' && c != ' ')?);
    Some((word, rest.strip_prefix('}')?)).filter(|_| word.split_whitespace().count() == 1)
}

fn fact(word: &str) -> Result<Fact, TaskError> {
    let found = FACTS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    let unknown = || TaskError::UnknownPlaceholder { word: word.into(), known: FACTS.map(|(name, _)| name).into() };
    found.map(|(_, fact)| fact).ok_or_else(unknown)
}

impl PromptTemplate {
    /// Whether its prompts tell one of these facts.
    pub(super) fn tells(&self, facts: &[Fact]) -> bool {
        self.parts.iter().any(|(_, fact)| *fact == Fact::Standard || facts.contains(fact))
    }

    pub(super) fn fill(&self, setup: &Setup, optimal: &Count) -> String {
        let puzzle = setup.puzzle();
        let told = |fact: Fact| match fact {
            Fact::Disks => puzzle.disks().to_string(),
            Fact::Pegs => puzzle.pegs().to_string(),
            Fact::PegNames => setup.names().all().join(", "),
            Fact::Start => peg_a_line(setup, puzzle.from()),
            Fact::Goal => peg_a_line(setup, puzzle.to()),
            Fact::StartStacks => format!("{:?}", setup.stacks(puzzle.from())),
            Fact::GoalStacks => format!("{:?}", setup.stacks(puzzle.to())),
            Fact::Rules => rules(setup),
            Fact::Optimal => optimal.to_string(),
            Fact::Standard => standard(setup),
        };
        let filled = self.parts.iter().fold(String::new(), |text, (before, fact)| text + before + &told(*fact));
        filled + &self.ending
    }
}

/// An answer that repeats it adds no move.
fn standard(setup: &Setup) -> String {
    let puzzle = setup.puzzle();
    format!(
        "Solve this Tower of Hanoi puzzle in the fewest moves. It has {} pegs and {}, numbered by size from 1, the \
         smallest. Each peg is listed from bottom to top.\n\n\
         Start:\n{}\n\nGoal:\n{}\n\nRules:\n{}\n\n\
         Put every move between <answer> and </answer>, one a line, in the form \
         \"Move disk <number> from <peg> to <peg>\".",
        puzzle.pegs(),
        counted(puzzle.disks(), "disk"),
        peg_a_line(setup, puzzle.from()),
        peg_a_line(setup, puzzle.to()),
        rules(setup),
    )
}

fn peg_a_line(setup: &Setup, position: &Position) -> String {
    let mut text = String::new();
    for (stack, name) in setup.stacks(position).iter().zip(setup.names().all()) {
        text.extend([if text.is_empty() { "" } else { "\n" }, "Peg ", name, ": "]);
        for (height, disk) in stack.iter().enumerate() {
            text.extend([if height == 0 { "" } else { ", " }, &disk.to_string()]);
        }
        if stack.is_empty() {
            text += "empty";
        }
    }
    text
}

fn rules(setup: &Setup) -> String {
    let (rules, names) = (setup.puzzle().rules(), setup.names());
    let mut text = String::from(
        "- One disk moves at a time, from the top of one peg to the top of another.\n\
         - A disk may never lie on a smaller disk.",
    );
    for from in Peg::each(rules.pegs()).filter(|_| !rules.allows_all()) {
        let name = names.name(from);
        let targets: Vec<_> =
            Peg::each(rules.pegs()).filter(|&to| rules.allows(from, to)).map(|to| names.name(to)).collect();
        text += &match &targets[..] {
            [] => format!("\n- No disk may leave peg {name}."),
            targets => format!("\n- A disk that leaves peg {name} may only land on peg {}.", targets.join(" or ")),
        };
    }
    text
}
