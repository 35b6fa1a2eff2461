//! One change to a puzzle. A form changes a field at a time, so the other fields give way where they no longer fit.

use benares::{Options, Peg, PegNames, Position, Setup, split_names};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::views::{PuzzleView, json};
use crate::{Result, read, resolve, typed, words};

/// The puzzle with one of its options typed anew.
#[wasm_bindgen]
pub fn edit(options: Vec<String>, field: &str, value: &str) -> Result<String> {
    let setup = read(&options)?;
    let typed = typed(value);
    let (kept, towers) = (setup.to_options(), only_towers(&setup));
    let disks = || Options::parse_disks(value).map(Some).map_err(words);
    let edited = match field {
        // With no disks, the start and the goal stand on no peg that could be kept.
        "disks" if setup.puzzle().disks() == 0 => resolve(&Options { disks: disks()?, from: None, to: None, ..kept }),
        "disks" => first_fit([Options { disks: disks()?, ..kept }, Options { disks: disks()?, ..towers }]),
        "pegs" => with_pegs(&setup, Options::parse_pegs(value).map_err(words)?),
        "rules" => resolve(&Options { rules: typed, ..kept }),
        "from" => with_end(kept, towers, value, |rest| Options { from: typed.clone(), ..rest }),
        "to" => with_end(kept, towers, value, |rest| Options { to: typed.clone(), ..rest }),
        "peg_names" => with_names(setup, typed),
        _ => Err(format!("a puzzle has no {field}")),
    };
    Ok(json(&PuzzleView::new(&edited?)))
}

/// The puzzle with a new start, or a new `goal`: a peg for each disk, from the smallest.
#[wasm_bindgen]
pub fn arrange(options: Vec<String>, goal: bool, pegs: &[u8]) -> Result<String> {
    let setup = read(&options)?;
    let mut ends = [setup.puzzle().from().clone(), setup.puzzle().to().clone()];
    ends[usize::from(goal)] = Position::from_smallest(pegs.iter().copied().map(Peg));
    let [from, to] = ends;
    Ok(json(&PuzzleView::new(&setup.between(from, to).map_err(words)?)))
}

/// The puzzle of the first options that make one, or else what is wrong with the last.
fn first_fit<const N: usize>(choices: [Options; N]) -> Result<Setup> {
    resolve(choices.iter().find(|options| options.resolve().is_ok()).unwrap_or(&choices[N - 1]))
}

/// The options without a start or goal that fixes the number of disks.
fn only_towers(setup: &Setup) -> Options {
    let options = setup.to_options();
    let tower = |end: &Position, text: &Option<String>| text.clone().filter(|_| end.tower_peg().is_some());
    Options {
        from: tower(setup.puzzle().from(), &options.from),
        to: tower(setup.puzzle().to(), &options.to),
        ..options
    }
}

/// A position may bring its own number of disks, and stacks their own number of pegs.
fn with_end(kept: Options, towers: Options, text: &str, set: impl Fn(Options) -> Options) -> Result<Setup> {
    let any_disks = Options { disks: None, ..towers.clone() };
    let any_size = Options { pegs: None, ..any_disks.clone() };
    let is_stacks = text.trim_start().starts_with("[[");
    // A peg shows no number of disks, so what is wrong with a text is told with the disks kept.
    first_fit([kept, any_disks, if is_stacks { any_size } else { towers }].map(set))
}

fn with_pegs(setup: &Setup, pegs: usize) -> Result<Setup> {
    let mut kept = Options { pegs: Some(pegs), ..Setup::new(setup.puzzle().clone()).to_options() };
    // A goal on the last peg follows the last peg.
    if setup.puzzle().to().tower_peg().is_some_and(|peg| peg.index() + 1 == setup.puzzle().pegs()) {
        kept.to = None;
    }
    let without_ends = Options { from: None, to: None, ..kept.clone() };
    let bare = Options { rules: None, ..without_ends.clone() };
    let edited = first_fit([kept, without_ends, bare])?;
    Ok(if edited.puzzle().pegs() == setup.puzzle().pegs() { setup.clone() } else { edited })
}

fn with_names(setup: Setup, names: Option<String>) -> Result<Setup> {
    let Some(names) = names else { return Ok(Setup::new(setup.puzzle().clone())) };
    let names = PegNames::new(split_names(&names)).map_err(words)?;
    let puzzle = with_pegs(&setup, names.pegs())?.puzzle().clone();
    Setup::with_names(puzzle, names).map_err(words)
}
