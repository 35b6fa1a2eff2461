//! The objects of a plan in PDDL.
//!
//! An object's name is a letter and then letters, digits, `-` and `_`, and case does not tell two apart. Pegs, or
//! disks, whose names are not all like that get those of the usual problem files: `peg1` and `d1`.

use std::collections::HashSet;

use crate::names::{DiskNames, PegNames, is_number};

/// The object for each peg, and the names of the disks if they can serve as objects.
pub(super) fn objects<'a>(pegs: &PegNames, disks: Option<&'a DiskNames>) -> (Vec<String>, Option<&'a DiskNames>) {
    let disks = disks.filter(|disks| are_objects(disks.all().iter()));
    let prefix = if pegs.all().iter().all(|name| is_number(name)) { "peg" } else { "" };
    let named: Vec<String> = pegs.all().iter().map(|name| format!("{prefix}{name}")).collect();
    let fit = |pegs: &[String]| match disks {
        Some(disks) => are_objects(pegs.iter().chain(disks.all())),
        None => {
            are_objects(pegs.iter()) && !pegs.iter().any(|name| name.strip_prefix(['d', 'D']).is_some_and(is_number))
        }
    };
    if pegs.is_standard() || !fit(&named) {
        let numbered: Vec<String> = (1..=pegs.pegs()).map(|place| format!("peg{place}")).collect();
        let disks = disks.filter(|_| fit(&numbered));
        return (numbered, disks);
    }
    (named, disks)
}

fn are_objects<'a>(mut names: impl Iterator<Item = &'a String>) -> bool {
    let mut seen = HashSet::new();
    names.all(|name| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
            && seen.insert(name.to_ascii_lowercase())
    })
}
