//! The questions that may need a search.

use std::ops::ControlFlow;
use std::sync::Arc;

use benares::{Limits, Position, Progress, Puzzle, SearchError, Setup, Solution, SolveError, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::views::{DistanceView, MoveView, json};
use crate::{Result, checking, read, reasons, words};

/// What a search may hold. A phone's browser ends a tab that takes much more.
const MEMORY: u64 = 512 << 20;

/// The work that a hint spends on finding every best move, when it already knows one.
const THOROUGH_HINT_EFFORT: u64 = 300_000;

/// The effort of a first report, which gives the verdict without waiting for long searches.
const GLANCE_EFFORT: u64 = 20_000;

#[cfg(target_family = "wasm")]
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = searchProgressed)]
    fn search_progressed(depth: f64, states: f64);
}

#[cfg(not(target_family = "wasm"))]
fn search_progressed(_depth: f64, _states: f64) {}

fn limits() -> Limits {
    let watcher = |progress: &Progress| {
        search_progressed(progress.depth as f64, progress.states as f64);
        ControlFlow::Continue(())
    };
    Limits { memory: MEMORY, watcher: Some(Arc::new(watcher)), ..Limits::default() }
}

pub(crate) fn refusal(error: SolveError) -> String {
    match error {
        SolveError::Search(SearchError::Memory { at_least, .. }) => format!(
            "the search needs more memory than the page allows. It has proved that the distance is at least \
             {at_least}. Try the command, or fewer disks"
        ),
        error => words(error),
    }
}

/// Answers questions, and keeps the last solution so that stepping through it needs no further search.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk {
    last: Option<Solution>,
}

#[wasm_bindgen]
impl Desk {
    /// A desk with no solution yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Desk {
        Desk::default()
    }

    /// The answer to a `kind` of question about a puzzle and a `text`: a state, a step or someone's moves.
    pub fn answer(&mut self, kind: &str, options: Vec<String>, text: &str) -> Result<String> {
        let setup = read(&options)?;
        let position = || match setup.puzzle().disks() {
            0 => Ok(setup.puzzle().from().clone()),
            _ => setup.parse_position(text).map_err(words),
        };
        Ok(match kind {
            "distance" => json(&self.distance(setup.puzzle(), position()?)?),
            "hint" => json(&self.hint(&setup, position()?)?),
            "solve" => json(&self.solve(setup.puzzle())?),
            "explain" => {
                let solution = self.solution(setup.puzzle())?.ok_or("there is no solution")?;
                json(&reasons::explain(&setup, &solution, &benares::parse_number(text).map_err(words)?)?)
            }
            "glance" => json(&checking::check(&setup, text, GLANCE_EFFORT, limits())?),
            "check" => json(&checking::check(&setup, text, benares::DEFAULT_EFFORT, limits())?),
            "example" => json(&checking::example(&setup, self.solution(setup.puzzle())?.as_ref())?),
            _ => return Err(format!("the engine has no question {kind}")),
        })
    }
}

impl Desk {
    fn solution(&mut self, puzzle: &Puzzle) -> Result<Option<Solution>> {
        if self.last.as_ref().is_none_or(|last| last.puzzle() != puzzle) {
            self.last = Solver::new(limits()).solve(puzzle).map_err(refusal)?;
        }
        Ok(self.last.clone())
    }

    /// The puzzle's solution, if that takes no search. Along it, no question needs one either.
    fn at_hand(&mut self, puzzle: &Puzzle) -> Option<Solution> {
        let kept = self.last.as_ref().is_some_and(|last| last.puzzle() == puzzle);
        (kept || !Solver::needs_search(puzzle)).then(|| self.solution(puzzle).ok()?)?
    }

    fn solve(&mut self, puzzle: &Puzzle) -> Result<DistanceView> {
        match self.solution(puzzle)? {
            Some(solution) => {
                Ok(DistanceView { moves: Some(solution.length().clone()), optimality: solution.optimality() })
            }
            None => self.distance(puzzle, puzzle.from().clone()),
        }
    }

    fn distance(&mut self, puzzle: &Puzzle, position: Position) -> Result<DistanceView> {
        let rest = puzzle.starting_at(position).map_err(words)?;
        if Solver::needs_search(&rest)
            && let Some(solution) = self.at_hand(puzzle)
            && let Some((left, _)) = solution.onward(rest.from())
        {
            return Ok(DistanceView { moves: Some(left), optimality: solution.optimality() });
        }
        let distance = Solver::new(limits()).count(&rest, &benares::CountOptions::default()).map_err(refusal)?;
        Ok(DistanceView { moves: distance.moves, optimality: distance.optimality })
    }

    fn hint(&mut self, setup: &Setup, position: Position) -> Result<Vec<MoveView>> {
        let next = self.at_hand(setup.puzzle()).and_then(|solution| solution.onward(&position)?.1);
        let solver = Solver::new(Limits { effort: next.and(Some(THOROUGH_HINT_EFFORT)), ..limits() });
        let mut moves = match solver.hint(&setup.puzzle().starting_at(position).map_err(words)?) {
            Ok(hint) => hint.moves,
            Err(error) => vec![next.ok_or_else(|| refusal(error))?],
        };
        // The move that stays on the known solution comes first, since the next hint can then follow it.
        if let Some(place) = moves.iter().position(|&step| Some(step) == next) {
            moves[..=place].rotate_right(1);
        }
        Ok(moves.into_iter().map(|step| MoveView::new(setup, step)).collect())
    }
}
