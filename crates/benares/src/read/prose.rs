//! What a line that holds no move says about the moves around it.

use super::Tone;
use super::lexer::{Kind, Token};
use super::words::Word;

/// Only so many words of a line are looked at, from each end.
const WORDS: usize = 24;

/// The words of a line, to be searched for phrases.
pub(super) struct Prose<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// In lower case, each between spaces. Every number is `0`.
    words: String,
    count: usize,
}

fn goes_on(word: &str) -> bool {
    word.starts_with("continu") || word.starts_with("repeat") || matches!(word, "remaining" | "rest" | "more")
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token]) -> Prose<'a> {
        let (mut words, mut count) = (String::with_capacity(128), 0);
        words.push(' ');
        for (index, token) in tokens.iter().enumerate() {
            let word = match token.kind {
                _ if index >= WORDS && index + WORDS < tokens.len() => continue,
                Kind::Word(Word::Cardinal(_)) | Kind::Number(_) => "0",
                Kind::Word(_) => &text[token.start..token.end],
                _ => continue,
            };
            words.push_str(word);
            words.push(' ');
            count += 1;
        }
        words.make_ascii_lowercase();
        Prose { text, tokens, words, count }
    }

    fn each(&self) -> impl Iterator<Item = &str> + Clone {
        self.words.split_ascii_whitespace()
    }

    fn has(&self, wanted: impl Fn(&str) -> bool) -> bool {
        self.each().any(wanted)
    }

    /// Whether a word of the first kind has one of the second among the `within` words after it.
    fn has_pair(&self, first: impl Fn(&str) -> bool, within: usize, second: impl Fn(&str) -> bool) -> bool {
        let mut reach = 0;
        self.each().any(|word| {
            let found = reach > 0 && second(word);
            reach = if first(word) { within } else { reach.max(1) - 1 };
            found
        })
    }

    fn leads_on(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.kind == Kind::Mark(b':'))
    }

    /// Whether the line is set off as a title, or leads into what follows.
    fn is_title(&self) -> bool {
        let text = self.text.trim();
        self.leads_on() || text.starts_with('#') || (text.starts_with("**") && text.ends_with("**")) || self.count <= 3
    }

    /// Whether the line states what is done, and not what is wanted, possible, forbidden or past.
    pub fn is_firm(&self) -> bool {
        const HEDGES: &str = "can cannot could may might must need needs shall should want will would ll t not never no \
            aim goal idea plan strategy key order able going try requires means \
            if once when before until eventually later ultimately by but instead alternatively \
            already far earlier have ve was were moved";
        !self.is_title()
            && !self.text.contains('?')
            && !self.words.contains(" to move ")
            && !self.has(|word| word.contains(['\'', '’']) || HEDGES.split(' ').any(|hedge| hedge == word))
    }

    /// Whether the line stands in for moves that are left out.
    pub fn is_gap(&self) -> bool {
        let mut kinds = self.tokens.iter().map(|token| token.kind);
        let has_ellipsis = kinds.clone().any(|kind| kind == Kind::Ellipsis);
        if kinds.find(|kind| matches!(kind, Kind::Word(_) | Kind::Ellipsis)) == Some(Kind::Ellipsis) {
            return true;
        }
        let aside = self.text.trim_start_matches(['*', '_', ' ', '-']).starts_with(['(', '[']);
        self.has(|word| matches!(word, "omitted" | "truncated" | "skipped") || (word == "etc" && self.count <= 4))
            || (self.words.contains(" so on ") && self.words.contains(" and so "))
            || (has_ellipsis && self.has(|word| word != "continuing" && goes_on(word) || word == "pattern"))
            || (aside && self.has(|word| word.starts_with("continu") || word.starts_with("repeat")))
    }

    /// Whether the line may stand in for moves, or may only announce them: `Repeat the pattern for the rest.`
    pub fn hints_at_gap(&self) -> bool {
        !self.leads_on() && self.has_pair(goes_on, 4, |word| matches!(word, "pattern" | "until" | "similarly"))
    }

    /// Whether the line says no more than `The allowed moves are`.
    fn leads_into_rules(&self) -> bool {
        let mut words = self.each().filter(|word| !matches!(*word, "the" | "only" | "all" | "are"));
        matches!(
            [words.next(), words.next(), words.next()],
            [Some("allowed" | "permitted" | "legal" | "possible"), Some("moves" | "edges" | "transitions"), None]
                | [Some("edges"), None, _]
        )
    }

    /// Whether the writer turns back, perhaps to the start: `Let me redo this.`
    fn turns_back(&self) -> bool {
        const TURNS: [&str; 6] = [
            " me redo ",
            " let s redo ",
            " me retry ",
            " let me correct ",
            " try a different approach ",
            " try another approach ",
        ];
        TURNS.iter().any(|turn| self.words.contains(turn))
    }

    /// The tone of the line, or of the words that lead into moves on the same line.
    pub fn tone(&self, leads_in: bool) -> Tone {
        let title = leads_in || self.is_title();
        let whole = |word: &str| {
            matches!(
                word,
                "complete" | "full" | "entire" | "whole" | "correct" | "optimal" | "actual" | "exact" | "shortest"
            )
        };
        let anew = |word: &str| matches!(word, "final" | "corrected" | "revised" | "updated" | "fixed" | "new");
        let answer = |word: &str| matches!(word, "answer" | "solution" | "list" | "output" | "attempt" | "version");
        let list = |word: &str| answer(word) || matches!(word, "sequence" | "moves" | "steps" | "result");
        let few = |word: &str| matches!(word, "0" | "few" | "several");
        let first = self.each().find(|word| !matches!(*word, "0" | "the" | "my")).unwrap_or("");
        let restarts = self.has(|word| matches!(word, "restart" | "scratch"))
            || self.has_pair(
                |word| matches!(word, "start" | "starting" | "try"),
                1,
                |word| matches!(word, "over" | "again"),
            );

        let reviews = |word: &str| {
            word.starts_with("verif") || word.starts_with("summar") || matches!(word, "recap" | "check" | "explanation")
        };
        let amends = |word: &str| word.starts_with("correct") || matches!(word, "redo" | "draft" | "alternatively");

        if self.leads_into_rules() {
            Tone::Rules
        } else if title && self.has_pair(|word| matches!(word, "first" | "last" | "final"), 1, few) && self.has(list)
            || title && self.has_pair(|word| matches!(word, "key" | "opening" | "notable"), 1, list)
        {
            Tone::Excerpt
        } else if restarts
            || self.words.contains(" final answer ")
            || title && (self.has_pair(anew, 2, answer) || first == "answer")
            || title && self.has_pair(|word| anew(word) && word != "final", 2, list)
        {
            Tone::Final
        } else if !title {
            if self.turns_back() { Tone::Heading } else { Tone::Plain }
        } else if self.has(|word| matches!(word, "example" | "allowed" | "possible" | "options" | "rules" | "sample"))
            || self.words.contains(" e g ")
            || (self.count <= 3 && self.has(|word| word == "format"))
        {
            Tone::Excerpt
        } else if self.words.contains(" for 0 disk") || self.words.contains(" n 0 ") && self.count <= 4 {
            Tone::Heading
        } else if self.has(|word| list(word) || reviews(word) || amends(word) || word == "format") {
            // "The next moves:" goes on with the same list.
            let goes_on =
                self.has(|word| matches!(word, "next" | "remaining" | "phase" | "part" | "stage" | "continuing"));
            let has_range = self.has_pair(|word| matches!(word, "moves" | "steps"), 1, |word| word == "0")
                || self.has_pair(|word| word == "0", 1, |word| matches!(word, "moves" | "steps"));
            if (goes_on || has_range) && !self.has_pair(whole, 2, list) {
                Tone::Plain
            } else if self.has(reviews) && self.count <= 4 && !self.has(|word| amends(word) || list(word)) {
                Tone::Review
            } else {
                Tone::Heading
            }
        } else if self.turns_back() {
            Tone::Heading
        } else if matches!(first, "why" | "note" | "notes") && self.count <= 4 {
            Tone::Note
        } else {
            Tone::Plain
        }
    }
}
