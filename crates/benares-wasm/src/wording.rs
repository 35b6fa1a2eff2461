//! Messages in the page's words: they name its fields, and its limits.

use std::ops::RangeInclusive;

use benares::{FrontEnd, Message, OutOfReach, SearchError, Setting, SolveError};

pub const DISKS: RangeInclusive<u64> = 0..=64;
pub const PEGS: RangeInclusive<u64> = 3..=8;

/// An answer, or the words of its refusal.
pub type Result<T> = std::result::Result<T, String>;

/// The page as a front end.
pub struct Page;

impl FrontEnd for Page {
    fn name(&self, setting: Setting) -> Option<String> {
        label(setting).map(|label| format!("“{label}”"))
    }

    /// Advice to pass the page's limits is dropped.
    fn with_value(&self, setting: Setting, value: &str) -> Option<String> {
        let within = |limits: RangeInclusive<u64>| value.parse::<u64>().is_ok_and(|number| limits.contains(&number));
        let fits = match setting {
            Setting::Disks => within(DISKS),
            Setting::Pegs => within(PEGS),
            _ => true,
        };
        self.name(setting).filter(|_| fits).map(|name| format!("{value} as {name}"))
    }

    fn subject(&self, setting: Setting) -> String {
        label(setting).unwrap_or(setting.words()).into()
    }
}

/// The label of a setting's field in `web/index.html`.
fn label(setting: Setting) -> Option<&'static str> {
    match setting {
        Setting::Disks => Some("Disks"),
        Setting::Pegs => Some("Pegs"),
        Setting::From => Some("Start"),
        Setting::To => Some("Goal"),
        Setting::Rules => Some("Rules"),
        Setting::PegNames => Some("Peg names"),
        _ => None,
    }
}

/// A message that may name a setting.
pub fn words(error: impl Message) -> String {
    error.word(&Page)
}

/// An error that names none.
pub fn plain(error: impl ToString) -> String {
    error.to_string()
}

/// The page has two lines for this, and its user has no way to give a search more.
pub fn search_words(error: SolveError) -> String {
    match error {
        SolveError::Search(
            SearchError::Memory { at_least, .. } | SearchError::OutOfReach(OutOfReach { at_least, .. }),
        ) => format!("this search is too large for the page. The distance is at least {at_least}"),
        error => words(error),
    }
}
