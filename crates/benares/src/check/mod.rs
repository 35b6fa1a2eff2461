//! Judges anyone's moves.

mod distances;
mod error;
mod fit;
mod game;
mod judge;
mod list;
mod options;
mod play;
mod report;
mod scope;
mod select;
mod text;
mod waste;

use std::io::{self, Read};
use std::sync::Arc;

pub(crate) use distances::memory_for;
use distances::{Distances, Tables};
pub use error::{CheckError, MAX_KEPT_MOVES};
use game::Game;
use list::{GARBLED, List};
pub use options::{CheckOptions, DEFAULT_EFFORT};
pub use report::{Evidence, PlayedMove, Report, Verdict};
use select::{Choice, Selector};

use crate::limits::{Limits, Progress};
use crate::puzzle::{Board, Move};
use crate::read::{Claim, Form, Liberties, MoveReader, PIECE_BYTES, Reader, Said, Source, Spot, Vocabulary};
use crate::search::Stats;
use crate::setup::Setup;

/// Judges moves. Keep one for many checks, on any threads: they share tables of distances.
///
/// ```
/// use benares::{CheckOptions, Checker, Puzzle, Setup, Verdict};
///
/// let setup = Setup::new(Puzzle::classic(2, 3)?);
/// let report = Checker::default().check(&setup, "1. A → B\n2. A → C\n3. B → A", &CheckOptions::default())?;
/// assert_eq!(report.verdict, Verdict::Unfinished);
/// assert_eq!((report.first_waste, report.remaining), (Some(3), Some(1.into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Checker {
    limits: Limits,
    tables: Arc<Tables>,
}

impl Checker {
    /// A checker whose searches and batches keep within these limits. Effort comes from [`CheckOptions`] instead.
    pub fn new(limits: Limits) -> Checker {
        Checker { limits, tables: Arc::default() }
    }

    /// What its searches and batches may spend.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// What all of its searches have done so far, if there were any.
    pub fn stats(&self) -> Option<Stats> {
        self.tables.stats()
    }

    /// A checker with other limits that shares the tables of this one.
    pub fn with_limits(&self, limits: Limits) -> Checker {
        Checker { limits, tables: self.tables.clone() }
    }

    /// Finds the moves in a text, and judges them.
    pub fn check(&self, setup: &Setup, text: impl AsRef<[u8]>, options: &CheckOptions) -> Result<Report, CheckError> {
        let mut text = text.as_ref();
        self.read(setup, options, &mut |reader| {
            let block = &text[..text.len().min(16 * PIECE_BYTES)];
            let is_last = block.len() == text.len();
            text = &text[reader.read(block, is_last)..];
            Ok(!is_last)
        })
    }

    /// The same for UTF-8 text of any length, in constant memory.
    pub fn check_stream(
        &self,
        setup: &Setup,
        mut text: impl Read,
        options: &CheckOptions,
    ) -> Result<Report, CheckError> {
        let (mut buffer, mut filled) = (vec![0; 3 * PIECE_BYTES], 0);
        self.read(setup, options, &mut |reader| {
            let added = match text.read(&mut buffer[filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
                added => added.map_err(|error| CheckError::Io(error.into()))?,
            };
            filled += added;
            let used = reader.read(&buffer[..filled], added == 0);
            buffer.copy_within(used..filled, 0);
            filled -= used;
            Ok(added > 0)
        })
    }

    /// Judges moves that are already apart, each in any notation: `A->C`, `[1, 0, 2]`, `{"from":"A","to":"C"}`.
    /// Each must be exactly one move.
    pub fn check_list<T: AsRef<str>>(
        &self,
        setup: &Setup,
        moves: impl IntoIterator<Item = T>,
        options: &CheckOptions,
    ) -> Result<Report, CheckError> {
        let mut moves = moves.into_iter().zip(1..);
        self.play(setup, options, &mut |game, list| {
            let template = options.template();
            let mut reader = MoveReader::new(game.vocabulary, template.as_ref());
            for (text, line) in &mut moves {
                let source = Source { line, text: text.as_ref().as_bytes() };
                match reader.read(text.as_ref()).filter(|said| !options.strict || said.liberties.is_empty()) {
                    Some(said) => list.add(game, &said, source),
                    None => list.fail(GARBLED, source),
                }
            }
        })
    }

    /// Judges moves that need no reading.
    pub fn check_moves(
        &self,
        setup: &Setup,
        moves: impl IntoIterator<Item = Move>,
        options: &CheckOptions,
    ) -> Result<Report, CheckError> {
        let mut moves = moves.into_iter();
        self.play(setup, options, &mut |game, list| {
            for Move { disk, from, to } in &mut moves {
                let said = Said::new(Claim::new(Some(disk), Spot::Peg(from), Spot::Peg(to)), Form::Worded);
                list.add(game, &said, Source { line: 0, text: b"" });
            }
        })
    }

    /// Judges the text that `feed` gives to a reader, a block a call, until it says that there is no more.
    fn read(
        &self,
        setup: &Setup,
        options: &CheckOptions,
        feed: &mut dyn FnMut(&mut Reader<'_, Selector<'_>>) -> Result<bool, CheckError>,
    ) -> Result<Report, CheckError> {
        let vocabulary = Vocabulary::new(setup, options.disk_names.as_ref(), options.counts_from_zero());
        let game = self.game(setup, options, &vocabulary)?;
        let mut selector = Selector::new(&game);
        let template = options.template();
        let mut reader = Reader::new(&vocabulary, template.as_ref(), &mut selector);
        while feed(&mut reader)? && !reader.is_binary() && !reader.listener().done {
            self.heed_watcher()?;
        }
        reader.finish();
        let (binary, saw_stray_bytes) = (reader.is_binary(), reader.saw_stray_bytes());
        let mut choice = selector.finish()?;
        choice.list = choice.list.filter(|_| !binary);
        judge::judge(&game, choice, saw_stray_bytes)
    }

    fn play(
        &self,
        setup: &Setup,
        options: &CheckOptions,
        fill: &mut dyn FnMut(&Game<'_>, &mut List),
    ) -> Result<Report, CheckError> {
        let vocabulary = Vocabulary::new(setup, options.disk_names.as_ref(), options.counts_from_zero());
        let game = self.game(setup, options, &vocabulary)?;
        let mut list = Box::new(List::new(&game));
        fill(&game, &mut list);
        let list = Some(list).filter(|list| list.seen > 0 || list.player.has_stopped());
        judge::judge(&game, Choice { list, liberties: Liberties::NONE, other_lists: 0, garbled: None }, false)
    }

    fn game<'a>(
        &'a self,
        setup: &'a Setup,
        options: &'a CheckOptions,
        vocabulary: &'a Vocabulary<'a>,
    ) -> Result<Game<'a>, CheckError> {
        let puzzle = setup.puzzle();
        let (start, goal) = (Board::new(puzzle.rules(), puzzle.from())?, Board::new(puzzle.rules(), puzzle.to())?);
        let distances = Distances::new(puzzle, &self.tables, &self.limits, options.effort);
        Ok(Game { setup, options, vocabulary, distances, start, goal })
    }

    pub(crate) fn heed_watcher(&self) -> Result<(), CheckError> {
        match self.limits.watcher.as_ref().map(|watcher| watcher(&Progress::default())) {
            Some(std::ops::ControlFlow::Break(())) => Err(CheckError::Cancelled),
            _ => Ok(()),
        }
    }
}
