//! A picture of where an answer went wrong.

use super::canvas::{Colour, Font};
use super::error::PictureError;
use super::scene::{ARROW_ROOM, Scene};
use super::words::grouped;
use crate::check::{Report, Verdict};
use crate::setup::Setup;

/// A picture of a report on this puzzle: its verdict, and the position in which the answer went wrong.
///
/// That is the position before the illegal move; failing that, before the first wasted move, if the check
/// [kept the moves](crate::CheckOptions::keep_moves); and otherwise the one in which play ended.
///
/// ```
/// # use benares::*;
/// let setup = Setup::new(Puzzle::classic(2, 3)?);
/// let report = Checker::default().check(&setup, "A->B A->B", &CheckOptions::default())?;
/// assert!(report_svg(&setup, &report)?.contains("Before move 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn report_svg(setup: &Setup, report: &Report) -> Result<String, PictureError> {
    if report.end.disks() != setup.puzzle().disks() || setup.between(report.end.clone(), report.end.clone()).is_err() {
        return Err(PictureError::OtherPuzzle);
    }
    let (end, fault) = (report.end.clone(), report.fault.as_ref());
    let played = &report.played;
    let wasted = report.first_waste.and_then(|number| played.get(..usize::try_from(number).ok()?)?.split_last());
    let (position, caption, arrow) = match (report.first_error, wasted) {
        (Some(number), _) => (end, format!("Before move {}:", grouped(number)), fault.and_then(|fault| fault.tried)),
        (None, Some((&waste, before))) => {
            let mut board = Scene::board(setup, setup.puzzle().from())?;
            for &step in before {
                board.play(None, step.from, step.to).map_err(|_| PictureError::OtherPuzzle)?;
            }
            let caption = format!("Before move {}, the first that is wasted:", grouped(before.len() + 1));
            (board.position(), caption, Some(waste))
        }
        (None, None) => (end, "Where play ended:".into(), None),
    };

    let mut canvas = Scene::canvas(setup);
    let colour = match report.verdict {
        Verdict::Optimal | Verdict::Solved => Colour::Good,
        Verdict::Unfinished => Colour::Accent,
        Verdict::Illegal | Verdict::Unreadable => Colour::Bad,
    };
    canvas.paragraph(Font { colour, ..Font::HEADING }, &report.verdict.to_string());
    canvas.paragraph(Font { colour: Colour::Ink, ..Font::BODY }, &report.grounds());
    if let Some((line, text)) = fault.and_then(|fault| fault.line.zip(fault.text.as_ref())) {
        canvas.paragraph(Font::BODY, &format!("line {line}: {text}"));
    }
    canvas.y += 10.0;
    canvas.paragraph(Font::BODY, &caption);
    let scene = Scene::draw(&mut canvas, setup, if arrow.is_some() { ARROW_ROOM } else { 12.0 })?;
    scene.position(&mut canvas, &position)?;
    if let Some(step) = arrow {
        let colour = if report.first_error.is_some() { Colour::Bad } else { Colour::Accent };
        scene.arrow(&mut canvas, step.from, step.to, colour);
    }
    Ok(canvas.finish(&report.summary()))
}
