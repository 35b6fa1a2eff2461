//! Pegs and disks on a card: where each stands, and how it is drawn.

use super::canvas::{Canvas, Colour, Font, MARGIN, Point, Short, shortened};
use super::error::{MAX_DRAWN_DISKS, PictureError};
use crate::puzzle::{Board, Disk, Peg, Position};
use crate::setup::Setup;

/// Disks run through these, from the smallest. Each is light enough to carry a dark number.
const COLOURS: [[u8; 3]; 7] = [
    [0xf7, 0xc8, 0x55],
    [0xf6, 0xa0, 0x58],
    [0xef, 0x7d, 0x7a],
    [0xd2, 0x86, 0xc8],
    [0x96, 0x9a, 0xee],
    [0x5c, 0xb5, 0xdd],
    [0x58, 0xc4, 0xa6],
];

/// The colour that pictures give to one of `disks` disks, as `#rrggbb`.
pub fn disk_colour(disk: Disk, disks: u64) -> String {
    let last = COLOURS.len() as u64 - 1;
    // Fewer disks than colours take the first few, so that neighbours stay alike.
    let span = disks.saturating_sub(1).max(last);
    let place = u64::from(disk.0.saturating_sub(1)).min(span) * last;
    let (stop, beyond) = (place / span, u128::from(place % span));
    let (near, far) = (COLOURS[stop as usize], COLOURS[(stop + 1).min(last) as usize]);
    let span = u128::from(span);
    let [red, green, blue] =
        [0, 1, 2].map(|i| (u128::from(near[i]) * (span - beyond) + u128::from(far[i]) * beyond) / span);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The headroom that an arrow needs.
pub(super) const ARROW_ROOM: f64 = 54.0;

/// The measures of a row of pegs.
pub(super) struct Scene<'a> {
    setup: &'a Setup,
    disks: u64,
    /// The distance from one peg to the next.
    column: f64,
    /// The height that a disk takes.
    thickness: f64,
    /// Where the pegs end above, and where they meet the plate.
    top: f64,
    floor: f64,
}

impl<'a> Scene<'a> {
    /// A card wide enough for the puzzle's pegs.
    pub(super) fn canvas(setup: &Setup) -> Canvas {
        Canvas::new(2.0 * MARGIN + (setup.puzzle().pegs() as f64 * 112.0).max(624.0))
    }

    /// Draws the plate, the pegs and their names, with `headroom` above for what flies over them.
    pub(super) fn draw(canvas: &mut Canvas, setup: &'a Setup, headroom: f64) -> Result<Scene<'a>, PictureError> {
        let (disks, pegs) = (setup.puzzle().disks(), setup.puzzle().pegs());
        if disks > MAX_DRAWN_DISKS {
            return Err(PictureError::TooManyDisks(disks));
        }
        let inner = canvas.width - 2.0 * MARGIN;
        let thickness = (320.0 / disks as f64).clamp(1.0, 24.0);
        let top = canvas.y + headroom;
        let floor = top + thickness * disks.max(2) as f64 + 20.0;
        let scene = Scene { setup, disks, column: inner / pegs as f64, thickness, top, floor };

        let font = Font { size: 15.0, anchor: "middle", ..Font::HEADING };
        for peg in Peg::each(pegs) {
            let x = scene.x(peg);
            canvas.bar(Point { x: x - 3.0, y: top }, 6.0, floor - top + 4.0, 3.0, &Colour::Brass.fill());
            let name = shortened(setup.names().name(peg), font.letters_in(scene.column));
            canvas.text(Point { x, y: floor + 31.0 }, font, &name);
        }
        canvas.bar(Point { x: MARGIN, y: floor }, inner, 9.0, 4.5, &Colour::Brass.fill());
        canvas.y = floor + 36.0;
        Ok(scene)
    }

    fn x(&self, peg: Peg) -> f64 {
        MARGIN + self.column * (peg.index() as f64 + 0.5)
    }

    /// The middle of a disk that lies on `below` others.
    pub(super) fn resting(&self, peg: Peg, below: usize) -> Point {
        Point { x: self.x(peg), y: self.floor - self.thickness * (below as f64 + 0.5) }
    }

    /// The middle of a disk that is lifted clear of a peg.
    pub(super) fn lifted(&self, peg: Peg) -> Point {
        Point { x: self.x(peg), y: self.top - self.thickness / 2.0 - 5.0 }
    }

    pub(super) fn board(setup: &Setup, position: &Position) -> Result<Board, PictureError> {
        Ok(Board::new(setup.puzzle().rules(), position)?)
    }

    /// Every disk, with the place of its middle.
    pub(super) fn places(&self, board: &Board) -> Vec<(Disk, Point)> {
        let stacks = board.stacks().iter().enumerate();
        let levels =
            stacks.flat_map(|(peg, stack)| stack.iter().enumerate().map(move |(below, &disk)| (peg, below, disk)));
        levels.map(|(peg, below, disk)| (disk, self.resting(Peg(peg as u8), below))).collect()
    }

    /// Draws a disk as a group that has the given further `attributes`.
    pub(super) fn disk(&self, canvas: &mut Canvas, disk: Disk, at: Point, attributes: &str) {
        let share = f64::from(disk.0 - 1) / (self.disks.max(4) - 1) as f64;
        let narrowest = if self.disks > 12 { 0.16 } else { 0.28 };
        let width = self.column * (narrowest + (0.92 - narrowest) * share);
        let height = self.thickness - (self.thickness / 8.0).min(2.0);
        write!(canvas, r#"<g transform="translate({at})"{attributes}>"#);
        let paint = format!(r#"fill="{}""#, disk_colour(disk, self.disks));
        canvas.bar(Point { x: -width / 2.0, y: -height / 2.0 }, width, height, height * 0.42, &paint);
        if height >= 11.0 {
            let size = (height * 0.8).min(13.0);
            let (y, size, number) = (Short(size * 0.36), Short(size), disk.0);
            let style = r##"font-weight="600" text-anchor="middle" fill="#28221c""##;
            write!(canvas, r#"<text y="{y}" font-size="{size}" {style}>{number}</text>"#);
        }
        write!(canvas, "</g>");
    }

    /// Draws the disks of a position.
    pub(super) fn position(&self, canvas: &mut Canvas, position: &Position) -> Result<(), PictureError> {
        for (disk, at) in self.places(&Scene::board(self.setup, position)?) {
            self.disk(canvas, disk, at, "");
        }
        Ok(())
    }

    /// Draws an arrow over the pegs.
    pub(super) fn arrow(&self, canvas: &mut Canvas, from: Peg, to: Peg, colour: Colour) {
        let spread = if from == to { 12.0 } else { 0.0 };
        let start = Point { x: self.x(from) - spread, y: self.top - 8.0 };
        let tip = Point { x: self.x(to) + spread, ..start };
        let end = Point { y: tip.y - 9.0, ..tip };
        let [rise, fall] = [start, end].map(|point| Point { y: self.top - 56.0, ..point });
        write!(canvas, r#"<path d="M{start}C{rise} {fall} {end}" {}/>"#, colour.stroke(2.5));
        canvas.arrowhead(fall, tip, 11.0, colour);
    }
}
