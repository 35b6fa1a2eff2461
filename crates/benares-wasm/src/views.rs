//! The library's values as the page draws them. `web/src/engine/types.ts` has the same shapes.

use benares::{Count, Disk, Move, Optimality, Position, Setup, disk_colour};
use serde::Serialize;

use crate::form::{Fields, Form};

pub fn json(view: &impl Serialize) -> String {
    serde_json::to_string(view).expect("a view is plain data")
}

#[derive(Serialize)]
pub struct PuzzleView<'a> {
    options: Fields,
    disks: u64,
    names: &'a [String],
    colours: Vec<String>,
    from: Frame,
    to: Frame,
    edges: Vec<Hop>,
    notes: Vec<String>,
}

impl PuzzleView<'_> {
    pub fn new(form: &Form, notes: Vec<String>) -> PuzzleView<'_> {
        let (setup, puzzle, disks) = (&form.setup, form.puzzle(), form.puzzle().disks());
        PuzzleView {
            options: form.fields(),
            disks,
            names: setup.names().all(),
            colours: (1..=disks).map(|disk| disk_colour(Disk(disk as u32), disks)).collect(),
            from: Frame::new(setup, None, puzzle.from()),
            to: Frame::new(setup, None, puzzle.to()),
            edges: puzzle.rules().edges().map(|(from, to)| Hop { from: from.0, to: to.0 }).collect(),
            notes,
        }
    }
}

#[derive(Serialize)]
pub struct Hop {
    pub from: u8,
    pub to: u8,
}

#[derive(Serialize)]
struct MoveView {
    disk: u32,
    from: u8,
    to: u8,
}

/// A position, and the move that led to it.
#[derive(Serialize)]
pub struct Frame {
    state: String,
    stacks: Vec<Vec<u32>>,
    r#move: Option<MoveView>,
}

impl Frame {
    pub fn new(setup: &Setup, made: Option<Move>, position: &Position) -> Frame {
        let r#move = made.map(|made| MoveView { disk: made.disk.0, from: made.from.0, to: made.to.0 });
        Frame { state: setup.state(position), stacks: setup.stacks(position), r#move }
    }
}

#[derive(Serialize)]
pub struct DistanceView {
    pub moves: Option<Count>,
    pub optimality: Optimality,
}
