//! All that the reader knows of a puzzle: how many pegs and disks it has, and what they are called.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::claim::PegRef;
use crate::names::{DiskNames, PegNames};
use crate::puzzle::{Disk, Peg};

/// Looks up names. Of several that share a name, it finds the first peg or the largest disk.
pub(crate) struct Vocabulary {
    pub(super) peg_count: usize,
    pub(super) disk_count: u64,
    /// Positions are written with the smallest disk first.
    pub(super) smallest_first: bool,
    /// Places, roles and initials stand for no peg.
    pub(super) own_names_only: bool,
    /// A number is the name of a peg rather than its place.
    numbers_are_names: bool,
    case_matters: bool,
    /// The pegs are A, B, C and so on, which needs no table.
    letters: bool,
    /// The pegs are the numbers from this one.
    first_number: Option<u64>,
    pegs: HashMap<String, Peg>,
    disks: HashMap<String, Disk>,
    /// The first letter of each peg's name, if the names are words.
    initials: Vec<char>,
    /// Each peg's name in lower case, without what an ending may replace.
    stems: Vec<String>,
    /// The lengths of the names that the lexer would cut up, longest first.
    compound_lengths: Vec<usize>,
    /// The lengths of all names, longest first.
    pub(super) lengths: Vec<usize>,
    /// Each peg and each disk as the first that has its name. Empty unless some name repeats.
    peg_twins: Vec<Peg>,
    disk_twins: Vec<Disk>,
}

/// Whether a character belongs to a script that puts no spaces between words.
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

impl Vocabulary {
    pub fn new(peg_names: &PegNames, disks: u64, disk_names: Option<&DiskNames>) -> Vocabulary {
        let names = peg_names.all();
        let mut vocabulary = Vocabulary {
            peg_count: names.len(),
            disk_count: disks,
            smallest_first: false,
            own_names_only: false,
            numbers_are_names: peg_names.uses_numbers(),
            case_matters: peg_names.case_matters(),
            letters: names.len() <= 26 && names.iter().zip(b'A'..).all(|(name, letter)| name.as_bytes() == [letter]),
            first_number: peg_names.first_number().map(|first| first as u64),
            pegs: HashMap::new(),
            disks: HashMap::new(),
            initials: Vec::new(),
            stems: Vec::new(),
            compound_lengths: Vec::new(),
            lengths: vec![3, 2, 1],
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

    /// With `by_place`, a number is the place of a peg even if pegs have numbers for names.
    pub fn with_settings(self, smallest_first: bool, by_place: bool, own_names_only: bool) -> Vocabulary {
        Vocabulary { smallest_first, own_names_only, numbers_are_names: self.numbers_are_names && !by_place, ..self }
    }

    fn learn_pegs(&mut self, names: &[String]) {
        for (name, peg) in names.iter().zip(Peg::each(names.len())) {
            self.peg_twins.push(*self.pegs.entry(key(name, self.case_matters).into_owned()).or_insert(peg));
            self.learn_spelling(name);
        }
        if self.pegs.len() == names.len() {
            self.peg_twins.clear();
        }
        if names.iter().all(|name| name.trim().chars().nth(1).is_some()) {
            let stem = |name: &String| {
                let letters = name.trim().chars().count();
                name.trim()
                    .to_lowercase()
                    .chars()
                    .take(if name.is_ascii() { letters } else { letters.saturating_sub(2) }.max(3))
                    .collect()
            };
            self.stems = names.iter().map(stem).collect();
            self.initials = names.iter().filter_map(|name| name.trim().chars().next()?.to_uppercase().next()).collect();
        }
    }

    fn learn_disks(&mut self, largest_first: &[String]) {
        for (name, disk) in largest_first.iter().zip((1..=largest_first.len() as u32).rev().map(Disk)) {
            self.disk_twins.push(*self.disks.entry(key(name, false).into_owned()).or_insert(disk));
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
        let is_word = word.chars().all(|c| c.is_alphabetic() && !is_unspaced(c));
        if !is_word && !word.bytes().all(|byte| byte.is_ascii_digit()) {
            self.compound_lengths.push(word.len());
        }
    }

    /// The peg that has this name.
    #[inline]
    pub(super) fn peg(&self, name: &str) -> Option<Peg> {
        let index = if self.letters {
            let &[letter] = name.as_bytes() else { return None };
            u64::from(letter.to_ascii_uppercase().wrapping_sub(b'A'))
        } else if let Some(first) = self.first_number {
            name.starts_with(|c: char| c.is_ascii_digit()).then(|| name.parse::<u64>().ok())??.checked_sub(first)?
        } else {
            return self.pegs.get(&*key(name, self.case_matters)).copied();
        };
        (index < self.peg_count as u64).then_some(Peg(index as u8))
    }

    /// The one peg whose name starts with this capital.
    pub(super) fn peg_of_initial(&self, initial: char) -> Option<Peg> {
        let mut pegs = self.initials.iter().zip(Peg::each(self.peg_count)).filter(|&(&each, _)| each == initial);
        pegs.next().filter(|_| pegs.next().is_none() && !self.own_names_only).map(|(_, peg)| peg)
    }

    /// The one peg whose name this word is with another ending, as in Russian or Turkish.
    pub(super) fn peg_of_inflection(&self, word: &str) -> Option<Peg> {
        let word = if self.stems.is_empty() || self.own_names_only { return None } else { key(word, false) };
        let fits = |stem: &String| word.strip_prefix(&**stem).is_some_and(|ending| ending.chars().count() <= 3);
        let mut pegs = self.stems.iter().zip(Peg::each(self.peg_count)).filter(|(stem, _)| fits(stem));
        pegs.next().filter(|_| pegs.next().is_none()).map(|(_, peg)| peg)
    }

    /// Whether the pegs have words for names, so that another word in their place is likely meant as one.
    pub(super) fn names_pegs_by_words(&self) -> bool {
        !self.initials.is_empty()
    }

    /// The peg that a number, so spelt, stands for.
    pub(super) fn numbered_peg(&self, spelling: &str, number: u64) -> PegRef {
        let number = u16::try_from(number).unwrap_or(u16::MAX);
        match self.numbers_are_names {
            true => self.peg(spelling).map_or(PegRef::OtherNumber(number), PegRef::Peg),
            false => PegRef::Number(number),
        }
    }

    /// The disk that has this name.
    #[inline]
    pub(super) fn disk(&self, name: &str) -> Option<Disk> {
        if self.disks.is_empty() { None } else { self.disks.get(&*key(name, false)).copied() }
    }

    pub(super) fn names_disks(&self) -> bool {
        !self.disks.is_empty()
    }

    /// The length of the name that opens a text, if it is one that the lexer would cut up.
    #[inline]
    pub(super) fn compound_name(&self, text: &str) -> Option<usize> {
        let is_spaced = |c: char| c.is_alphanumeric() && !is_unspaced(c);
        self.compound_lengths.iter().copied().find(|&length| {
            text.split_at_checked(length).is_some_and(|(name, rest)| {
                let cuts_a_word = name.ends_with(is_spaced) && rest.starts_with(is_spaced);
                !cuts_a_word && name == name.trim() && (self.peg(name).is_some() || self.disk(name).is_some())
            })
        })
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

fn key(name: &str, case_matters: bool) -> Cow<'_, str> {
    let name = name.trim();
    if case_matters || !name.contains(char::is_uppercase) { name.into() } else { name.to_lowercase().into() }
}
