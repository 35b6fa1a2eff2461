//! The way to the sink: long blocks go as they are, and all else through one buffer, where step numbers are filled in.

use std::io;
use std::sync::Arc;

use super::blocks::TextBlock;
use crate::count::Count;

/// Where a solution's text goes. It arrives in large writes, so a sink needs no buffer of its own.
pub trait Sink: io::Write {
    /// Writes all of a block that will never change and is likely to come again. A sink that holds on to it can lend
    /// it to the system instead of copying it.
    fn write_block(&mut self, block: &Arc<[u8]>) -> io::Result<()> {
        self.write_all(block)
    }
}

/// The buffer is sent once it holds this much.
const FULL: usize = 64 << 10;

/// A shorter block costs less to copy than to send alone.
const LONG: usize = 16 << 10;

/// A block that has come this often is likely to come again.
const OFTEN: u64 = 4;

/// Up to this many bytes are copied as one fixed chunk, of which the excess is then overwritten.
const CHUNK: usize = 32;

pub(super) struct SinkBuffer<'a> {
    sink: &'a mut dyn Sink,
    buffer: Vec<u8>,
    step: Step,
    holes_a_move: usize,
}

impl<'a> SinkBuffer<'a> {
    /// `done` moves came before, and each move has this many holes for its step number.
    pub fn new(sink: &'a mut dyn Sink, done: &Count, holes_a_move: usize) -> SinkBuffer<'a> {
        let step = if holes_a_move > 0 { Step::new(done) } else { Step::new(&Count::ZERO) };
        SinkBuffer { sink, buffer: Vec::new(), step, holes_a_move }
    }

    pub fn block(&mut self, block: &TextBlock) -> io::Result<()> {
        if block.text.len() < LONG || !block.holes.is_empty() {
            return self.text(&block.text, &block.holes);
        }
        self.send()?;
        if block.repeats < OFTEN { self.sink.write_all(&block.text) } else { self.sink.write_block(&block.text) }
    }

    /// Writes the text of whole moves, or any text without holes.
    pub fn text(&mut self, text: &[u8], holes: &[usize]) -> io::Result<()> {
        let (mut written, mut holes_left) = (0, 0);
        for &hole in holes {
            if holes_left == 0 {
                self.step.advance();
                holes_left = self.holes_a_move;
            }
            holes_left -= 1;
            append(&mut self.buffer, &text[written..], hole - written);
            written = hole;
            self.step.write(&mut self.buffer);
            if self.buffer.len() >= FULL {
                self.send()?;
            }
        }
        self.buffer.extend_from_slice(&text[written..]);
        if self.buffer.len() >= FULL { self.send() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.send()?;
        self.sink.flush()
    }

    fn send(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}

/// Appends the first `count` bytes. A copy of fixed size is a few instructions, where any other is a call.
#[inline(always)]
fn append(buffer: &mut Vec<u8>, bytes: &[u8], count: usize) {
    match bytes.first_chunk::<CHUNK>() {
        Some(chunk) if count <= CHUNK => {
            let end = buffer.len() + count;
            buffer.extend_from_slice(chunk);
            buffer.truncate(end);
        }
        _ => buffer.extend_from_slice(&bytes[..count]),
    }
}

/// A counter of any size. Its last two digits are a number, so that the text of the rest seldom changes.
struct Step {
    /// The hundreds in decimal, none for zero, and then a chunk of padding.
    hundreds: Vec<u8>,
    units: u8,
}

impl Step {
    fn new(value: &Count) -> Step {
        let mut hundreds = Count(&value.0 / 100u8).to_string().trim_start_matches('0').as_bytes().to_vec();
        hundreds.extend([0; CHUNK]);
        Step { hundreds, units: &value.0 % 100u8 }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.units += 1;
        if self.units == 100 {
            self.carry();
        }
    }

    #[cold]
    fn carry(&mut self) {
        self.units = 0;
        for digit in self.hundreds.iter_mut().rev().skip(CHUNK) {
            if *digit < b'9' {
                return *digit += 1;
            }
            *digit = b'0';
        }
        self.hundreds.insert(0, b'1');
    }

    #[inline(always)]
    fn write(&self, buffer: &mut Vec<u8>) {
        let digits = self.hundreds.len() - CHUNK;
        append(buffer, &self.hundreds, digits);
        if digits == 0 && self.units < 10 {
            buffer.push(b'0' + self.units);
        } else {
            buffer.extend_from_slice(&[b'0' + self.units / 10, b'0' + self.units % 10]);
        }
    }
}
