//! What one puzzle calls its pegs and disks.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::Spot;
use super::words::{Word, classify};
use crate::names::DiskNames;
use crate::puzzle::{Disk, Peg};
use crate::setup::Setup;

/// Looks up names. Of several that share a name, it finds the first peg or the largest disk.
pub(crate) struct Vocabulary<'a> {
    pub(super) setup: &'a Setup,
    /// A number is the name of a peg rather than its place.
    numbers_are_names: bool,
    /// The pegs are A, B, C and so on, which needs no table.
    letters: bool,
    /// The pegs are the numbers from this one.
    first_number: Option<u64>,
    pegs: HashMap<String, Peg>,
    disks: HashMap<String, Disk>,
    /// The lengths of the names that are more than one word or number, longest first.
    compound_lengths: Vec<usize>,
    /// The lengths of all names, longest first.
    pub(super) lengths: Vec<usize>,
    /// Some name could be mistaken for part of a sentence.
    pub(super) awkward: bool,
    /// Each peg and each disk as the first that has its name. Empty unless some name repeats.
    peg_twins: Vec<Peg>,
    disk_twins: Vec<Disk>,
}

impl<'a> Vocabulary<'a> {
    /// With `by_place`, a number is the place of a peg even if pegs have numbers for names.
    pub fn new(setup: &'a Setup, disk_names: Option<&DiskNames>, by_place: bool) -> Vocabulary<'a> {
        let names = setup.names().all();
        let mut vocabulary = Vocabulary {
            setup,
            numbers_are_names: setup.names().uses_numbers() && !by_place,
            letters: names.len() <= 26 && names.iter().zip(b'A'..).all(|(name, letter)| name.as_bytes() == [letter]),
            first_number: setup.names().first_number().map(|first| first as u64),
            pegs: HashMap::new(),
            disks: HashMap::new(),
            compound_lengths: Vec::new(),
            lengths: vec![3, 2, 1],
            awkward: disk_names.is_some(),
            peg_twins: Vec::new(),
            disk_twins: Vec::new(),
        };
        if !vocabulary.letters && vocabulary.first_number.is_none() {
            vocabulary.learn_pegs(names);
        }
        if let Some(names) = disk_names {
            vocabulary.learn_disks(names.all());
        }
        for lengths in [&mut vocabulary.lengths, &mut vocabulary.compound_lengths] {
            lengths.sort_unstable_by(|a, b| b.cmp(a));
            lengths.dedup();
        }
        vocabulary
    }

    fn learn_pegs(&mut self, names: &[String]) {
        for (name, peg) in names.iter().zip(Peg::each(names.len())) {
            let twin = *self.pegs.entry(self.key(name).into_owned()).or_insert(peg);
            self.peg_twins.push(twin);
            let json = serde_json::to_string(name).unwrap_or_default();
            let escaped = json.get(1..json.len() - 1).unwrap_or(name);
            self.pegs.entry(self.key(escaped).into_owned()).or_insert(twin);
            self.learn_spelling(name);
            self.learn_spelling(escaped);
        }
        if self.peg_twins.iter().enumerate().all(|(index, twin)| twin.index() == index) {
            self.peg_twins.clear();
        }
    }

    fn learn_disks(&mut self, largest_first: &[String]) {
        for (name, disk) in largest_first.iter().zip((1..=largest_first.len() as u32).rev().map(Disk)) {
            self.disk_twins.push(*self.disks.entry(name.trim().to_lowercase()).or_insert(disk));
            self.learn_spelling(name);
        }
        self.disk_twins.reverse();
        if self.disks.len() == largest_first.len() {
            self.disk_twins.clear();
        }
    }

    fn learn_spelling(&mut self, name: &str) {
        let word = name.trim();
        self.lengths.extend([name.len(), word.len()]);
        let simple = word.chars().all(char::is_alphabetic) || word.bytes().all(|byte| byte.is_ascii_digit());
        if !simple {
            self.compound_lengths.push(word.len());
        }
        self.awkward |= !simple || classify(word) != Word::Other;
    }

    fn key<'t>(&self, name: &'t str) -> Cow<'t, str> {
        if self.setup.names().case_matters() { name.trim().into() } else { name.trim().to_lowercase().into() }
    }

    /// The peg that has this name.
    #[inline]
    pub fn peg(&self, name: &str) -> Option<Peg> {
        let index = if self.letters {
            let &[letter] = name.as_bytes() else { return None };
            u64::from(letter.to_ascii_uppercase().wrapping_sub(b'A'))
        } else if let Some(first) = self.first_number {
            name.starts_with(|c: char| c.is_ascii_digit()).then(|| name.parse::<u64>().ok())??.checked_sub(first)?
        } else {
            return self.pegs.get(&*self.key(name)).copied();
        };
        (index < self.setup.names().pegs() as u64).then_some(Peg(index as u8))
    }

    /// The peg that a number, so spelt, stands for.
    pub(super) fn numbered_peg(&self, spelling: &str, number: u64) -> Spot {
        if self.numbers_are_names {
            self.peg(spelling).map_or(Spot::Unknown, Spot::Peg)
        } else {
            u16::try_from(number).map_or(Spot::Unknown, Spot::Number)
        }
    }

    /// The disk that has this name.
    pub(super) fn disk(&self, name: &str) -> Option<Disk> {
        if self.disks.is_empty() { None } else { self.disks.get(&name.trim().to_lowercase()).copied() }
    }

    pub(super) fn names_disks(&self) -> bool {
        !self.disks.is_empty()
    }

    /// The length of the name that opens a text, if it is one that the lexer would cut up.
    #[inline]
    pub(super) fn compound_name(&self, text: &str) -> Option<usize> {
        self.compound_lengths.iter().copied().find(|&length| {
            text.split_at_checked(length).is_some_and(|(name, rest)| {
                let cuts_a_word = name.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
                !cuts_a_word && name == name.trim() && (self.peg(name).is_some() || self.disk(name).is_some())
            })
        })
    }

    /// The peg that a word such as `left` or `target` describes in this puzzle.
    pub(super) fn role(&self, word: Word) -> Option<Peg> {
        let (puzzle, pegs) = (self.setup.puzzle(), self.setup.names().pegs());
        let ends = puzzle.from().tower_peg().zip(puzzle.to().tower_peg()).filter(|(from, to)| from != to);
        match word {
            Word::Left => Some(Peg(0)),
            Word::Middle if pegs == 3 => Some(Peg(1)),
            Word::Right | Word::Last => Some(Peg(pegs as u8 - 1)),
            Word::Ordinal(place) if usize::from(place) <= pegs => Some(Peg(place - 1)),
            Word::Source => ends.map(|(from, _)| from),
            Word::Target => ends.map(|(_, to)| to),
            Word::Spare if pegs == 3 => ends.map(|(from, to)| Peg(3 - from.0 - to.0)),
            _ => None,
        }
    }

    /// Whether two pegs or two disks share a name.
    #[inline]
    pub fn has_twins(&self) -> bool {
        !(self.peg_twins.is_empty() && self.disk_twins.is_empty())
    }

    /// The first peg that has the name of this one.
    #[inline]
    pub fn peg_twin(&self, peg: Peg) -> Peg {
        self.peg_twins.get(peg.index()).copied().unwrap_or(peg)
    }

    /// The largest disk that has the name of this one.
    #[inline]
    pub fn disk_twin(&self, disk: Disk) -> Disk {
        self.disk_twins.get((disk.0 as usize).wrapping_sub(1)).copied().unwrap_or(disk)
    }
}
