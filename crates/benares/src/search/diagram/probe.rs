//! The distance of one placement within a solved cell.
//!
//! On a border it is read off. Elsewhere it is the least that any offer gives the smaller disks.

use hashbrown::HashMap;

use super::cells::{CellSolver, Offer, SeededCell};
use super::nodes::{Branch, LEAF, NOWHERE};
use crate::puzzle::Peg;
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;

/// Remembers what it finds away from the borders. So of the placements that lie on none, it may be asked only about
/// one and the smaller disks of that one.
pub(super) struct Probe {
    known: HashMap<SeededCell, Branch>,
    lease: Lease,
}

impl Probe {
    pub fn new(budget: &Budget) -> Probe {
        Probe { known: HashMap::new(), lease: budget.lease() }
    }

    /// The distance, as a branch to the leaf. `pegs` begins with the smallest disk.
    pub fn distance(&mut self, cells: &mut CellSolver, cell: SeededCell, pegs: &[Peg]) -> Result<Branch, SearchError> {
        if pegs.is_empty() {
            return Ok(LEAF);
        }
        let is_clear = |empty: [Peg; 2]| !pegs.iter().any(|peg| empty.contains(peg));
        if let Some(border) = cells.layout.borders.iter().position(|border| is_clear(border.empty)) {
            let (distances, free) = (cells.on_border(cell, border)?, &cells.layout.borders[border].free);
            let mut choices = pegs.iter().rev().filter_map(|peg| free.iter().position(|free| free == peg));
            return choices.try_fold(distances, |left, choice| cells.forest.nodes.pick(left, choice, free.len()));
        }
        if let Some(&known) = self.known.get(&cell) {
            return Ok(known);
        }
        let offers = cells.offers(cell)?;
        let distance = self.best_offer(cells, &offers, pegs)?.map_or(NOWHERE, |(distance, _)| distance);
        self.lease.reserve_entry(&mut self.known)?;
        self.known.insert(cell, distance);
        Ok(distance)
    }

    /// The first of a cell's offers that gives a placement its distance, and that distance.
    pub fn best_offer(
        &mut self,
        cells: &mut CellSolver,
        offers: &[Offer],
        pegs: &[Peg],
    ) -> Result<Option<(Branch, Offer)>, SearchError> {
        let (mut least, mut best) = (NOWHERE, None);
        for offer in offers.iter().filter(|offer| pegs.last() == Some(&offer.peg)) {
            if offer.weight < least.weight {
                let distance = self.distance(cells, offer.inner, &pegs[..pegs.len() - 1])?.plus(offer.weight)?;
                if distance.weight < least.weight {
                    (least, best) = (distance, Some(*offer));
                }
            }
        }
        Ok(best.map(|offer| (least, offer)))
    }
}
