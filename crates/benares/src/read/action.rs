//! An action of a planner: a name and its arguments, as in `(move d1 d2 peg3)` or `0: MOVE D1 D2 PEG3`.

use super::claim::PegRef;
use super::lexer::Lexer;
use super::markers::{Marker, meaning, word_hash};
use super::noun::named;
use super::phrase::Phrase;
use super::token::Slot;
use super::vocabulary::Vocabulary;

/// An action starts within so many bytes of its line.
const LONGEST_LEAD: usize = 48;

/// The action that a line holds, whatever its name: in brackets, after a label, or before a cost.
pub(super) fn action(text: &str, vocabulary: &Vocabulary) -> Option<Phrase> {
    let text = text.trim_end_matches([' ', '`', '*', '\t']);
    let (mut lead, mut is_bracketed) = (0, false);
    for piece in text.split_inclusive(['(', ')', ':', '—', '`']).take(8) {
        let words = piece.trim_end_matches(['(', ')', ':', '—', '`']);
        if let Some(phrase) = arguments(words, is_bracketed, vocabulary) {
            return Some(phrase);
        }
        (lead, is_bracketed) = (lead + piece.len(), piece.ends_with('('));
        // After a move in words, an action would only repeat it.
        if lead > LONGEST_LEAD || words.contains(" to ") {
            break;
        }
    }
    None
}

/// Arguments that name no disk or peg, such as an agent or a stage, are passed over.
fn arguments(words: &str, is_bracketed: bool, vocabulary: &Vocabulary) -> Option<Phrase> {
    let mut words = words.split_whitespace().skip_while(|word| !word.starts_with(char::is_alphabetic));
    let name = words.next().filter(|name| name.len() > 1)?;
    let mut phrase = Phrase { is_action: true, form: 3, ..Phrase::default() };
    for word in words {
        let is_other = || match meaning(word_hash(word)).0 {
            Marker::Unknown | Marker::Move => {
                is_bracketed || word.starts_with(char::is_alphabetic) && word.ends_with(|c: char| c.is_ascii_digit())
            }
            _ => false,
        };
        match argument(word, vocabulary) {
            Some(slot) => phrase.slots.try_push(slot).ok()?,
            None if is_other() && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) => {}
            None => return None,
        }
    }
    let is_action = phrase.slots.len() > 2 && phrase.slots.iter().any(Slot::is_disk);
    (is_action && argument(name, vocabulary).is_none()).then_some(phrase)
}

fn argument(word: &str, vocabulary: &Vocabulary) -> Option<Slot> {
    let mut tokens = Lexer::of(word, vocabulary).tokens;
    tokens.retain(|token| token.marker != Marker::Dash);
    let (slot, length) = named(&tokens, vocabulary)?;
    (length == tokens.len() && slot.number.is_none() && !matches!(slot.peg, PegRef::Other(_))).then_some(slot)
}
