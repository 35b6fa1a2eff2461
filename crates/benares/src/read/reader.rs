//! Cuts a text into lines, tags, fences and bracketed lists, whatever the blocks in which it arrives.

use memchr::{memchr, memchr2, memchr3};

use super::brackets::OpenList;
use super::known::Unit;
use super::mapping::Mapping;
use super::memo::Memo;
use super::parser::{Outcome, Parser};
use super::tag::{LONGEST_TAG, Tag, bracketed_tag, tag};
use super::{Gap, Item, Liberties, Listener, Source, Vocabulary};
use crate::write::{Template, TemplatePart};

/// A longer line is read in pieces of at most this size.
pub(crate) const PIECE_BYTES: usize = 256 << 10;
/// After this many pieces in a row without a legal move, the rest of a line is passed over.
const BARREN_PIECES: u32 = 16;
/// After this many lines with a zero byte, the input is not text.
const BINARY_LINES: u32 = 16;
/// How a word processor's file opens, which looks like text but is not what its writer saw.
const RICH_TEXT: &[u8] = br"{\rtf";

/// Reads a text that arrives in blocks.
pub(crate) struct Reader<'a, L> {
    pub(super) listener: &'a mut L,
    pub(super) parser: Parser<'a>,
    pub(super) memo: Memo,
    pub(super) list: Option<OpenList>,
    pub(super) mapping: Option<Mapping>,
    /// Lines in one move of the template, or 0 without a template.
    template_lines: usize,
    /// The first lines of a move that takes several.
    held: Vec<u8>,
    held_lines: usize,
    pub(super) line: u64,
    thinking: bool,
    barren_pieces: u32,
    binary_lines: u32,
    saw_other_encoding: bool,
}

