//! What is wrong with an option, and where.

use std::fmt;

use crate::english::SHOWN;

/// Why some options do not make a puzzle. It displays as one line, which says what to type instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError {
    /// The option at fault, as the command spells it: `--from`.
    pub option: Option<&'static str>,
    /// What is wrong, and how to mend it.
    pub message: String,
    /// Where in the option's text.
    pub place: Option<Place>,
}

/// A place in a user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// A little of the line before the place.
    pub before: String,
    /// A little of the line from the place on.
    pub after: String,
}

impl OptionError {
    /// A fault in an option as a whole.
    pub fn new(option: &'static str, message: impl fmt::Display) -> OptionError {
        OptionError { option: Some(option), message: message.to_string(), place: None }
    }

    /// A fault whose option the caller will name.
    pub(crate) fn plain(message: impl fmt::Display) -> OptionError {
        OptionError { option: None, message: message.to_string(), place: None }
    }

    /// A fault at `part`, which must be a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, message: impl fmt::Display) -> OptionError {
        let (before, after) = text.split_at(part.as_ptr().addr() - text.as_ptr().addr());
        let line_start = before.rsplit('\n').next().unwrap_or("");
        let column = line_start.chars().count();
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let place = Place {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            before: line_start.chars().skip(column.saturating_sub(SHOWN)).map(visible).collect(),
            after: after.lines().next().unwrap_or("").chars().take(SHOWN).map(visible).collect(),
        };
        OptionError { place: Some(place), ..OptionError::plain(message) }
    }

    pub(crate) fn within(self, option: Option<&'static str>) -> OptionError {
        OptionError { option, ..self }
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref().map(|place| match place.line {
            1 => format!("character {}", place.column),
            line => format!("line {line}, character {}", place.column),
        });
        match (self.option, place) {
            (Some(option), Some(place)) => write!(f, "{option}, {place}: ")?,
            (Some(option), None) => write!(f, "{option}: ")?,
            (None, Some(place)) => write!(f, "{place}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for OptionError {}
