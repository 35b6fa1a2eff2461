//! Builds the overlays, each from that for one disk fewer.
//!
//! A cell is four cells of one disk fewer, one for each peg of its largest disk. A row comes from handing the borders
//! of those four to and fro until none improves. The same steps, a disk at a time, give the row of any position.

use super::leads::{followers, take_gains};
use super::machine::{Chunk, Instructions, LaneWork, Lanes};
use super::overlay::{ALL_FAR, FAR, Overlay, WINDOW};
use super::shape::{CellEntry, CellShape};
use crate::puzzle::Rules;
use crate::search::budget::Budget;
use crate::search::error::SearchError;
use crate::search::slab::Slab;
use crate::search::state::State;

/// The overlays of one set of rules, for cells of 0, 1, 2... disks.
pub(super) struct Overlays {
    pub built: Vec<Overlay>,
    /// Whether the distances for one more disk do not fit a byte.
    is_complete: bool,
    shape: CellShape,
    instructions: Instructions,
    budget: Budget,
}

impl Overlays {
    pub fn new(rules: &Rules, instructions: Instructions, budget: &Budget) -> Overlays {
        Overlays {
            built: Vec::new(),
            is_complete: false,
            shape: CellShape::new(rules, 0),
            instructions,
            budget: budget.clone(),
        }
    }

    /// Builds those for up to `disks`, and tells for how many there is one.
    pub fn reach(&mut self, disks: usize) -> Result<usize, SearchError> {
        while self.built.len() <= disks && !self.is_complete {
            let shape = self.shape.with_disks(self.built.len());
            let next =
                self.instructions.run(NextOverlay { smaller: self.built.last(), shape, budget: &self.budget })?;
            self.is_complete = next.is_none();
            self.built.extend(next);
        }
        Ok(disks.min(self.built.len() - 1))
    }

    /// Entries that give the distances from a state to the borders of its cell of `disks`, if those fit a byte.
    pub fn entries_from(&self, state: State, disks: usize) -> Option<Vec<CellEntry>> {
        match self.built[disks].shape.lane(state) {
            Some(lane) => Some(vec![CellEntry::new(lane, 0)]),
            None => self.instructions.run(EntriesFrom { overlays: &self.built[..=disks], state }),
        }
    }
}

/// The bytes of an overlay.
pub(super) fn overlay_bytes(shape: &CellShape) -> usize {
    64 * shape.chunks() * (shape.chunks() * (size_of::<Chunk>() + size_of::<u64>()) + 1)
}

/// The work of building an overlay from the one before.
pub(super) fn building_ticks(shape: &CellShape) -> u64 {
    (shape.borders() * shape.width() * shape.chunks() * 4) as u64
}

struct NextOverlay<'o> {
    smaller: Option<&'o Overlay>,
    shape: CellShape,
    budget: &'o Budget,
}

impl LaneWork for NextOverlay<'_> {
    type Output = Result<Option<Overlay>, SearchError>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let NextOverlay { smaller, shape, budget } = self;
        let (chunks, _lease) = (shape.chunks(), budget.lease_for::<u8>(overlay_bytes(&shape))?);
        let mut distances = Slab::new(64 * chunks * chunks).ok_or_else(|| budget.out_of_memory())?;
        budget.spend(building_ticks(&shape), 0)?;
        let mut quarters = Quarters::default();
        let lanes = (0..shape.borders()).flat_map(|border| shape.lanes_of(border));
        if let Some(smaller) = smaller {
            for lane in lanes.clone() {
                let (border, half) = (shape.border_of(lane), smaller.shape.width());
                let row = smaller.row(smaller.shape.lanes_of(border).start + lane % half);
                let peg = shape.holders(border)[lane / half % 2];
                if !quarters.grow::<L>(smaller, &shape, peg, row, &mut distances[lane * chunks..][..chunks]) {
                    return Ok(None);
                }
                if lane % 64 == 63 {
                    budget.poll()?;
                }
            }
        }

        let (mut diameter, mut has_gaps, mut exits) = (0, false, vec![FAR; 64 * chunks]);
        for lane in lanes {
            for border in 0..shape.borders() {
                for chunk in &distances[lane * chunks..][shape.chunks_of(border)] {
                    let used = &chunk.0[..shape.width().min(64)];
                    has_gaps |= L::load(chunk).equal(L::splat(FAR)) != 0;
                    diameter = used.iter().fold(diameter, |most, &distance| most.max(distance.wrapping_add(1)));
                    if border != shape.border_of(lane) {
                        exits[lane] = used.iter().fold(exits[lane], |least, &distance| least.min(distance));
                    }
                }
            }
        }
        let diameter = diameter.saturating_sub(1);
        exits.iter_mut().for_each(|exit| *exit = diameter.min(*exit));

        let mut overlay = Overlay { shape, distances, followers: Vec::new(), exits, diameter, has_gaps, _lease };
        overlay.followers = followers::<L>(&overlay, budget)?;
        Ok(Some(overlay))
    }
}

