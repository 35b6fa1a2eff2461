//! From a step to its position and back, by one walk down a plan.
//!
//! At each level the disks that the chosen stage leaves alone stand on one known peg. So the step picks a
//! stage and fixes those disks, or those disks pick a stage and add to the step.

use dashu_int::UBig;

use super::plan::{Plan, Ruler};
use crate::puzzle::{Disk, Move, Part, Peg, Stage, Subpuzzle};
use crate::towers::binary;

/// An open call of the recursion: some disks on their way, and how far they have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// How many disks it moves. They are consecutive.
    pub disks: u32,
    /// The largest of them.
    pub largest: Disk,
    /// The peg on which they start as a tower, or `None` if they start as the puzzle does.
    pub from: Option<Peg>,
    /// The peg on which they end as a tower, or `None` if they end as the puzzle does.
    pub to: Option<Peg>,
    /// How many of the smallest get out of the way of the others.
    pub split: u32,
    /// The peg on which those first wait.
    pub park: Peg,
    /// The part under way, from 1: the top leaves, the others move, the top follows.
    pub part: u8,
    /// Three; or five, where the largest disk goes by way of the third peg and so moves in parts 2 and 4.
    pub parts: u8,
}

/// The move at a step from 1 to the length. Brings `pegs` from the start to the position after it.
pub(super) fn at(plan: &Plan, mut part: Part, mut step: UBig, pegs: &mut [Peg]) -> Move {
    let (mut ruler, mut stages) = (Ruler::new(plan), Vec::new());
    loop {
        match part {
            Part::Move(made) => {
                pegs[made.disk.index()] = made.to;
                return made;
            }
            Part::Transfer(transfer) if plan.is_binary(&transfer) => return binary::at(&transfer, &step, pegs),
            _ => plan.divide(&part, &mut stages),
        }
        let stage = &stages[ruler.enter(&stages, &mut step)];
        pegs[stage.still.clone()].fill(stage.on);
        part = stage.part;
    }
}

/// The step after which a part's disks stand as in `pegs`, if they ever do.
pub(super) fn locate(plan: &Plan, mut part: Part, pegs: &[Peg]) -> Option<UBig> {
    let (mut ruler, mut stages, mut step) = (Ruler::new(plan), Vec::new(), UBig::ZERO);
    // A solution never repeats a position, so two stages both fit only where one ends and the next begins.
    let fits = |stage: &Stage| {
        let moving = |step: Move| [step.from, step.to].contains(&pegs[step.disk.index()]);
        !matches!(stage.part, Part::Move(step) if !moving(step))
            && pegs[stage.still.clone()].iter().rev().all(|&peg| peg == stage.on)
    };
    loop {
        match part {
            Part::Move(Move { disk, from, to }) => {
                return [from, to].iter().position(|&peg| peg == pegs[disk.index()]).map(|made| step + made);
            }
            Part::Transfer(transfer) if plan.is_binary(&transfer) => {
                return Some(step + binary::locate(&transfer, pegs)?);
            }
            Part::Subpuzzle(Subpuzzle { disks: 0, .. }) => return Some(step),
            _ => plan.divide(&part, &mut stages),
        }
        let index = stages.iter().position(fits)?;
        stages[..index].iter().for_each(|stage| step += ruler.length(&stage.part));
        part = stages[index].part;
    }
}

/// The lengths of the stages of a part that takes `length` moves in all, without those that take none.
pub(super) fn stage_lengths(plan: &Plan, part: Part, length: &UBig) -> Vec<UBig> {
    let (mut ruler, mut stages) = (Ruler::new(plan), Vec::new());
    plan.divide(&part, &mut stages);
    stages.pop();
    let mut lengths: Vec<UBig> = stages.iter().map(|stage| ruler.length(&stage.part).clone()).collect();
    lengths.push(lengths.iter().fold(length.clone(), |left, length| left - length));
    lengths.retain(|length| !length.is_zero());
    lengths
}

/// The calls that are open at a step from 1 to the length, outermost first.
pub(super) fn calls(plan: &Plan, mut part: Part, mut step: UBig) -> Vec<Call> {
    let (mut ruler, mut stages, mut calls) = (Ruler::new(plan), Vec::new(), Vec::new());
    loop {
        let (disks, from, to) = match part {
            Part::Move(_) => return calls,
            Part::Transfer(tower) => (tower.disks, Some(tower.from), Some(tower.to)),
            Part::Subpuzzle(subpuzzle) => (subpuzzle.disks, subpuzzle.from, subpuzzle.to),
        };
        plan.divide(&part, &mut stages);
        let index = ruler.enter(&stages, &mut step);
        if let Some(middle) = stages.get(1) {
            let (split, park, parts) = (middle.still.len() as u32, middle.on, stages.len() as u8);
            calls.push(Call { disks, largest: part.largest(), from, to, split, park, part: index as u8 + 1, parts });
        }
        part = stages[index].part;
    }
}
