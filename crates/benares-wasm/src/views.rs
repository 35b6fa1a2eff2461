//! The library's values as the page draws them. `web/src/engine/types.ts` has the same shapes.

use benares::{Count, Disk, Move, Optimality, Position, Setup, disk_colour};
use serde::Serialize;

pub fn json(view: &impl Serialize) -> String {
    serde_json::to_string(view).expect("a view is plain data")
}

#[derive(Serialize)]
pub struct PuzzleView<'a> {
    options: OptionsView,
    disks: u64,
    names: &'a [String],
    colours: Vec<String>,
    from: Frame,
    to: Frame,
    edges: Vec<Hop>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct OptionsView {
    disks: String,
    pegs: String,
    rules: Option<String>,
    from: Option<String>,
    to: Option<String>,
    peg_names: String,
}

impl PuzzleView<'_> {
    pub fn new(setup: &Setup) -> PuzzleView<'_> {
        let (puzzle, disks) = (setup.puzzle(), setup.puzzle().disks());
        let benares::Options { rules, from, to, peg_names, .. } = setup.to_options();
        let peg_names = peg_names.unwrap_or_default().join(",");
        PuzzleView {
            options: OptionsView {
                disks: disks.to_string(),
                pegs: puzzle.pegs().to_string(),
                rules,
                from,
                to,
                peg_names,
            },
            disks,
            names: setup.names().all(),
            colours: (1..=disks).map(|disk| disk_colour(Disk(disk as u32), disks)).collect(),
            from: Frame::new(setup, None, puzzle.from()),
            to: Frame::new(setup, None, puzzle.to()),
            edges: puzzle.rules().edges().map(|(from, to)| Hop { from: from.0, to: to.0 }).collect(),
            notes: setup.assumption().iter().map(ToString::to_string).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Hop {
    pub from: u8,
    pub to: u8,
}

#[derive(Serialize)]
pub struct MoveView {
    disk: u32,
    from: u8,
    to: u8,
    sentence: String,
}

impl MoveView {
    pub fn new(setup: &Setup, step: Move) -> MoveView {
        MoveView { disk: step.disk.0, from: step.from.0, to: step.to.0, sentence: setup.names().sentence(step) }
    }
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
        let r#move = made.map(|made| MoveView::new(setup, made));
        Frame { state: setup.state(position), stacks: setup.stacks(position), r#move }
    }
}

#[derive(Serialize)]
pub struct DistanceView {
    pub moves: Option<Count>,
    pub optimality: Optimality,
}
