//! A plot of accuracy against the number of disks.

use super::canvas::{Canvas, Colour, Font, MARGIN, Point, Short, shortened, tick};
use super::error::{MAX_PLOTTED_LINES, PictureError};
use crate::batch::{Series, Summary};

const TITLE: &str = "Share of answers that solve the puzzle";
const HEIGHT: f64 = 260.0;

/// Each shows on a light card and on a dark one. Past the last they come round again, with the next of the dashes.
const COLOURS: [&str; 8] = ["#2f86c9", "#e0701f", "#1f9e78", "#c45fa5", "#b39312", "#8672e0", "#d9484f", "#858585"];
const DASHES: [&str; MAX_PLOTTED_LINES / COLOURS.len()] = ["none", "7 6", "1 5"];

/// A plot of a summary's accuracy against the disks, with a line for each group of its other fields.
pub fn summary_svg(summary: &Summary) -> Result<String, PictureError> {
    let series = summary.series();
    if series.len() > MAX_PLOTTED_LINES {
        return Err(PictureError::TooManyLines(series.len()));
    }
    let sizes = || series.iter().flat_map(|line| &line.points).map(|&(disks, _)| disks);
    let (fewest, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));

    let mut canvas = Canvas::new(720.0);
    canvas.paragraph(Font::HEADING, TITLE);
    canvas.paragraph(Font::BODY, "The upright bars are 95% intervals.");
    let (left, right, floor) = (MARGIN + 40.0, canvas.width - MARGIN, canvas.y + 18.0 + HEIGHT);
    let slot = (right - left) / (most - fewest + 1) as f64;
    let at =
        |disks: u64, share: f64| Point { x: left + slot * ((disks - fewest) as f64 + 0.5), y: floor - HEIGHT * share };

    for percent in [0, 25, 50, 75, 100] {
        let y = at(fewest, f64::from(percent) / 100.0).y;
        write!(canvas, r#"<path d="M{}H{}" {}/>"#, Point { x: left, y }, Short(right), Colour::Faint.stroke(1.0));
        canvas.text(Point { x: left - 8.0, y: y + 4.0 }, Font { anchor: "end", ..Font::LABEL }, &format!("{percent}%"));
    }
    let stride = tick(most - fewest, 20);
    for disks in (fewest.next_multiple_of(stride)..=most).step_by(stride as usize) {
        canvas.text(Point { y: floor + 22.0, ..at(disks, 0.0) }, Font::LABEL, &disks.to_string());
    }
    canvas.text(Point { x: (left + right) / 2.0, y: floor + 42.0 }, Font::LABEL, "disks");
    canvas.y = floor + 46.0;

    // Lines stand a little apart, so that equal results do not hide one another.
    let apart = (slot * 0.4 / series.len() as f64).min(6.0);
    for (index, line) in series.iter().enumerate() {
        let shift = apart * (index as f64 - (series.len() - 1) as f64 / 2.0);
        plot(&mut canvas, index, line, |disks, share| Point { x: at(disks, share).x + shift, ..at(disks, share) });
    }
    legend(&mut canvas, &series, left);
    Ok(canvas.finish(TITLE))
}

fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

fn stroke(index: usize) -> String {
    let (colour, dashes) = (colour(index), DASHES[index / COLOURS.len()]);
    format!(r#"fill="none" stroke="{colour}" stroke-width="2.25" stroke-dasharray="{dashes}""#)
}

fn plot(canvas: &mut Canvas, index: usize, line: &Series, at: impl Fn(u64, f64) -> Point) {
    let corners: Vec<String> = line.points.iter().map(|&(disks, it)| at(disks, it.share).to_string()).collect();
    write!(canvas, r#"<path d="M{}" {}/>"#, corners.join("L"), stroke(index));
    let colour = colour(index);
    for &(disks, accuracy) in &line.points {
        let [middle, low, high] = [accuracy.share, accuracy.low, accuracy.high].map(|share| at(disks, share));
        write!(canvas, r#"<path d="M{low}L{high}" stroke="{colour}" stroke-width="1.5" opacity="0.45"/>"#);
        write!(canvas, r#"<circle cx="{}" cy="{}" r="3.5" fill="{colour}"/>"#, Short(middle.x), Short(middle.y));
    }
}

/// The names of the lines, in as many columns as the longest allows.
fn legend(canvas: &mut Canvas, series: &[Series], left: f64) {
    const SAMPLE: f64 = 36.0;
    let font = Font { size: 13.0, colour: Colour::Ink, ..Font::BODY };
    let room = |columns: usize| (canvas.width - MARGIN - left) / columns as f64;
    let letters = |columns: usize| font.letters_in(room(columns) - SAMPLE - 12.0);
    let longest = series.iter().map(|line| line.name.chars().count()).max().unwrap_or(0);
    let columns = (1..=4).rfind(|&columns| letters(columns) >= longest).unwrap_or(1);
    let (top, width, letters) = (canvas.y, room(columns), letters(columns));
    for (index, line) in series.iter().enumerate().filter(|(_, line)| !line.name.is_empty()) {
        let start = Point { x: left + width * (index % columns) as f64, y: top + 20.0 * (1 + index / columns) as f64 };
        write!(canvas, r#"<path d="M{start}h{}" {}/>"#, Short(SAMPLE - 9.0), stroke(index));
        canvas.text(Point { x: start.x + SAMPLE, y: start.y + 4.5 }, font, &shortened(&line.name, letters));
        canvas.y = start.y + 6.0;
    }
}
