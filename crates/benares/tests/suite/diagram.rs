//! The diagram against the plain search, against tiles, and on the cycle at sizes that only it reaches.

use std::ops::ControlFlow;
use std::sync::Arc;

use benares::{
    CheckOptions, Checker, Count, CountOptions, Limits, Methods, Options, Peg, Position, Progress, Puzzle, Rules,
    SearchError, SearchMethod, Solver, TaskOptions, Tasks,
};

use crate::dice::{Dice, every_rule_set, random};
use crate::flat_search::Flat;
use crate::reading::setup;
use crate::replay::{assert_locates_only_its_own, checked_moves, positions, replay};
use crate::search::assert_agrees;
use crate::search_costs::towers;

fn by(method: SearchMethod) -> Solver {
    Solver::new(Limits { method: Some(method), ..Limits::default() })
}

fn cycle() -> Rules {
    Rules::cyclic(4).unwrap()
}

fn count(solver: &Solver, puzzle: &Puzzle) -> Result<(Option<u64>, String), benares::SolveError> {
    let found = solver.count(puzzle, &CountOptions { search: true, ..CountOptions::default() })?;
    Ok((found.moves.map(|moves| moves.to_u64().unwrap()), found.stats.unwrap().method))
}

fn scattered(dice: &mut Dice<impl FnMut(u64) -> u64>, disks: u64) -> Position {
    Position::from_smallest((0..disks).map(|_| Peg(dice.0(4) as u8)))
}

#[test]
fn all_pairs_of_small_positions() {
    let solver = by(SearchMethod::Diagram);
    for rules in [cycle(), Rules::all(4).unwrap(), Rules::star(4).unwrap()] {
        for goal in positions(3, 4) {
            let flat = Flat::to(&rules, &goal);
            for from in positions(3, 4) {
                assert_agrees(&solver, &Puzzle::new(rules.clone(), from, goal.clone()).unwrap(), &flat);
            }
        }
    }
}

#[test]
fn every_rule_set_on_three_and_four_pegs() {
    let (mut dice, solver) = (Dice(random(21)), by(SearchMethod::Diagram));
    for (rules, disks) in every_rule_set(3).map(|rules| (rules, 6)).chain(every_rule_set(4).map(|rules| (rules, 3))) {
        let (goal, pegs) = (dice.position(disks, rules.pegs()), rules.pegs());
        let (flat, table) = (Flat::to(&rules, &goal), solver.table(&rules, &goal).unwrap());
        assert!(positions(disks as u32, pegs).all(|at| table.distance(&at) == flat.distance(&at)), "{rules:?}");
        assert_agrees(&solver, &Puzzle::new(rules, dice.position(disks, pegs), goal).unwrap(), &flat);
    }
}

/// Many of these rules strand disks. The cycles have turns, and so does every move allowed on five pegs.
#[test]
fn random_rules_and_positions() {
    let mut dice = Dice(random(22));
    let unturned = Solver::new(Limits { without: Methods::SYMMETRY, ..by(SearchMethod::Diagram).limits().clone() });
    for (pegs, disks, rounds) in [(3, 8, 10), (4, 6, 30), (5, 5, 30), (6, 4, 8), (9, 3, 3)] {
        let named = [Rules::cyclic(pegs).unwrap(), Rules::all(pegs).unwrap()];
        for rules in (0..rounds).map(|_| dice.rules(pegs)).chain(named).collect::<Vec<_>>() {
            let (from, goal) = (dice.position(disks, pegs), dice.position(disks, pegs));
            let (to_goal, from_start) = (Flat::to(&rules, &goal), Flat::from(&rules, &from));
            let puzzle = Puzzle::new(rules.clone(), from.clone(), goal).unwrap();
            for solver in [&by(SearchMethod::Diagram), &unturned] {
                assert_agrees(solver, &puzzle, &to_goal);
                let found = solver.explore(&rules, &from, true).unwrap();
                assert_eq!(found.stats.method, "diagram search");
                assert_eq!((found.layers, found.farthest), (from_start.layers(), from_start.farthest()), "{puzzle:?}");
            }
            if let Some(solution) = by(SearchMethod::Diagram).solve(&puzzle).unwrap() {
                checked_moves(&solution);
                assert_locates_only_its_own(&solution);
            }
        }
    }
}

