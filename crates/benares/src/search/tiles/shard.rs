//! A share of a sweep's blocks, which one thread at a time takes through a layer.

use std::ops::Range;

use hashbrown::HashMap;

use super::arena::{Arena, FULL};
use super::bits::{Tile, Vector};
use super::block::{Block, TileEntry};
use super::machine::Vectorised;
use super::mail::Mail;
use super::options::{LayerOptions, Watch};
use super::scratch::{BlockScratch, LayerCounts};
use super::tiling::{Cell, Renamer, Tiling};
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::state::State;
use crate::search::symmetry::{Group, Members};

/// Blocks between two looks at whether the search was cancelled.
const POLL_EVERY: usize = 256;

/// A reason to visit a block: some cells in one of the last layer's outboxes, or none if it changed itself.
#[derive(Clone)]
pub(super) struct Delivery {
    pub block: State,
    pub outbox: usize,
    pub cells: Range<usize>,
}

pub(super) struct Shard {
    blocks: HashMap<State, Block>,
    arena: Arena,
    pub deliveries: Vec<Delivery>,
    /// The blocks that hold the last layer.
    pub active: Vec<State>,
    pub outbox: Mail,
    pub watched: Mail,
    pub counts: LayerCounts,
    /// The states found, counting all that each stands for.
    pub weighted: u64,
    pub lease: Lease,
    entry_bytes: usize,
    entry_lease: Lease,
}

/// What every shard reads during a layer.
pub(super) struct LayerInput<'a> {
    pub tiling: &'a Tiling,
    pub group: &'a Group,
    pub renamers: &'a [Renamer],
    pub options: LayerOptions<'a>,
    pub inboxes: &'a [Mail],
}

impl Shard {
    pub fn new(budget: &Budget) -> Shard {
        Shard {
            blocks: HashMap::new(),
            arena: Arena::new(budget),
            deliveries: Vec::new(),
            active: Vec::new(),
            outbox: Mail::new(budget),
            watched: Mail::new(budget),
            counts: LayerCounts::default(),
            weighted: 0,
            lease: budget.lease(),
            entry_bytes: 0,
            entry_lease: budget.lease(),
        }
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.arena.clear();
        self.active.clear();
        self.outbox.clear();
        self.entry_bytes = 0;
    }

    /// The cells that hold a state of the last layer both here and in the other shard.
    pub fn common(&self, other: &Shard, tiling: &Tiling) -> impl Iterator<Item = (State, Cell)> {
        let shared =
            self.active.iter().filter_map(|id| Some((*id, &other.blocks.get(id)?.entries, &self.blocks[id].entries)));
        shared.flat_map(move |(id, theirs, ours)| {
            let tiles = ours.iter().filter_map(move |our| {
                let their = theirs[theirs.binary_search_by_key(&our.tile, |their| their.tile).ok()?];
                let (ours, theirs) = (&self.arena[our.slot].0, &other.arena[their.slot].0);
                let both = Tile(std::array::from_fn(|line| std::array::from_fn(|i| ours[line][i] & theirs[line][i])));
                (both != Tile::default()).then(|| tiling.cells(our.tile, &both).collect::<Vec<_>>())
            });
            tiles.flatten().map(move |cell| (id, cell))
        })
    }

