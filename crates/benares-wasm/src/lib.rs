//! The engine as the page calls it.
//!
//! Every call names its puzzle by the command's options, and answers in JSON. The options come as a list of texts
//! (disks, pegs, rules, from, to, peg names), which keeps a JSON parser out of the page. A refusal is thrown as a
//! string, in the library's words. The functions answer at once and run on the page's thread; a [`Desk`] may search,
//! and runs in a worker.

#![warn(missing_docs)]

mod checking;
mod desk;
mod editing;
mod reasons;
mod views;

use benares::{Board, Options, Peg, Setup, split_names};
use wasm_bindgen::prelude::wasm_bindgen;

pub use desk::Desk;
pub use editing::{arrange, edit};
use views::{Frame, PuzzleView, json};

const MOST_DISKS: u64 = 64;
const MOST_PEGS: usize = 8;

type Result<T> = std::result::Result<T, String>;

fn words(error: impl ToString) -> String {
    error.to_string()
}

/// The puzzle of some options, if the page can show it.
fn resolve(options: &Options) -> Result<Setup> {
    let setup = options.resolve().map_err(words)?;
    if setup.puzzle().disks() > MOST_DISKS || setup.puzzle().pegs() > MOST_PEGS {
        return Err(format!("the page shows up to {MOST_DISKS} disks and {MOST_PEGS} pegs; the command takes more"));
    }
    Ok(setup)
}

/// An option as it was typed: a blank is an option left out.
fn typed(text: &str) -> Option<String> {
    Some(text.to_owned()).filter(|text| !text.trim().is_empty())
}

fn read(options: &[String]) -> Result<Setup> {
    let [disks, pegs, rules, from, to, names] = std::array::from_fn(|index| typed(options.get(index)?));
    let peg_names = names.as_deref().map(split_names);
    let disks = disks.as_deref().map(Options::parse_disks).transpose().map_err(words)?;
    let pegs = pegs.as_deref().map(Options::parse_pegs).transpose().map_err(words)?;
    resolve(&Options { disks, pegs, rules, from, to, peg_names, smallest_first: false })
}

/// The puzzle that some options describe.
#[wasm_bindgen]
pub fn describe(options: Vec<String>) -> Result<String> {
    Ok(json(&PuzzleView::new(&read(&options)?)))
}

/// Where some moves lead from the start, or why one is illegal. A move is two pegs.
#[wasm_bindgen]
pub fn walk(options: Vec<String>, moves: &[u8]) -> Result<String> {
    let setup = read(&options)?;
    let mut board = Board::new(setup.puzzle().rules(), setup.puzzle().from()).map_err(words)?;
    let mut last = None;
    for pegs in moves.chunks_exact(2) {
        last = Some(board.play(None, Peg(pegs[0]), Peg(pegs[1])).map_err(|illegal| setup.explain(illegal))?);
    }
    Ok(json(&Frame::new(&setup, last, &board.position())))
}

/// A step in any notation of the command, in plain digits.
#[wasm_bindgen]
pub fn parse_step(text: &str) -> Result<String> {
    Ok(benares::parse_number(text).map_err(words)?.to_string())
}
