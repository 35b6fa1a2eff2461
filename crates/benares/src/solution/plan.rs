//! A recursive solution as a tree of parts, which is never built: a part is divided and measured on demand.

use dashu_int::UBig;

use crate::puzzle::{Disk, Move, Part, Stage, Subpuzzle, Transfer};
use crate::three_pegs::{Checkpoints, Gathering, LengthRows, Routes, third};
use crate::towers::Recursion;

/// The method that divides the parts.
#[derive(Debug)]
pub(crate) enum Plan {
    /// From tower to tower with every move allowed.
    Towers(Recursion),
    /// Between other positions on three pegs with every move allowed. Transfers follow the recursion for towers.
    Free(Routes, Recursion),
    /// On three pegs under narrower rules.
    Restricted(Routes, Checkpoints),
}

impl Plan {
    /// The recursion that all transfers follow, if every move is allowed.
    fn recursion(&self) -> Option<&Recursion> {
        match self {
            Plan::Towers(recursion) | Plan::Free(_, recursion) => Some(recursion),
            Plan::Restricted(..) => None,
        }
    }

    /// Whether a transfer is the plain one on three pegs, which can be read from the step number.
    pub fn is_binary(&self, transfer: &Transfer) -> bool {
        transfer.more == 0 && self.recursion().is_some()
    }

    /// Replaces the contents of `stages` with the parts of a part. A move has none.
    pub fn divide(&self, part: &Part, stages: &mut Vec<Stage>) {
        stages.clear();
        match (part, self.recursion(), self) {
            (Part::Transfer(transfer), Some(recursion), _) => stages.extend(recursion.stages(transfer)),
            (_, _, Plan::Free(routes, _) | Plan::Restricted(routes, _)) => {
                subpuzzle(part).inspect(|subpuzzle| routes.stages(subpuzzle, stages));
                stages.iter_mut().for_each(|stage| stage.part = self.simplest(stage.part));
            }
            _ => {}
        }
    }

    /// A subpuzzle between two towers as the transfer or the move that it is.
    pub fn simplest(&self, part: Part) -> Part {
        match part {
            Part::Subpuzzle(Subpuzzle { disks: disks @ 1.., from: Some(from), to: Some(to) }) if from != to => {
                match disks == 1 && self.recursion().is_some() {
                    true => Part::Move(Move { disk: Disk(1), from, to }),
                    false => Part::Transfer(Transfer { base: 0, disks, from, to, park: third(from, to), more: 0 }),
                }
            }
            other => other,
        }
    }

    /// The number of moves in a transfer, if it is at most `limit`.
    pub fn length_within(&self, transfer: &Transfer, limit: u64) -> Option<u64> {
        // No tower takes fewer moves than disks, nor on three pegs fewer than 2^disks - 1.
        if u64::from(transfer.disks) > limit || (transfer.more == 0 && transfer.disks > 64) {
            return None;
        }
        u64::try_from(Ruler::new(self).length(&Part::Transfer(*transfer))).ok().filter(|&length| length <= limit)
    }
}

fn subpuzzle(part: &Part) -> Option<Subpuzzle> {
    match *part {
        Part::Move(_) => None,
        Part::Transfer(Transfer { disks, from, to, .. }) => Some(Subpuzzle { disks, from: Some(from), to: Some(to) }),
        Part::Subpuzzle(subpuzzle) => Some(subpuzzle),
    }
}

/// Measures parts, on one way down the tree.
pub(super) struct Ruler<'a> {
    plan: &'a Plan,
    rows: LengthRows,
    gathering: Gathering,
    length: UBig,
}

impl<'a> Ruler<'a> {
    pub fn new(plan: &'a Plan) -> Ruler<'a> {
        Ruler { plan, rows: LengthRows::default(), gathering: Gathering::default(), length: UBig::ZERO }
    }

    /// The number of moves in a transfer, or in any part that is not the last of its kin.
    pub fn length(&mut self, part: &Part) -> &UBig {
        self.length = match (part, self.plan.recursion(), self.plan, subpuzzle(part)) {
            (Part::Transfer(transfer), Some(recursion), ..) => recursion.length(transfer),
            (_, _, Plan::Free(routes, _), Some(subpuzzle)) => return self.gathering.length(routes, &subpuzzle),
            (_, _, Plan::Restricted(routes, kept), Some(subpuzzle)) => {
                return self.rows.length(routes, kept, &subpuzzle);
            }
            _ => UBig::ONE,
        };
        &self.length
    }

    /// The index of the stage that holds a step, counted from 1. The step becomes one of that stage.
    pub fn enter(&mut self, stages: &[Stage], step: &mut UBig) -> usize {
        let last = stages.len() - 1;
        for (index, stage) in stages[..last].iter().enumerate() {
            let length = self.length(&stage.part);
            if *step <= *length {
                return index;
            }
            *step -= length;
        }
        last
    }
}
