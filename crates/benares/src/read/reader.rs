//! Cuts a text into blocks, lines and bracketed lists, whatever the pieces in which it arrives.

use std::borrow::Cow;

use super::attempt::Attempt;
use super::attempts::{Attempts, Audience, StatedCount};
use super::brackets::{ListPart, first_elements, part};
use super::choice::Choice;
use super::claim::Excerpt;
use super::entry::{Content, Entry, Lead, LineShape};
use super::markers::Cues;
use super::parser::Parser;
use super::repairs::TextRepairs;
use super::roles::Roles;
use super::single::MoveReader;
use super::tag::{Tag, tag};
use super::vocabulary::Vocabulary;
use super::window::Window;
use crate::write::{CountLine, Template, TemplatePart};

/// The reader looks this far ahead. A longer line is read in pieces.
pub(crate) const PIECE_BYTES: usize = 64 << 10;
/// A longer line of thinking is a paragraph.
const PARAGRAPH_BYTES: usize = 120;
/// After this many lines with a zero byte, the input is not text.
const BINARY_LINES: u32 = 16;
/// How a word processor's file opens, which looks like text but is not what its writer saw.
const RICH_TEXT: &[u8] = br"{\rtf";

/// Within a sentence, these speak of the tags.
const TALK_OF_TAGS: [&[u8]; 3] = [b"<answer> and </answer>", b"<answer>...</answer>", b"<answer></answer>"];

/// How to read a text.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReadOptions<'a> {
    pub template: Option<&'a Template>,
    pub is_strict: bool,
    pub count: Option<CountLine>,
    pub needs_closed_block: bool,
    /// Read the thinking too, and count characters, so that the audience hears of every attempt.
    pub reads_all: bool,
    /// Parse every line, which only a test of the cache has a reason to ask for.
    pub without_cache: bool,
    /// The text is one turn of a game, so a single move is a whole list.
    pub is_one_turn: bool,
}

/// What a text has proved to hold.
pub(crate) struct Reading<P> {
    pub answer: Option<Box<Attempt<P>>>,
    pub other_lists: u64,
    pub repairs: TextRepairs,
    /// The first line that looks like a move and is none.
    pub garbled: Option<Excerpt>,
    pub counts: (StatedCount, StatedCount),
    /// The words that [`PegRef::Other`](super::claim::PegRef::Other) stands for.
    pub other_names: Vec<String>,
    /// Some line held a zero byte, or was not UTF-8.
    pub has_stray_bytes: bool,
}

/// Reads a text that arrives in blocks.
pub(crate) struct Reader<'a, A: Audience> {
    options: ReadOptions<'a>,
    parser: Parser<'a>,
    window: Window<'a, A>,
    /// The line and the characters before the text that is yet to be read.
    line: u64,
    offset: u64,
    /// Lines in one move of the template.
    template_lines: usize,
    is_mid_line: bool,
    is_thinking: bool,
    is_in_brackets: bool,
    binary_lines: u32,
    has_stray_bytes: bool,
}

