//! A move in YAML with a key a line, which is read as the one object that it is.

use super::words::{Word, classify};
use super::{Item, Listener, Reader};

/// An item that is longer than this is no move.
const MOST_BYTES: usize = 8 << 10;

/// An item of a YAML list, as far as it has come.
pub(super) struct Mapping {
    /// The line on which it opens, and the column of its keys.
    line: u64,
    indent: usize,
    /// Its lines without their indentation.
    pairs: Vec<String>,
    bytes: usize,
}

/// The key of `key: value`.
fn key(pair: &str) -> Option<&str> {
    let (key, _) = pair.split_once(": ")?;
    key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_').then_some(key)
}

/// Whether a pair is like `disk: 1` or `from_peg: A`.
fn opens_move(pair: &str) -> bool {
    use Word::{Disk, From, Id, Move, Source, Step, Target, To};
    let word = key(pair).and_then(|key| key.split('_').next()).map(classify);
    let is_scalar = pair.split_whitespace().count() == 2 && !pair.contains('>');
    is_scalar && matches!(word, Some(Disk | From | Source | To | Target | Step | Move | Id))
}

impl<L: Listener> Reader<'_, L> {
    /// Holds a line that may be part of such a move, and says whether it did.
    pub(super) fn in_mapping(&mut self, line: &[u8]) -> bool {
        let text = line.trim_ascii_start();
        let indent = line.len() - text.len();
        if let Some(mapping) =
            self.mapping.as_mut().filter(|mapping| mapping.indent == indent && mapping.bytes < MOST_BYTES)
            && let Some(pair) = str::from_utf8(text).ok().filter(|pair| key(pair).is_some())
        {
            mapping.bytes += pair.len();
            mapping.pairs.push(pair.into());
            return true;
        }
        self.end_mapping();
        let pair = text.strip_prefix(b"- ").and_then(|pair| str::from_utf8(pair).ok());
        let open = |pair: &str| Mapping { line: self.line, indent: indent + 2, pairs: vec![pair.into()], bytes: 0 };
        self.mapping = pair.filter(|pair| self.list.is_none() && opens_move(pair)).map(open);
        self.mapping.is_some()
    }

    /// Reads the lines that are held: as one move if they make one, and otherwise each by itself.
    pub(super) fn end_mapping(&mut self) {
        let Some(Mapping { line, mut pairs, .. }) = self.mapping.take() else { return };
        let (now, object) = (self.line, format!("{{{}}}", pairs.join(", ")));
        self.parse(object.as_bytes());
        if pairs.len() > 1 && matches!(self.parser.items[..], [Item::Move(_) | Item::Garbled]) {
            pairs = vec![object];
        }
        pairs[0].insert_str(0, "- ");
        for (text, line) in pairs.iter().zip(line..) {
            self.line = line;
            self.ordinary(text.as_bytes());
        }
        self.line = now;
    }
}
