//! The table of distances within a cell, from each border state to each. All cells are alike, so one serves them all.
//!
//! A **row** holds the distances from one state. On each border a few of them are its **leads**, and the rest are
//! **followers**. Whoever goes on across that border, and through the next cell too, does as well to cross at a lead.

use std::hint::select_unpredictable;

use super::machine::{Chunk, Lanes};
use super::shape::{CellEntry, CellShape};
use crate::search::budget::Lease;
use crate::search::slab::Slab;

/// The distance of a state that cannot be reached, or not within a byte.
pub(super) const FAR: u8 = u8::MAX;
pub(super) const ALL_FAR: Chunk = Chunk([FAR; 64]);

/// Chunks of rows that are added in one tick of work.
pub(super) const CHUNKS_PER_TICK: u64 = 256;

/// Where some states cannot reach others, a cell may be entered again at any later time. Its distances are then taken
/// within this many moves of the search's depth, before and after, and a row may be half as long.
pub(super) const WINDOW: u8 = 127;

/// Calls a method with the first chunk of each **strip** of a border, which is as many chunks as the registers hold.
macro_rules! in_strips {
    ($overlay:ident.$method:ident($border:expr, $($argument:expr),*)) => {
        let chunks = $overlay.shape.chunks_of($border);
        match chunks.len().min(L::HELD) {
            8 => for first in chunks.step_by(8) { $overlay.$method::<L, 8>(first, $($argument),*) },
            4 => for first in chunks.step_by(4) { $overlay.$method::<L, 4>(first, $($argument),*) },
            _ => for first in chunks { $overlay.$method::<L, 1>(first, $($argument),*) },
        }
    };
}

pub(super) struct Overlay {
    pub shape: CellShape,
    /// The rows, one after another.
    pub distances: Slab<Chunk>,
    /// For each chunk of `distances`, a bit for each lane that is no lead.
    pub followers: Vec<u64>,
    /// For each lane, the fewest moves to another border, or else the diameter.
    pub exits: Vec<u8>,
    /// The greatest distance short of [`FAR`].
    pub diameter: u8,
    /// Whether some border state cannot reach another.
    pub has_gaps: bool,
    pub _lease: Lease,
}

impl Overlay {
    #[inline(always)]
    pub fn row(&self, lane: usize) -> &[Chunk] {
        &self.distances[lane * self.shape.chunks()..][..self.shape.chunks()]
    }

    /// The distance from which a cell's bytes count, given its nearest entry and the depth of the search.
    /// An entry that is nearer still counts as 0, which is early enough to beat all that can yet arrive.
    #[inline(always)]
    pub fn base(&self, nearest: u64, depth: u64) -> u64 {
        if self.has_gaps { nearest.max(depth.saturating_sub(WINDOW.into())) } else { nearest }
    }

    /// Lowers the distances on one border of a cell to those by way of some entries, whose own must fit a byte.
    #[inline(always)]
    pub fn lower<L: Lanes>(&self, cell: &mut [Chunk], border: usize, entries: [&[CellEntry]; 2]) {
        in_strips!(self.lower_strip(border, cell, entries));
    }

    #[inline(always)]
    fn lower_strip<L: Lanes, const N: usize>(&self, first: usize, cell: &mut [Chunk], entries: [&[CellEntry]; 2]) {
        let (strip, rows) = (&mut cell[first..][..N], self.strips::<N>(first));
        let mut least = [L::splat(FAR); N];
        for entries in entries {
            for &entry in entries {
                let (row, distance) = (rows(entry), L::splat(entry.distance() as u8));
                for i in 0..N {
                    least[i] = least[i].min(L::load(&row[i]).plus(distance));
                }
            }
        }
        for i in 0..N {
            strip[i] = least[i].min(L::load(&strip[i])).chunk();
        }
    }

    /// Marks each entry that reaches some state on a border as soon as `cell` says that any does.
    #[inline(always)]
    pub fn mark_first<L: Lanes>(&self, cell: &[Chunk], border: usize, entries: &[CellEntry], marks: &mut [u32]) {
        in_strips!(self.mark_first_in_strip(border, cell, entries, marks, 1 << border));
    }

    #[inline(always)]
    fn mark_first_in_strip<L: Lanes, const N: usize>(
        &self,
        first: usize,
        cell: &[Chunk],
        entries: &[CellEntry],
        marks: &mut [u32],
        mark: u32,
    ) {
        let (strip, rows, used) = (&cell[first..][..N], self.strips::<N>(first), self.shape.used_lanes());
        let mut known = [L::splat(0); N];
        for i in 0..N {
            known[i] = L::load(&strip[i]);
        }
        for (&entry, marks) in entries.iter().zip(marks) {
            let (row, distance) = (rows(entry), L::splat(entry.distance() as u8));
            // No entry beats `cell`, so the greatest difference is at most the entry's own distance.
            let mut allowed = L::splat(0);
            for i in 0..N {
                allowed = allowed.max(known[i].minus(L::load(&row[i])));
            }
            *marks |= select_unpredictable(allowed.equal(distance) & used != 0, mark, 0);
        }
    }

    /// Clears the bit in `lanes` of each state on a border that some entry reaches as a follower, at the distance
    /// that `cell` holds. If those are the least by way of the entries, the leads of them all together remain.
    #[inline(always)]
    pub fn keep_leads<L: Lanes>(&self, lanes: &mut [u64], cell: &[Chunk], border: usize, entries: &[CellEntry]) {
        in_strips!(self.keep_leads_in_strip(border, lanes, cell, entries));
    }

    #[inline(always)]
    fn keep_leads_in_strip<L: Lanes, const N: usize>(
        &self,
        first: usize,
        lanes: &mut [u64],
        cell: &[Chunk],
        entries: &[CellEntry],
    ) {
        let (strip, rows, stride) = (&cell[first..][..N], self.strips::<N>(first), self.shape.chunks());
        let mut followed = [0; N];
        for &entry in entries {
            let (row, distance) = (rows(entry), L::splat(entry.distance() as u8));
            let followers = &self.followers[entry.lane() * stride + first..][..N];
            for i in 0..N {
                followed[i] |= L::load(&row[i]).plus(distance).equal(L::load(&strip[i])) & followers[i];
            }
        }
        for (lanes, followed) in lanes[first..][..N].iter_mut().zip(followed) {
            *lanes &= !followed;
        }
    }

    /// Gives the same few chunks of any entry's row.
    #[inline(always)]
    fn strips<'o, const N: usize>(&'o self, first: usize) -> impl Fn(CellEntry) -> &'o [Chunk] {
        let (columns, stride) = (&self.distances[first..], self.shape.chunks());
        #[inline(always)]
        move |entry| &columns[entry.lane() * stride..entry.lane() * stride + N]
    }
}

/// The distance in one lane of a cell.
#[inline(always)]
pub(super) fn at(cell: &[Chunk], lane: usize) -> u8 {
    cell[lane / 64].0[lane % 64]
}