struct EntriesFrom<'o> {
    overlays: &'o [Overlay],
    state: State,
}

impl LaneWork for EntriesFrom<'_> {
    type Output = Option<Vec<CellEntry>>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let (mut quarters, mut row) = (Quarters::default(), vec![Chunk([0; 64]); self.overlays[0].shape.chunks()]);
        for (disk, [smaller, larger]) in self.overlays.array_windows().enumerate() {
            let (peg, mut grown) = ((self.state >> (2 * disk) & 3) as usize, vec![ALL_FAR; larger.shape.chunks()]);
            quarters.grow::<L>(smaller, &larger.shape, peg, &row, &mut grown).then_some(())?;
            row = grown;
        }
        let (overlay, mut leads) = (self.overlays.last()?, Vec::new());
        let mut known = vec![ALL_FAR; row.len()];
        for border in 0..overlay.shape.borders() {
            take_gains::<L>(overlay, &row, 0, &mut known, border, &mut leads);
        }
        Some(leads)
    }
}

/// The four cells that make one of a disk more.
#[derive(Default)]
struct Quarters {
    cells: [Vec<Chunk>; 4],
    taken: Vec<CellEntry>,
}

impl Quarters {
    /// Turns a row into that for one more disk, which stands on `peg`. False if the distances do not fit.
    #[inline(always)]
    fn grow<L: Lanes>(
        &mut self,
        smaller: &Overlay,
        larger: &CellShape,
        peg: usize,
        row: &[Chunk],
        grown: &mut [Chunk],
    ) -> bool {
        let shape = &smaller.shape;
        for cell in &mut self.cells {
            cell.clear();
            cell.resize(shape.chunks(), ALL_FAR);
        }
        self.cells[peg].copy_from_slice(row);
        let mut improved = std::collections::VecDeque::from([peg]);
        while let Some(from) = improved.pop_front() {
            for border in 0..shape.borders() {
                let Some(to) = shape.across(from as State, 1, border).map(|to| to as usize) else { continue };
                let [giver, taker] = self.cells.get_disjoint_mut([from, to]).expect("a move changes the peg");
                self.taken.clear();
                take_gains::<L>(smaller, giver, 1, taker, border, &mut self.taken);
                for other in (0..shape.borders()).filter(|&other| other != border) {
                    smaller.lower::<L>(taker, other, [&self.taken, &[]]);
                }
                if !self.taken.is_empty() && !improved.contains(&to) {
                    improved.push_back(to);
                }
            }
        }

        let mut has_gaps = false;
        for border in 0..shape.borders() {
            for (half, peg) in larger.holders(border).into_iter().enumerate() {
                let (start, width) = (larger.lanes_of(border).start + half * shape.width(), shape.width().min(64));
                for (index, chunk) in self.cells[peg][shape.chunks_of(border)].iter().enumerate() {
                    grown[start / 64 + index].0[start % 64..][..width].copy_from_slice(&chunk.0[..width]);
                    has_gaps |= L::load(chunk).equal(L::splat(FAR)) & shape.used_lanes() != 0;
                }
            }
        }
        // A path too long for a byte looks like a gap, but has states in the upper half of the window on its way.
        let is_short = |chunk: &Chunk| chunk.0.iter().all(|&distance| distance <= WINDOW / 2 || distance == FAR);
        if shape.is_connected { !has_gaps } else { self.cells.iter().flatten().all(is_short) }
    }
}
