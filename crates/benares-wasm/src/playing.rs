//! Moves that a player makes, two pegs each, and steps that they type.

use benares::{Board, Move, Peg, Position, Setup, parse_number};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::form::Form;
use crate::views::{Frame, json};
use crate::wording::{Result, plain};

/// Where some moves lead from the start, or why one is illegal.
#[wasm_bindgen]
pub fn walk(fields: Vec<String>, moves: &[u8]) -> Result<String> {
    let setup = Form::read(&fields)?.setup;
    let (made, position) = play(&setup, moves)?;
    Ok(json(&Frame::new(&setup, made.last().copied(), &position)))
}

fn play(setup: &Setup, moves: &[u8]) -> Result<(Vec<Move>, Position)> {
    let mut board = Board::new(setup.puzzle().rules(), setup.puzzle().from()).map_err(plain)?;
    let made = moves.chunks_exact(2).map(|pegs| board.play(None, Peg(pegs[0]), Peg(pegs[1])));
    let made = made.map(|made| made.map_err(|illegal| setup.explain(illegal))).collect::<Result<_>>()?;
    Ok((made, board.position()))
}

#[derive(Serialize)]
struct Game {
    moves: Vec<u8>,
    step: String,
}

/// A game carried from the `old` puzzle to the `new`: its moves for as long as they stay legal, without those of
/// disks that are gone. Where the game was won or the start has changed, they are all left to be redone.
#[wasm_bindgen]
pub fn carry(old: Vec<String>, new: Vec<String>, moves: &[u8], made: usize) -> Result<String> {
    let (old, new) = (Form::read(&old)?.setup, Form::read(&new)?.setup);
    let new = new.puzzle();
    let mut board = Board::new(new.rules(), new.from()).map_err(plain)?;
    let kept: Vec<(usize, Move)> = (play(&old, moves)?.0.into_iter().enumerate())
        .filter(|(_, step)| u64::from(step.disk.0) <= new.disks())
        .take_while(|(_, step)| board.play(Some(step.disk), step.from, step.to).is_ok())
        .collect();

    let was_won = play(&old, &moves[..moves.len().min(2 * made)])?.1 == *old.puzzle().to();
    let (old_start, new_start) = (old.puzzle().from().pegs().map_err(plain)?, new.from().pegs().map_err(plain)?);
    let same_start = old_start.iter().zip(&new_start).all(|(old, new)| old == new);
    let goes_on = old.puzzle() == new || (same_start && !was_won);
    let step = kept.iter().filter(|&&(index, _)| goes_on && index < made).count();
    let moves = kept.iter().flat_map(|(_, step)| [step.from.0, step.to.0]).collect();
    Ok(json(&Game { moves, step: step.to_string() }))
}

/// A step in plain digits, unless it is past the `last`. It may be in any notation of the command, or have commas
/// between its thousands, as the page writes it.
#[wasm_bindgen]
pub fn parse_step(text: &str, last: &str) -> Result<Option<String>> {
    let groups: Vec<&str> = text.trim().split(',').collect();
    let in_thousands = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3);
    let step = parse_number(&if in_thousands { groups.concat() } else { text.into() })
        .map_err(|_| "give a step as a whole number, like 1000, 1,000 or 2^63")?;
    Ok((step <= parse_number(last).map_err(plain)?).then(|| step.to_string()))
}