#[test]
fn the_cycle_agrees_with_tiles() {
    let (mut dice, usual, tiles) = (Dice(random(23)), Solver::default(), by(SearchMethod::Tiles));
    for disks in [10, 10, 11, 12] {
        let puzzle = Puzzle::new(cycle(), scattered(&mut dice, disks), scattered(&mut dice, disks)).unwrap();
        let answers = |solver: &Solver| {
            let (hint, found) = (solver.hint(&puzzle).unwrap(), solver.explore(&cycle(), puzzle.from(), true).unwrap());
            let ways = solver.count(&puzzle, &CountOptions { solutions: true, ..CountOptions::default() }).unwrap();
            (found.stats.method, (hint.remaining.moves, hint.moves, ways.solutions, found.layers, found.farthest))
        };
        let (ours, theirs) = (answers(&usual), answers(&tiles));
        assert_eq!((&*ours.0, &*theirs.0), ("diagram search", "tile search"));
        assert_eq!(ours.1, theirs.1, "{puzzle:?}");
    }
}

/// From 12 disks on, OEIS A338024, A292764 and A338089 conjecture this.
#[test]
fn towers_on_the_cycle_follow_the_conjectured_recurrence() {
    for goal in 1..4 {
        let moves = |disks| count(&Solver::default(), &towers(cycle(), disks, 0, goal)).unwrap().0.unwrap();
        let a: Vec<u64> = (23..=28).map(moves).collect();
        assert_eq!(a[5] + 2 * a[0], a[4] + a[3] + a[2]);
    }
}

#[test]
fn a_solution_of_millions_of_moves_is_entered_anywhere() {
    let mut dice = Dice(random(24));
    let [from, to] = [0, 3].map(|peg| scattered(&mut dice, 27).pegs().unwrap().into_iter().chain([Peg(peg), Peg(1)]));
    let puzzle = Puzzle::new(cycle(), Position::from_smallest(from), Position::from_smallest(to)).unwrap();
    let solution = Solver::default().solve(&puzzle).unwrap().unwrap();
    let length = solution.length().to_u64().unwrap();
    assert!(length > 5_000_000 && count(&Solver::default(), &puzzle).unwrap().0 == Some(length));
    for skip in [0, length / 3, length / 2] {
        replay(&solution, &skip.into(), 2000, 7);
    }
    assert_eq!(&replay(&solution, &(length - 2000).into(), usize::MAX, 7).1, puzzle.to());
    let middle = puzzle.starting_at(solution.at(&(length / 2).into()).unwrap().1).unwrap();
    assert_eq!(count(&Solver::default(), &middle).unwrap().0, Some(length - length / 2));
}

/// A tower of n disks takes 3^n - 1 moves along a line of three pegs.
#[test]
fn a_count_too_long_to_hold_is_refused() {
    let (solver, line) = (by(SearchMethod::Diagram), |disks| towers(Rules::linear(3).unwrap(), disks, 0, 2));
    assert_eq!(count(&solver, &line(39)).unwrap().0, Some(3u64.pow(39) - 1));
    for disks in [40, 41, 70] {
        assert_eq!(count(&solver, &line(disks)), Err(SearchError::TooLong.into()));
    }
    let too_long = line(40);
    assert_eq!(solver.table(too_long.rules(), too_long.to()).unwrap_err(), SearchError::TooLong.into());
    let heedless = Solver::new(Limits { without: Methods::FORECAST, ..Limits::default() });
    let too_many = SearchError::TooLarge { pegs: 4, disks: 32, most: 31 };
    assert_eq!(heedless.explore(&cycle(), &Position::tower(32, Peg(0)), false), Err(too_many.into()));
}

