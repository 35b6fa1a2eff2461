//! The questions about shortest solutions between two positions, and the methods that answer each.

use super::borders::BorderSearch;
use super::budget::Budget;
use super::diagram::layers;
use super::diagram::legs::Legs;
use super::diagram::search::DiagramSearch;
use super::error::SearchError;
use super::meeting::Meeting;
use super::outcome::Stats;
use super::plan::{Method, Question, sweep_name};
use super::regions::RegionSearch;
use super::run::run;
use super::state::Packing;
use super::state_set::Keep;
use crate::count::Count;
use crate::limits::Limits;
use crate::puzzle::{Move, Puzzle};

/// Where the rules do not join all pegs, so many positions of the largest disks are searched first.
const FEW_STATES: u64 = 1 << 20;
/// The effort spent on showing that a puzzle with too many disks to search has no solution.
const LAST_TRY: u64 = 1_000_000;

/// The answer, or `None` if there is no solution.
type Found<T> = Result<(Option<T>, Stats), SearchError>;

/// What one method made of a puzzle: `None` if it gave way, and `Some(None)` if there is no solution.
type MethodOutcome<T> = Result<Option<Option<T>>, SearchError>;

/// A shortest solution, in the form that its method gives.
pub(crate) enum Path {
    List(Vec<Move>),
    Legs(Legs),
}

/// The fewest moves. `known` is the length of some solution; the answer does not rely on it.
pub(crate) fn distance(puzzle: &Puzzle, known: Option<u64>, limits: &Limits) -> Found<u64> {
    let disks = puzzle.disks();
    ask(Question::Distance, puzzle, limits, |method, puzzle, budget| {
        if method == Method::Regions {
            return by_regions(puzzle, budget);
        }
        if let Method::Diagram { rival } = method {
            return by_diagram(puzzle, rival, budget, |search| Ok(search.length));
        }
        if let Method::Borders { cell_disks } = method {
            return BorderSearch::new(puzzle, cell_disks, budget)?.distance().map(Some);
        }
        let known = known.filter(|_| puzzle.disks() == disks);
        by_sweeps(method, puzzle, known, Keep::Any, budget, |meeting| Ok(meeting.length))
    })
}

/// The fewest moves, and in order every move that starts a shortest solution.
pub(crate) fn first_moves(puzzle: &Puzzle, limits: &Limits) -> Found<(u64, Vec<Move>)> {
    ask(Question::FirstMoves, puzzle, limits, |method, puzzle, budget| {
        if let Method::Diagram { rival } = method {
            return by_diagram(puzzle, rival, budget, |search| Ok((search.length, search.first_moves(puzzle)?)));
        }
        if let Method::Borders { cell_disks } = method {
            return BorderSearch::new(puzzle, cell_disks, budget)?.first_moves().map(Some);
        }
        by_sweeps(method, puzzle, None, Keep::Classes, budget, |meeting| Ok((meeting.length, meeting.first_moves()?)))
    })
}

/// A shortest solution, the same one for any number of threads.
pub(crate) fn path(puzzle: &Puzzle, limits: &Limits) -> Found<Path> {
    ask(Question::Path, puzzle, limits, |method, puzzle, budget| {
        if let Method::Diagram { rival } = method {
            return by_diagram(puzzle, rival, budget, |search| search.legs().map(Path::Legs));
        }
        if let Method::Borders { cell_disks } = method {
            return Ok(Some(BorderSearch::new(puzzle, cell_disks, budget)?.path()?.map(Path::List)));
        }
        by_sweeps(method, puzzle, None, Keep::Least, budget, |meeting| meeting.path().map(Path::List))
    })
}

/// The fewest moves, and how many solutions take no more.
pub(crate) fn solutions(puzzle: &Puzzle, limits: &Limits) -> Found<(u64, Count)> {
    ask(Question::Solutions, puzzle, limits, |method, puzzle, budget| {
        if let Method::Diagram { .. } = method {
            return layers::solutions(puzzle, budget).map(Some);
        }
        by_sweeps(method, puzzle, None, Keep::All, budget, |meeting| Ok((meeting.length, meeting.solutions(puzzle)?)))
    })
}

fn by_regions(puzzle: &Puzzle, budget: &Budget) -> MethodOutcome<u64> {
    let packing = Packing::new(puzzle.pegs(), puzzle.disks())?;
    let ends = [puzzle.from(), puzzle.to()].map(|end| packing.state(end));
    RegionSearch::new(puzzle.rules(), packing, &ends, budget.limits())?
        .map(|search| search.distance(budget))
        .transpose()
}

/// Finds the distance by a diagram, then lets `answer` go on from there.
fn by_diagram<T>(
    puzzle: &Puzzle,
    rival: Option<u64>,
    budget: &Budget,
    answer: impl FnOnce(DiagramSearch) -> Result<T, SearchError>,
) -> MethodOutcome<T> {
    DiagramSearch::new(puzzle, rival, budget)?.map(|search| search.map(answer).transpose()).transpose()
}

/// Finds the distance by sweeps, then lets `answer` go on from where they met.
fn by_sweeps<T>(
    method: Method,
    puzzle: &Puzzle,
    known: Option<u64>,
    keep: Keep,
    budget: &Budget,
    answer: impl FnOnce(Meeting) -> Result<T, SearchError>,
) -> MethodOutcome<T> {
    let meeting = match method {
        Method::Gate => Meeting::at_gate(puzzle, known, keep, budget)?.map(Some),
        _ => Some(Meeting::from_both_ends(puzzle, keep, budget)?),
    };
    meeting.map(|meeting| meeting.map(answer).transpose()).transpose()
}

/// Runs the plan, unless the largest disks alone show that there is no solution.
fn ask<T>(
    question: Question,
    puzzle: &Puzzle,
    limits: &Limits,
    search: impl Fn(Method, &Puzzle, &Budget) -> MethodOutcome<T>,
) -> Found<T> {
    let budget = Budget::new(limits);
    let is_too_large_but_unsolvable = |error| {
        let limits = Limits { effort: Some(limits.effort.unwrap_or(u64::MAX).min(LAST_TRY)), ..limits.clone() };
        matches!(error, SearchError::TooLarge { most, .. } if is_unsolvable(puzzle, most, &Budget::new(&limits)) == Ok(true))
    };
    if is_unsolvable(puzzle, FEW_STATES.ilog(puzzle.pegs() as u64).into(), &budget)?
        || Packing::new(puzzle.pegs(), puzzle.disks()).is_err_and(is_too_large_but_unsolvable)
    {
        let method = format!("{} of the largest disks", sweep_name(puzzle.pegs()));
        return Ok((None, budget.stats(method, "these rules can strand disks")));
    }
    run(question, puzzle, &budget, search)
}

/// Whether the few largest disks already have no solution. Then the whole puzzle has none, however large it is.
fn is_unsolvable(puzzle: &Puzzle, few: u64, budget: &Budget) -> Result<bool, SearchError> {
    if puzzle.disks() <= few || puzzle.rules().is_connected() {
        return Ok(false);
    }
    Ok(Meeting::from_both_ends(&puzzle.largest(few)?, Keep::Any, budget)?.is_none())
}
