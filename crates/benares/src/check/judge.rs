//! Turns the chosen list into a report.

use super::distances::Reach;
use super::error::MAX_TRACED_WORK;
use super::game::{Game, Objection};
use super::list::{GARBLED, List};
use super::play::{Cause, Fault, Numbering, Play};
use super::select::Choice;
use super::waste::Waste;
use super::{CheckError, Evidence, MAX_KEPT_MOVES, Report, Verdict};
use crate::count::Count;
use crate::english::{counted, quoted};
use crate::puzzle::{Disk, Illegal, Move, Position};
use crate::read::{Claim, Gap, Spot};

pub(super) fn judge(game: &Game<'_>, mut choice: Choice, stray_bytes: bool) -> Result<Report, CheckError> {
    let (setup, distances) = (game.setup, &game.distances);
    let list = choice.list.take().unwrap_or_else(|| Box::new(no_moves(game, &choice, stray_bytes)));
    let repairs = if game.options.strict { Vec::new() } else { repairs(game, &list, &choice) };
    let at_goal = list.player.is_at_goal(game);
    let counts_steps = list.counts_up && list.seen > setup.puzzle().disks().max(2);
    let Play { board, moves, fault, waste, kept, .. } = list.player.play;
    if kept.is_some() && moves > MAX_KEPT_MOVES {
        return Err(CheckError::TooManyMoves(moves));
    }
    if game.options.trace && moves * setup.puzzle().disks() > MAX_TRACED_WORK {
        return Err(CheckError::TraceTooLong);
    }
    let (end, kept) = (board.position(), kept.unwrap_or_default());
    let (optimal, optimality) = distances.optimal()?;
    let remaining = match end == *setup.puzzle().to() {
        true => Reach::Moves(Count::ZERO),
        false => distances.from(&end, &mut { distances.effort })?,
    };
    // The whole list may clear what its blocks could not.
    let wastes_nothing =
        remaining.moves().zip(optimal.moves()).is_some_and(|(left, optimal)| &left + &moves.into() <= optimal);
    let waste = if wastes_nothing { Waste::None } else { waste.finish(&end, &remaining, distances)? };
    let trace = game.options.trace.then(|| trace(game, &kept, &end, &waste)).transpose()?;

    let unknown = [
        ("first_waste", waste == Waste::Unknown),
        ("optimal", *optimal == Reach::Unknown),
        ("remaining", remaining == Reach::Unknown),
        ("trace", trace.as_ref().is_some_and(|trace| trace.contains(&Reach::Unknown))),
    ];
    let verdict = match fault.as_deref().map(|fault| &fault.cause) {
        Some(Cause::Unreadable(_) | Cause::Whole(_) | Cause::Objection(Objection::Ambiguous, _)) => Verdict::Unreadable,
        Some(Cause::Objection(..)) => Verdict::Illegal,
        None if at_goal && wastes_nothing => Verdict::Optimal,
        None if at_goal => Verdict::Solved,
        None => Verdict::Unfinished,
    };
    let placed = fault.as_deref().filter(|fault| fault.line > 0);
    Ok(Report {
        verdict,
        first_error: (verdict == Verdict::Illegal).then_some(moves + 1),
        reason: fault.as_deref().map(|fault| reason(game, fault, moves + 1, counts_steps)),
        first_waste: if let Waste::At(step) = waste { Some(step) } else { None },
        moves: moves.into(),
        optimal: optimal.moves(),
        optimality: *optimality,
        state: setup.state(&end),
        remaining: remaining.moves(),
        repairs,
        unknown: unknown.into_iter().filter(|&(_, is_unknown)| is_unknown).map(|(field, _)| field.into()).collect(),
        trace: trace.map(|trace| trace.iter().map(Reach::moves).collect()),
        evidence: Evidence {
            line: placed.map(|fault| fault.line),
            text: placed.map(|fault| fault.text.clone()).filter(|text| !text.is_empty()),
            attempt: fault.and_then(|fault| match fault.cause {
                Cause::Objection(Objection::Beneath(step), _) => Some(step.into()),
                Cause::Objection(Objection::Illegal(_, Some((from, to))), claim) => {
                    Some(Move { disk: claim.disk.or(board.top(from)).unwrap_or(Disk(0)), from, to }.into())
                }
                _ => None,
            }),
            played: kept.into_iter().map(Into::into).collect(),
        },
    })
}

/// The list of a text in which none was found.
fn no_moves(game: &Game<'_>, choice: &Choice, stray_bytes: bool) -> List {
    let mut list = List::new(game);
    if stray_bytes {
        list.player.fail_whole("the input is not text in UTF-8; save it as plain text in UTF-8".into(), 0);
    } else if let Some(garbled) = &choice.garbled {
        list.fail(GARBLED, garbled.source());
    } else if !list.player.is_at_goal(game) {
        list.player.fail_whole("no moves found; write them like \"Move disk 1 from A to C\" or \"A->C\"".into(), 0);
    }
    list
}