#[test]
fn the_planner_takes_the_diagram_where_it_is_quicker() {
    let method = |limits, puzzle: &Puzzle| count(&Solver::new(limits), puzzle).unwrap().1;
    let far = towers(cycle(), 11, 0, 3);
    assert_eq!(method(Limits::default(), &far), "diagram search");
    assert_ne!(method(Limits { without: Methods::DIAGRAM, ..Limits::default() }, &far), "diagram search");

    let [from, to] = [0, 1].map(|peg| Position::from_smallest([Peg(2); 59].into_iter().chain([Peg(peg)])));
    assert_eq!(method(Limits::default(), &Puzzle::new(cycle(), from, to).unwrap()), "tile search from both ends");

    // A fifth peg from which nothing returns leaves a cycle, which the planner can learn only by trying.
    let edges = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 4)].map(|(from, to)| (Peg(from), Peg(to)));
    let leaky = towers(Rules::from_edges(5, edges).unwrap(), 21, 0, 3);
    let solver = Solver::new(Limits { memory: 50 << 20, ..Limits::default() });
    assert_eq!(count(&solver, &leaky).unwrap(), (Some(390_775), "diagram search".into()));
}

#[test]
fn a_diagram_keeps_to_its_limits() {
    let (puzzle, asked) = (towers(cycle(), 26, 0, 3), by(SearchMethod::Diagram).limits().clone());
    let refusal = |limits| match count(&Solver::new(limits), &puzzle) {
        Err(benares::SolveError::Search(error)) => error,
        other => panic!("{other:?}"),
    };
    let short_of_memory = refusal(Limits { memory: 1_000_000, ..asked.clone() });
    assert!(matches!(short_of_memory, SearchError::Memory { at_least: 1000..5_477_454, .. }), "{short_of_memory}");
    let short_of_effort = refusal(Limits { effort: Some(20_000), ..asked.clone() });
    assert!(matches!(short_of_effort, SearchError::Effort { at_least: 1000..5_477_454, .. }), "{short_of_effort}");
    let watcher =
        |progress: &Progress| if progress.depth > 1000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(refusal(Limits { watcher: Some(Arc::new(watcher)), ..asked }), SearchError::Cancelled);
}

#[test]
fn tasks_at_a_distance_are_those_of_tiles_and_reach_farther() {
    let tasks = |solver, disks, distance: u64| {
        let puzzle = Options::from_json(&serde_json::json!({"rules": "cyclic"})).unwrap();
        let puzzles = TaskOptions::from_words(puzzle, Some(disks), Some("4")).unwrap();
        let options = TaskOptions { distance: Some(distance.into()), ..puzzles };
        Tasks::new(solver, 3, &options).unwrap().collect::<Result<Vec<_>, _>>().unwrap()
    };
    for distance in [20, 700] {
        assert_eq!(tasks(Solver::default(), "10", distance), tasks(by(SearchMethod::Tiles), "10", distance));
    }
    for task in tasks(Solver::default(), "16", 20_000) {
        let setup = setup(&format!(r#"{{"from":"{}","pegs":4,"rules":"cyclic"}}"#, task.from));
        assert_eq!(count(&Solver::default(), setup.puzzle()).unwrap().0, Some(20_000));
    }
}

#[test]
fn a_trace_on_a_cycle_of_sixteen_disks_takes_one_table() {
    let (setup, checker) = (setup(r#"{"disks":16,"pegs":4,"rules":"cyclic"}"#), Checker::default());
    let round_and_round = "AB BC CD DA ".repeat(500);
    let report = checker.check(&setup, &round_and_round, &CheckOptions { trace: true, ..CheckOptions::default() });
    let trace = report.unwrap().trace.unwrap();
    assert!(trace.len() == 2000 && trace.iter().all(Option::is_some));
    assert_eq!(trace[1999], Some(27872.into()));
    let details = checker.stats().unwrap().details;
    assert!(details["tables"] == 1.into() && details["searches"] < Count::from(10), "{details:?}");
}
