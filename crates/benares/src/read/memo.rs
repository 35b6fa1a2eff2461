//! Lines that have been read before.
//!
//! A long list repeats a few hundred lines, apart from their step numbers. So each is parsed once, and from then on
//! costs one hash lookup. The same bytes always give the same move, which keeps this path as right as the slow one.

use hashbrown::HashMap;

use super::Said;
use super::known::Stretches;
use super::tuple::StepAt;

/// Short answers are not worth a table.
const WARM_UP: u32 = 4;
const LONGEST_LINE: usize = 256;
const MOST_LINES: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Memo {
    plain: HashMap<Box<[u8]>, Said>,
    /// By the text after the step number, for lines that open with `prefix` and then that number.
    numbered: HashMap<Box<[u8]>, Said>,
    prefix: Vec<u8>,
    offered: u32,
    pub stretches: Stretches,
}

impl Memo {
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.plain.clear();
        self.numbered.clear();
    }

    /// Passes the move that this text held before to `hear`.
    #[inline]
    pub fn recall(&mut self, text: &[u8], hear: impl FnOnce(&Said)) -> bool {
        if !self.numbered.is_empty()
            && let Some((step, rest)) = text.strip_prefix(&*self.prefix).and_then(split_number)
            && let Some(said) = self.numbered.get_mut(rest)
        {
            said.step = Some(step);
            hear(said);
            return true;
        }
        self.plain.get(text).map(hear).is_some()
    }

    /// Notes the one move that a text holds, and where its step number stands.
    pub fn learn(&mut self, text: &[u8], said: Said, step: Option<StepAt>) {
        self.offered = self.offered.saturating_add(1);
        if self.offered <= WARM_UP || text.len() > LONGEST_LINE {
            return;
        }
        if self.plain.len() + self.numbered.len() >= MOST_LINES {
            self.clear();
        }
        if self.plain.capacity() == 0 {
            self.plain.reserve(56);
        }
        let split = step.and_then(|(_, at)| Some((text.get(..at)?, split_number(text.get(at..)?)?)));
        match (said.step, split) {
            (None, _) => drop(self.plain.insert(text.into(), said)),
            (Some(step), Some((prefix, (number, rest)))) if step == number => {
                if prefix != self.prefix {
                    self.numbered.clear();
                    self.prefix = prefix.into();
                }
                self.numbered.insert(rest.into(), said);
            }
            _ => {}
        }
    }
}

/// The number that opens a text, and what follows it.
#[inline]
fn split_number(text: &[u8]) -> Option<(u64, &[u8])> {
    let (mut number, mut digits) = (0u64, 0);
    while let Some(digit) = text.get(digits).map(|byte| byte.wrapping_sub(b'0')).filter(|&digit| digit < 10) {
        number = number.wrapping_mul(10).wrapping_add(digit.into());
        digits += 1;
    }
    ((1..20).contains(&digits) && text[0] != b'0').then(|| (number, &text[digits..]))
}
