//! A bracketed list, which may span any number of lines or fill one line of any length.

use memchr::memchr_iter;

use super::claim::{Gap, Item, Listener, Said, Source};
use super::known::Unit;
use super::parser::Parser;
use super::{Liberties, Reader};

/// The longest element of a list that spans lines.
const ELEMENT_BYTES: usize = 8 << 10;

/// An open list, and its element so far.
#[derive(Default)]
pub(super) struct OpenList {
    element: Vec<u8>,
    /// Brackets open within the element.
    depth: u32,
    quote: Option<u8>,
    moves: u64,
}

/// How the scan of some text ended.
enum End {
    /// The element ends before this byte, and the list goes on after it.
    Element(usize),
    Comment(usize),
    Closed(usize),
    Text,
}

impl OpenList {
    fn scan(&mut self, text: &[u8]) -> End {
        for (at, &byte) in text.iter().enumerate() {
            match byte {
                _ if self.quote == Some(byte) && text.get(at.wrapping_sub(1)) != Some(&b'\\') => self.quote = None,
                _ if self.quote.is_some() => {}
                b'"' => self.quote = Some(byte),
                b'\'' if !text.get(at.wrapping_sub(1)).is_some_and(u8::is_ascii_alphanumeric) => {
                    self.quote = Some(byte)
                }
                b'[' | b'(' | b'{' => self.depth += 1,
                b']' if self.depth == 0 => return End::Closed(at),
                b']' | b')' | b'}' => self.depth = self.depth.saturating_sub(1),
                b',' | b';' if self.depth == 0 => return End::Element(at),
                b'#' if !text.get(at + 1).is_some_and(u8::is_ascii_digit) => return End::Comment(at),
                b'/' if matches!(text.get(at + 1), Some(b'/' | b'*')) => return End::Comment(at),
                _ => {}
            }
        }
        End::Text
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn is_between_elements(&self) -> bool {
        self.element.is_empty()
    }
}

/// Whether some text ends with `moves =`, `"moves":` or the like.
fn names_moves(lead: &[u8]) -> bool {
    let tail = &lead[lead.len().saturating_sub(16)..];
    tail.windows(5).any(|word| word.eq_ignore_ascii_case(b"moves"))
        && matches!(tail.trim_ascii_end().last(), Some(b'=' | b':'))
}

/// Whether a text opens with stacks of disks, `[[3,2],[],[1]]`, perhaps wrong ones, rather than with moves.
fn is_picture(text: &[u8], parser: &Parser<'_>) -> bool {
    let setup = parser.setup();
    let (mut depth, mut stacks, mut disks, mut uneven) = (0, 0, 0, false);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'[' | b'(' if depth == 2 || stacks == setup.names().pegs() => return false,
            b'[' | b'(' => (depth, disks) = (depth + 1, 0),
            b']' | b')' if depth == 2 => (depth, stacks, uneven) = (1, stacks + 1, uneven || !(2..=3).contains(&disks)),
            b']' | b')' => {
                let parses = || str::from_utf8(&text[..=at]).is_ok_and(|text| setup.parse_position(text).is_ok());
                return stacks > 1 && (uneven || (stacks == setup.names().pegs() && parses()));
            }
            b'0'..=b'9' => disks += u32::from(!text[at - 1].is_ascii_digit()),
            b',' | b' ' => {}
            _ => return false,
        }
    }
    false
}

