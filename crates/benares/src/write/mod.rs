//! Writes a solution as text, in bounded memory and as fast as a pipe takes it.

mod blocks;
mod error;
mod format;
mod output;
mod pddl;
mod spelling;
mod template;

use std::io::{self, Write};

use blocks::{BLOCK_BYTES, Blocks};
pub use error::{LayoutError, MAX_PLACEHOLDERS};
pub use format::{CountLine, Format, Layout};
pub use output::Sink;
use output::SinkBuffer;
use spelling::Spelling;
pub use template::{Template, TemplatePart};

use crate::count::Count;
use crate::names::{DiskNames, NameError, PegNames};
use crate::puzzle::Move;
use crate::solution::{PastEnd, Piece, Solution};

/// Which moves of a solution to write, and how.
///
/// ```
/// use benares::{Layout, MoveWriter, PegNames, Puzzle, Solver};
///
/// let solution = Solver::default().solve(&Puzzle::classic(64, 3)?)?.expect("a tower can always be moved");
/// let writer = MoveWriter {
///     layout: Layout::Template("{step}. {disk} {from}{to}".parse()?),
///     skip: (u64::MAX - 2).into(),
///     ..MoveWriter::default()
/// };
/// let mut text = Vec::new();
/// writer.write(&solution, &PegNames::standard(3), &mut text)?;
/// assert_eq!(text, b"18446744073709551614. 2 AC\n18446744073709551615. 1 BC\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveWriter {
    /// How a move looks.
    pub layout: Layout,
    /// What the disks are called, if not by their numbers.
    pub disk_names: Option<DiskNames>,
    /// Where a line with the length of the whole solution stands, if anywhere.
    pub count: Option<CountLine>,
    /// How many moves to leave out at the start.
    pub skip: Count,
    /// The most moves to write.
    pub take: Option<Count>,
}

/// Why a solution was not written, or not all of it.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// There are fewer moves than were to be skipped. Nothing was written.
    #[error(transparent)]
    PastEnd(#[from] PastEnd),
    /// There is not one name for each peg, or for each disk. Nothing was written.
    #[error(transparent)]
    Names(#[from] NameError),
    /// The sink failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl MoveWriter {
    /// How many moves it writes of a solution.
    pub fn moves(&self, solution: &Solution) -> Result<Count, PastEnd> {
        solution.require_step(&self.skip)?;
        let rest = Count(&solution.length().0 - &self.skip.0);
        Ok(self.take.clone().filter(|take| *take < rest).unwrap_or(rest))
    }

    /// Writes the moves, in large writes, and flushes.
    pub fn write(&self, solution: &Solution, pegs: &PegNames, out: impl Write) -> Result<(), WriteError> {
        self.write_to_sink(solution, pegs, &mut Copying(out))
    }

    /// As [`MoveWriter::write`], for a sink that can make use of blocks that come again.
    pub fn write_to_sink(&self, solution: &Solution, pegs: &PegNames, sink: &mut dyn Sink) -> Result<(), WriteError> {
        pegs.require_pegs(solution.puzzle().pegs())?;
        self.disk_names.iter().try_for_each(|names| names.require_disks(solution.puzzle().disks()))?;
        // No run lasts for 2^128 moves.
        let mut left = u128::try_from(self.moves(solution)?.0).unwrap_or(u128::MAX);
        let spelling = Spelling::new(&self.layout, pegs, self.disk_names.as_ref());
        let start =
            spelling.looks_beneath().then(|| solution.at(&self.skip)).transpose()?.map(|(_, position)| position);
        let mut blocks = Blocks::new(solution, &spelling, start);
        let mut out = SinkBuffer::new(sink, &self.skip, spelling.holes());
        out.text(self.count_line(solution, CountLine::First).as_bytes(), &[])?;
        out.text(spelling.header.as_bytes(), &[])?;

        let longest = left.min((BLOCK_BYTES / spelling.widest(solution.puzzle().disks())) as u128);
        let mut pieces = solution.pieces(&self.skip, longest as u64);
        let mut separator = spelling.separator;
        let single = |step: Move, blocks: &mut Blocks, out: &mut SinkBuffer, separator: &mut usize| {
            let draft = blocks.single(step);
            out.text(&draft.text[std::mem::take(separator)..], &draft.holes)
        };
        while left > 0
            && let Some(piece) = pieces.next()
        {
            let moves = match piece {
                Piece::Move(_) => 1,
                Piece::Transfer(_, moves) => u128::from(moves),
            };
            match piece {
                Piece::Move(step) => single(step, &mut blocks, &mut out, &mut separator)?,
                Piece::Transfer(transfer, _) if moves <= left && separator == 0 => {
                    out.block(blocks.block(transfer, moves as u64))?
                }
                Piece::Transfer(transfer, _) => {
                    for step in solution.moves_of(transfer).take(moves.min(left) as usize) {
                        single(step, &mut blocks, &mut out, &mut separator)?;
                    }
                }
            }
            left = left.saturating_sub(moves);
        }

        out.text(spelling.footer.as_bytes(), &[])?;
        out.text(self.count_line(solution, CountLine::Last).as_bytes(), &[])?;
        Ok(out.finish()?)
    }

    fn count_line(&self, solution: &Solution, place: CountLine) -> String {
        let (length, optimality) = (solution.length(), solution.optimality());
        match self.layout {
            _ if self.count != Some(place) => String::new(),
            Layout::Format(Format::Json) => format!("{{\"moves\":\"{length}\",\"optimality\":\"{optimality}\"}}\n"),
            _ => format!("{length}\n"),
        }
    }
}

/// Any writer as a [`Sink`], to which blocks are plain writes.
pub struct Copying<W>(pub W);

impl<W: Write> Write for Copying<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<W: Write> Sink for Copying<W> {}
