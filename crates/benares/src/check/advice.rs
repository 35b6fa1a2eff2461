//! The neighbouring puzzle that a failed answer would solve. It never changes a verdict.

use crate::english::counted;
use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// One way in which the puzzle that an answer solves differs from the one that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It has so many disks.
    Disks(u64),
    /// Its pegs have these names.
    PegNames(Vec<String>),
    /// It starts on the peg of this name.
    From(String),
    /// It ends on the peg of this name.
    To(String),
    /// Its disks have these numbers, from the largest.
    DiskNames(Vec<String>),
    /// The list counts its pegs from 0, whatever their names.
    ListFormat,
}

impl Change {
    /// The setting that makes this change, and its value.
    pub fn setting(&self) -> (Setting, String) {
        match self {
            Change::Disks(disks) => (Setting::Disks, disks.to_string()),
            Change::PegNames(names) => (Setting::PegNames, names.join(",")),
            Change::From(name) => (Setting::From, name.clone()),
            Change::To(name) => (Setting::To, name.clone()),
            Change::DiskNames(names) => (Setting::DiskNames, names.join(",")),
            Change::ListFormat => (Setting::Format, "list".into()),
        }
    }

    fn words(&self) -> String {
        match self {
            Change::Disks(disks) => counted(disks, "disk"),
            Change::PegNames(names) => format!("pegs called {}", names.join(", ")),
            Change::From(name) => format!("the start on peg {name}"),
            Change::To(name) => format!("the goal on peg {name}"),
            Change::DiskNames(names) if names.last().is_some_and(|smallest| smallest == "0") => {
                "disks counted from 0".into()
            }
            Change::DiskNames(_) => "disks counted from the largest".into(),
            Change::ListFormat => "pegs counted from 0".into(),
        }
    }
}

/// What a failed answer would solve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The puzzle with all of these changes.
    Solves(Vec<Change>),
    /// The advice of a stored report, which keeps only its words.
    Stored(String),
}

impl Advice {
    /// The changes after which the answer solves the puzzle.
    pub fn changes(&self) -> &[Change] {
        if let Advice::Solves(changes) = self { changes } else { &[] }
    }
}

impl Message for Advice {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        if let Advice::Stored(words) = self {
            return words.clone();
        }
        let what: Vec<String> = self.changes().iter().map(Change::words).collect();
        let given =
            self.changes().iter().map(Change::setting).map(|(setting, value)| front_end.with_value(setting, &value));
        let remedy =
            given.collect::<Option<Vec<_>>>().map(|given| format!("if that is the task, give {}", given.join(" and ")));
        advised(format!("these moves solve the puzzle with {}", what.join(" and ")), [remedy])
    }
}

display_in_plain_words!(Advice);
