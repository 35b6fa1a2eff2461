//! Breadth-first search over tiles, a layer at a time from given seeds. Every tile search runs on this.
//!
//! Blocks are dealt to shards by a hash, and threads take whole shards, so nothing is shared but the
//! last layer's mail. What a layer finds, and the work that it books, do not depend on the threads.

use std::sync::{Arc, Mutex};

use super::machine;
use super::mail::Mail;
use super::options::LayerOptions;
use super::scratch::BlockScratch;
use super::shard::{Advance, Delivery, LayerInput, Shard};
use super::tiling::{Cell, Renamer, Tiling};
use crate::limits::Methods;
use crate::search::budget::Budget;
use crate::search::error::SearchError;
use crate::search::state::State;
use crate::search::symmetry::Group;
use crate::search::threads::on_threads;

/// A layer gets another thread for each time that it has this many visits, which repay starting one.
const VISITS_PER_THREAD: u64 = 1000;
/// More shards than threads, so that all finish a layer at nearly the same time.
const SHARDS_PER_THREAD: usize = 8;
const MAX_SHARDS: usize = 256;

pub(in crate::search) struct Sweep {
    pub tiling: Arc<Tiling>,
    pub group: Arc<Group>,
    pub renamers: Vec<Renamer>,
    budget: Budget,
    threads: usize,
    shards: Vec<Shard>,
    /// What each shard sent in the last layer.
    inboxes: Vec<Mail>,
    #[allow(clippy::vec_box, reason = "a scratch is large, and moves when this list grows")]
    scratches: Vec<Box<BlockScratch>>,
    visits: u64,
}

impl Sweep {
    /// A sweep that has seen nothing. The group must preserve the rules and the set of seeds.
    pub fn new(tiling: Arc<Tiling>, group: Arc<Group>, threads: usize, budget: &Budget) -> Sweep {
        let blocks = tiling.of_block.size().map_or(usize::MAX, |blocks| blocks.try_into().unwrap_or(usize::MAX));
        let wanted = if threads > 1 { threads.saturating_mul(SHARDS_PER_THREAD) } else { 1 };
        // Each shard may leave most of a huge page unused, which a tight limit cannot afford.
        let affordable = (budget.limits().memory >> 25).min(MAX_SHARDS as u64) as usize;
        let shards = wanted.min(blocks / 4).min(affordable.max(2)).max(1);
        Sweep {
            renamers: group.renamings.iter().map(|renaming| tiling.renamer(renaming)).collect(),
            tiling,
            group,
            budget: budget.clone(),
            threads: threads.clamp(1, shards),
            shards: (0..shards).map(|_| Shard::new(budget)).collect(),
            inboxes: (0..shards).map(|_| Mail::new(budget)).collect(),
            scratches: Vec::new(),
            visits: 0,
        }
    }

    /// Forgets all that was seen, and keeps the memory.
    pub fn clear(&mut self) {
        self.shards.iter_mut().for_each(Shard::clear);
        self.visits = 0;
    }

    /// Puts states into the next layer. Those outside the least block of their class are left to their images.
    pub fn seed_cells(&mut self, block: State, cells: impl ExactSizeIterator<Item = Cell>) -> Result<(), SearchError> {
        if self.group.least(self.tiling.of_block, block).0 != block {
            return Ok(());
        }
        self.shards[0].outbox.post(block, 0, cells)
    }

    pub fn seed(&mut self, state: State) -> Result<(), SearchError> {
        let (block, cell) = self.tiling.locate(state);
        self.seed_cells(block, [cell].into_iter())
    }

    /// Finds the next layer and returns its size.
    pub fn advance(&mut self, options: LayerOptions) -> Result<u64, SearchError> {
        let letters = self.deliver()?;
        let threads = self.threads.min((self.visits / VISITS_PER_THREAD) as usize).max(1);
        while self.scratches.len() < threads {
            self.scratches.push(BlockScratch::new(&self.tiling));
        }
        let (tiling, group, budget) = (&*self.tiling, &*self.group, &self.budget);
        let layer = LayerInput { tiling, group, renamers: &self.renamers, options, inboxes: &self.inboxes };
        let busy =
            Mutex::new(self.shards.iter_mut().filter(|shard| !shard.deliveries.is_empty() || !shard.active.is_empty()));
        let next_shard = || busy.lock().ok()?.next();
        on_threads(&mut self.scratches[..threads], |scratch, is_caller| {
            let poll = || if is_caller && !options.silent { budget.poll() } else { budget.carry_on() };
            while let Some(shard) = next_shard() {
                machine::run(
                    Advance { shard, scratch, layer: &layer, poll: &poll },
                    budget.limits().uses(Methods::VECTORS),
                )?;
            }
            poll()
        })?;
        self.visits = self.shards.iter().map(|shard| shard.counts.visits).sum();
        budget.spend(self.visits + letters + 1, self.shards.iter().map(|shard| shard.counts.found).sum())?;
        Ok(self.shards.iter().map(|shard| shard.weighted).sum())
    }

    /// Hands each letter to the shard of its block. Returns a measure of their bulk.
    fn deliver(&mut self) -> Result<u64, SearchError> {
        for (shard, inbox) in self.shards.iter_mut().zip(&mut self.inboxes) {
            std::mem::swap(&mut shard.outbox, inbox);
            shard.outbox.clear();
            shard.watched.clear();
            (shard.counts, shard.weighted) = Default::default();
        }
        let shards = self.shards.len() as u64;
        for (outbox, inbox) in self.inboxes.iter().enumerate() {
            for letter in &inbox.letters {
                let hash = (letter.block as u64 ^ (letter.block >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let shard = &mut self.shards[(((hash >> 32) * shards) >> 32) as usize];
                shard.lease.reserve(&mut shard.deliveries, 1)?;
                shard.deliveries.push(Delivery { block: letter.block, outbox, cells: letter.cells.clone() });
            }
        }
        Ok(self.inboxes.iter().map(|inbox| inbox.cells.len() as u64).sum::<u64>() / 8)
    }

    /// The tiles that the last layer visited.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// What the last layer's watch saw, as block, pair and cells, in the least block of each class.
    pub fn watched(&self) -> impl Iterator<Item = (State, usize, &[Cell])> {
        self.shards.iter().flat_map(|shard| shard.watched.read())
    }

    /// The states that the last layer's watch saw and their images, with repeats.
    pub fn watched_states(&self) -> impl Iterator<Item = State> {
        let cells = self.watched().flat_map(|(block, _, cells)| cells.iter().map(move |&cell| (block, cell)));
        self.with_images(cells.flat_map(|(block, cell)| self.tiling.states(block, cell)))
    }

    /// The states that both sweeps hold, provided that they shared none before the last layer of either.
    /// They must have the same disks, group and threads.
    pub fn common(&self, other: &Sweep) -> impl Iterator<Item = State> {
        let cells = self.shards.iter().zip(&other.shards).flat_map(|(ours, theirs)| ours.common(theirs, &self.tiling));
        cells.flat_map(|(block, cell)| self.tiling.states(block, cell))
    }

    /// Each state under every renaming, with repeats.
    pub fn with_images(&self, states: impl Iterator<Item = State>) -> impl Iterator<Item = State> {
        states.flat_map(|state| self.group.images(self.tiling.all, state))
    }
}
