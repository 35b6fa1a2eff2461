//! The text of whole transfers, made once and used many times.
//!
//! A transfer's text depends only on its disks and pegs and, for some layouts, on the disk that lies beneath on each
//! peg. A long solution is a few such texts over and over, with single moves between them. A block is itself put
//! together from smaller blocks, so that even one that never comes again costs little more than a copy.

use std::sync::Arc;

use hashbrown::HashMap;

use super::spelling::{Draft, Spelling};
use crate::puzzle::{Board, Disk, Move, Peg, Position, Transfer};
use crate::solution::{Piece, Solution};

/// The most bytes in a block: enough that a system call a block costs little, and few enough that many can be kept.
pub(super) const BLOCK_BYTES: usize = 64 << 10;

/// The bytes of the blocks that only the cache holds. Past this they are dropped, and made again as they are needed.
const CACHE_BYTES: usize = 8 << 20;

/// A block is made of blocks with at most this fraction of its moves.
const FAN_OUT: u64 = 4;

/// Fewer moves than this cost less to write than to look up.
const FEWEST_MOVES: u64 = 31;

/// A finished [`Draft`].
pub(super) struct TextBlock {
    pub text: Arc<[u8]>,
    pub holes: Box<[usize]>,
    /// How often it has been asked for before.
    pub repeats: u64,
}

/// A transfer and, if the layout looks at them, the disks beneath it on its three pegs. Further spares are empty.
type Key = (Transfer, [Option<Disk>; 3]);

/// Turns the pieces of a solution into text. They must be given in order.
pub(super) struct Blocks<'a> {
    solution: &'a Solution,
    spelling: &'a Spelling<'a>,
    /// The disks on each peg from the bottom up, kept only if the layout looks at them.
    stacks: Option<Vec<Vec<Disk>>>,
    /// Indices into `blocks`.
    cache: HashMap<Key, usize>,
    blocks: Vec<TextBlock>,
    /// What was added since blocks were last dropped.
    cached_bytes: usize,
    /// The blocks under construction, outermost first.
    draft: Draft,
}

impl<'a> Blocks<'a> {
    /// Starts in a position, which is needed only if the layout looks beneath.
    pub fn new(solution: &'a Solution, spelling: &'a Spelling<'a>, position: Option<Position>) -> Blocks<'a> {
        let board = position.and_then(|position| Board::new(solution.puzzle().rules(), &position).ok());
        let (stacks, draft) = (board.map(Board::into_stacks), Draft::default());
        Blocks { solution, spelling, stacks, cache: HashMap::new(), blocks: Vec::new(), cached_bytes: 0, draft }
    }

    /// The text of the next move.
    pub fn single(&mut self, step: Move) -> &Draft {
        self.draft.clear();
        self.play(step);
        &self.draft
    }

    /// The text of the next transfer.
    pub fn block(&mut self, transfer: Transfer, moves: u64) -> &TextBlock {
        if self.cached_bytes > CACHE_BYTES {
            self.drop_blocks();
        }
        self.draft.clear();
        let (index, _) = self.find_or_make(transfer, moves);
        &self.blocks[index]
    }

    /// Plays a transfer. Gives the index of its block, and whether that is new and so already ends the draft.
    fn find_or_make(&mut self, transfer: Transfer, moves: u64) -> (usize, bool) {
        let key = (transfer, self.beneath(&transfer));
        if let Some(&index) = self.cache.get(&key) {
            if let Some(stacks) = &mut self.stacks {
                let source = &mut stacks[transfer.from.index()];
                source.truncate(source.len() - transfer.disks as usize);
                stacks[transfer.to.index()].extend((transfer.smallest().0..transfer.largest().0 + 1).rev().map(Disk));
            }
            self.blocks[index].repeats += 1;
            return (index, false);
        }
        let (start, first_hole) = (self.draft.text.len(), self.draft.holes.len());
        let longest = Some(moves / FAN_OUT).filter(|&longest| longest >= FEWEST_MOVES).unwrap_or(0);
        for piece in self.solution.pieces_of(transfer, longest) {
            match piece {
                Piece::Move(step) => self.play(step),
                Piece::Transfer(part, moves) => {
                    if let (index, false) = self.find_or_make(part, moves) {
                        let Draft { text, holes } = &mut self.draft;
                        holes.extend(self.blocks[index].holes.iter().map(|hole| text.len() + hole));
                        text.extend_from_slice(&self.blocks[index].text);
                    }
                }
            }
        }
        let holes: Box<[usize]> = self.draft.holes[first_hole..].iter().map(|hole| hole - start).collect();
        let text: Arc<[u8]> = self.draft.text[start..].into();
        // The tables are at least a third full, so an entry costs up to three times its size.
        self.cached_bytes += 3 * size_of::<(Key, TextBlock)>() + text.len() + size_of_val(&*holes);
        self.cache.insert(key, self.blocks.len());
        self.blocks.push(TextBlock { text, holes, repeats: 0 });
        (self.blocks.len() - 1, true)
    }

    fn beneath(&self, transfer: &Transfer) -> [Option<Disk>; 3] {
        let Some(stacks) = &self.stacks else { return [None; 3] };
        let above = |peg: Peg| if peg == transfer.from { transfer.disks as usize } else { 0 };
        [transfer.from, transfer.to, transfer.park].map(|peg| stacks[peg.index()].iter().nth_back(above(peg)).copied())
    }

    /// Keeps only the blocks that the sink holds too, since dropping those would free nothing.
    fn drop_blocks(&mut self) {
        let old = std::mem::take(&mut self.blocks);
        self.cache.retain(|_, index| {
            let TextBlock { text, holes, repeats } = &old[std::mem::replace(index, self.blocks.len())];
            let shared = Arc::strong_count(text) > 1;
            self.blocks.extend(shared.then(|| TextBlock {
                text: text.clone(),
                holes: holes.clone(),
                repeats: *repeats,
            }));
            shared
        });
        self.cached_bytes = 0;
    }

    #[inline]
    fn play(&mut self, step: Move) {
        let (mut off, mut onto) = (None, None);
        if let Some(stacks) = &mut self.stacks {
            stacks[step.from.index()].pop();
            (off, onto) = (stacks[step.from.index()].last().copied(), stacks[step.to.index()].last().copied());
            stacks[step.to.index()].push(step.disk);
        }
        self.spelling.write(step, off, onto, &mut self.draft);
    }
}
