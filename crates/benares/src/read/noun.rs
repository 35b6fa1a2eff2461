//! The words that name one peg or one disk: `B`, `rod 2`, `the smallest disk (1)`, `1号圆盘`.

use super::claim::PegRef;
use super::markers::Marker;
use super::token::{Slot, Token, marker_at};
use super::vocabulary::Vocabulary;
use crate::puzzle::Disk;

/// The slot that opens some tokens, narrowed by its noun, and how many tokens name it.
pub(super) fn named(tokens: &[Token<'_>], vocabulary: &Vocabulary) -> Option<(Slot, usize)> {
    let (first, next) = (tokens.first()?, marker_at(tokens, 1));
    if first.marker == Marker::Value && !next.is_noun() && next != Marker::Open {
        return first.slot.map(|slot| (slot, 1));
    }
    let (mut noun, mut found, mut length) = (Marker::Unknown, None::<(Slot, Marker)>, 0);
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let (is_open, next) = (found.is_none_or(|(slot, _)| slot.is_description()), marker_at(tokens, at + 1));
        let alias =
            || named(&tokens[at + 1..], vocabulary).filter(|(_, end)| marker_at(tokens, at + 1 + end) == Marker::Close);
        let (slot, end) = match (token.slot, token.marker) {
            // A name can be spelt like a noun.
            (slot, Marker::Disk | Marker::Peg | Marker::Tower)
                if noun == Marker::Unknown && (slot.is_none() || !next.is_end()) =>
            {
                if !is_open && tokens.get(at + 1).is_some_and(|next| next.slot.is_some()) {
                    break;
                }
                (noun, at, length) = (token.marker, at + 1, at + 1);
                continue;
            }
            (None, Marker::Id) | (None, Marker::Colon)
                if found.is_none() && noun != Marker::Unknown || token.marker == Marker::Id =>
            {
                at += 1;
                continue;
            }
            (Some(slot), _) if found.is_none() || is_open && (noun != Marker::Unknown || slot.is_disk()) => {
                (slot, at + 1)
            }
            (None, Marker::Open)
                if (found.is_some() || noun != Marker::Unknown)
                    && at < 8
                    && marker_at(tokens, at + 1) != Marker::Open =>
            {
                match alias() {
                    Some((slot, end))
                        if is_open || found.is_some_and(|(own, _)| own.is_peg() && own.peg == slot.peg) =>
                    {
                        (slot, at + end + 2)
                    }
                    _ => break,
                }
            }
            _ => break,
        };
        found = Some(match found {
            Some((first, marker)) => {
                (renamed(meant(first, marker, noun, vocabulary), slot, marker, vocabulary), Marker::Value)
            }
            None => (slot, token.marker),
        });
        (at, length) = (end, end);
    }
    let (slot, marker) = found?;
    // "Move 1 disk" counts the disks, and "the 1st disk" names one.
    let is_count = noun == Marker::Disk
        && tokens[0].slot.is_some()
        && length == 2
        && slot.disk == Some(Disk(1))
        && marker != Marker::Smallest;
    Some((if is_count { Slot::default() } else { meant(slot, marker, noun, vocabulary) }, length))
}

/// What a slot is beside its noun: the "second" of "second disk" is no peg.
fn meant(mut slot: Slot, marker: Marker, noun: Marker, vocabulary: &Vocabulary) -> Slot {
    match (marker, noun) {
        (Marker::Ordinal(rank) | Marker::Cardinal(rank), Marker::Disk) => Slot::size(Some(rank.into())),
        (Marker::Cardinal(number), Marker::Peg) => {
            Slot { peg: vocabulary.numbered_peg(&number.to_string(), number.into()), ..Slot::default() }
        }
        (Marker::Middle, Marker::Disk) => Slot::size((vocabulary.disk_count == 3).then_some(2)),
        (Marker::Left | Marker::Right | Marker::Last, Marker::Disk) if slot.disk.is_none() => Slot::default(),
        _ => {
            slot.narrow(noun);
            slot
        }
    }
}

/// A description and the name after it. The name counts if the puzzle has it.
fn renamed(first: Slot, mut name: Slot, marker: Marker, vocabulary: &Vocabulary) -> Slot {
    if let (Marker::Ordinal(rank), true) = (marker, name.is_disk() && name.is_described) {
        let from_largest = (vocabulary.disk_count as u32 + 1).saturating_sub(rank.into());
        return Slot::size(Some(if name.disk == Some(Disk(1)) { rank.into() } else { from_largest }));
    }
    name.narrow(if first.is_disk() { Marker::Disk } else { Marker::Peg });
    match first.is_disk() {
        true if name.is_disk() => Slot { disk: name.disk.or(first.disk), ..name },
        false if matches!(name.peg, PegRef::Peg(_) | PegRef::Number(_)) && !name.is_description() => name,
        _ => Slot { letter: None, ..first },
    }
}
