//! One change to a puzzle. A form changes a field at a time, so the other fields adapt where they no longer fit.

use std::ops::RangeInclusive;

use benares::{FrontEnd, Peg, PegNames, Position, Puzzle, Setting, parse_u64, split_names};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::form::{Fields, Form};
use crate::resizing::{with_disks, with_pegs};
use crate::views::{PuzzleView, json};
use crate::wording::{DISKS, PEGS, Page, Result, plain, words};

/// The puzzle that some fields describe.
#[wasm_bindgen]
pub fn describe(fields: Vec<String>) -> Result<String> {
    let form = Form::read(&fields)?;
    Ok(json(&PuzzleView::new(&form, form.setup.assumption().into_iter().map(words).collect())))
}

/// The puzzle with one of its fields typed anew.
#[wasm_bindgen]
pub fn edit(fields: Vec<String>, field: &str, text: &str) -> Result<String> {
    let (form, mut notes) = (Form::read(&fields)?, Vec::new());
    let edited = match field {
        "disks" => with_disks(&form, number(Setting::Disks, text, DISKS)?),
        "pegs" => with_pegs(&form, number(Setting::Pegs, text, PEGS)? as usize),
        "rules" => with_rules(&form, text, &mut notes),
        "from" | "to" => with_typed_end(&form, field == "to", text, &mut notes),
        "peg_names" => with_names(&form, text),
        _ => Err(format!("a puzzle has no {field}")),
    };
    Ok(json(&PuzzleView::new(&edited?, notes)))
}

/// The puzzle with a new start, or a new `goal`: a peg for each disk, from the smallest.
#[wasm_bindgen]
pub fn arrange(fields: Vec<String>, goal: bool, pegs: &[u8]) -> Result<String> {
    let position = Position::from_smallest(pegs.iter().copied().map(Peg));
    Ok(json(&PuzzleView::new(&with_end(&Form::read(&fields)?, goal, position)?, Vec::new())))
}

fn number(setting: Setting, text: &str, limits: RangeInclusive<u64>) -> Result<u64> {
    parse_u64(text).ok().filter(|number| limits.contains(number)).ok_or_else(|| {
        format!("{}: give a whole number from {} to {}", Page.subject(setting), limits.start(), limits.end())
    })
}

fn with_end(form: &Form, goal: bool, position: Position) -> Result<Form> {
    let puzzle = form.puzzle();
    if goal { form.between(puzzle.from().clone(), position) } else { form.between(position, puzzle.to().clone()) }
}

/// A position may bring its own number of disks, and stacks their own number of pegs.
fn with_typed_end(form: &Form, goal: bool, text: &str, notes: &mut Vec<String>) -> Result<Form> {
    let is_stacks = text.trim_start().starts_with("[[");
    let typed = among_pegs(form, text, notes, |peg_names| {
        let mut fields = Fields { peg_names: if is_stacks { String::new() } else { peg_names }, ..Fields::default() };
        *(if goal { &mut fields.to } else { &mut fields.from }) = text.into();
        let with_old_disks = Fields { disks: form.fields().disks, ..fields.clone() };
        with_old_disks.resolve().or_else(|_| fields.resolve())
    })?;
    let typed = typed.puzzle();
    let resized = with_pegs(&with_disks(form, typed.disks())?, typed.pegs())?;
    with_end(&resized, goal, if goal { typed.to() } else { typed.from() }.clone())
}

fn with_rules(form: &Form, text: &str, notes: &mut Vec<String>) -> Result<Form> {
    let typed = among_pegs(form, text, notes, |peg_names| {
        Fields { disks: "1".into(), rules: text.into(), peg_names, ..Fields::default() }.resolve()
    })?;
    let (from, to) = (form.puzzle().from().clone(), form.puzzle().to().clone());
    typed.with(Puzzle::new(typed.puzzle().rules().clone(), from, to).map_err(plain)?, form.names().clone())
}

/// Reads a text that names pegs, by giving `read` their names. Where those are not numbers, a text of numbers counts
/// the pegs: from 1, as the page's keys do, or from 0 if it has a 0. It never renames them.
fn among_pegs(form: &Form, text: &str, notes: &mut Vec<String>, read: impl Fn(String) -> Result<Form>) -> Result<Form> {
    let names = form.names();
    read(names.all().join(",")).or_else(|refusal| {
        if names.uses_numbers() || text.contains(char::is_alphabetic) {
            return Err(refusal);
        }
        let first = usize::from(!text.contains('0'));
        let counted = read(PegNames::numbers(names.pegs(), first).all().join(",")).map_err(|_| refusal)?;
        let (one, two) = (names.name(Peg(0)), names.name(Peg(1)));
        notes.push(format!("the pegs were counted from {first}, so {first} is {one} and {} is {two}", first + 1));
        Ok(counted)
    })
}

fn with_names(form: &Form, text: &str) -> Result<Form> {
    if text.trim().is_empty() {
        return form.with(form.puzzle().clone(), PegNames::standard(form.puzzle().pegs()));
    }
    let names = split_names(text);
    if !PEGS.contains(&(names.len() as u64)) {
        let (subject, least, most) = (Page.subject(Setting::PegNames), PEGS.start(), PEGS.end());
        return Err(format!("{subject}: give {least} to {most} names with commas between, like Left,Middle,Right"));
    }
    let names = PegNames::new(names).map_err(words)?;
    form.with(with_pegs(form, names.pegs())?.puzzle().clone(), names)
}
