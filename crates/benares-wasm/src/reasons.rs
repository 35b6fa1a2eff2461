//! The reason for a move of a solution, in words.

use benares::{Call, Count, Peg, Puzzle, Setup, Solution};
use serde::Serialize;

use crate::views::Frame;
use crate::wording::{Result, plain};

#[derive(Serialize)]
pub struct Explained {
    frame: Frame,
    calls: Vec<CallView>,
    bits: Option<String>,
}

/// What a call does, its parts, and which of them is under way.
#[derive(Serialize)]
struct CallView {
    task: String,
    parts: Vec<String>,
    part: u8,
}

pub fn explain(setup: &Setup, solution: &Solution, step: &Count) -> Result<Explained> {
    let (made, position) = solution.at(step).map_err(plain)?;
    let calls = solution.calls(step).iter().map(|call| describe(setup, call)).collect();
    Ok(Explained { frame: Frame::new(setup, made, &position), calls, bits: bits(setup.puzzle(), step) })
}

fn describe(setup: &Setup, call: &Call) -> CallView {
    let puzzle = setup.puzzle();
    let name = |peg: Peg| setup.names().name(peg);
    let (smallest, largest) = (call.largest.0 + 1 - call.disks, call.largest.0);
    let (top, others) = (span(smallest, smallest + call.split - 1), span(smallest + call.split, largest));
    let source = call.from.or(puzzle.from().peg_of(call.largest)).unwrap_or(call.park);
    let target = call.to.or(puzzle.to().peg_of(call.largest)).unwrap_or(call.park);
    let end = call.to.map_or("the goal", name);

    let mut parts = vec![(&top, name(call.park))];
    if call.parts == 5 {
        // The top waits on the target while the largest disk goes to the third of the three pegs.
        parts.extend([(&others, name(Peg(3 - source.0 - target.0))), (&top, name(source))]);
    }
    parts.extend([(&others, name(target)), (&top, end)]);
    let mut part = call.part - 1;
    if call.split == 0 {
        // A lone disk that goes by way of the third peg has no top to move between its two moves.
        parts.retain(|&(disks, _)| *disks == others);
        part /= 2;
    }
    let parts: Vec<_> = parts.iter().map(|(disks, place)| format!("{disks} to {place}")).collect();
    let (noun, start) = (if call.disks == 1 { "Disk" } else { "Disks" }, call.from.map_or("the start", name));
    let task = format!("{noun} {} from {start} to {end}", span(smallest, largest));
    CallView { task, parts, part }
}

fn span(smallest: u32, largest: u32) -> String {
    if smallest == largest { largest.to_string() } else { format!("{smallest}–{largest}") }
}

/// The step in binary with a place for each disk, in the one puzzle where its lowest 1 is the disk that moves.
fn bits(puzzle: &Puzzle, step: &Count) -> Option<String> {
    let towers = puzzle.from().tower_peg()? != puzzle.to().tower_peg()?;
    let classic = towers && puzzle.pegs() == 3 && puzzle.rules().allows_all();
    step.to_u64().filter(|_| classic).map(|step| format!("{step:0places$b}", places = puzzle.disks() as usize))
}
