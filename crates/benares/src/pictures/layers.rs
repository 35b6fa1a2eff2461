//! A chart of how many positions lie at each distance.

use super::canvas::{Canvas, Colour, Font, MARGIN, Point, tick};
use super::words::{counted, grouped};

const HEIGHT: f64 = 240.0;

/// More layers than this share bars, each as high as the largest of its layers.
const MOST_BARS: usize = 600;

/// A bar chart of the layers of an [`Exploration`](crate::Exploration), with the largest marked.
///
/// ```
/// let svg = benares::layers_svg(&[1, 2, 2, 4]);
/// assert!(svg.contains("9 positions"));
/// ```
pub fn layers_svg(layers: &[u64]) -> String {
    let widest = layers.iter().copied().max().unwrap_or(0);
    let farthest = layers.len().saturating_sub(1) as u64;
    let states = layers.iter().fold(0, |sum: u64, &layer| sum.saturating_add(layer));
    let title = format!("{} by distance from the start", counted(states, "position"));
    let mut canvas = Canvas::new(720.0);
    canvas.paragraph(Font::HEADING, &title);
    let (away, held) = (counted(farthest, "move"), grouped(widest));
    canvas.paragraph(Font::BODY, &format!("The farthest is {away} away. The largest layer holds {held}."));

    let rung = tick(widest, 5);
    let rungs = widest.div_ceil(rung).max(1);
    let left = MARGIN + 8.0 + 7.0 * grouped(rung.saturating_mul(rungs)).len() as f64;
    let (right, floor) = (canvas.width - MARGIN, canvas.y + 18.0 + HEIGHT);
    let height_of = |layer: u64| HEIGHT * layer as f64 / (rung as f64 * rungs as f64);
    for value in (0..=rungs).map(|index| rung.saturating_mul(index)) {
        let y = floor - height_of(value);
        write!(
            canvas,
            r#"<path d="M{}L{}" {}/>"#,
            Point { x: left, y },
            Point { x: right, y },
            Colour::Faint.stroke(1.0)
        );
        canvas.text(Point { x: left - 8.0, y: y + 4.0 }, Font { anchor: "end", ..Font::LABEL }, &grouped(value));
    }

    let slot = (right - left) / layers.len().max(1) as f64;
    let shared = layers.len().div_ceil(MOST_BARS).max(1);
    let gap = if slot >= 4.0 { slot * 0.18 } else { 0.0 };
    write!(canvas, r#"<g shape-rendering="{}">"#, if gap > 0.0 { "auto" } else { "crispEdges" });
    for (index, group) in layers.chunks(shared).enumerate() {
        let largest = group.iter().copied().max().unwrap_or(0);
        let height = height_of(largest).max(1.0);
        let corner = Point { x: left + slot * (index * shared) as f64 + gap / 2.0, y: floor - height };
        let colour = if largest == widest { Colour::Accent } else { Colour::Brass };
        canvas.bar(corner, slot * group.len() as f64 - gap, height, gap.min(3.0), &colour.fill());
    }
    write!(canvas, "</g>");

    for distance in (0..=farthest).step_by(tick(farthest, 9) as usize) {
        let at = Point { x: left + slot * (distance as f64 + 0.5), y: floor + 18.0 };
        canvas.text(at, Font::LABEL, &grouped(distance));
    }
    canvas.text(Point { x: (left + right) / 2.0, y: floor + 40.0 }, Font::LABEL, "moves from the start");
    canvas.y = floor + 42.0;
    canvas.finish(&title)
}
