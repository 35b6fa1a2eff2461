//! How a search ends when it may not finish.

use std::ops::ControlFlow;
use std::sync::Arc;

use benares::{Limits, Methods, Peg, Position, Puzzle, Rules, SearchError, SolveError, Solver};

use crate::counting::{BY_SEARCH, EXACT};

fn refusal(limits: Limits, puzzle: &Puzzle) -> SearchError {
    match Solver::new(limits).count(puzzle, BY_SEARCH) {
        Err(SolveError::Search(error)) => error,
        other => panic!("{other:?}"),
    }
}

pub fn scattered(disks: u64, pegs: usize) -> Puzzle {
    let from = Position::from_smallest((0..disks).map(|disk| Peg(((disks - disk) % 3) as u8)));
    Puzzle::classic(disks, pegs).unwrap().starting_at(from).unwrap()
}

#[test]
fn a_refusal_gives_a_true_bound() {
    let line =
        Puzzle::new(Rules::linear(4).unwrap(), Position::tower(14, Peg(0)), Position::tower(14, Peg(3))).unwrap();
    for puzzle in [Puzzle::classic(18, 4).unwrap(), line, scattered(15, 4), scattered(6, 10)] {
        let found = Solver::default().count(&puzzle, BY_SEARCH).unwrap();
        let (moves, stats) = (found.moves.unwrap().to_u64().unwrap(), found.stats.unwrap());
        let (memory, effort) = (stats.memory.to_u64().unwrap(), stats.effort.to_u64().unwrap());
        let short_of_memory = refusal(Limits { memory: memory / 4, ..Limits::default() }, &puzzle);
        assert!(
            matches!(short_of_memory, SearchError::Memory { at_least, .. } if (2..=moves).contains(&at_least)),
            "{short_of_memory}"
        );
        let short_of_effort = refusal(Limits { effort: Some(effort - 1), ..Limits::default() }, &puzzle);
        assert!(
            matches!(short_of_effort, SearchError::Effort { at_least, .. } if (moves - 2..=moves).contains(&at_least)),
            "{short_of_effort}"
        );
        assert!(
            Solver::new(Limits { memory, effort: Some(effort), ..Limits::default() }).count(&puzzle, BY_SEARCH).is_ok()
        );
    }
}

#[test]
fn the_watcher_cancels() {
    for puzzle in [Puzzle::classic(40, 4).unwrap(), scattered(30, 5), scattered(20, 12)] {
        let watcher = Arc::new(|progress: &benares::Progress| match progress.states {
            0..100_000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        assert_eq!(
            refusal(
                Limits { watcher: Some(watcher), threads: 2, without: Methods::FORECAST, ..Limits::default() },
                &puzzle
            ),
            SearchError::Cancelled
        );
    }
}

#[test]
fn too_many_disks_are_refused_unless_a_few_show_that_there_is_no_solution() {
    assert_eq!(refusal(Limits::default(), &scattered(64, 4)), SearchError::TooLarge { pegs: 4, disks: 64, most: 63 });
    let one_way = Rules::from_edges(4, [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| (Peg(a), Peg(b)))).unwrap();
    for (from, to) in [(0, 3), (3, 0)] {
        let puzzle =
            Puzzle::new(one_way.clone(), Position::tower(5000, Peg(from)), Position::tower(5000, Peg(to))).unwrap();
        assert_eq!(Solver::default().count(&puzzle, EXACT).unwrap().moves, None);
    }
}

#[test]
fn a_tall_tower_under_one_way_rules_has_no_solution() {
    let forward = Rules::all(6).unwrap().edges().filter(|(from, to)| from < to).collect::<Vec<_>>();
    let [from, to] = [0, 5].map(|peg| Position::tower(100, Peg(peg)));
    let puzzle = Puzzle::new(Rules::from_edges(6, forward).unwrap(), from, to).unwrap();
    assert_eq!(Solver::default().count(&puzzle, EXACT).unwrap().moves, None);
}

#[test]
fn many_pegs_do_not_fill_memory_with_states_that_tie() {
    let solver = Solver::new(Limits { memory: 100 << 20, ..Limits::default() });
    assert_eq!(solver.count(&Puzzle::classic(11, 8).unwrap(), BY_SEARCH).unwrap().moves, Some(29.into()));
}
