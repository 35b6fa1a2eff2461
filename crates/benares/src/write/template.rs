//! The user's own line for a move.

use std::str::FromStr;

use super::error::{LayoutError, MAX_PLACEHOLDERS};

/// A stretch of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplatePart {
    /// Text that stands as it is. It is never empty, and never follows other text.
    Text(String),
    /// `{step}`: the number of the move, from 1.
    Step,
    /// `{disk}`: the disk's name or number.
    Disk,
    /// `{from}`: the peg that it leaves.
    From,
    /// `{to}`: the peg that it goes to.
    To,
    /// `{onto}`: the disk that it lands on, or else the peg.
    Onto,
}

const PLACEHOLDERS: [(&str, TemplatePart); 5] = [
    ("step", TemplatePart::Step),
    ("disk", TemplatePart::Disk),
    ("from", TemplatePart::From),
    ("to", TemplatePart::To),
    ("onto", TemplatePart::Onto),
];

/// A line with placeholders, without its newline.
///
/// `{{` and `}}` are single braces. So is any brace that could not be part of a placeholder, which lets JSON and
/// LaTeX be written as they look.
///
/// ```
/// use benares::{Template, TemplatePart::{From, Text, To}};
/// let template = Template::parse(r"\boxed{{from} {to}}")?;
/// assert_eq!(template.parts(), [Text(r"\boxed{".into()), From, Text(" ".into()), To, Text("}".into())]);
/// assert!(Template::parse("{form} {to}").is_err());
/// # Ok::<(), benares::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    parts: Vec<TemplatePart>,
}

impl Template {
    /// Reads a template, which must have at least one placeholder.
    pub fn parse(text: &str) -> Result<Template, LayoutError> {
        let mut template = Template { parts: Vec::new() };
        let mut rest = text;
        // While a lone brace is open, `}}` is two closing braces, as in nested JSON.
        let mut lone_braces = 0usize;
        while let Some(brace) = rest.find(['{', '}']) {
            template.push_text(&rest[..brace]);
            if let Some((part, after)) = placeholder(&rest[brace..]) {
                template.parts.push(part);
                rest = after;
                continue;
            }
            let (brace, after) = rest[brace..].split_at(1);
            let doubled = after.starts_with(brace);
            rest = match brace {
                // `{{from} ` opens with a lone brace, but `{{from}}` is the word in braces.
                "{" if doubled && placeholder(after).is_none_or(|(_, rest)| rest.starts_with('}')) => &after[1..],
                "{" => {
                    require_literal(after)?;
                    lone_braces += 1;
                    after
                }
                _ if doubled && lone_braces == 0 => &after[1..],
                _ => {
                    lone_braces = lone_braces.saturating_sub(1);
                    after
                }
            };
            template.push_text(brace);
        }
        template.push_text(rest);
        match template.parts.iter().filter(|part| !matches!(part, TemplatePart::Text(_))).count() {
            0 => Err(LayoutError::NoPlaceholder),
            1..=MAX_PLACEHOLDERS => Ok(template),
            _ => Err(LayoutError::TooManyPlaceholders),
        }
    }

    /// The template as a reader meets its text, where every kind of line end is a line feed.
    pub(crate) fn as_read(&self) -> Template {
        let mut read = Template { parts: Vec::new() };
        for (index, part) in self.parts.iter().enumerate() {
            let TemplatePart::Text(text) = part else {
                read.parts.push(part.clone());
                continue;
            };
            // A carriage return at the very end joins the line feed that ends each move.
            let text = text.strip_suffix('\r').filter(|_| index + 1 == self.parts.len()).unwrap_or(text);
            read.push_text(&text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        read
    }

    /// Its text and placeholders, in order.
    pub fn parts(&self) -> &[TemplatePart] {
        &self.parts
    }

    fn push_text(&mut self, text: &str) {
        match self.parts.last_mut() {
            Some(TemplatePart::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.parts.push(TemplatePart::Text(text.into())),
        }
    }
}

/// The word after an opening brace, without spaces round it, and the text after that.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(' ');
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    (word, rest.trim_start_matches(' '))
}

/// The placeholder that opens a text, and the text after it.
fn placeholder(text: &str) -> Option<(TemplatePart, &str)> {
    let (word, rest) = word(text.strip_prefix('{')?);
    let (_, part) = PLACEHOLDERS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some((part, rest.strip_prefix('}')?))
}

/// Fails if the text after an opening brace looks like a mistyped placeholder.
fn require_literal(text: &str) -> Result<(), LayoutError> {
    let (word, rest) = word(text);
    let known = PLACEHOLDERS.iter().any(|(name, _)| name.eq_ignore_ascii_case(word));
    match rest.find(['{', '}']).filter(|&end| rest[end..].starts_with('}')) {
        Some(end) if end == 0 || !word.is_empty() => {
            let written = &text[..text.len() - rest.len() + end];
            Err(LayoutError::UnknownPlaceholder(written.into()))
        }
        _ if known && !rest.starts_with(':') => Err(LayoutError::UnclosedPlaceholder(word.into())),
        _ => Ok(()),
    }
}

impl FromStr for Template {
    type Err = LayoutError;
    fn from_str(text: &str) -> Result<Template, LayoutError> {
        Template::parse(text)
    }
}