impl<'a, L: Listener> Reader<'a, L> {
    pub fn new(vocabulary: &'a Vocabulary<'a>, template: Option<&'a Template>, listener: &'a mut L) -> Reader<'a, L> {
        let breaks =
            |part: &TemplatePart| if let TemplatePart::Text(text) = part { text.matches('\n').count() } else { 0 };
        Reader {
            listener,
            parser: Parser::new(vocabulary, template.map(Template::parts)),
            memo: Memo::default(),
            list: None,
            mapping: None,
            template_lines: template.map_or(0, |template| 1 + template.parts().iter().map(breaks).sum::<usize>()),
            held: Vec::new(),
            held_lines: 0,
            line: 1,
            thinking: false,
            barren_pieces: 0,
            binary_lines: 0,
            saw_other_encoding: false,
        }
    }

    pub fn listener(&self) -> &L {
        self.listener
    }

    /// Whether the input has proved not to be text, so that there is no use in reading on.
    pub fn is_binary(&self) -> bool {
        self.binary_lines >= BINARY_LINES
    }

    /// Whether any line held a zero byte, or was not UTF-8.
    pub fn saw_stray_bytes(&self) -> bool {
        self.binary_lines > 0 || self.saw_other_encoding
    }

    /// Reads as much of a block as it can, and says how much that was. The rest, which is under twice
    /// [`PIECE_BYTES`], must open the next block. How the text is cut into blocks changes nothing.
    pub fn read(&mut self, block: &[u8], is_last: bool) -> usize {
        let mut rest = block;
        while !rest.is_empty() && !self.is_binary() {
            rest = self.known_lines(rest);
            let Some(used) = self.next_piece(rest, is_last) else { break };
            rest = &rest[used..];
        }
        block.len() - rest.len()
    }

    /// Ends the text.
    pub fn finish(&mut self) {
        self.end_mapping();
        self.cut_list();
        if !self.held.is_empty() {
            let held = std::mem::take(&mut self.held);
            self.hear(Item::Gap(Gap::CutOff), &held);
        }
    }

    fn known_lines<'t>(&mut self, text: &'t [u8]) -> &'t [u8] {
        if self.thinking
            || self.list.is_some()
            || self.mapping.is_some()
            || self.template_lines > 1
            || self.barren_pieces > 0
        {
            return text;
        }
        let (moves, rest) = self.known(Unit::Line, text);
        self.parser.next_step += moves;
        rest
    }

    /// Reads up to the next line end or tag. `None` if that takes more text than is here.
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<usize> {
        let window = &text[..text.len().min(PIECE_BYTES)];
        let looks_for_tags = self.barren_pieces < BARREN_PIECES && self.template_lines == 0;
        let mut from = 0;
        loop {
            let rest = &window[from..];
            let stop = if looks_for_tags { memchr3(b'\n', b'\r', b'<', rest) } else { memchr2(b'\n', b'\r', rest) };
            if looks_for_tags && let Some((at, tag, length)) = bracketed_tag(&rest[..stop.unwrap_or(rest.len())]) {
                self.piece(&text[..from + at], true);
                self.tag(tag, &rest[at..][..length]);
                return Some(from + at + length);
            }
            let Some(at) = stop else { break };
            let (piece, mark) = text.split_at(from + at);
            if mark[0] != b'\n' && mark.len() < LONGEST_TAG && !is_last && !mark.contains(&b'\n') {
                return None;
            }
            if mark[0] != b'<' {
                self.piece(piece, true);
                (self.line, self.barren_pieces) = (self.line + 1, 0);
                return Some(piece.len() + if mark.starts_with(b"\r\n") { 2 } else { 1 });
            }
            // `<answer>` in backticks is talk about the tag.
            if let Some((tag, length)) = tag(mark).filter(|&(_, length)| {
                !(piece.ends_with(b"`") && !piece.ends_with(b"```") && mark.get(length) == Some(&b'`'))
            }) {
                self.piece(piece, true);
                self.tag(tag, &mark[..length]);
                return Some(piece.len() + length);
            }
            from += at + 1;
        }
        if text.len() <= PIECE_BYTES {
            return (is_last && !text.is_empty()).then(|| {
                self.piece(text, true);
                text.len()
            });
        }
        let piece = if self.barren_pieces < BARREN_PIECES { &window[..cut(window)] } else { window };
        let played = self.listener.played();
        self.piece(piece, false);
        let fruitful = self.listener.played() != played;
        self.barren_pieces = if fruitful { 0 } else { self.barren_pieces.saturating_add(1) };
        if self.barren_pieces == BARREN_PIECES {
            self.hear(Item::Liberty(Liberties::LONG_LINE), piece);
        }
        Some(piece.len())
    }

    fn tag(&mut self, tag: Tag, text: &[u8]) {
        match tag {
            Tag::Think { opens: false } if self.thinking => self.thinking = false,
            _ if self.thinking => {}
            _ => {
                self.end_mapping();
                self.cut_list();
                self.parser.start_afresh();
                self.memo.clear();
                self.thinking = tag == Tag::Think { opens: true };
                let item = match tag {
                    Tag::Think { opens: true } => Item::Liberty(Liberties::THINKING),
                    Tag::Think { opens: false } => Item::Forget,
                    Tag::Answer { opens } => Item::Answer { opens },
                };
                self.hear(item, text);
            }
        }
    }

    fn piece(&mut self, text: &[u8], ends_line: bool) {
        if self.thinking || self.barren_pieces >= BARREN_PIECES {
            return;
        }
        self.binary_lines += u32::from(memchr(0, text).is_some());
        if self.line == 1 && self.template_lines == 0 && text.starts_with(RICH_TEXT) {
            self.binary_lines = BINARY_LINES;
        }
        if self.template_lines > 0 {
            return self.templated(text);
        }
        if self.in_mapping(text) {
            return;
        }
        let start = text.trim_ascii_start();
        if let Some(after) = start.strip_prefix(b"```").or_else(|| start.strip_prefix(b"~~~")) {
            self.cut_list();
            self.hear(Item::Fence, text);
            // A language may follow the fence, or on one line a whole answer.
            if !after.trim_ascii().iter().all(|byte| byte.is_ascii_alphanumeric() || b"`~+#-".contains(byte)) {
                self.unfenced(after, ends_line);
            }
            return;
        }
        if self.list.as_ref().is_some_and(OpenList::is_between_elements)
            && start.len() > 4
            && self.interrupts_list(start)
        {
            self.cut_list();
        }
        self.unfenced(text, ends_line);
    }

    /// Whether a line shows that the open list was left without its closing bracket.
    fn interrupts_list(&mut self, line: &[u8]) -> bool {
        if !(line[0].is_ascii_alphabetic() || line.starts_with(b"**") || line.starts_with(b"## ")) {
            return false;
        }
        self.parse(line);
        let is_heading = matches!(self.parser.items[..], [Item::Prose(tone), ..] if tone.is_heading());
        is_heading
            || self
                .list
                .as_ref()
                .is_some_and(|list| list.moves() == 0 && matches!(self.parser.items[..], [Item::Prose(_)]))
            || self.find_list(line).is_some()
    }

    fn unfenced(&mut self, mut text: &[u8], ends_line: bool) {
        loop {
            if self.list.is_some() {
                let Some(rest) = self.in_list(text, ends_line) else { return };
                text = rest;
            }
            let Some(at) = self.find_list(text) else { return self.ordinary(text) };
            self.open_list(&text[..at], Source { line: self.line, text });
            text = &text[at + 1..];
        }
    }

    fn templated(&mut self, line: &[u8]) {
        if self.template_lines == 1 {
            return self.ordinary(line);
        }
        let is_count =
            self.held.is_empty() && line.iter().all(u8::is_ascii_digit) && !self.parser.may_open_with_digits();
        if is_count && !line.is_empty() {
            return self.ordinary(line);
        }
        self.held.extend_from_slice(line);
        self.held.push(b'\n');
        self.held_lines = (self.held_lines + 1) % self.template_lines;
        if self.held_lines == 0 {
            let held = std::mem::take(&mut self.held);
            self.ordinary(&held[..held.len() - 1]);
        }
    }

    /// Reads a line that is no part of a bracketed list.
    pub(super) fn ordinary(&mut self, text: &[u8]) {
        if text.trim_ascii().is_empty() {
            return;
        }
        let (listener, source) = (&mut *self.listener, Source { line: self.line, text });
        if self.memo.recall(text, |said| listener.hear_move(said, source)) {
            self.parser.next_step += 1;
            return;
        }
        self.parse_and_learn(text);
        for item in self.parser.items.drain(..) {
            match item {
                Item::Move(said) => {
                    self.parser.next_step += 1;
                    self.listener.hear_move(&said, source);
                }
                item => self.listener.hear(item, source),
            }
        }
    }

    pub(super) fn parse(&mut self, text: &[u8]) -> Outcome {
        let outcome = match str::from_utf8(text) {
            Ok(text) => self.parser.parse(text),
            Err(_) => {
                self.saw_other_encoding = true;
                self.parser.parse(&String::from_utf8_lossy(text))
            }
        };
        if matches!(outcome, Outcome::Changed) {
            self.memo.clear();
        }
        outcome
    }

    pub(super) fn parse_and_learn(&mut self, text: &[u8]) {
        if let (Outcome::Repeatable(step), &[Item::Move(said)]) = (self.parse(text), &self.parser.items[..]) {
            self.memo.learn(text, said, step);
        }
    }

    pub(super) fn hear(&mut self, item: Item, text: &[u8]) {
        self.listener.hear(item, Source { line: self.line, text });
    }
}

/// Where to cut a line that is too long, so that no move is cut in two.
fn cut(window: &[u8]) -> usize {
    let half = window.len() / 2;
    let after = |marks: &[u8]| window[half..].iter().rposition(|byte| marks.contains(byte)).map(|at| half + at + 1);
    let before_verb = || memchr::memmem::rfind(&window[half..], b" Move ").map(|at| half + at);
    // Moves with only spaces between them have one, two or three words each.
    let between_words =
        || memchr::memchr_iter(b' ', window).skip(5).step_by(6).last().filter(|&at| at > half).map(|at| at + 1);
    let tag = memchr::memrchr(b'<', window).filter(|at| at + LONGEST_TAG > window.len());
    tag.or_else(before_verb)
        .or_else(|| after(b"]})"))
        .or_else(|| after(b";"))
        .or_else(|| after(b","))
        .or_else(between_words)
        .unwrap_or(window.len())
}
