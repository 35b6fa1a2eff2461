//! Small pieces of English that messages share.

use std::fmt;

/// Characters of a user's text that a message repeats.
pub(crate) const SHOWN: usize = 40;

/// The start of a user's text, in quotes, safe to show on one line.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}

/// `1 disk`, `2 disks`.
pub(crate) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
