//! Numbers and sizes as captions give them.

use std::fmt::Display;

use crate::setup::Setup;

/// `4 disks on 3 pegs`.
pub(super) fn puzzle_in_words(setup: &Setup) -> String {
    format!("{} on {} pegs", counted(setup.puzzle().disks(), "disk"), setup.puzzle().pegs())
}

/// `1 move`, or `1,023 moves`.
pub(super) fn counted(number: impl Display, noun: &str) -> String {
    crate::english::counted(grouped(number), noun)
}

/// A whole number with commas between its thousands.
pub(super) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
