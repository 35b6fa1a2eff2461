//! Pictures as SVG text, and the graph of positions.
//!
//! A picture holds no script and refers to nothing outside itself. It follows the viewer's light or
//! dark theme, and the same puzzle always gives the same bytes.

mod animation;
mod canvas;
mod graph;
mod graph_drawing;
mod layers;
mod report;
mod scene;

use std::fmt::Display;

pub use animation::solution_svg;
pub use graph::{Graph, GraphFormat};
pub use layers::layers_svg;
pub use report::report_svg;
pub use scene::disk_colour;

use self::canvas::{Colour, Font};
use self::scene::{ARROW_ROOM, Scene};
use crate::count::Count;
use crate::puzzle::{Move, Position, PuzzleError};
use crate::setup::Setup;

/// The most disks in a picture.
pub const MAX_DRAWN_DISKS: u64 = 1_000;
/// The most moves in an animation.
pub const MAX_ANIMATED_MOVES: u64 = 5_000;
/// The most positions in a [`Graph`].
pub const MAX_GRAPH_POSITIONS: u32 = 1 << 24;
/// The most positions in a drawing of a graph.
pub const MAX_DRAWN_POSITIONS: u32 = 20_000;
/// The most edges in a drawing of a graph.
pub const MAX_DRAWN_EDGES: usize = 100_000;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// There are more than [`MAX_DRAWN_DISKS`].
    #[error("a picture shows at most {MAX_DRAWN_DISKS} disks, not {0}")]
    TooManyDisks(u64),
    /// There are more than [`MAX_ANIMATED_MOVES`].
    #[error("an animation shows at most {MAX_ANIMATED_MOVES} moves; take a part of the solution")]
    TooManyMoves,
    /// The graph has more than [`MAX_GRAPH_POSITIONS`].
    #[error("a graph has at most {MAX_GRAPH_POSITIONS} positions, and this one has {pegs}^{disks}; use fewer disks")]
    GraphTooLarge {
        /// The puzzle's disks.
        disks: u64,
        /// The puzzle's pegs.
        pegs: usize,
    },
    /// The graph has more than [`MAX_DRAWN_POSITIONS`] or [`MAX_DRAWN_EDGES`].
    #[error("a drawing shows at most {MAX_DRAWN_POSITIONS} positions and {MAX_DRAWN_EDGES} edges; use fewer disks")]
    DrawingTooLarge,
    /// The report is about another puzzle.
    #[error("the report is not about this puzzle")]
    OtherPuzzle,
    /// The position does not belong to the puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// A picture of a position of this puzzle.
///
/// ```
/// # use benares::*;
/// let setup = Setup::new(Puzzle::classic(3, 3)?);
/// let svg = position_svg(&setup, &setup.parse_position("ACB")?)?;
/// assert!(svg.contains("<title>The position ACB</title>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn position_svg(setup: &Setup, position: &Position) -> Result<String, PictureError> {
    let mut canvas = Scene::canvas(setup);
    Scene::draw(&mut canvas, setup, 0.0)?.position(&mut canvas, position)?;
    Ok(canvas.finish(&format!("The position {}", setup.state(position))))
}

/// A picture of what [`Solution::at`](crate::Solution::at) gives for a step: its move, and the position after it.
pub fn step_svg(setup: &Setup, step: &Count, made: Option<Move>, position: &Position) -> Result<String, PictureError> {
    let mut canvas = Scene::canvas(setup);
    let words = made.map_or("The start".into(), |made| setup.names().sentence(made));
    let heading = format!("Step {}", grouped(step));
    canvas.paragraph(Font::HEADING, &heading);
    canvas.paragraph(Font::BODY, &words);
    let scene = Scene::draw(&mut canvas, setup, ARROW_ROOM)?;
    scene.position(&mut canvas, position)?;
    if let Some(made) = made {
        scene.arrow(&mut canvas, made.from, made.to, Colour::Accent);
    }
    Ok(canvas.finish(&format!("{heading}: {words}")))
}

/// `4 disks on 3 pegs`.
fn puzzle_in_words(setup: &Setup) -> String {
    format!("{} on {} pegs", counted(setup.puzzle().disks(), "disk"), setup.puzzle().pegs())
}

/// `1 move`, or `1,023 moves`.
fn counted(number: impl Display, noun: &str) -> String {
    crate::english::counted(grouped(number), noun)
}

/// A whole number with commas between its thousands.
fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
