//! Why a format, a template or a count line cannot be read.

use crate::english::quoted;
use crate::wording::{FrontEnd, Message, Setting, display_in_plain_words};

/// The most placeholders in a template.
pub const MAX_PLACEHOLDERS: usize = 100;

/// Why a text does not say how moves are to look.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    /// No format has this name.
    UnknownFormat {
        /// The text given.
        given: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// This is neither `first` nor `last`.
    UnknownCountLine(String),
    /// A template has this between braces.
    UnknownPlaceholder(String),
    /// The placeholder with this word has no closing brace.
    UnclosedPlaceholder(String),
    /// A template has no placeholder.
    NoPlaceholder,
    /// A template has more than [`MAX_PLACEHOLDERS`].
    TooManyPlaceholders,
}

impl Message for LayoutError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        const ADVICE: &str = "use {step}, {disk}, {from}, {to} and {onto}, and {{ or }} for a brace";
        let (setting, problem) = match self {
            Self::UnknownFormat { given, known } => {
                (Setting::Format, format!("there is no format {}; use one of {}", quoted(given), known.join(", ")))
            }
            Self::UnknownCountLine(given) => {
                (Setting::Count, format!("{} is no place for it; use first or last", quoted(given)))
            }
            Self::UnknownPlaceholder(inside) => {
                (Setting::Template, format!("there is no placeholder {}; {ADVICE}", quoted(&format!("{{{inside}}}"))))
            }
            Self::UnclosedPlaceholder(word) => {
                (Setting::Template, format!("{} has no closing brace; {ADVICE}", quoted(&format!("{{{word}"))))
            }
            Self::NoPlaceholder => (Setting::Template, format!("the template has no placeholder; {ADVICE}")),
            Self::TooManyPlaceholders => {
                (Setting::Template, format!("a template has at most {MAX_PLACEHOLDERS} placeholders"))
            }
        };
        format!("{}: {problem}", front_end.subject(setting))
    }
}

display_in_plain_words!(LayoutError);
