//! A position written as one peg a disk: `AACB`, `0021`, `Left,Left,Right,Middle`.

use super::error::OptionError;
use super::stacks::{is_stacks, parse_stacks};
use crate::english::quoted;
use crate::names::{PegNames, is_number};
use crate::puzzle::{MAX_LISTED_DISKS, Peg, Position};

/// What the text of a position says, before the number of disks is settled.
#[derive(Clone, Debug)]
pub(super) enum Written {
    /// A peg's name: every disk is there.
    Tower(Peg),
    Listed(Position),
}

impl Written {
    pub(super) fn read(text: &str, names: &PegNames, smallest_first: bool) -> Result<Written, OptionError> {
        if is_peg(text, names) {
            return Ok(Written::Tower(peg(text, text.trim(), names)?));
        }
        if is_stacks(text) {
            let (position, stacks) = parse_stacks(text)?;
            if stacks != names.pegs() {
                let pegs = names.pegs();
                let message = format!("it has {stacks} stacks for {pegs} pegs; write [] for each empty peg");
                return Err(OptionError::plain(message));
            }
            return Ok(Written::Listed(position));
        }
        let words = words(text, |word| is_peg(word, names))?;
        let pegs: Result<Vec<Peg>, _> = words.iter().map(|word| peg(text, word, names)).collect();
        let mut pegs = match pegs {
            Err(_) if looks_like_a_name(text.trim(), names) => return Err(unknown_peg(text, text.trim(), names)),
            pegs => pegs?,
        };
        if !smallest_first {
            pegs.reverse();
        }
        Ok(Written::Listed(Position::from_smallest(pegs)))
    }

    pub(super) fn disks(&self) -> Option<u64> {
        match self {
            Written::Tower(_) => None,
            Written::Listed(position) => Some(position.disks()),
        }
    }

    /// The position, where a tower has this many disks.
    pub(super) fn position(self, disks: u64) -> Position {
        match self {
            Written::Tower(peg) => Position::tower(disks, peg),
            Written::Listed(position) => position,
        }
    }
}

/// Whether a text that is no position was more likely meant as one name than as a row of letters.
fn looks_like_a_name(text: &str, names: &PegNames) -> bool {
    let mixed_case = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    !text.contains([',', ';', '\t', '\n']) && (mixed_case || names.all().iter().all(|name| name.chars().count() > 1))
}

/// Whether a word is meant as one peg.
pub(super) fn is_peg(word: &str, names: &PegNames) -> bool {
    names.knows(word) || is_place(word) || letter(word.trim(), names).is_some()
}

pub(super) fn is_place(word: &str) -> bool {
    word.trim().strip_prefix(':').is_some_and(is_number)
}

/// Numbered pegs keep their letters too, so that options can mix the two.
fn letter(word: &str, names: &PegNames) -> Option<Peg> {
    let &[letter] = word.as_bytes() else { return None };
    let peg = Peg(letter.to_ascii_uppercase().wrapping_sub(b'A'));
    (letter.is_ascii_alphabetic() && peg.index() < names.pegs() && names.first_number().is_some()).then_some(peg)
}

/// The peg that `word`, a slice of `text`, names.
pub(super) fn peg(text: &str, word: &str, names: &PegNames) -> Result<Peg, OptionError> {
    names.lookup(word).or_else(|| letter(word, names)).ok_or_else(|| unknown_peg(text, word, names))
}

fn unknown_peg(text: &str, word: &str, names: &PegNames) -> OptionError {
    let (name, listed) = (quoted(word), names.listed());
    if names.knows(word) && !is_place(word) {
        let message = format!("several pegs are called {name}; write :1 for the first peg, :2 for the second");
        return OptionError::at(text, word, message);
    }
    let needed = match (word.as_bytes(), names.first_number()) {
        (&[letter], _) if letter.is_ascii_alphabetic() && names.is_standard() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A') + 1)
        }
        (_, Some(first)) => word.parse::<u8>().ok().map(|number| usize::from(number) + 1 - first),
        _ => None,
    };
    let advice = match needed.filter(|&needed| needed > names.pegs()) {
        Some(needed) => format!("for {needed} pegs give --pegs {needed}"),
        None if names.is_standard() => "use one of those, or give your own with --peg-names".into(),
        None => "use one of those, or :1 for the first".into(),
    };
    OptionError::at(text, word, format!("there is no peg {name} among {listed}; {advice}"))
}

/// Cuts a position into slices of one peg each. What `is_peg` accepts is never cut further.
pub(super) fn words(text: &str, is_peg: impl Fn(&str) -> bool) -> Result<Vec<&str>, OptionError> {
    let trimmed = text.trim();
    let list = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(trimmed);
    let separator = [',', ';', '\t'].into_iter().find(|&separator| list.contains(separator));
    // Where 10 is a peg, a 13 in a list is a mistake and not two pegs.
    let keep_whole = is_peg("10") && (list != trimmed || list.contains(char::is_whitespace));
    let mut words = Vec::new();
    let mut add = |word| {
        words.push(word);
        if words.len() as u64 <= MAX_LISTED_DISKS {
            return Ok(());
        }
        Err(OptionError::plain(format!("a position lists at most {MAX_LISTED_DISKS} disks")))
    };
    for line in list.split(['\n', '\r']) {
        // Spreadsheets pad a row with empty cells.
        let line = line.trim_matches(|c: char| Some(c) == separator || c.is_whitespace());
        let cells: Vec<&str> = line.splitn(MAX_LISTED_DISKS as usize + 1, separator.unwrap_or('\n')).collect();
        for cell in cells.iter().filter(|_| !line.is_empty()).map(|cell| cell.trim()) {
            let cell = if is_peg(cell) { cell } else { unquoted(cell) };
            if cell.is_empty() {
                return Err(OptionError::at(text, cell, "a peg is missing here; give one peg for each disk"));
            } else if cells.len() > 1 || is_peg(cell) {
                add(cell)?;
                continue;
            }
            for word in cell.split_whitespace() {
                if keep_whole || is_peg(word) {
                    add(word)?;
                } else {
                    characters(word).try_for_each(&mut add)?;
                }
            }
        }
    }
    Ok(words)
}

fn unquoted(cell: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(cell)
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(|(at, c)| &word[at..at + c.len_utf8()])
}

/// Writes pegs in a row so that they read back: run together if each token is one character, else with commas.
pub(super) fn write_pegs(pegs: &[Peg], tokens: &[impl AsRef<str>]) -> String {
    let separator = if tokens.iter().all(|token| token.as_ref().chars().count() == 1) { "" } else { "," };
    let mut text = String::with_capacity(pegs.len());
    for (index, peg) in pegs.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(tokens.get(peg.index()).map_or("?", AsRef::as_ref));
    }
    text
}
