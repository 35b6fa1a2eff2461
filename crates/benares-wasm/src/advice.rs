//! A report's advice, and the puzzle that follows it.

use benares::{Advice, Change, FrontEnd, Message, PegNames, Position, Setting};
use serde::Serialize;

use crate::form::{Fields, Form};
use crate::resizing::with_disks;
use crate::wording::DISKS;

#[derive(Serialize)]
pub struct AdviceView {
    words: String,
    /// The puzzle that the answer solves, if the page can set it.
    options: Option<Fields>,
}

/// A button follows the advice, so its words need not say what to type.
struct Button;

impl FrontEnd for Button {
    fn name(&self, _: Setting) -> Option<String> {
        None
    }
}

impl AdviceView {
    pub fn new(form: &Form, advice: &Advice) -> AdviceView {
        let followed = advice.changes().iter().try_fold(form.clone(), follow);
        AdviceView { words: advice.word(&Button), options: followed.map(|form| form.fields()) }
    }
}

fn follow(form: Form, change: &Change) -> Option<Form> {
    let puzzle = form.puzzle();
    let tower = |name: &str| Some(Position::tower(puzzle.disks(), form.names().lookup(name)?));
    let followed = match change {
        Change::Disks(disks) if DISKS.contains(disks) => with_disks(&form, *disks),
        Change::PegNames(names) => form.with(puzzle.clone(), PegNames::new(names.clone()).ok()?),
        Change::ListFormat => form.with(puzzle.clone(), PegNames::numbers(puzzle.pegs(), 0)),
        Change::From(name) => form.between(tower(name)?, puzzle.to().clone()),
        Change::To(name) => form.between(puzzle.from().clone(), tower(name)?),
        _ => return None,
    };
    followed.ok()
}
