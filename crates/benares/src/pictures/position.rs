//! A picture of one position.

use super::canvas::{Colour, Font};
use super::error::PictureError;
use super::scene::{ARROW_ROOM, Scene};
use super::words::grouped;
use crate::count::Count;
use crate::puzzle::{Move, Position};
use crate::setup::Setup;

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
