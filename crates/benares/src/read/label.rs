//! How a line opens, and what its words say about the lines that follow.

use super::entry::{Lead, LineShape};
use super::markers::{Cues, Marker};
use super::token::Token;

/// The bullet or the number that opens a line or a clause.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub lead: Lead,
    pub number: Option<u64>,
    /// The tokens that it takes.
    pub length: usize,
}

pub(super) fn label(tokens: &[Token<'_>]) -> Label {
    let marker = |at: usize| tokens.get(at).map(|token| token.marker);
    let is_mark = |at: usize| {
        marker(at) == Some(Marker::Close) || tokens.get(at).is_some_and(|token| matches!(token.text, "." | "、"))
    };
    let is_heading_mark = |token: &Token<'_>| token.text.starts_with("##");
    let start = tokens
        .iter()
        .take_while(|token| matches!(token.marker, Marker::Dash | Marker::Bar) || is_heading_mark(token))
        .count();
    let number = |at: usize| tokens.get(at).and_then(Token::value);
    let (number, end) = match marker(start) {
        _ if is_mark(start + 1)
            && let Some(number) = number(start) =>
        {
            (Some(number), start + 2)
        }
        _ if is_mark(start + 1)
            && marker(start + 2).is_some()
            && let Some(number) = roman(tokens[start].text) =>
        {
            (Some(number), start + 2)
        }
        Some(Marker::Open)
            if is_mark(start + 2)
                && marker(start + 3).is_some_and(|next| next != Marker::Arrow)
                && let Some(number) = number(start + 1) =>
        {
            (Some(number), start + 3)
        }
        Some(Marker::Id)
            if tokens[start].text != "#" || !matches!(marker(start + 2), Some(Marker::Arrow | Marker::To)) =>
        {
            match number(start + 1) {
                Some(number)
                    if !marker(start + 2).is_some_and(|next| next.is_noun() || next == Marker::Several)
                        && tokens[start].text != "第" =>
                {
                    (Some(number), start + 2)
                }
                _ => (None, start),
            }
        }
        _ => (None, start),
    };
    let (number, end) = if tokens.get(end).is_some_and(|next| next.cues.contains(Cues::ATTEMPT)) {
        (None, start)
    } else {
        (number, end)
    };
    let lead = if number.is_some() {
        Lead::Number
    } else if start > 0 {
        Lead::Bullet
    } else {
        Lead::Nothing
    };
    Label { lead, number, length: end }
}

fn roman(text: &str) -> Option<u64> {
    let value = |c: char| {
        ['i', 'v', 'x'].iter().zip([1, 5, 10]).find(|(digit, _)| c.eq_ignore_ascii_case(digit)).map(|(_, value)| value)
    };
    let digits: Vec<i64> = text.chars().take(8).map(value).collect::<Option<_>>()?;
    let signed =
        digits.iter().enumerate().map(|(at, &digit)| if digits.get(at + 1) > Some(&digit) { -digit } else { digit });
    u64::try_from(signed.sum::<i64>()).ok().filter(|&number| number > 0)
}

/// How a line is set out, given its label.
pub(super) fn shape(line: &str, label: Label, cues: Cues) -> LineShape {
    let line = line.trim();
    let is_bold = line.starts_with("**") && line.ends_with("**") && label.lead == Lead::Nothing;
    let is_heading = line.starts_with("# ")
        || line.starts_with("##")
        || is_bold
        || line.trim_end_matches('*').ends_with(':')
        || cues.contains(Cues::PART);
    let is_bullet = line.starts_with("* ") || line.starts_with(['•', '+']);
    LineShape { lead: if is_bullet && label.lead == Lead::Nothing { Lead::Bullet } else { label.lead }, is_heading }
}

/// The cues of some words. A part counts only past the first, and a case only with its number of disks.
pub(super) fn cues(tokens: &[Token<'_>]) -> Cues {
    let mut cues = Cues::empty();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !token.cues.is_empty()) {
        let next = tokens.get(at + 1);
        let number = next.and_then(|next| next.value().or_else(|| roman(next.text)));
        let counts_disks = tokens[at..]
            .windows(2)
            .take(3)
            .any(|pair| pair[0].slot.is_some() && matches!(pair[1].marker, Marker::Several | Marker::Disk));
        cues |= token.cues - Cues::PART - Cues::CASE;
        let before = || tokens[at.saturating_sub(2)..at].iter().map(|token| token.marker);
        if token.cues.contains(Cues::STEPS) && before().any(|marker| marker == Marker::Ordinal(1)) {
            cues |= Cues::EXAMPLE;
        } else if token.cues.contains(Cues::STEPS) && before().any(|marker| marker == Marker::Last) {
            cues |= Cues::LATE;
        }
        // "Second attempt", "Try 2".
        let is_counted = number.is_some()
            || at > 0 && (tokens[at - 1].value().is_some() || matches!(tokens[at - 1].marker, Marker::Ordinal(_)));
        if token.cues.contains(Cues::ATTEMPT) && is_counted {
            cues |= Cues::RESTART;
        }
        if token.cues.contains(Cues::PART) && number.is_some() {
            cues |= if number > Some(1) { Cues::PART } else { Cues::OPENING };
        }
        if token.cues.contains(Cues::CASE) && counts_disks {
            cues |= Cues::OPENING;
        }
    }
    // "Actually, the solution is".
    cues | if cues.contains(Cues::RETRACTION | Cues::OPENING) { Cues::RESTART } else { Cues::empty() }
}

/// Whether a line says that moves are left out.
pub(super) fn is_gap(tokens: &[Token<'_>]) -> bool {
    let has_ellipsis = tokens.iter().any(|token| token.marker == Marker::Ellipsis);
    let words = || tokens.iter().filter(|token| token.hash != 0 && token.slot.is_none());
    let goes_on = words().any(|token| token.cues.contains(Cues::ONWARD));
    let is_aside =
        tokens.first().is_some_and(|first| matches!(first.marker, Marker::Open | Marker::Ellipsis | Marker::And));
    has_ellipsis && (words().all(|token| token.marker != Marker::Unknown) || is_aside)
        || goes_on && (has_ellipsis || is_aside || words().count() == 1)
}

/// Whether a line is a statement of a program. Its first lines show that, and its comments follow them.
pub(super) fn is_code(line: &str) -> bool {
    const OPENINGS: [&str; 12] =
        ["def ", "return", "import ", "print", "echo ", "puts ", "//", "/*", "function ", "void ", "assert ", "yield "];
    const PARTS: [&str; 10] =
        [".append(", ".push", ".extend(", ".add(", ".log(", ".print", "printf(", "print(", "cout <<", " == "];
    let line = line.trim();
    let opens = |opening: &&str| {
        line.strip_prefix(opening).is_some_and(|rest| !rest.starts_with(['e', 'i', 's']) || opening.ends_with(' '))
    };
    // A call, unless it is of `move` itself.
    if !line.bytes().any(|byte| matches!(byte, b'(' | b'<' | b'=')) {
        return OPENINGS.iter().any(opens);
    }
    let call = line
        .rsplit_once(" = ")
        .map_or(line, |(_, value)| value)
        .split_once('(')
        .filter(|_| line.trim_end_matches(';').ends_with(')'));
    let is_name = |name: &str| {
        name.len() > 2
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
            && name.starts_with(char::is_alphabetic)
    };
    let is_move =
        |name: &str| ["move", "move_disk", "movedisk", "move_disc"].iter().any(|verb| name.eq_ignore_ascii_case(verb));
    call.is_some_and(|(name, _)| is_name(name) && !is_move(name))
        || OPENINGS.iter().any(opens)
        || PARTS.iter().any(|part| line.contains(part))
}
