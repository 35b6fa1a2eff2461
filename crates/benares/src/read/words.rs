//! Words that are spelt from the names of pegs: moves such as `AB` and `1AC`, and positions such as `AAC`.

use super::claim::PegRef;
use super::markers::Marker;
use super::token::Token;
use super::vocabulary::Vocabulary;

/// The tokens before the last colon, and those after it.
fn split_lead<'a, 't>(tokens: &'a [Token<'t>]) -> (&'a [Token<'t>], &'a [Token<'t>]) {
    tokens.split_at(tokens.iter().rposition(|token| token.marker == Marker::Colon).map_or(0, |colon| colon + 1))
}

/// A token for each character of a word.
fn letters<'t>(word: &'t str, vocabulary: &Vocabulary) -> impl Iterator<Item = Token<'t>> {
    word.split_inclusive(|_| true).map(|letter| match letter.starts_with(|c: char| c.is_ascii_digit()) {
        true => Token::number(letter, vocabulary),
        false => Token { marker: Marker::Value, ..Token::word(letter, vocabulary) },
    })
}

/// The peg of each disk in each position of a line such as `Start: AAB`, `AAA -> AAC` or `Left,Left,Right`.
pub(super) fn spelt_positions(tokens: &[Token<'_>], vocabulary: &Vocabulary) -> Option<Vec<Vec<PegRef>>> {
    let (tokens, disks) = (split_lead(tokens).1, vocabulary.disk_count as usize);
    let words = || tokens.iter().filter(|token| !matches!(token.marker, Marker::Comma | Marker::Arrow));
    let is_spelt = |token: &Token<'_>| {
        token.text.len() == disks
            && (matches!(token.marker, Marker::Glued | Marker::Value) || !token.text.contains(char::is_lowercase))
    };
    let peg = |token: Token<'_>| token.slot.map_or(PegRef::Missing, |slot| slot.peg);
    let (first, has_commas) =
        (words().next()?, || tokens.iter().skip(1).step_by(2).all(|token| token.marker == Marker::Comma));
    // `1AC` is a move, and a lone digit a count.
    let is_mixed =
        first.text.contains(|c: char| c.is_ascii_digit()) && first.value().is_none() && vocabulary.peg("1").is_none();
    if words().all(is_spelt) && !is_mixed && (disks > 1 || tokens.len() == 1 && first.value().is_none()) {
        return Some(words().map(|word| letters(word.text, vocabulary).map(peg).collect()).collect());
    }
    let is_listed = disks > 2 && tokens.len() == 2 * disks - 1 && first.slot?.is_peg() && has_commas();
    is_listed.then(|| vec![words().copied().map(peg).collect()])
}

/// Puts arrows into moves that run together: `AB AC`, `1AB`, `1C`, `01 02` and `A B A C`. Also says whether they are
/// digits, which could be numbers too.
pub(super) fn unglued<'t>(tokens: &[Token<'t>], vocabulary: &Vocabulary) -> Option<(Vec<Token<'t>>, bool)> {
    let (lead, tail) = split_lead(tokens);
    let is_filling =
        |marker: Marker| marker.is_separator() || matches!(marker, Marker::And | Marker::Move | Marker::Ellipsis);
    let values = || tail.iter().filter(|token| !is_filling(token.marker));
    let is_peg = |digit: u8| digit.is_ascii_digit() && usize::from(digit - b'0') <= vocabulary.peg_count.min(9);
    let is_digits = |token: &Token<'_>| token.text.len() == 2 && token.text.bytes().all(is_peg);
    let are_digits = vocabulary.peg_count < 10
        && values().next().is_some()
        && values().all(is_digits)
        && lead.iter().all(|token| token.slot.is_none());
    // Among other words, only capitals that name two pegs are a move.
    let is_own = |word: &str| {
        letters(word, vocabulary)
            .all(|letter| vocabulary.peg(letter.text).is_some() && letter.text == letter.text.to_uppercase())
    };
    let is_spelt = |token: &Token<'_>| {
        token.marker == Marker::Glued || token.text.len() == 2 && token.hash != 0 && is_own(token.text)
    };
    let is_wordless = values().all(|token| token.slot.is_some() && token.hash == 0 || is_spelt(token));
    let is_glued = |token: &Token<'_>| {
        let pegs = || token.text.trim_start_matches(|c: char| c.is_ascii_digit());
        are_digits && is_digits(token)
            || is_spelt(token)
                && pegs().len() <= 2
                && (is_wordless || token.marker == Marker::Glued && pegs().len() == 2 && is_own(pegs()))
    };
    // Four numbers are the step, the disk and the pegs of one move.
    let count = values().count();
    let is_run = count % 2 == 0
        && (count > 4 || count == 4 && values().all(|token| token.value().is_none()))
        && tail.iter().all(|token| token.slot.is_some_and(|slot| slot.can_be_peg()) || token.marker == Marker::Dash);
    let mut parted = Vec::new();
    if is_run {
        let pegs: Vec<Token<'_>> = values().copied().collect();
        parted.extend(lead);
        parted.extend(pegs.chunks(2).flat_map(|pair| [pair[0], Token::sign(Marker::Arrow), pair[1]]));
    } else if tokens.iter().any(is_glued) {
        for token in tokens {
            let digits = if are_digits { 0 } else { token.text.bytes().take_while(u8::is_ascii_digit).count() };
            if !is_glued(token) {
                parted.push(*token);
                continue;
            } else if digits > 0 {
                parted.extend([Token::sign(Marker::Disk), Token::number(&token.text[..digits], vocabulary)]);
            }
            parted.extend(letters(&token.text[digits..], vocabulary));
            parted.insert(parted.len() - 1, Token::sign(Marker::Arrow));
        }
    }
    (!parted.is_empty()).then_some((parted, are_digits && !is_run))
}
