//! The fast path of a steady list: text that has been read before.
//!
//! A long list repeats a few hundred lines, apart from their step numbers, so each is parsed once. Whole stretches
//! come round again too: the next [`WINDOW`] bytes are looked up as one, which yields all their moves without a search
//! for line ends. A steady list plays the same bytes as the same move, so the cache changes only the speed.

use hashbrown::HashMap;
use memchr::memchr;

use super::attempt::Attempt;
use super::claim::{Claim, Excerpt, Player};

const WINDOW: usize = 256;
const MOST_UNITS: usize = 1 << 15;
const MOST_STRETCHES: usize = 1 << 13;
/// Moves before the first stretch is noted: short answers would not gain.
const WARM_UP: u64 = 2000;
/// Stretches are given up once this many more have been missed than found.
const PATIENCE: u32 = 1 << 16;

/// A line, or an element of a bracketed list with its comma.
#[derive(Clone, Copy)]
struct Unit {
    start: usize,
    end: usize,
    /// Where the next one starts.
    next: usize,
    /// The line ends before it, and up to the next.
    lines_before: u64,
    lines: u64,
}

impl Unit {
    #[inline]
    fn first(text: &[u8], in_brackets: bool) -> Option<Unit> {
        let text = &text[..text.len().min(2 * WINDOW)];
        if !in_brackets {
            let end = memchr(b'\n', text)?;
            return Some(Unit {
                start: 0,
                end: end - usize::from(text[..end].ends_with(b"\r")),
                next: end + 1,
                lines_before: 0,
                lines: 1,
            });
        }
        let lines = u64::from(text.starts_with(b"\n") || text.starts_with(b"\r\n"));
        let from = if lines == 0 { 0 } else { 1 + usize::from(text[0] == b'\r') };
        let start = from + text[from..].iter().position(|&byte| byte != b' ')?;
        let close = b"])}\""[b"[({\"".iter().position(|&open| open == text[start])?];
        let end = start + 2 + memchr(close, &text[start + 1..])?;
        (text.get(end) == Some(&b',')).then_some(Unit { start, end, next: end + 1, lines_before: lines, lines })
    }
}

/// Moves in a row, with where each stands from the start of the first.
struct Stretch {
    claims: Vec<Claim>,
    units: Vec<Unit>,
}

#[derive(Default)]
pub(super) struct Cache {
    plain: HashMap<Box<[u8]>, Claim>,
    /// By the text after the step number, for units that open with `prefix` and then that number.
    numbered: HashMap<Box<[u8]>, Claim>,
    prefix: Vec<u8>,
    stretches: HashMap<Box<[u8]>, Stretch>,
    misses: u32,
}

impl Cache {
    /// Notes the move that a unit holds, and the number of its step.
    pub fn learn(&mut self, text: &[u8], claim: Claim, label: Option<i64>) {
        if self.plain.len() + self.numbered.len() >= MOST_UNITS {
            *self = Cache::default();
        }
        self.plain.reserve(if self.plain.is_empty() && label.is_none() { 48 } else { 0 });
        let (prefix, rest) = text.split_at(text.iter().position(u8::is_ascii_digit).unwrap_or(0));
        match (label, split_number(rest)) {
            _ if text.len() > WINDOW || text.iter().any(|byte| matches!(byte, b'\n' | b'\r')) => {}
            (None, _) => drop(self.plain.insert(text.into(), claim)),
            (Some(label), Some((number, rest)))
                if label == number && claim.disk.is_none_or(|disk| i64::from(disk.0) != label) =>
            {
                if prefix != self.prefix {
                    self.numbered.clear();
                    self.prefix = prefix.into();
                }
                self.numbered.insert(rest.into(), claim);
            }
            _ => {}
        }
    }

    /// Plays the known units that open a text, which starts on `line`. Returns their length.
    pub fn replay<P: Player>(
        &mut self,
        text: &[u8],
        in_brackets: bool,
        list: &mut Attempt<P>,
        line: &mut u64,
    ) -> usize {
        let mut used = 0;
        loop {
            let rest = &text[used..];
            let pays = list.moves > WARM_UP && self.misses < PATIENCE && !self.plain.is_empty();
            if let Some(window) = rest.get(..WINDOW).filter(|_| pays) {
                if let Some(stretch) = self.stretches.get(window) {
                    self.misses = self.misses.saturating_sub(1);
                    used += play(list, &stretch.claims, &stretch.units, rest, line);
                    list.unlabelled += stretch.claims.len() as i64;
                    continue;
                }
                self.note_stretch(window, in_brackets);
            }
            let Some(unit) = Unit::first(rest, in_brackets) else { return used };
            let Some(claim) = self.recall(&rest[unit.start..unit.end], list) else { return used };
            used += play(list, std::slice::from_ref(claim), &[unit], rest, line);
        }
    }

    /// The move of a unit, if it is known and its number is the one that is due.
    #[inline]
    fn recall<P>(&self, text: &[u8], list: &mut Attempt<P>) -> Option<&Claim> {
        if !self.numbered.is_empty()
            && let Some((number, rest)) = self.after_prefix(text).and_then(split_number)
            && list.label == Some(number - 1)
            && let Some(claim) = self.numbered.get(rest)
        {
            (list.label, list.unlabelled) = (Some(number), 0);
            return Some(claim);
        }
        self.plain.get(text).inspect(|_| list.unlabelled += 1)
    }

    /// An empty prefix points at no memory, and `memcmp` with AVX-512 takes a hundred nanoseconds to find that out.
    #[inline]
    fn after_prefix<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        if self.prefix.is_empty() { Some(text) } else { text.strip_prefix(&*self.prefix) }
    }

    fn note_stretch(&mut self, window: &[u8], in_brackets: bool) {
        let (mut stretch, mut at, mut lines) = (Stretch { claims: Vec::new(), units: Vec::new() }, 0, 0);
        while let Some(unit) = Unit::first(&window[at..], in_brackets)
            && let Some(&claim) = self.plain.get(&window[at + unit.start..at + unit.end])
        {
            let (start, end, next) = (at + unit.start, at + unit.end, at + unit.next);
            stretch.units.push(Unit {
                start,
                end,
                next,
                lines_before: lines + unit.lines_before,
                lines: lines + unit.lines,
            });
            stretch.claims.push(claim);
            (at, lines) = (next, lines + unit.lines);
        }
        self.misses += 1;
        if self.stretches.len() >= MOST_STRETCHES {
            self.stretches.clear();
        }
        if stretch.claims.len() > 1 {
            self.stretches.insert(window.into(), stretch);
        }
    }
}

/// Plays units of a text, and returns their length.
#[inline]
fn play<P: Player>(list: &mut Attempt<P>, claims: &[Claim], units: &[Unit], text: &[u8], line: &mut u64) -> usize {
    let (first, last) = (*line, units[units.len() - 1]);
    let excerpt =
        |index: usize| Excerpt::new(first + units[index].lines_before, 0, &text[units[index].start..units[index].end]);
    list.play(claims, first + last.lines_before, excerpt);
    *line += last.lines;
    last.next
}

/// The number that opens a text, and what follows it.
#[inline]
fn split_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let (mut number, mut digits) = (0i64, 0);
    while let Some(digit) = text.get(digits).map(|byte| byte.wrapping_sub(b'0')).filter(|&digit| digit < 10) {
        number = number.wrapping_mul(10).wrapping_add(digit.into());
        digits += 1;
    }
    ((1..19).contains(&digits) && text[0] != b'0').then(|| (number, &text[digits..]))
}
