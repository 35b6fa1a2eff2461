//! The numbered lines of a file, whichever way they end.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::error::MAX_RECORD_BYTES;

/// Lines that end in LF, CRLF or a lone CR. It never waits for more input than the line that it gives.
pub(crate) struct Lines<R> {
    input: BufReader<R>,
    /// Text to read again, before any more of the input.
    again: Cursor<Vec<u8>>,
    /// The input's last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
    /// The number of the next line, from 1.
    pub number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        let input = BufReader::with_capacity(1 << 16, input);
        Lines { input, again: Cursor::default(), after_return: false, number: 1 }
    }

    /// Appends a line and an LF to `text`, and says whether there was one. A line past the limit of a record comes in
    /// several pieces, and only the last has the LF.
    pub fn read(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let start = text.len();
        self.again.read_until(b'\n', text)?;
        while text[start..].last() != Some(&b'\n') {
            if text.len() - start > MAX_RECORD_BYTES {
                return Ok(true);
            }
            let buffer = self.input.fill_buf()?;
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            if buffer.is_empty() && text.len() == start {
                return Ok(false);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            text.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            if end.is_some() || buffer.is_empty() {
                text.push(b'\n');
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
        }
        self.number += 1;
        Ok(true)
    }

    /// Takes back the lines that were read last.
    pub fn unread(&mut self, lines: &[u8]) {
        self.number -= memchr::memchr_iter(b'\n', lines).count() as u64;
        match self.again.position().checked_sub(lines.len() as u64) {
            Some(position) if self.again.position() < self.again.get_ref().len() as u64 => {
                self.again.set_position(position);
            }
            _ => self.again = Cursor::new(lines.into()),
        }
    }

    /// The next line that is not blank, and its number. Of one past the limit of a record, only enough to show that.
    pub fn next_filled(&mut self) -> io::Result<Option<(u64, Vec<u8>)>> {
        loop {
            let (number, mut text) = (self.number, Vec::new());
            if !self.read(&mut text)? {
                return Ok(None);
            }
            while self.number == number && self.read(&mut Vec::new())? {}
            if !text.trim_ascii().is_empty() {
                return Ok(Some((number, text)));
            }
        }
    }
}
