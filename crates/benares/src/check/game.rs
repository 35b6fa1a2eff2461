//! What every list of one check is played against, and how a claim becomes a move.

use super::CheckOptions;
use super::distances::Distances;
use crate::puzzle::{Board, Disk, Illegal, Move, Peg};
use crate::read::{Beneath, Claim, Spot, Vocabulary};
use crate::setup::Setup;

/// The puzzle, ready to be played on.
pub(super) struct Game<'a> {
    pub setup: &'a Setup,
    pub options: &'a CheckOptions,
    pub vocabulary: &'a Vocabulary<'a>,
    pub distances: Distances<'a>,
    pub start: Board,
    pub goal: Board,
}

/// Why a claim is no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Objection {
    /// With the pegs of the move, where they exist.
    Illegal(Illegal, Option<(Peg, Peg)>),
    /// The move would be legal, but the disk does not leave or land on what the text says.
    Beneath(Move),
    /// Several legal moves fit.
    Ambiguous,
    /// The text says too little to name a move, and no legal one fits.
    NoneFits,
}

/// Stands for a peg that the puzzle lacks. No puzzle has this many.
const NO_PEG: Peg = Peg(u8::MAX);

/// The peg that a spot names, where numbers count from `first`.
#[inline]
fn peg(spot: Spot, first: u16) -> Option<Peg> {
    match spot {
        Spot::Peg(peg) => Some(peg),
        Spot::Number(number) => {
            Some(number.checked_sub(first).and_then(|index| u8::try_from(index).ok()).map_or(NO_PEG, Peg))
        }
        Spot::Unknown => Some(NO_PEG),
        Spot::Unsaid => None,
    }
}

#[inline]
fn judge(board: &Board, disk: Option<Disk>, from: Peg, to: Peg) -> Result<Move, Objection> {
    let exist = || from.max(to).index() < board.stacks().len();
    board.judge(disk, from, to).map_err(|illegal| Objection::Illegal(illegal, exist().then_some((from, to))))
}

impl Game<'_> {
    /// The legal move that a claim describes as move number `step`, where pegs in numbers count from `first`.
    #[inline(always)]
    pub fn resolve(&self, board: &Board, claim: &Claim, first: u16, step: u64) -> Result<Move, Objection> {
        match (peg(claim.from, first), peg(claim.to, first)) {
            (Some(from), Some(to)) if claim.onto.is_none() && !self.vocabulary.has_twins() => {
                judge(board, claim.disk, from, to)
            }
            _ => self.resolve_among_legal_moves(board, claim, first, step),
        }
    }

    /// For a claim that leaves something out, or uses a name that repeats.
    #[inline(never)]
    fn resolve_among_legal_moves(
        &self,
        board: &Board,
        claim: &Claim,
        first: u16,
        step: u64,
    ) -> Result<Move, Objection> {
        let names = self.vocabulary;
        let is_peg = |spot, real| peg(spot, first).is_none_or(|said| names.peg_twin(said) == names.peg_twin(real));
        let is_disk = |said: Disk, real| names.disk_twin(said) == names.disk_twin(real);
        let lies = |said: Option<Beneath>, on: Peg, disk: Option<&Disk>| match (said, disk) {
            (None, _) => true,
            (Some(said), Some(&real)) => said.disk.is_some_and(|said| is_disk(said, real)),
            (Some(said), None) => said.peg != Spot::Unsaid && is_peg(said.peg, on),
        };
        let stacks = || board.stacks().iter().zip(Peg::each(board.stacks().len()));
        let sources = stacks().filter(|&(stack, from)| {
            stack.last().is_some_and(|&top| claim.disk.is_none_or(|said| is_disk(said, top)))
                && is_peg(claim.from, from)
                && lies(claim.leaves, from, stack.iter().nth_back(1))
        });
        let targets = || stacks().filter(|&(stack, to)| is_peg(claim.to, to) && lies(claim.onto, to, stack.last()));
        let mut fits =
            sources.flat_map(|(_, from)| targets().filter_map(move |(_, to)| board.judge(None, from, to).ok()));
        match (fits.next(), fits.next()) {
            (Some(only), None) => Ok(only),
            (Some(one), Some(other)) => {
                let own = if self.options.blind { None } else { self.distances.own_move(step) };
                [one, other].into_iter().chain(fits).find(|&fit| Some(fit) == own).ok_or(Objection::Ambiguous)
            }
            (None, _) => Err(self.diagnose(board, claim, first)),
        }
    }

    /// Why no legal move fits.
    fn diagnose(&self, board: &Board, claim: &Claim, first: u16) -> Objection {
        let disks =
            claim.disk.into_iter().chain([claim.leaves, claim.onto].into_iter().flatten().filter_map(|it| it.disk));
        if let Some(disk) = disks.into_iter().find(|disk| !(1..=self.setup.puzzle().disks()).contains(&disk.0.into())) {
            return Objection::Illegal(Illegal::NoSuchDisk { disk }, None);
        }
        let holder = |disk: Option<Disk>| {
            let holds =
                |stack: &Vec<Disk>| disk.is_some_and(|disk| stack.binary_search_by(|each| disk.cmp(each)).is_ok());
            board.stacks().iter().position(holds).map(|index| Peg(index as u8))
        };
        let under = |said: Option<Beneath>| holder(said?.disk).or_else(|| peg(said?.peg, first));
        let from = peg(claim.from, first).or_else(|| holder(claim.disk)).or_else(|| under(claim.leaves));
        match from.zip(peg(claim.to, first).or_else(|| under(claim.onto))) {
            Some((from, to)) => {
                judge(board, claim.disk, from, to).map_or_else(|objection| objection, Objection::Beneath)
            }
            None => Objection::NoneFits,
        }
    }

    /// Where numbers count from, if this claim shows it by naming 0 or the number of pegs.
    pub fn numbering(&self, claim: &Claim) -> Option<u16> {
        let beneath = [claim.leaves, claim.onto].map(|it| it.map_or(Spot::Unsaid, |it| it.peg));
        [claim.from, claim.to].into_iter().chain(beneath).find_map(|spot| match spot {
            Spot::Number(0) => Some(0),
            Spot::Number(number) if usize::from(number) == self.setup.names().pegs() => Some(1),
            _ => None,
        })
    }

    /// Whether a claim could be the first move, however its numbers count.
    pub fn can_open(&self, claim: &Claim) -> bool {
        let fits = |first| self.resolve(&self.start, claim, first, 1).is_ok();
        self.numbering(claim).map_or_else(|| fits(1) || fits(0), fits)
    }
}