fn repairs(game: &Game<'_>, list: &List, choice: &Choice) -> Vec<String> {
    let mut repairs: Vec<String> = (choice.liberties | list.liberties).words().map(String::from).collect();
    if choice.other_lists > 0 {
        repairs.push(format!("passed over {} of moves", counted(choice.other_lists, "other list")));
    }
    if let Some(gap) = list.gap.filter(|_| list.player.play.fault.is_none()) {
        let what = if gap == Gap::CutOff { "the list is cut off" } else { "moves are left out" };
        repairs.push(format!("stopped after move {}, where {what}", list.player.play.moves));
    }
    let (first, pegs) = (list.player.play.first, game.setup.names().pegs());
    let grounds = match list.player.numbering {
        Numbering::Unused | Numbering::Given => return repairs,
        Numbering::Shown => format!("a move names peg {}", if first == 0 { 0 } else { pegs }),
        Numbering::Open if first == 0 => "only then does the first move find its disk".into(),
        Numbering::Open => format!("no move names peg 0 or peg {pegs}"),
    };
    repairs.push(format!("counted the pegs from {first}, since {grounds}"));
    repairs
}

/// `counts_steps` says that the column of disks looks more like one of steps.
fn reason(game: &Game<'_>, fault: &Fault, step: u64, counts_steps: bool) -> String {
    let setup = game.setup;
    let (objection, claim) = match &fault.cause {
        Cause::Whole(why) => return why.clone(),
        Cause::Unreadable(why) => {
            let advice = if fault.text.contains(char::REPLACEMENT_CHARACTER) { "; save the text as UTF-8" } else { "" };
            return format!("{}, at move {step}, {why}{advice}", quoted(&fault.text));
        }
        Cause::Objection(objection, claim) => (*objection, claim),
    };
    let illegal = match objection {
        Objection::Illegal(illegal, _) => illegal,
        Objection::Ambiguous => {
            return format!("{}, at move {step}, fits more than one legal move", quoted(&fault.text));
        }
        Objection::NoneFits => return "against the rules: no legal move fits the text".into(),
        Objection::Beneath(Move { disk, from, to }) => {
            let (disk, from, to) = (disk.0, setup.names().name(from), setup.names().name(to));
            return format!(
                "disk not on top: from {from} to {to}, disk {disk} does not leave or land on what the text names"
            );
        }
    };
    let kind = match illegal {
        Illegal::NoSuchPeg { .. } => "no such peg",
        Illegal::NoSuchDisk { .. } => "no such disk",
        Illegal::SamePeg { .. } => "same peg",
        Illegal::EmptyPeg { .. } => "empty peg",
        Illegal::NotOnTop { .. } => "disk not on top",
        Illegal::OntoSmaller { .. } => "onto a smaller disk",
        Illegal::AgainstRules { .. } => "against the rules",
    };
    let may_count_from_zero = matches!(claim, Claim { from: Spot::Unknown, .. } | Claim { to: Spot::Unknown, .. })
        && setup.names().uses_numbers()
        && fault.text.starts_with('[')
        && fault.text.contains('0');
    let advice = match (may_count_from_zero, counts_steps) {
        (true, _) => "; if the list counts pegs from 0, give --format list",
        (_, true) => "; if the first column counts the steps, put a header such as step,from,to above it",
        _ => "",
    };
    format!("{kind}: {}{advice}", setup.explain(illegal))
}

/// The distance after each move. It works back from the end, where searches are usually cheapest.
fn trace(game: &Game<'_>, moves: &[Move], end: &Position, waste: &Waste) -> Result<Vec<Reach>, CheckError> {
    let distances = &game.distances;
    let (optimal, mut budget, mut pegs) = (distances.optimal()?.0.moves(), distances.effort, end.pegs()?);
    let mut trace = Vec::with_capacity(moves.len());
    for (index, step) in moves.iter().enumerate().rev() {
        let played = index as u64 + 1;
        let on_course = *waste == Waste::None || matches!(*waste, Waste::At(first) if played < first);
        trace.push(
            match optimal.as_ref().filter(|_| on_course).and_then(|optimal| optimal.checked_sub(&played.into())) {
                Some(left) => Reach::Moves(left),
                None if trace.last() == Some(&Reach::Unknown) => Reach::Unknown,
                None => distances.from(&Position::from_smallest(pegs.iter().copied()), &mut budget)?,
            },
        );
        pegs[step.disk.index()] = step.from;
    }
    trace.reverse();
    Ok(trace)
}
