//! A puzzle with more or fewer disks or pegs, which keeps as much of the old one as it can.

use benares::{Peg, PegNames, Position, Puzzle, Rules};

use crate::form::{Fields, Form};
use crate::wording::{Result, plain, words};

/// Disks come and go at the bottom, where they are in no other disk's way. A new one lies under the largest.
pub fn with_disks(form: &Form, disks: u64) -> Result<Form> {
    let puzzle = form.puzzle();
    let resized = |position: &Position, otherwise: Peg| {
        let mut pegs = position.pegs().map_err(plain)?;
        pegs.resize(disks as usize, pegs.last().copied().unwrap_or(otherwise));
        Result::Ok(Position::from_smallest(pegs))
    };
    form.between(resized(puzzle.from(), Peg(0))?, resized(puzzle.to(), last_peg(puzzle.pegs()))?)
}

/// Pegs come and go on the right. The disks of one that goes move to the last that stays.
pub fn with_pegs(form: &Form, pegs: usize) -> Result<Form> {
    let (puzzle, last) = (form.puzzle(), last_peg(pegs));
    let moved = |position: &Position| {
        Result::Ok(Position::from_smallest(position.pegs().map_err(plain)?.into_iter().map(|peg| peg.min(last))))
    };
    // A goal on the last peg follows the last peg, unless the user's names or rules have given that peg a part.
    let follows = form.names().is_standard() && !form.own_rules;
    let to = match puzzle.to().tower_peg() {
        Some(peg) if follows && peg == last_peg(puzzle.pegs()) => Position::tower(puzzle.disks(), last),
        _ => moved(puzzle.to())?,
    };
    let rules = if form.own_rules {
        Rules::from_edges(pegs, puzzle.rules().edges().filter(|&(from, to)| from.max(to) <= last)).map_err(plain)?
    } else {
        let named =
            Fields { disks: "1".into(), pegs: pegs.to_string(), rules: form.fields().rules, ..Fields::default() };
        named.resolve()?.puzzle().rules().clone()
    };
    form.with(Puzzle::new(rules, moved(puzzle.from())?, to).map_err(plain)?, names_for(form.names(), pegs)?)
}

fn last_peg(pegs: usize) -> Peg {
    Peg(pegs as u8 - 1)
}

fn names_for(names: &PegNames, pegs: usize) -> Result<PegNames> {
    let mut names = names.all().to_vec();
    names.truncate(pegs);
    while names.len() < pegs {
        names.push(next_name(&names));
    }
    PegNames::new(names).map_err(words)
}

/// `Peg 4` after `Peg 3`, and otherwise the new peg's letter, or the first after it that is free.
fn next_name(names: &[String]) -> String {
    let counted_on = names.last().and_then(|last| {
        let stem = last.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some(format!("{stem}{}", u64::from(last[stem.len()..].parse::<u32>().ok()?) + 1))
    });
    let mut choices = counted_on.into_iter().chain(('A'..='Z').skip(names.len()).map(String::from));
    choices.find(|name| !names.iter().any(|taken| taken.trim().eq_ignore_ascii_case(name))).unwrap_or_default()
}
