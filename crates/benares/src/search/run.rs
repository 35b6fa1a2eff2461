//! Carries out a plan: forecasts each method, runs it, and turns to the next if it gives way.

use super::budget::Budget;
use super::error::SearchError;
use super::outcome::Stats;
use super::plan::{Method, Question, plan};
use super::trials;
use crate::puzzle::Puzzle;

/// Answers a question by the first method of its plan that can.
///
/// `search` runs one method, on this puzzle or on a smaller one for the forecast. It returns `None` to give way.
pub(super) fn run<T>(
    question: Question,
    puzzle: &Puzzle,
    budget: &Budget,
    search: impl Fn(Method, &Puzzle, &Budget) -> Result<Option<T>, SearchError>,
) -> Result<(T, Stats), SearchError> {
    let mut failure = None;
    for (method, reason) in plan(question, puzzle, budget.limits())? {
        let trial = |method, smaller: &Puzzle, budget: &Budget| Ok(search(method, smaller, budget)?.is_some());
        match trials::forecast(question, method, puzzle, budget, &trial).and_then(|()| search(method, puzzle, budget)) {
            Ok(Some(answer)) => return Ok((answer, budget.stats(method.name(puzzle.pegs()), reason))),
            Ok(None) => {}
            Err(error @ (SearchError::Memory { .. } | SearchError::OutOfReach(_))) => {
                failure.get_or_insert(error);
                if !method.has_fallback() {
                    break;
                }
            }
            Err(error) => return Err(error),
        }
    }
    // The first method is the likeliest, so its forecast is the one to hear. Any may have proved more.
    Err(match failure {
        Some(SearchError::OutOfReach(mut refusal)) => {
            refusal.at_least = budget.at_least();
            SearchError::OutOfReach(refusal)
        }
        _ => budget.out_of_memory(),
    })
}
