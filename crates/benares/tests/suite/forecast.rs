//! Searches that are refused on their forecast, and those that must not be.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use benares::{
    CountOptions, Distance, Limits, Methods, OutOfReach, Peg, Position, Progress, Puzzle, Rules, SearchError,
    SolveError, Solver,
};

use crate::search_costs::towers;
use crate::search_limits::scattered;

fn search(limits: Limits, puzzle: &Puzzle) -> Result<Distance, SolveError> {
    Solver::new(limits).count(puzzle, &CountOptions { search: true, ..CountOptions::default() })
}

fn refusal<T: std::fmt::Debug>(outcome: Result<T, SolveError>) -> OutOfReach {
    match outcome {
        Err(SolveError::Search(SearchError::OutOfReach(refusal))) => refusal,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_hopeless_search_is_refused_with_a_bound_and_what_is_in_reach() {
    let line = refusal(search(Limits::default(), &towers(Rules::linear(4).unwrap(), 40, 0, 3)));
    assert!((16..24).contains(&line.disks_in_reach) && line.at_least >= 572 && !line.is_complete, "{line:?}");
    let cycle = refusal(search(Limits::default(), &towers(Rules::cyclic(4).unwrap(), 79, 0, 3)));
    assert!((55..68).contains(&cycle.disks_in_reach) && cycle.at_least > 1 << 24, "{cycle:?}");
    let complete = refusal(Solver::default().explore(&Rules::all(4).unwrap(), &Position::tower(60, Peg(0)), false));
    assert!(complete.is_complete && complete.forecast.memory == u64::MAX, "{complete:?}");
    assert!(refusal(search(Limits::default(), &scattered(25, 10))).at_least > 5);
}

#[test]
fn a_line_that_needs_ten_times_its_memory_is_refused() {
    // 24 disks take 10.1 GB.
    let limits = Limits { memory: 1_000_000_000, ..Limits::default() };
    assert!(refusal(search(limits, &towers(Rules::linear(4).unwrap(), 24, 0, 3))).disks_in_reach < 24);
}

#[test]
fn without_the_forecast_a_hopeless_search_fills_its_memory() {
    let limits = Limits { memory: 3_000_000, without: Methods::FORECAST, ..Limits::default() };
    let outcome = search(limits, &Puzzle::classic(40, 5).unwrap());
    assert!(matches!(outcome, Err(SolveError::Search(SearchError::Memory { .. }))), "{outcome:?}");
}

#[test]
fn a_search_that_only_just_fits_is_not_refused() {
    // Thirty small disks wait on a peg that the large ones can do without.
    let [from, to] = [0, 1].map(|peg| Position::from_smallest([Peg(4); 30].into_iter().chain([Peg(peg); 9])));
    let waiting = Puzzle::new(Rules::all(5).unwrap(), from, to).unwrap();
    let star = towers(Rules::star(4).unwrap(), 17, 1, 2);
    for puzzle in [Puzzle::classic(20, 4).unwrap(), Puzzle::classic(17, 5).unwrap(), scattered(17, 4), star, waiting] {
        let free = search(Limits { without: Methods::FORECAST, ..Limits::default() }, &puzzle).unwrap();
        let memory = free.stats.unwrap().memory.to_u64().unwrap();
        assert_eq!(search(Limits { memory, ..Limits::default() }, &puzzle).unwrap().moves, free.moves);
    }
}

#[test]
fn the_watcher_hears_a_forecast_that_is_near_the_truth() {
    let heard = Arc::new(Mutex::new(None));
    let last = heard.clone();
    let watcher = Arc::new(move |progress: &Progress| {
        *last.lock().unwrap() = progress.forecast;
        if progress.forecast.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let solver = Solver::new(Limits { memory: 4 << 30, watcher: Some(watcher), ..Limits::default() });
    let outcome = solver.explore(&Rules::all(4).unwrap(), &Position::tower(19, Peg(0)), false);
    assert_eq!(outcome, Err(SearchError::Cancelled.into()));
    // That search holds 2.1 GB.
    let forecast = heard.lock().unwrap().unwrap();
    assert!((1e9..4e9).contains(&(forecast.memory as f64)) && (10..200).contains(&forecast.seconds), "{forecast:?}");
}