impl<'a, A: Audience> Reader<'a, A> {
    pub fn new(vocabulary: &'a Vocabulary, options: ReadOptions<'a>, audience: &'a mut A) -> Reader<'a, A> {
        let parts = options.template.map(Template::parts);
        let breaks =
            |part: &TemplatePart| if let TemplatePart::Text(text) = part { text.matches('\n').count() } else { 0 };
        let fewest_told = if options.is_one_turn { 1 } else { vocabulary.disk_count.min(3) };
        let attempts = Attempts::new(audience, options.is_strict, options.count.is_some(), fewest_told);
        Reader {
            options,
            parser: Parser::new(vocabulary, parts),
            window: Window::new(attempts, Roles::new(vocabulary)),
            line: 1,
            offset: 0,
            template_lines: parts.map_or(0, |parts| 1 + parts.iter().map(breaks).sum::<usize>()),
            is_mid_line: false,
            is_thinking: false,
            is_in_brackets: false,
            binary_lines: 0,
            has_stray_bytes: false,
        }
    }

    /// Whether the rest of the text can change nothing.
    pub fn is_done(&self) -> bool {
        self.binary_lines >= BINARY_LINES || self.window.attempts.is_done
    }

    /// Reads as much of a block as it can, and says how much that was. The rest, which is under [`PIECE_BYTES`], must
    /// open the next block. How the text is cut into blocks changes nothing.
    pub fn read(&mut self, block: &[u8], is_last: bool) -> usize {
        let mut rest = block;
        while !rest.is_empty() && !self.is_done() {
            let mut used = self.replay(rest);
            if used == 0 && !is_last && rest.len() <= PIECE_BYTES {
                break;
            } else if used == 0 {
                let piece = &rest[..rest.len().min(PIECE_BYTES)];
                used = if self.is_in_brackets {
                    self.in_brackets(piece)
                } else {
                    self.in_lines(piece, rest.len() <= PIECE_BYTES)
                };
                self.line += line_ends(&rest[..used], rest.get(used));
                self.is_mid_line = !matches!(rest[..used].last(), Some(b'\n' | b'\r'));
            }
            self.offset += self.characters(&rest[..used]);
            rest = &rest[used..];
        }
        block.len() - rest.len()
    }

    pub fn finish(mut self) -> Reading<A::Player> {
        self.flush();
        self.window.attempts.end();
        let attempts = self.window.attempts;
        let count = attempts.choice.attempts;
        let (answer, is_block) = attempts.choice.finish(self.options.needs_closed_block);
        let answer = answer.filter(|_| self.binary_lines < BINARY_LINES);
        Reading {
            other_lists: count.saturating_sub(u64::from(answer.is_some())),
            answer,
            repairs: if is_block {
                (attempts.repairs - TextRepairs::TAG) | TextRepairs::ANSWER
            } else {
                attempts.repairs
            },
            garbled: attempts.garbled,
            counts: attempts.counts,
            other_names: self.parser.lines.other_names,
            has_stray_bytes: self.has_stray_bytes || self.binary_lines > 0,
        }
    }

    fn characters(&self, text: &[u8]) -> u64 {
        if self.options.reads_all { text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64 } else { 0 }
    }

    fn excerpt(&self, text: &[u8]) -> Excerpt {
        Excerpt::new(self.line, self.offset, text)
    }

    fn decoded<'t>(&mut self, text: &'t [u8]) -> Cow<'t, str> {
        let decoded = str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::Borrowed);
        self.has_stray_bytes |= matches!(decoded, Cow::Owned(_));
        self.binary_lines += u32::from(text.contains(&0));
        decoded
    }

    fn replay(&mut self, text: &[u8]) -> usize {
        let is_ready = self.is_in_brackets || !self.is_mid_line;
        let (used, moves) =
            if is_ready { self.window.replay(text, self.is_in_brackets, &mut self.line) } else { (0, 0) };
        self.parser.next_step += moves;
        used
    }

    /// Passes the parser's entries on. `is_unit` says that they come from one whole line or element.
    fn pass_on(&mut self, is_unit: bool) {
        let is_unit =
            is_unit && self.parser.lines.entries.len() == 1 && self.parser.is_at_rest() && !self.options.without_cache;
        for mut entry in self.parser.lines.entries.drain(..) {
            entry.is_unit = is_unit;
            self.window.push(entry);
        }
    }

    /// Ends all that takes several lines, and hands it over.
    fn flush(&mut self) {
        self.parser.finish();
        self.pass_on(false);
        self.window.flush();
    }

    /// Reads up to the end of a line, a tag or a bracketed list, and returns the length of that.
    fn in_lines(&mut self, piece: &[u8], is_last: bool) -> usize {
        if self.template_lines > 0 {
            return self.templated(piece);
        }
        if self.line == 1 && piece.starts_with(RICH_TEXT) {
            self.binary_lines = BINARY_LINES;
        }
        let mut at = 0;
        while let Some(found) = piece[at..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | b'<' | b'[')) {
            at += found;
            let (before, mark) = piece.split_at(at);
            if matches!(mark[0], b'\n' | b'\r') {
                self.text(before, true);
                return at + if mark.starts_with(b"\r\n") { 2 } else { 1 };
            }
            // `<answer>` in backticks is talk about the tag.
            let is_quoted =
                |length: usize| before.ends_with(b"`") && !before.ends_with(b"```") && mark.get(length) == Some(&b'`');
            if let Some(talk) = TALK_OF_TAGS.iter().find(|talk| before.ends_with(b" ") && mark.starts_with(talk)) {
                at += talk.len();
                continue;
            }
            if let Some((tag, length)) = tag(mark).filter(|&(_, length)| !is_quoted(length)) {
                self.text(before, false);
                self.tag(tag, &mark[..length]);
                return at + length;
            }
            if mark[0] == b'[' && !self.skips() && self.opens_list(before, mark) {
                return at + 1;
            }
            at += 1;
        }
        let length = if is_last { piece.len() } else { cut(piece) };
        self.text(&piece[..length], false);
        length
    }

    /// Whether this is thinking that nobody asked about.
    fn skips(&self) -> bool {
        self.is_thinking && !self.options.reads_all
    }

    /// Reads a line, or a part of one.
    fn text(&mut self, text: &[u8], ends_line: bool) {
        let (start, is_whole) = (text.trim_ascii_start(), ends_line && !self.is_mid_line);
        if self.skips() || start.is_empty() && !is_whole {
            return;
        }
        let mut line = if self.is_mid_line { start } else { text };
        if let Some(after) = start.strip_prefix(b"```").or_else(|| start.strip_prefix(b"~~~")) {
            self.parser.finish_block();
            self.parser.lines.entries.push(Entry::new(Content::Talk, TextRepairs::FENCE, self.excerpt(text)));
            // A language may follow the fence, or on one line a whole answer.
            line = if after.trim_ascii().iter().all(|byte| byte.is_ascii_alphanumeric() || b"`~+#-".contains(byte)) {
                b""
            } else {
                after
            };
        }
        // Thinking is mostly long paragraphs, which hold no list but in brackets or arrows.
        let has_arrow = || ["->", "→"].iter().any(|arrow| memchr::memmem::find(line, arrow.as_bytes()).is_some());
        if self.is_thinking && line.len() > PARAGRAPH_BYTES && !has_arrow() {
            self.parser.lines.entries.push(Entry::new(Content::Talk, TextRepairs::empty(), self.excerpt(b"")));
            return self.pass_on(false);
        }
        let decoded = self.decoded(line);
        if (!line.is_empty() || text.is_empty()) && !line.contains(&0) {
            self.parser.line(&decoded, self.excerpt(text));
        }
        self.pass_on(is_whole);
    }

    /// Reads one move of the template, or else a line.
    fn templated(&mut self, piece: &[u8]) -> usize {
        let line_end =
            |from: usize| memchr::memchr2(b'\n', b'\r', &piece[from..]).map_or(piece.len(), |end| from + end);
        let after = |end: usize| piece.len().min(end + 1 + usize::from(piece[end..].starts_with(b"\r\n")));
        let end = (1..self.template_lines).fold(line_end(0), |end, _| line_end(after(end)));
        let (text, first) =
            (self.decoded(&piece[..end]).replace("\r\n", "\n").replace('\r', "\n"), &piece[..line_end(0)]);
        let is_count =
            self.options.count == Some(CountLine::First) && self.line == 1 && first.iter().all(u8::is_ascii_digit);
        if !is_count && !text.trim().is_empty() && self.parser.templated(&text, &self.excerpt(&piece[..end])) {
            self.pass_on(true);
            return after(end);
        }
        self.text(first, true);
        after(first.len())
    }

    fn tag(&mut self, tag: Tag, text: &[u8]) {
        if self.is_thinking && tag != (Tag::Think { opens: false }) {
            return;
        }
        self.flush();
        let (excerpt, attempts) = (self.excerpt(text), &mut self.window.attempts);
        attempts
            .repair(if matches!(tag, Tag::Think { .. }) { TextRepairs::THINKING } else { TextRepairs::TAG }, &excerpt);
        attempts.end();
        self.parser.lines.pairs_are_positions = None;
        match tag {
            _ if attempts.is_done => {}
            Tag::Answer { opens: true } => attempts.choice.open_answer(),
            Tag::Answer { opens: false } => attempts.choice.close_answer(),
            Tag::Think { opens } => {
                // With no opening tag, all before the closing one was thinking.
                if !opens && !self.is_thinking {
                    (attempts.choice, attempts.garbled, attempts.counts) = (Choice::new(), None, (None, None));
                    attempts.repairs = TextRepairs::THINKING;
                    attempts.audience.all_were_thinking();
                }

                attempts.is_thinking = opens;
                self.is_thinking = opens;
            }
        }
    }

    /// Opens the list that starts here, if it is one of moves or positions, and is not computed by a program.
    fn opens_list(&mut self, before: &[u8], list: &[u8]) -> bool {
        let vocabulary = self.parser.lines.vocabulary;
        let (elements, length) = first_elements(list, vocabulary.peg_count);
        let is_named = before.trim_ascii().strip_prefix(b"moves").is_some_and(|rest| rest.trim_ascii() == b"=");
        if elements.is_empty() {
            self.is_in_brackets = is_named && length.is_some();
            return self.is_in_brackets;
        }
        let mut reader = MoveReader::new(vocabulary, None);
        let is_position = elements.len() == vocabulary.peg_count
            && length.is_some_and(|length| reader.is_position(&String::from_utf8_lossy(&list[..length])));
        let is_step = |element: &&[u8]| {
            reader.is_step(
                &String::from_utf8_lossy(element),
                elements.len() == 1 && before.trim_ascii_end().ends_with(b":"),
            )
        };
        let lead = String::from_utf8_lossy(&before[before.len().saturating_sub(256)..]);
        if is_position || !elements.iter().take(2).any(is_step) || self.parser.is_code(&lead) {
            return false;
        }
        if reader.cues(&lead).contains(Cues::RULES)
            && reader.read(&String::from_utf8_lossy(elements[0])).is_some_and(|(claim, _)| claim.disk.is_none())
        {
            return false;
        }
        if !is_named {
            self.text(before, false);
        }
        self.flush();
        self.window.attempts.open_brackets(Excerpt::new(self.line, self.offset + self.characters(before), list));
        self.is_in_brackets = true;
        true
    }

    /// Reads one part of a bracketed list, and returns its length.
    fn in_brackets(&mut self, piece: &[u8]) -> usize {
        let (part, length) = part(piece);
        let (text, excerpt) = (&piece[..length], || self.excerpt(&piece[..length]));
        let as_element = |content: Content| Entry {
            shape: LineShape { lead: Lead::Element, is_heading: false },
            ..Entry::new(content, TextRepairs::empty(), excerpt())
        };
        let reader = || MoveReader::new(self.parser.lines.vocabulary, None);
        let entry = match part {
            ListPart::Space => return length,
            ListPart::Element => {
                let (excerpt, decoded) = (excerpt(), self.decoded(text));
                self.parser.element(&decoded, excerpt);
                self.pass_on(true);
                return length + usize::from(piece.get(length) == Some(&b','));
            }
            ListPart::Comment | ListPart::Stray if reader().is_gap(&String::from_utf8_lossy(text)) => {
                Some(as_element(Content::Gap))
            }
            ListPart::Comment => None,
            // Words that end their line show that the list was left open.
            ListPart::Stray
                if !matches!(piece.get(length), Some(b'[' | b']'))
                    || !text.trim_ascii().ends_with(b",") && piece.get(length) == Some(&b'[') =>
            {
                return self.close_list(0);
            }
            ListPart::Stray => Some(as_element(Content::Garbled)),
            ListPart::CutOff => Some(as_element(Content::CutOff)),
            ListPart::Close => return self.close_list(1),
        };
        match entry {
            Some(entry) => self.parser.lines.entries.push(entry),
            None => self.window.attempts.repairs |= TextRepairs::COMMENT,
        }
        self.pass_on(false);
        if part == ListPart::CutOff { self.close_list(length) } else { length }
    }

    fn close_list(&mut self, length: usize) -> usize {
        self.window.flush();
        self.window.attempts.list.iter_mut().for_each(|list| list.is_left_open = length == 0);
        self.is_in_brackets = false;
        length
    }
}

/// The line ends in a text, given the byte after it.
fn line_ends(text: &[u8], next: Option<&u8>) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| text[at] == b'\n' || text.get(at + 1).or(next) != Some(&b'\n')).count() as u64
}

/// Where to cut a line that is too long, so that no move is cut in two.
fn cut(piece: &[u8]) -> usize {
    let (half, piece) = (piece.len() / 2, &piece[..piece.len() - 64]);
    let after = |marks: &[u8]| piece[half..].iter().rposition(|byte| marks.contains(byte)).map(|at| half + at + 1);
    let before_verb = || memchr::memmem::rfind(&piece[half..], b" Move ").map(|at| half + at);
    // Moves with only spaces between them have one, two or three words each.
    let between_words =
        || memchr::memchr_iter(b' ', piece).skip(5).step_by(6).last().filter(|&at| at > half).map(|at| at + 1);
    let at_character = || piece.iter().rposition(|byte| byte & 0xc0 != 0x80).filter(|&at| at > 0);
    before_verb()
        .or_else(|| after(b"]})"))
        .or_else(|| after(b";"))
        .or_else(|| after(b","))
        .or_else(between_words)
        .or_else(at_character)
        .unwrap_or(piece.len())
}
