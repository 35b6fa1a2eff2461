//! The fast path: text that has been read before.
//!
//! A solution repeats itself, so even stretches of ten or fifty moves come round again. The next [`WINDOW`] bytes are
//! looked up as a whole, which yields all their moves without a search for line ends. Failing that, each line or
//! element is looked up by itself, and the stretch is noted for next time.

use hashbrown::HashMap;
use memchr::memchr;

use super::{Claim, Listener, Reader, Said, Source};

const WINDOW: usize = 256;
const MOST_STRETCHES: usize = 1 << 13;
/// Moves before the first stretch is noted: short answers would not gain.
const WARM_UP: u64 = 2000;
/// Stretches are given up once this many more have been missed than found.
const PATIENCE: u32 = 1 << 16;

/// What text is cut into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Line,
    /// A bracketed element of a list, with its comma.
    Element,
}

impl Unit {
    /// The unit that opens a text, and where the next one starts.
    #[inline]
    fn first(self, text: &[u8]) -> Option<(&[u8], usize)> {
        let text = &text[..text.len().min(2 * WINDOW)];
        if self == Unit::Line {
            let line = &text[..memchr(b'\n', text)?];
            return Some((line.strip_suffix(b"\r").unwrap_or(line), line.len() + 1));
        }
        let start = text.iter().position(|&byte| byte != b' ')?;
        let close = match text[start] {
            b'[' => b']',
            b'(' => b')',
            b'{' => b'}',
            _ => return None,
        };
        let end = memchr(close, text)? + 1;
        (text.get(end) == Some(&b',')).then(|| (&text[start..end], end + 1))
    }
}

/// Moves in a row that are all written alike, without step numbers.
struct Stretch {
    /// How they are written, with the liberties of all.
    manner: Said,
    claims: Vec<Claim>,
    /// Where the text after each starts.
    ends: Vec<u16>,
}

/// Stretches by the bytes that they open, for each [`Unit`].
#[derive(Default)]
pub(super) struct Stretches {
    known: [HashMap<Box<[u8]>, Stretch>; 2],
    moves: u64,
    misses: u32,
}

impl Stretches {
    pub fn clear(&mut self) {
        self.known.iter_mut().for_each(HashMap::clear);
    }
}

impl<L: Listener> Reader<'_, L> {
    /// Plays the units that open a text, as far as they are known. Returns how many there were, and the text after them.
    pub(super) fn known<'t>(&mut self, unit: Unit, mut text: &'t [u8]) -> (u64, &'t [u8]) {
        let mut moves = 0;
        loop {
            let stretches = &mut self.memo.stretches;
            let pays = stretches.moves + moves > WARM_UP && stretches.misses < PATIENCE;
            let window = text.get(..WINDOW).filter(|_| pays);
            let (count, length) = match window.map(|window| (window, stretches.known[unit as usize].get(window))) {
                Some((_, Some(stretch))) => {
                    stretches.misses = stretches.misses.saturating_sub(1);
                    let count = self.listener.hear_stretch(&stretch.manner, &stretch.claims);
                    self.line += if unit == Unit::Line { count as u64 } else { 0 };
                    (count, count.checked_sub(1).map_or(0, |last| stretch.ends[last].into()))
                }
                Some((window, None)) => self.note_stretch(unit, window),
                None => (0, 0),
            };
            let Some(length) = (count > 0).then_some(length).or_else(|| self.known_unit(unit, text, |_| {})) else {
                self.memo.stretches.moves += moves;
                return (moves, text);
            };
            (moves, text) = (moves + count.max(1) as u64, &text[length..]);
        }
    }

    /// Plays one unit if it is known, and shows its move to `observe`. Returns where the next starts.
    #[inline]
    fn known_unit(&mut self, unit: Unit, text: &[u8], observe: impl FnOnce(&Said)) -> Option<usize> {
        let (text, next) = unit.first(text)?;
        let (listener, source) = (&mut *self.listener, Source { line: self.line, text });
        let known = self.memo.recall(text, |said| {
            listener.hear_move(said, source);
            observe(said);
        });
        self.line += u64::from(known && unit == Unit::Line);
        known.then_some(next)
    }

    /// Plays the known units of a window one by one, and notes them. Returns their number and length.
    fn note_stretch(&mut self, unit: Unit, window: &[u8]) -> (usize, usize) {
        let (mut moves, mut ends, mut length) = (Vec::new(), Vec::new(), 0);
        while let Some(next) = self.known_unit(unit, &window[length..], |said| moves.push(*said)) {
            length += next;
            ends.push(length as u16);
        }
        let stretches = &mut self.memo.stretches;
        stretches.misses += 1;
        let Some(&first) = moves.first() else { return (0, 0) };
        let alike =
            |said: &Said| (said.form, said.style, said.step, said.mention) == (first.form, first.style, None, false);
        if first.step.is_some() {
            stretches.misses += PATIENCE / 16;
        } else if moves.iter().all(alike) {
            if stretches.known[unit as usize].len() >= MOST_STRETCHES {
                stretches.clear();
            }
            let liberties = moves.iter().fold(first.liberties, |all, said| all | said.liberties);
            let claims = moves.iter().map(|said| said.claim).collect();
            stretches.known[unit as usize]
                .insert(window.into(), Stretch { manner: Said { liberties, ..first }, claims, ends });
        }
        (moves.len(), length)
    }
}
