//! Cuts a line into words, numbers, arrows and marks, and drops Markdown, LaTeX and quotes.

use super::Liberties;
use super::vocabulary::Vocabulary;
use super::words::{Word, classify};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word(Word),
    /// Saturates at the largest value.
    Number(u64),
    Arrow,
    Ellipsis,
    /// `(` or `[`.
    Open,
    Close,
    /// `,`, `;`, `|`, a tab or a line break in markup.
    Separator(u8),
    /// Other punctuation. Dashes and bullets are `-`, and all that is not ASCII is `~`.
    Mark(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

pub(super) fn is_separator(kind: Kind) -> bool {
    matches!(kind, Kind::Separator(_))
}

/// Fills `tokens`, and says what was dropped.
pub(super) fn lex(text: &str, vocabulary: &Vocabulary<'_>, tokens: &mut Vec<Token>) -> Liberties {
    tokens.clear();
    let mut liberties = Liberties::NONE;
    let mut start = 0;
    while start < text.len() {
        if text.as_bytes()[start] == b' ' {
            start += 1;
            continue;
        }
        let rest = &text[start..];
        let (length, piece) = match vocabulary.compound_name(rest) {
            Some(length) => (length, Piece::Token(Kind::Word(Word::Other))),
            None if let Some(length) = struck(text, start) => (length, Piece::Struck),
            None => piece(rest),
        };
        match piece {
            Piece::Token(kind) => tokens.push(Token { kind, start, end: start + length }),
            Piece::Markup => liberties |= Liberties::MARKUP,
            Piece::Struck => liberties |= Liberties::STRUCK,
            Piece::Blank => {}
        }
        start += length;
    }
    liberties
}

enum Piece {
    Token(Kind),
    Markup,
    Struck,
    Blank,
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

/// The piece that opens a text, and its length.
fn piece(text: &str) -> (usize, Piece) {
    let bytes = text.as_bytes();
    let token = |length, kind| (length, Piece::Token(kind));
    match bytes[0] {
        b'a'..=b'z' | b'A'..=b'Z' => word(text),
        b'0'..=b'9' => {
            let length = run(bytes, |byte| byte.is_ascii_digit());
            token(length, Kind::Number(text[..length].parse().unwrap_or(u64::MAX)))
        }
        mark @ (b'-' | b'=') => {
            let shaft = run(bytes, |byte| byte == mark);
            match &bytes[shaft..] {
                [b'>', ..] => token(shaft + 1, Kind::Arrow),
                [b'&', b'g', b't', b';', ..] => token(shaft + 4, Kind::Arrow),
                _ => token(shaft, Kind::Mark(mark)),
            }
        }
        b'>' => token(1, Kind::Arrow),
        b'.' if text.starts_with(". . .") => token(5, Kind::Ellipsis),
        b'.' => match run(bytes, |byte| byte == b'.') {
            dots @ ..3 => token(dots, Kind::Mark(b'.')),
            dots => token(dots, Kind::Ellipsis),
        },
        b'(' | b'[' => token(1, Kind::Open),
        b')' | b']' => token(1, Kind::Close),
        mark @ (b',' | b';' | b'|' | b'\t') => token(1, Kind::Separator(mark)),
        b'&' => token(1, Kind::Separator(b'|')),
        b'\\' if let Some(letter) = escaped(text) => (6, unicode(letter.encode_utf8(&mut [0; 4])).1),
        b'*' | b'_' | b'`' | b'$' | b'"' | b'\'' | b'~' => (1, Piece::Markup),
        b'{' | b'}' | ..=b' ' => (1, Piece::Blank),
        b'\\' => latex(text),
        b'<' => html(bytes),
        mark @ ..0x80 => token(1, Kind::Mark(mark)),
        _ => unicode(text),
    }
}

fn word(text: &str) -> (usize, Piece) {
    let mut length = run(text.as_bytes(), |byte| byte.is_ascii_alphabetic());
    if text.as_bytes().get(length).is_some_and(|byte| !byte.is_ascii()) {
        length = text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
    }
    (length, Piece::Token(Kind::Word(classify(&text[..length]))))
}

/// The length of `~~struck text~~` that starts here. In LaTeX and in `A~~>B` the same marks mean something else.
fn struck(line: &str, start: usize) -> Option<usize> {
    let rest = line[start..].strip_prefix("~~")?;
    let inside = &rest[..rest.find("~~")?];
    let stands_apart = start == 0 || line[..start].ends_with([' ', '\t', '*', '|']);
    (stands_apart && inside == inside.trim() && !inside.starts_with('>') && !inside.contains('\\'))
        .then_some(inside.len() + 4)
}

/// The character of an escape such as `\u2192`, which JSON writes for an arrow.
fn escaped(text: &str) -> Option<char> {
    let code = u32::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
    char::from_u32(code).filter(|letter| !letter.is_ascii())
}

fn latex(text: &str) -> (usize, Piece) {
    let length = 1 + run(&text.as_bytes()[1..], |byte| byte.is_ascii_alphabetic());
    let kind = match &text[1..length] {
        "" => {
            return match text.as_bytes().get(1) {
                Some(b'\\') => (2, Piece::Token(Kind::Separator(b';'))),
                Some(b'(' | b')' | b'[' | b']' | b',' | b';' | b':' | b'!') => (2, Piece::Markup),
                _ => (1, Piece::Markup),
            };
        }
        "to" | "rightarrow" | "Rightarrow" | "longrightarrow" | "Longrightarrow" | "mapsto" | "implies" => Kind::Arrow,
        "dots" | "ldots" | "cdots" | "vdots" => Kind::Ellipsis,
        "boxed" | "fbox" => Kind::Separator(b'='),
        "item" => Kind::Mark(b'-'),
        "newline" => Kind::Separator(b';'),
        "begin" | "end" => {
            // The arguments name an environment and lay out its columns.
            let mut rest = &text[length..];
            while let Some(close) =
                rest.strip_prefix('{').and_then(|rest| rest.bytes().take(40).position(|b| b == b'}'))
            {
                rest = &rest[close + 2..];
            }
            return (text.len() - rest.len(), Piece::Markup);
        }
        // A line break that is still escaped, as in a string of JSON.
        name if name.starts_with('n') && !name[1..].starts_with(char::is_lowercase) => {
            return (2, Piece::Token(Kind::Separator(b';')));
        }
        _ => return (length, Piece::Markup),
    };
    (length, Piece::Token(kind))
}

fn html(bytes: &[u8]) -> (usize, Piece) {
    let start = 1 + usize::from(bytes.get(1) == Some(&b'/'));
    let end = start + run(&bytes[start..], |byte| byte.is_ascii_lowercase());
    let Some(close) = [&b">"[..], b"/>", b" />"].into_iter().find(|close| bytes[end..].starts_with(close)) else {
        return (1, Piece::Token(Kind::Mark(b'<')));
    };
    let piece = match &bytes[start..end] {
        b"" => return (1, Piece::Token(Kind::Mark(b'<'))),
        b"br" | b"li" | b"p" | b"tr" | b"move" | b"step" => Piece::Token(Kind::Separator(b';')),
        _ => Piece::Markup,
    };
    (end + close.len(), piece)
}

fn unicode(text: &str) -> (usize, Piece) {
    let c = text.chars().next().unwrap_or(' ');
    let kind = match c {
        '→' | '⇒' | '⟶' | '⟹' | '↦' | '➔' | '➜' | '➝' | '➞' | '➡' | '⇨' | '⇾' | '⭢' => {
            Kind::Arrow
        }
        '–' | '—' | '−' if text[c.len_utf8()..].starts_with('>') => {
            return (c.len_utf8() + 1, Piece::Token(Kind::Arrow));
        }
        '–' | '—' | '−' | '‑' | '•' | '◦' | '·' | '▪' | '●' => Kind::Mark(b'-'),
        '…' | '⋯' | '⋮' => Kind::Ellipsis,
        '，' | '、' => Kind::Separator(b','),
        '；' => Kind::Separator(b';'),
        '：' => Kind::Mark(b':'),
        '。' => Kind::Mark(b'.'),
        '（' => Kind::Open,
        '）' => Kind::Close,
        '←' | '↔' | '⇄' | '⟵' => Kind::Mark(b'<'),
        '\u{feff}' | '\u{200b}' | '\u{fe0f}' => return (c.len_utf8(), Piece::Blank),
        _ if c.is_whitespace() => return (c.len_utf8(), Piece::Blank),
        _ if c.is_alphabetic() => return word(text),
        '\u{fffd}' => Kind::Mark(b'~'),
        // Curly quotes, ticks and other ornaments.
        _ => return (c.len_utf8(), Piece::Markup),
    };
    (c.len_utf8(), Piece::Token(kind))
}
