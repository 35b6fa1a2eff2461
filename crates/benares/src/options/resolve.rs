//! From options to a puzzle: settles the pegs, then their names, then the disks.

use super::error::OptionError;
use super::number::{NumberError, parse_range, parse_u64};
use super::numbering::{renames, same_distance};
use super::position::{Written, is_place, words};
use super::rules::{edge_words, parse_rules};
use super::stacks::{is_stacks, parse_stacks};
use super::{Options, Setup};
use crate::english::counted;
use crate::names::{PegNames, is_number};
use crate::puzzle::{Peg, Puzzle, PuzzleError, Rules};

/// The text of a position, and the option that gave it.
type Given<'a> = (Option<&'static str>, &'a str);

/// What the numbers among the options' pegs show.
enum Numbering {
    Unused,
    From(usize),
    Open,
}

impl Options {
    /// The puzzle that the options describe, and its names.
    pub fn resolve(&self) -> Result<Setup, OptionError> {
        self.resolve_beside(&[])
    }

    /// As [`Options::resolve`], where these further positions too may show the disks, pegs and numbering.
    pub fn resolve_beside(&self, positions: &[&str]) -> Result<Setup, OptionError> {
        self.settle(positions, same_distance)
    }

    /// As [`Options::resolve`], for a question that has no goal. The puzzle's goal is its start.
    pub fn resolve_start(&self) -> Result<Setup, OptionError> {
        let to = self.from.clone().or_else(|| Some(":1".into()));
        Options { to, ..self.clone() }.settle(&[], renames)
    }

    /// `alike` says whether the puzzles numbered from 1 and from 0 have the same answer.
    fn settle(&self, more: &[&str], alike: fn(&Puzzle, &Puzzle) -> bool) -> Result<Setup, OptionError> {
        let ends = [("--from", &self.from), ("--to", &self.to)];
        let ends = ends.into_iter().filter_map(|(option, text)| Some((Some(option), text.as_deref()?)));
        let given: Vec<Given> = ends.chain(more.iter().map(|&text| (None, text))).collect();
        let names = self.peg_names.clone().map(PegNames::new).transpose()?;
        let pegs = self.peg_count(names.as_ref(), &given)?;
        if let Some(names) = names {
            return self.build(names, &given);
        }
        match self.numbering(pegs, &given)? {
            Numbering::Unused => self.build(PegNames::standard(pegs), &given),
            Numbering::From(first) => self.build(PegNames::numbers(pegs, first), &given),
            Numbering::Open => {
                let mut setup = self.build(PegNames::numbers(pegs, 1), &given)?;
                let [from_0, from_1] = [0, 1].map(|first| match pegs {
                    ..=12 => PegNames::numbers(pegs, first).all().join(","),
                    _ => format!("{first},…,{}", first + pegs - 1),
                });
                if !alike(&setup.puzzle, &self.build(PegNames::numbers(pegs, 0), &given)?.puzzle) {
                    return Err(OptionError::plain(format!(
                        "the pegs could count from 0 or from 1, and the answer can depend on which; \
                         add --peg-names {from_0} or --peg-names {from_1}"
                    )));
                }
                setup.notes.push(format!("counting the pegs from 1; to count from 0 add --peg-names {from_0}"));
                Ok(setup)
            }
        }
    }

    fn peg_count(&self, names: Option<&PegNames>, given: &[Given]) -> Result<usize, OptionError> {
        let in_range = |option, pegs: usize| match pegs {
            3..=255 => Ok(pegs),
            _ => Err(OptionError::plain(PuzzleError::Pegs(pegs)).within(option)),
        };
        if let Some(text) = &self.pegs {
            let pegs = parse_u64(text).map_err(|fault| match fault {
                NumberError::TooLarge(text) => {
                    OptionError::new("--pegs", format!("a puzzle has 3 to 255 pegs, not {text}"))
                }
                fault => OptionError::new("--pegs", fault),
            })?;
            let pegs = in_range(Some("--pegs"), pegs.try_into().unwrap_or(usize::MAX))?;
            return match names.map(PegNames::pegs).filter(|&names| names != pegs) {
                Some(names) => {
                    Err(OptionError::new("--peg-names", format!("{names} names for {pegs} pegs; give one name a peg")))
                }
                None => Ok(pegs),
            };
        }
        match (names, given.iter().find(|(_, text)| is_stacks(text))) {
            (Some(names), _) => Ok(names.pegs()),
            (_, Some(&(option, text))) => in_range(option, parse_stacks(text).map_err(|fault| fault.within(option))?.1),
            _ => Ok(3),
        }
    }

