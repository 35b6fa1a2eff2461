//! Which tasks to make: ranges of sizes, and ends that are left to chance.

use std::ops::RangeInclusive;

use super::error::{MAX_LISTED_STARTS, TaskError};
use super::family::{End, Family};
use crate::count::Count;
use crate::options::{OptionError, Options, parse_range};
use crate::puzzle::Puzzle;
use crate::solver::{SolveError, Solver};

/// The most disks in a task.
pub const MAX_TASK_DISKS: u64 = 10_000;

/// The most pairs of a number of disks and a number of pegs in one run.
const MAX_FAMILIES: u64 = 4096;

/// Which tasks to make.
#[derive(Clone, Debug, Default)]
pub struct TaskOptions {
    /// The puzzles. `disks` and `pegs` may be ranges, such as `3..8`. `from` and `to` may be `random` for any position,
    /// or `tower` for a tower on any peg.
    pub puzzle: Options,
    /// The same seed and options give the same tasks everywhere, and asking for more only adds to them.
    pub seed: u64,
    /// Start exactly this many moves from the goal, which must be fixed.
    pub distance: Option<Count>,
}

fn require_disks(disks: u64) -> Result<(), OptionError> {
    let too_many = || OptionError::new("--disks", format!("a task has at most {MAX_TASK_DISKS} disks"));
    if disks <= MAX_TASK_DISKS { Ok(()) } else { Err(too_many()) }
}

/// The values of an option that may be a range. An option left out has the one value `None`.
fn range(option: &'static str, text: Option<&str>) -> Result<Vec<Option<String>>, OptionError> {
    let Some(text) = text else { return Ok(vec![None]) };
    let range: RangeInclusive<u64> = parse_range(text).map_err(|error| OptionError::new(option, error))?;
    if option == "--disks" {
        require_disks(*range.end())?;
    }
    Ok(range.take(MAX_FAMILIES as usize + 1).map(|value| Some(value.to_string())).collect())
}

/// A family for each number of disks and pegs.
pub(super) fn families(solver: &Solver, options: &TaskOptions) -> Result<Vec<Family>, TaskError> {
    let mut fixed = options.puzzle.clone();
    let is_name = |word: &str| options.puzzle.peg_names.iter().flatten().any(|name| name.eq_ignore_ascii_case(word));
    let [from, to] = [&mut fixed.from, &mut fixed.to].map(|text| {
        let end = match text.as_deref().map(|word| word.trim().to_lowercase()).filter(|word| !is_name(word)).as_deref()
        {
            Some("random") => End::Random,
            Some("tower") => End::Tower,
            _ => End::Fixed,
        };
        text.take_if(|_| end != End::Fixed);
        end
    });
    if options.distance.is_some() && (to != End::Fixed || from == End::Tower || fixed.from.is_some()) {
        return Err(OptionError::new(
            "--distance",
            "it chooses the start for a fixed goal; leave out --from, and give --to a position",
        )
        .into());
    }
    let (disks, pegs) = (range("--disks", fixed.disks.as_deref())?, range("--pegs", fixed.pegs.as_deref())?);
    if (disks.len() * pegs.len()) as u64 > MAX_FAMILIES {
        return Err(OptionError::new(
            "--disks",
            format!("with --pegs it makes more than {MAX_FAMILIES} sizes; narrow the ranges"),
        )
        .into());
    }
    let (mut families, mut room) = (Vec::<Family>::new(), MAX_LISTED_STARTS);
    for (disks, pegs) in pegs.iter().flat_map(|pegs| disks.iter().map(move |disks| (disks.clone(), pegs.clone()))) {
        let mut setup = Options { disks, pegs, ..fixed.clone() }.resolve()?;
        require_disks(setup.puzzle.disks())?;
        // Sizes with the same pegs share their names and rules, which can be large.
        if let Some(last) = families.last().map(|last| &last.setup).filter(|last| last.names == setup.names) {
            let (from, to) = (setup.puzzle.from().clone(), setup.puzzle.to().clone());
            setup.puzzle = Puzzle::new(last.puzzle.rules().clone(), from, to).map_err(SolveError::from)?;
            setup.names = last.names.clone();
        }
        families.push(match &options.distance {
            Some(distance) => Family::at_distance(setup, distance, solver.limits(), &mut room)?,
            None => Family::with_ends(setup, from, to),
        });
    }
    Ok(families)
}
