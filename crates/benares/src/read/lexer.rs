//! Cuts a line into tokens, and drops the markup of Markdown, HTML and LaTeX on the way.

use std::borrow::Cow;

use super::markers::{Cues, Marker, meaning, mix, word_hash};
use super::repairs::TextRepairs;
use super::token::Token;
use super::vocabulary::{Vocabulary, is_unspaced};

/// Spells wide and non-Latin digits, and escaped arrows, in the usual way.
pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    let plain = |c: char| match u32::from(c) {
        code @ 0xff01..=0xff5e => char::from((code - 0xfee0) as u8),
        code @ (0x660..=0x669 | 0x6f0..=0x6f9) => char::from(b'0' + (code % 16) as u8),
        code @ (0x966..=0x96f | 0x9e6..=0x9ef) => char::from(b'0' + (code % 16 - 6) as u8),
        _ => c,
    };
    let mut text = Cow::Borrowed(text);
    if !text.is_ascii() && text.chars().any(|c| plain(c) != c) {
        text = text.chars().map(plain).collect::<String>().into();
    }
    if memchr::memchr2(b'&', b'\\', text.as_bytes()).is_some() {
        let spellings = [("&gt;", ">"), ("&lt;", "<"), ("&rarr;", "→"), ("&nbsp;", " "), ("\\u2192", "→")];
        text =
            spellings.into_iter().fold(text.into_owned(), |text, (escaped, plain)| text.replace(escaped, plain)).into();
    }
    text
}

pub(super) struct Lexer<'t, 'v> {
    rest: &'t str,
    vocabulary: &'v Vocabulary,
    pub tokens: Vec<Token<'t>>,
    pub repairs: TextRepairs,
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || !c.is_ascii()
            && !is_unspaced(c)
            && (c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}'))
}

