//! A puzzle in plain words.

use crate::english::counted;
use crate::puzzle::{Peg, Position};
use crate::setup::Setup;

/// The prompt of a task. An answer that repeats it adds no move.
pub(super) fn prompt(setup: &Setup) -> String {
    let (puzzle, names) = (setup.puzzle(), setup.names().all());
    let stacks = |position: &Position| -> String {
        let line = |(stack, name): (&Vec<u32>, &String)| match &stack[..] {
            [] => format!("Peg {name}: empty\n"),
            stack => format!("Peg {name}: {}\n", stack.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")),
        };
        setup.stacks(position).iter().zip(names).map(line).collect()
    };
    let mut rules = String::from(
        "- One disk moves at a time, from the top of one peg to the top of another.\n\
         - A disk may never lie on a smaller disk.\n",
    );
    for from in Peg::each(names.len()).filter(|_| !puzzle.rules().allows_all()) {
        let (name, pegs) = (setup.names().name(from), Peg::each(names.len()));
        let targets: Vec<_> =
            pegs.filter(|&to| puzzle.rules().allows(from, to)).map(|to| setup.names().name(to)).collect();
        rules += &match &targets[..] {
            [] => format!("- No disk may leave peg {name}.\n"),
            targets => format!("- A disk that leaves peg {name} may only land on peg {}.\n", targets.join(" or ")),
        };
    }
    format!(
        "Solve this Tower of Hanoi puzzle in the fewest moves. It has {} pegs and {}, numbered by size from 1, the \
         smallest. Each peg is listed from bottom to top.\n\n\
         Start:\n{}\nGoal:\n{}\nRules:\n{rules}\n\
         Put every move between <answer> and </answer>, one a line, in the form \
         \"Move disk <number> from <peg> to <peg>\".",
        names.len(),
        counted(puzzle.disks(), "disk"),
        stacks(puzzle.from()),
        stacks(puzzle.to()),
    )
}
