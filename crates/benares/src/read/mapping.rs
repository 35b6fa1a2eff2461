//! A move in YAML with a key a line, which is read as the one object that it is.

use super::words::{Word, classify};
use super::{Item, Listener, Reader};

/// An item with more keys than this is no move.
const MOST_KEYS: usize = 32;

/// An item of a YAML list, as far as it has come.
pub(super) struct Mapping {
    /// The column of its keys.
    indent: usize,
    /// The number and the text of each line, without its indentation.
    pairs: Vec<(u64, String)>,
}

/// The first word of the key in `from_peg: A`.
fn key(pair: &str) -> Option<Word> {
    let (key, _) = pair.split_once(": ")?;
    let is_name = key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    key.split('_').next().filter(|_| is_name).map(classify)
}

fn opens_move(pair: &str) -> bool {
    use Word::{Disk, From, Id, Move, Source, Step, Target, To};
    matches!(key(pair), Some(Disk | From | Source | To | Target | Step | Move | Id))
}

impl<L: Listener> Reader<'_, L> {
    /// Holds a line that may be part of such a move, and says whether it did.
    pub(super) fn in_mapping(&mut self, line: &[u8]) -> bool {
        let text = line.trim_ascii_start();
        let indent = line.len() - text.len();
        if let Some(mapping) = self.mapping.as_mut().filter(|mapping| mapping.pairs.len() < MOST_KEYS) {
            let pair = str::from_utf8(text).ok().filter(|pair| indent == mapping.indent && key(pair).is_some());
            mapping.pairs.extend(pair.map(|pair| (self.line, pair.into())));
            if pair.is_some() || text.is_empty() || (indent > 0 && text.starts_with(b"#")) {
                return true;
            }
        }
        self.end_mapping();
        let pair = text.strip_prefix(b"- ").and_then(|pair| str::from_utf8(pair).ok());
        let open = |pair: &str| Mapping { indent: indent + 2, pairs: vec![(self.line, pair.into())] };
        self.mapping = pair.filter(|pair| self.list.is_none() && opens_move(pair)).map(open);
        self.mapping.is_some()
    }

    /// Reads the lines that are held: as one move if they make one, and otherwise each by itself.
    pub(super) fn end_mapping(&mut self) {
        let Some(Mapping { mut pairs, .. }) = self.mapping.take() else { return };
        let values = pairs.iter().filter_map(|(_, pair)| pair.split(" #").next());
        let object = format!("{{{}}}", values.collect::<Vec<_>>().join(", "));
        // A source and a target state the puzzle where they stand beside a spare peg, or as words rather than keys.
        let has = |words: &[Word]| pairs.iter().any(|(_, pair)| key(pair).is_some_and(|key| words.contains(&key)));
        let is_worded = pairs[0].1.starts_with(char::is_uppercase) && !has(&[Word::Disk, Word::Step, Word::Move]);
        let is_setup = is_worded || has(&[Word::Spare, Word::Disks]);
        if pairs.len() > 1 && !is_setup {
            self.parse(object.as_bytes());
            if matches!(self.parser.items[..], [Item::Move(_) | Item::Garbled]) {
                pairs = vec![(pairs[0].0, object)];
            }
        }
        pairs[0].1.insert_str(0, "- ");
        let now = self.line;
        for (line, text) in pairs {
            self.line = line;
            self.ordinary(text.as_bytes());
        }
        self.line = now;
    }
}