    /// Posts the fresh states on one border of a block, whose own symmetries are `own`.
    fn send(
        &mut self,
        layer: &LayerInput,
        id: State,
        own: Members,
        pair: usize,
        cells: &[Cell],
    ) -> Result<(), SearchError> {
        let (tiling, group, pegs) = (layer.tiling, layer.group, layer.tiling.pairs[pair].pegs);
        let step = tiling.of_block.move_between(id, pegs);
        let watched = match (layer.options.watch, step) {
            (Watch::Borders, None) => true,
            (Watch::Gate(edges), Some(step)) => {
                step.disk.0 as usize == tiling.of_block.disks && edges.contains(&(step.from, step.to))
            }
            _ => false,
        };
        if watched {
            self.watched.post(id, pair, cells.iter().copied())?;
        }
        let Some(step) = step.filter(|step| tiling.rules.allows(step.from, step.to)) else { return Ok(()) };
        // A block that is its own image holds each state's images too, and would send the same mail many times.
        if own != 1 && group.lowers(own, pegs) {
            return Ok(());
        }
        let (target, mut renamings) = group.least(tiling.of_block, tiling.of_block.after(id, step));
        while renamings != 0 {
            let member = renamings.trailing_zeros() as usize;
            match member {
                0 => self.outbox.post(target, 0, cells.iter().copied())?,
                _ => self.outbox.post(target, 0, cells.iter().map(|cell| layer.renamers[member].rename(cell)))?,
            }
            renamings &= renamings - 1;
            if renamings != 0 {
                renamings &= !group.composed(group.fixing(own, pegs), member);
            }
        }
        Ok(())
    }
}

/// One shard's part of a layer.
pub(super) struct Advance<'w> {
    pub shard: &'w mut Shard,
    pub scratch: &'w mut BlockScratch,
    pub layer: &'w LayerInput<'w>,
    pub poll: &'w dyn Fn() -> Result<(), SearchError>,
}

impl Vectorised for Advance<'_> {
    type Output = Result<(), SearchError>;

    #[inline(always)]
    fn run<V: Vector, const STRIP: usize>(self) -> Result<(), SearchError> {
        let Advance { shard, scratch, layer, poll } = self;
        let tiling = layer.tiling;
        let mut deliveries = std::mem::take(&mut shard.deliveries);
        shard.lease.reserve(&mut deliveries, shard.active.len())?;
        deliveries.extend(shard.active.drain(..).map(|block| Delivery { block, outbox: 0, cells: 0..0 }));
        deliveries.sort_unstable_by_key(|delivery| delivery.block);

        let mut runs = deliveries.chunk_by(|one, other| one.block == other.block).enumerate().peekable();
        while let Some((index, run)) = runs.next() {
            if index % POLL_EVERY == POLL_EVERY - 1 {
                poll()?;
                shard.entry_lease.resize(shard.entry_bytes)?;
            }
            if let Some(next) = runs.peek().and_then(|(_, next)| shard.blocks.get(&next[0].block)) {
                scratch.ahead.extend(next.entries.iter().rev().map(|entry| entry.slot).filter(|&slot| slot > FULL));
            }
            let id = run[0].block;
            shard.lease.reserve_entry(&mut shard.blocks)?;
            let block = shard.blocks.entry(id).or_default();
            for delivery in run {
                scratch.receive(block, &layer.inboxes[delivery.outbox].cells[delivery.cells.clone()]);
            }
            let bound = layer.options.bound.map(|(bound, spare)| bound.of_block(tiling, id, spare));
            shard.entry_bytes -= block.entries.capacity() * size_of::<TileEntry>();
            let counts =
                scratch.visit::<V, STRIP>(tiling, block, &mut shard.arena, bound.as_ref(), layer.options.watch)?;
            if block.entries.is_empty() {
                block.entries = Vec::new();
            }
            shard.entry_bytes += block.entries.capacity() * size_of::<TileEntry>();
            if block.is_due() {
                shard.lease.reserve(&mut shard.active, 1)?;
                shard.active.push(id);
            } else if block.is_blank() {
                shard.blocks.remove(&id);
            }

            shard.counts.visits += counts.visits;
            if counts.found == 0 {
                continue;
            }
            let own = layer.group.least(tiling.of_block, id).1;
            shard.counts.found += counts.found;
            shard.weighted += counts.found * (layer.group.len() as u32 / own.count_ones()) as u64;
            for (pair, cells) in scratch.leaving.iter_mut().enumerate().filter(|(_, cells)| !cells.is_empty()) {
                shard.send(layer, id, own, pair, cells)?;
                cells.clear();
            }
            if !scratch.watched.is_empty() {
                shard.watched.post(id, 0, scratch.watched.drain(..))?;
            }
        }
        deliveries.clear();
        shard.deliveries = deliveries;
        shard.entry_lease.resize(shard.entry_bytes)
    }
}