    fn numbering(&self, pegs: usize, given: &[Given]) -> Result<Numbering, OptionError> {
        let number = |word: &str| {
            let plain = is_number(word) && (word == "0" || !word.starts_with('0'));
            plain.then(|| word.parse::<usize>().ok()).flatten()
        };
        let is_peg = |word: &str| is_place(word) || number(word).is_some_and(|number| number <= pegs);
        let (mut any, mut zero, mut last) = (false, false, false);
        let mut see = |word: &str| {
            if let Some(number) = number(word) {
                (any, zero, last) = (true, zero || number == 0, last || number == pegs);
            }
        };
        for &(option, text) in given.iter().filter(|(_, text)| !is_stacks(text)) {
            words(text, is_peg).map_err(|fault| fault.within(option))?.into_iter().for_each(&mut see);
        }
        // A faulty edge is reported when the rules are read.
        self.rules.iter().flat_map(|rules| edge_words(rules)).flatten().flatten().for_each(&mut see);
        match (zero, last) {
            (true, true) => Err(OptionError::plain(format!(
                "the options name both peg 0 and peg {pegs}, but there are {pegs} pegs; \
                 number them 0 to {} or 1 to {pegs}, or give --pegs {}",
                pegs - 1,
                pegs + 1
            ))),
            (true, false) => Ok(Numbering::From(0)),
            (false, true) => Ok(Numbering::From(1)),
            (false, false) => Ok(if any { Numbering::Open } else { Numbering::Unused }),
        }
    }

    fn build(&self, names: PegNames, given: &[Given]) -> Result<Setup, OptionError> {
        let rules = match &self.rules {
            Some(text) => parse_rules(text, &names).map_err(|fault| fault.within(Some("--rules")))?,
            None => Rules::all(names.pegs()).map_err(OptionError::plain)?,
        };
        let mut disks = self.disks.as_deref().map(parse_disks).transpose()?.map(|disks| ("--disks", disks));
        let (mut from, mut to) = (Written::Tower(Peg(0)), Written::Tower(Peg(names.pegs() as u8 - 1)));
        for &(option, text) in given {
            if text.trim().is_empty() && !matches!(disks, Some((_, 0))) {
                return Err(OptionError::plain("the position is empty; write one like AACB").within(option));
            }
            let written = Written::read(text, &names, self.smallest_first).map_err(|fault| fault.within(option))?;
            if let Some(shown) = written.disks() {
                let (source, disks) = *disks.get_or_insert((option.unwrap_or("the first position"), shown));
                if shown != disks {
                    let shown = counted(shown, "disk");
                    let message = format!("the position has {shown} but {source} has {disks}; make them agree");
                    return Err(OptionError::plain(message).within(option));
                }
            }
            match option {
                Some("--from") => from = written,
                Some(_) => to = written,
                None => {}
            }
        }
        let (_, disks) = disks
            .ok_or_else(|| OptionError::plain("how many disks? Give --disks 3, or a position such as --from AACB"))?;
        let puzzle = Puzzle::new(rules, from.position(disks), to.position(disks)).map_err(OptionError::plain)?;
        Ok(Setup { puzzle, names, smallest_first: self.smallest_first, notes: Vec::new() })
    }
}

fn parse_disks(text: &str) -> Result<u64, OptionError> {
    parse_u64(text).map_err(|fault| match parse_range(text) {
        Ok(_) => OptionError::new("--disks", "give one number; only `count` and `tasks` take a range"),
        Err(_) => OptionError::new("--disks", fault),
    })
}
