//! Follows the offers back from a placement to the origin, which gives a shortest way there.
//!
//! The way through a cell depends only on its seeds and on where it is entered, so each such leg is found once.

use hashbrown::HashMap;

use super::cells::{CellSolver, SeededCell, Seeds};
use super::legs::{LegId, Legs, Stay};
use super::probe::Probe;
use crate::puzzle::Peg;
use crate::search::budget::Lease;
use crate::search::error::SearchError;

/// The seeds of a leg's cell, and the placement at which it begins.
type LegStart = (Seeds, Box<[Peg]>);

struct Walk<'a> {
    cells: &'a mut CellSolver,
    probe: &'a mut Probe,
    stays: Vec<Stay>,
    /// Each leg and its moves.
    found: HashMap<LegStart, (LegId, u64)>,
    lease: Lease,
}

/// The solution from a placement that the search has reached, and that the probe is for.
pub(super) fn walk(cells: &mut CellSolver, probe: &mut Probe, mut pegs: Vec<Peg>) -> Result<Legs, SearchError> {
    let lease = cells.forest.budget.lease();
    let mut walk = Walk { cells, probe, stays: Vec::new(), found: HashMap::new(), lease };
    let (whole, length) = walk.leg(Seeds::Origin, &mut pegs)?;
    Ok(Legs { stays: walk.stays, whole, disks: pegs.len(), length })
}

impl Walk<'_> {
    /// The leg from a placement to the seed that is best for it, and its moves. It leaves the disks there.
    fn leg(&mut self, seeds: Seeds, pegs: &mut [Peg]) -> Result<(LegId, u64), SearchError> {
        let Some(largest) = pegs.len().checked_sub(1) else { return Ok((0, 0)) };
        let key = (seeds, Box::from(&*pegs));
        if let Some(&(leg, moves)) = self.found.get(&key) {
            self.skip_to_end(leg, pegs);
            return Ok((leg, moves));
        }
        let offers = self.cells.offers(SeededCell { disks: pegs.len() as u8, seeds })?;
        let mut stays = Vec::new();
        loop {
            let (_, offer) = self.probe.best_offer(self.cells, &offers, pegs)?.expect("the placement was reached");
            let (inner, moves) = self.leg(offer.inner.seeds, &mut pegs[..largest])?;
            stays.push(Stay { peg: offer.peg, is_last: offer.from.is_none(), inner, moves });
            let Some(peg) = offer.from else { break };
            pegs[largest] = peg;
        }
        let leg = self.stays.len().try_into().map_err(|_| self.cells.forest.budget.out_of_memory())?;
        let moves = stays.iter().map(|stay| stay.moves + 1).sum::<u64>() - 1;
        self.lease.grow(pegs.len())?;
        self.lease.reserve(&mut self.stays, stays.len())?;
        self.lease.reserve_entry(&mut self.found)?;
        self.stays.extend(stays);
        self.found.insert(key, (leg, moves));
        Ok((leg, moves))
    }

    fn skip_to_end(&self, mut leg: LegId, pegs: &mut [Peg]) {
        for peg in pegs.iter_mut().rev() {
            let last = self.stays[leg as usize..].iter().find(|stay| stay.is_last).expect("every leg ends");
            (*peg, leg) = (last.peg, last.inner);
        }
    }
}
