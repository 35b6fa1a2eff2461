//! The choices of how moves look.

use std::fmt;
use std::str::FromStr;

use super::error::LayoutError;
use super::template::Template;

/// A ready-made way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// `Move disk 1 from A to C`, or with names for the disks `Move Small from A to C`.
    #[default]
    Sentence,
    /// `A->C`
    Arrow,
    /// `moves = [[1, 0, 2], [2, 0, 1]]`: disk, from and to, always as numbers, with pegs from 0.
    List,
    /// `step,disk,from,to`, then `1,1,A,C`.
    Csv,
    /// `(move d1 d2 peg3)`: the disk, what it leaves, and what it lands on. Names that PDDL does not allow give
    /// way to `peg1` and `d1`.
    Pddl,
    /// `{"step":"1","disk":1,"from":"A","to":"C"}`, and a `name` too where disks have names.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 6] =
        [Format::Sentence, Format::Arrow, Format::List, Format::Csv, Format::Pddl, Format::Json];

    /// The word that chooses it.
    pub fn name(self) -> &'static str {
        match self {
            Format::Sentence => "sentence",
            Format::Arrow => "arrow",
            Format::List => "list",
            Format::Csv => "csv",
            Format::Pddl => "pddl",
            Format::Json => "json",
        }
    }
}

impl FromStr for Format {
    type Err = LayoutError;
    fn from_str(text: &str) -> Result<Format, LayoutError> {
        Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            LayoutError::UnknownFormat { given: text.into(), known: Format::ALL.map(Format::name).into() }
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A format or a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A ready-made one.
    Format(Format),
    /// The user's own.
    Template(Template),
}

impl Default for Layout {
    fn default() -> Layout {
        Layout::Format(Format::default())
    }
}

/// Where a line with the length of the whole solution stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountLine {
    /// Before the moves.
    First,
    /// After them.
    Last,
}

impl FromStr for CountLine {
    type Err = LayoutError;
    fn from_str(text: &str) -> Result<CountLine, LayoutError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "first" => Ok(CountLine::First),
            "last" => Ok(CountLine::Last),
            _ => Err(LayoutError::UnknownCountLine(text.into())),
        }
    }
}