impl<L: Listener> Reader<'_, L> {
    /// Where a list of moves opens in a line.
    pub(super) fn find_list(&mut self, text: &[u8]) -> Option<usize> {
        // A line with more brackets than this before its list is no answer.
        memchr_iter(b'[', text).take(64).find(|&at| {
            let (lead, inside) = (&text[..at], text[at + 1..].trim_ascii_start());
            let named = names_moves(lead);
            let shows_pegs = || is_picture(&text[at..], &self.parser) || self.parser.is_peg_label(lead);
            if lead.last() == Some(&b'\\') || (!named && shows_pegs()) {
                return false;
            }
            let bracketed = matches!(inside.first(), Some(b'[' | b'(' | b'{'));
            let inside = &inside[..inside.len().min(ELEMENT_BYTES)];
            let first = match OpenList::default().scan(inside) {
                _ if inside.is_empty() => return true,
                End::Comment(0) => return true,
                End::Closed(0) => return named,
                End::Element(end) => &inside[..end],
                End::Closed(end) | End::Comment(end) if bracketed => &inside[..end],
                End::Text if bracketed || inside.len() == 1 => return named || inside.len() == 1,
                _ => return false,
            };
            if !bracketed && first.iter().all(u8::is_ascii_digit) {
                return false;
            }
            self.parse(first);
            match self.parser.items[..] {
                [Item::Move(_), ..] => true,
                [Item::Position(_)] => bracketed && !named && first.starts_with(b"[[") || first.starts_with(b"\""),
                [Item::Garbled] => named,
                _ => false,
            }
        })
    }

    /// Opens the list that follows `lead`.
    pub(super) fn open_list(&mut self, lead: &[u8], source: Source<'_>) {
        let named = names_moves(lead);
        let words = lead.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).count();
        if words > usize::from(named) {
            self.ordinary(lead);
        }
        self.list = Some(OpenList::default());
        self.listener.hear(Item::Open { named }, source);
    }

    /// Reads part of the open list. Returns what follows the list, if it ends here.
    pub(super) fn in_list<'t>(&mut self, mut text: &'t [u8], ends_line: bool) -> Option<&'t [u8]> {
        loop {
            let mut list = self.list.take()?;
            if list.is_between_elements() {
                let (moves, rest) = self.known(Unit::Element, text);
                (list.moves, text) = (list.moves + moves, rest);
            }
            let end = list.scan(text);
            let (End::Element(at) | End::Comment(at) | End::Closed(at)) = end else {
                list.element.extend_from_slice(text);
                if ends_line {
                    list.quote = None;
                    list.element.push(b' ');
                }
                let whole = ends_line && list.depth == 0;
                if list.element.len() > ELEMENT_BYTES {
                    self.hear(if list.moves == 0 { Item::Abandon } else { Item::Garbled }, &list.element);
                    self.hear(Item::Close, text);
                } else if !whole || self.element(&mut list) {
                    self.list = Some(list);
                }
                return None;
            };
            list.element.extend_from_slice(&text[..at]);
            if list.depth == 0 && !self.element(&mut list) {
                return None;
            }
            if matches!(end, End::Closed(_)) {
                self.hear(Item::Close, text);
                return Some(&text[at + 1..]);
            }
            self.list = Some(list);
            text = &text[at + 1..];
            if matches!(end, End::Comment(_)) {
                let block_end = memchr::memmem::find(text, b"*/").filter(|_| text[0] == b'*');
                let (comment, rest) = text.split_at(block_end.map_or(text.len(), |end| end + 2));
                self.parse(comment);
                let has_gap = self.parser.items.contains(&Item::Gap(Gap::Ellipsis));
                self.hear(if has_gap { Item::Gap(Gap::Ellipsis) } else { Item::Liberty(Liberties::COMMENT) }, comment);
                text = rest;
            }
        }
    }

    /// Reads the element that has just ended, and says whether the list goes on.
    fn element(&mut self, list: &mut OpenList) -> bool {
        let bytes = std::mem::take(&mut list.element);
        let text = bytes.trim_ascii();
        let is_value = matches!(text.first(), Some(b'[' | b'(' | b'{' | b'"' | b'\''));
        let unquoted =
            if matches!(text, [b'"', .., b'"'] | [b'\'', .., b'\'']) { &text[1..text.len() - 1] } else { text };
        if unquoted.is_empty() {
            return true;
        }
        let (listener, source) = (&mut *self.listener, Source { line: self.line, text: unquoted });
        if self.memo.recall(unquoted, |said| listener.hear_move(said, source)) {
            list.moves += 1;
            return true;
        }
        self.parse_and_learn(unquoted);
        let is_stack = text.iter().all(|byte| b"[] 0123456789".contains(byte))
            && list.moves < self.parser.setup().names().pegs() as u64;
        for item in std::mem::take(&mut self.parser.items) {
            match item {
                Item::Move(said) => {
                    list.moves += 1;
                    // Quotes belong to the notation here.
                    let said = Said { liberties: said.liberties.without(Liberties::MARKUP), mention: false, ..said };
                    self.listener.hear_move(&said, source);
                }
                Item::Position(_) if list.moves == 0 => self.hear(item, text),
                Item::Gap(Gap::Ellipsis | Gap::Hint) if list.moves > 0 || !is_value => self.hear(item, text),
                Item::Liberty(_) => {}
                _ if is_stack || (list.moves == 0 && is_value && item != Item::Garbled) => {
                    self.hear(Item::Abandon, text);
                    return false;
                }
                Item::Prose(_) | Item::Header if !is_value => self.hear(Item::Liberty(Liberties::COMMENT), text),
                _ => self.hear(Item::Garbled, text),
            }
        }
        true
    }

    /// Ends a list whose closing bracket never came.
    pub(super) fn cut_list(&mut self) {
        let Some(mut list) = self.list.take() else { return };
        let whole = list.depth == 0
            && list.quote.is_none()
            && matches!(list.element.trim_ascii_end().last(), Some(b']' | b')' | b'}'));
        if !whole || self.element(&mut list) {
            self.hear(Item::Gap(Gap::CutOff), &list.element);
            self.hear(Item::Close, b"");
        }
    }
}