/// The length of the start of a text whose characters all pass a test.
fn span(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

impl<'t, 'v> Lexer<'t, 'v> {
    pub fn of(text: &'t str, vocabulary: &'v Vocabulary) -> Lexer<'t, 'v> {
        let mut lexer = Lexer { rest: "", vocabulary, tokens: Vec::with_capacity(12), repairs: TextRepairs::empty() };
        lexer.read(text);
        lexer
    }

    fn read(&mut self, text: &'t str) {
        self.rest = text;
        let mut spaced = true;
        while let Some(c) = self.rest.chars().next() {
            if c.is_whitespace() {
                self.take(c.len_utf8());
            } else if let Some(length) = self.vocabulary.compound_name(self.rest) {
                self.push_word(length);
            } else if c.is_ascii_digit() {
                self.number();
            } else if is_letter(c) {
                self.word();
            } else if is_unspaced(c) {
                let ends = self.rest.char_indices().map(|(at, c)| at + c.len_utf8()).take(4);
                let known = ends.filter(|&end| meaning(word_hash(&self.rest[..end])) != Default::default()).last();
                self.push_word(known.unwrap_or(c.len_utf8()));
            } else {
                self.symbol(c, spaced);
            }
            spaced = c.is_whitespace() || c == ',';
        }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip(&mut self, length: usize) {
        self.rest = &self.rest[length..];
    }

    fn push(&mut self, marker: Marker, length: usize) {
        let text = self.take(length);
        self.tokens.push(Token { text, ..Token::sign(marker) });
    }

    fn drop_markup(&mut self, length: usize) {
        self.take(length);
        self.repairs |= TextRepairs::MARKUP;
    }

    fn push_word(&mut self, length: usize) {
        let mut token = Token::word(self.take(length), self.vocabulary);
        if let Some(before) = self.tokens.last().filter(|before| before.cues.contains(Cues::OPENS_PAIR)) {
            token.cues |= meaning(mix(before.hash, token.hash)).1;
        }
        self.tokens.push(token);
    }

    fn number(&mut self) {
        let digits = span(self.rest, |c| c.is_ascii_digit());
        let after = &self.rest[digits..];
        let suffix = &after[..span(after, is_letter)];
        let is_measure = match after.as_bytes() {
            [b'.', next, ..] => next.is_ascii_digit(),
            [b':', one, two, ..] => digits <= 2 && one.is_ascii_digit() && two.is_ascii_digit(),
            _ => after.starts_with(['^', '²', '³', 'ⁿ', '%']),
        };
        if is_measure {
            self.push(Marker::Unknown, span(self.rest, |c| c.is_alphanumeric() || ".:^".contains(c)));
        } else if ["st", "nd", "rd", "th", "º", "ª"].contains(&suffix) {
            self.tokens.push(Token::sign(Marker::Id));
            self.push_number(digits);
            self.skip(suffix.len());
        } else if after.strip_prefix(". ").is_some_and(|next| self.goes_on_after_ordinal(next)) {
            self.push_number(digits);
            self.skip(1);
        } else if suffix.len() > 2 || suffix.is_empty() || self.vocabulary.compound_name(after).is_some() {
            self.push_number(digits);
        } else {
            let names_pegs = suffix.split_inclusive(|_| true).all(|letter| self.vocabulary.peg(letter).is_some());
            let is_glued = names_pegs || suffix.bytes().all(|byte| byte.is_ascii_uppercase());
            self.push(if is_glued { Marker::Glued } else { Marker::Unknown }, digits + suffix.len());
        }
    }

    /// Whether a text goes on with its sentence, so that the "1." before it is "first", as in Turkish or Hungarian.
    fn goes_on_after_ordinal(&self, text: &str) -> bool {
        let word = Token::word(&text[..span(text, is_letter)], self.vocabulary);
        text.starts_with(char::is_lowercase)
            && word.text.len() > 1
            && word.slot.is_none()
            && !text[word.text.len()..].starts_with(|c: char| c.is_ascii_digit() || c == '_')
            && matches!(word.marker, Marker::Unknown | Marker::To)
    }

    fn push_number(&mut self, digits: usize) {
        let token = Token::number(self.take(digits), self.vocabulary);
        self.tokens.push(token);
    }

    fn word(&mut self) {
        let mut length = span(self.rest, is_letter);
        // An apostrophe joins "can't", but parts "A'dan".
        if let Some(after) = self.rest[length..].strip_prefix(['\'', '’']).filter(|after| after.starts_with(is_letter))
            && (length > 1 || self.rest.starts_with('I'))
        {
            length = self.rest.len() - after.len() + span(after, is_letter);
        }
        let (word, after) = self.rest.split_at(length);
        let digits = after.strip_prefix('_').unwrap_or(after);
        let numbered = Some(span(digits, |c| c.is_ascii_digit())).filter(|&count| count > 0);
        if matches!(word, "n" | "N" | "k")
            && after
                .trim_start()
                .strip_prefix(['-', '−', '–'])
                .is_some_and(|less| less.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        {
            return self.push(Marker::Several, length);
        }
        self.push_word(length);
        let token = self.tokens.last_mut().expect("the word was just pushed");
        if let Some(count) = numbered {
            self.repairs |= TextRepairs::SPACING;
            match word {
                "d" | "D" => *token = Token::sign(Marker::Disk),
                "p" | "P" => *token = Token::sign(Marker::Peg),
                _ if token.marker != Marker::Unknown && token.slot.is_none() && token.marker != Marker::Time => {}
                _ if length > 2 && digits.len() == after.len() && token.marker != Marker::Time => {}
                // `agent_1` and `s0` are words, whatever their numbers.
                _ => {
                    let whole = length + after.len() - digits.len() + count;
                    *token = Token { hash: token.hash, text: word, ..Token::sign(Marker::Numbered) };
                    self.take(whole - length);
                }
            }
        } else if token.marker == Marker::Unknown && word.is_ascii() {
            self.split_glued(word);
        }
    }

    /// Looks within a word that means nothing by itself, such as `AB` or `PegA`.
    fn split_glued(&mut self, word: &'t str) {
        let vocabulary = self.vocabulary;
        let is_peg = |at: usize| Token::word(&word[at..=at], vocabulary).slot.is_some_and(|slot| slot.can_be_peg());
        let is_capitals = word.bytes().all(|byte| byte.is_ascii_uppercase());
        let (noun, letter) = word.split_at(word.len() - 1);
        let last = self.tokens.len() - 1;
        if (3..=5).contains(&noun.len())
            && letter != "s"
            && meaning(word_hash(noun)).0.is_noun()
            && Token::word(letter, vocabulary).slot.is_some()
        {
            self.tokens[last] = Token::word(noun, vocabulary);
            self.tokens.push(Token::word(letter, vocabulary));
            self.repairs |= TextRepairs::SPACING;
        } else if word.len() > 1 && (is_capitals || (0..word.len()).all(is_peg)) {
            self.tokens[last].marker = Marker::Glued;
        }
    }

    fn symbol(&mut self, c: char, spaced: bool) {
        let rest = self.rest;
        let shaft = span(rest, |c| "-–—−─=~".contains(c));
        let is_head =
            |c: char| matches!(c, '>' | '→' | '⇒' | '⟶' | '⟹' | '↦' | '⇨' | '►' | '▶' | '\u{2794}'..='\u{27be}' | '⭢');
        let head = span(&rest[shaft..], |c| is_head(c) || c == '\u{fe0f}');
        match c {
            '>' if self.tokens.last().is_none_or(|last| last.slot.is_none()) => self.drop_markup(1),
            _ if head > 0 => self.push(Marker::Arrow, shaft + head),
            '~' if let Some(end) = struck(rest) => {
                self.take(end);
                self.repairs |= TextRepairs::STRUCK;
            }
            '-' if spaced
                && shaft == 1
                && !self.tokens.is_empty()
                && rest[1..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.push(Marker::Junk, 1 + span(&rest[1..], |c| c.is_ascii_digit()));
            }
            '=' => self.push(Marker::Colon, shaft),
            '-' | '–' | '—' | '−' | '─' => self.push(Marker::Dash, shaft),
            '.' if rest.starts_with("..") => self.push(Marker::Ellipsis, span(rest, |c| c == '.')),
            '…' | '⋮' | '⋯' => self.push(Marker::Ellipsis, c.len_utf8()),
            '.' | '!' | '。' | '、' => self.push(Marker::Stop, c.len_utf8()),
            ',' | ';' | '،' => self.push(Marker::Comma, c.len_utf8()),
            ':' => self.push(Marker::Colon, 1),
            '|' | '&' | '│' => self.push(Marker::Bar, c.len_utf8()),
            '(' | '[' | '【' => self.push(Marker::Open, c.len_utf8()),
            ')' | ']' | '】' => self.push(Marker::Close, c.len_utf8()),
            '#' | '№' => self.push(Marker::Id, span(rest, |c| c == '#' || c == '№')),
            '?' | '←' | '\u{fffd}' | '+' => self.push(Marker::Junk, c.len_utf8()),
            '<' if rest.starts_with("<-") => self.push(Marker::Junk, 2),
            '<' | '{' => self.tag(if c == '<' { '>' } else { '}' }),
            '\\' => self.command(),
            '"' | '\'' | '_' | '}' => self.skip(1),
            _ => self.drop_markup(c.len_utf8()),
        }
    }

    /// A tag, a placeholder, or a value in angle brackets or braces.
    fn tag(&mut self, close: char) {
        let name = self.rest[1..].trim_start_matches('/');
        let name = Some(name.split_at(span(name, |c| c.is_alphanumeric() || "_|".contains(c))))
            .filter(|(_, after)| after.starts_with(close));
        let Some((name, after)) = name.filter(|(name, _)| !name.is_empty()) else { return self.skip(1) };
        let length = self.rest.len() - after.len() + 1;
        if close == '>' && (["li", "br", "p", "tr", "move"].contains(&name) || name.starts_with('|')) {
            self.push(Marker::Stop, length);
            self.repairs |= TextRepairs::MARKUP;
        } else if close == '>'
            && ["b", "i", "em", "strong", "code", "pre", "ol", "ul", "td", "span", "div", "moves"].contains(&name)
        {
            self.drop_markup(length);
        } else if name.len() == 1
            || name.starts_with(|c: char| c.is_ascii_digit())
            || self.vocabulary.peg(name).is_some()
        {
            self.drop_markup(1);
            self.read_within(name.len());
        } else {
            self.push(Marker::Junk, length);
        }
    }

    /// Reads so much of the text, and drops the bracket after it.
    fn read_within(&mut self, length: usize) {
        let (within, after) = self.rest.split_at(length);
        self.read(within);
        self.rest = &after[1..];
    }

    /// A command of LaTeX, or a line break that is still escaped.
    fn command(&mut self) {
        let name = &self.rest[1..][..span(&self.rest[1..], |c| c.is_ascii_alphabetic())];
        self.repairs |= TextRepairs::MARKUP;
        match name {
            "to" | "mapsto" => self.push(Marker::Arrow, 1 + name.len()),
            _ if name.to_ascii_lowercase().ends_with("rightarrow") => self.push(Marker::Arrow, 1 + name.len()),
            "dots" | "ldots" | "cdots" | "vdots" => self.push(Marker::Ellipsis, 1 + name.len()),
            _ if name.starts_with('n') => self.push(Marker::Stop, 2),
            "" => self.skip(1 + self.rest[1..].chars().next().filter(char::is_ascii_punctuation).map_or(0, |_| 1)),
            "begin" | "end" => self.skip(self.rest.find('}').map_or(1 + name.len(), |end| end + 1)),
            _ => {
                let length = 1 + name.len() + usize::from(self.rest[1 + name.len()..].starts_with('{'));
                if name == "boxed" { self.push(Marker::Stop, length) } else { self.skip(length) }
            }
        }
    }
}

/// The length of the struck text that opens a text. Tildes that only make space strike nothing.
fn struck(text: &str) -> Option<usize> {
    let within = text.strip_prefix("~~")?;
    let end = memchr::memmem::find(&within.as_bytes()[..within.len().min(256)], b"~~")?;
    (end > 0 && !within[..end].ends_with([' ', ','])).then_some(end + 4)
}
