//! Three pegs under all 64 sets of rules, and the solver's shortcuts on more.

use benares::{Count, MAX_THREE_PEG_DISKS, Optimality, Peg, Position, Puzzle, Rules, SolveError, Solver};

use crate::counting::{EXACT, SOLUTIONS, modulo};
use crate::dice::{every_rule_set, random};
use crate::flat_search::Flat;
use crate::replay::{assert_locates_only_its_own, checked_moves, positions, replay};

/// The rules under which a tower of any height can move.
fn connected_rules() -> impl Iterator<Item = Rules> {
    every_rule_set(3)
        .filter(|rules| (0..3).all(|peg| rules.edges().any(|e| e.0.0 == peg) && rules.edges().any(|e| e.1.0 == peg)))
}

fn random_position(disks: u64, pegs: u64, random: &mut impl FnMut(u64) -> u64) -> Position {
    Position::from_smallest((0..disks).map(|_| Peg(random(pegs) as u8)))
}

fn assert_agrees(plain: &Flat, puzzle: &Puzzle) {
    let (solver, from) = (Solver::default(), puzzle.from());
    let distance = plain.distance(from).map(Count::from);
    assert_eq!(solver.count(puzzle, EXACT).unwrap().moves, distance, "{puzzle:?}");
    let remainder = solver.count(puzzle, &modulo(5)).unwrap().moves;
    assert_eq!(remainder, plain.distance(from).map(|moves| Count::from(moves % 5)), "{puzzle:?}");
    let hint = solver.hint(puzzle).unwrap();
    assert_eq!((&hint.remaining.moves, hint.moves), (&distance, plain.first_moves(from)), "{puzzle:?}");
    let counted = solver.count(puzzle, SOLUTIONS).unwrap();
    let solutions = counted.solutions.unwrap();
    assert_eq!(
        (&counted.moves, solutions),
        (&distance, Count::from(plain.solutions(from).unwrap() as u64)),
        "{puzzle:?}"
    );
    let solution = solver.solve(puzzle).unwrap();
    assert_eq!(solution.map(|solution| Count::from(checked_moves(&solution).len() as u64)), distance, "{puzzle:?}");
}

#[test]
fn every_small_puzzle_agrees_with_a_plain_search() {
    for rules in every_rule_set(3) {
        for (disks, goal) in (0..=3).flat_map(|disks| positions(disks, 3).map(move |goal| (disks, goal))) {
            let plain = Flat::to(&rules, &goal);
            for from in positions(disks, 3) {
                assert_agrees(&plain, &Puzzle::new(rules.clone(), from, goal.clone()).unwrap());
            }
        }
    }
}

#[test]
fn larger_puzzles_agree_with_a_plain_search() {
    let mut random = random(1);
    for rules in every_rule_set(3) {
        for disks in 4..=6 {
            for goal in [random_position(disks, 3, &mut random), Position::tower(disks, Peg(random(3) as u8))] {
                let plain = Flat::to(&rules, &goal);
                let towers = (0..3).map(|peg| Position::tower(disks, Peg(peg)));
                for from in towers.chain((0..5).map(|_| random_position(disks, 3, &mut random))) {
                    let puzzle = Puzzle::new(rules.clone(), from, goal.clone()).unwrap();
                    assert_agrees(&plain, &puzzle);
                    Solver::default().solve(&puzzle).unwrap().inspect(assert_locates_only_its_own);
                }
            }
        }
    }
}

#[test]
fn the_largest_disk_may_move_twice() {
    let position = |pegs: [u8; 3]| Position::from_smallest(pegs.map(Peg));
    let puzzle = Puzzle::new(Rules::all(3).unwrap(), position([2, 2, 0]), position([0, 0, 2])).unwrap();
    let solution = Solver::default().solve(&puzzle).unwrap().unwrap();
    assert_eq!(solution.moves().map(|step| step.disk.0).collect::<Vec<_>>(), [3, 1, 2, 1, 3]);
    let outermost = solution.calls(&5.into())[0];
    assert_eq!((outermost.from, outermost.part, outermost.parts), (None, 4, 5));
}

/// The count comes from a matrix, and the hint from a row for each disk.
#[test]
fn the_matrix_agrees_with_the_tables() {
    let solver = Solver::default();
    let mut puzzles = Vec::new();
    for rules in connected_rules() {
        for (disks, from, to) in [(17, 0, 1), (64, 1, 0), (131, 0, 2), (200, 2, 1)] {
            let (from, to) = (Position::tower(disks, Peg(from)), Position::tower(disks, Peg(to)));
            puzzles.push(Puzzle::new(rules.clone(), from, to).unwrap());
        }
    }
    assert_eq!(puzzles.len(), 18 * 4);
    for puzzle in puzzles {
        let count = solver.count(&puzzle, EXACT).unwrap();
        assert_eq!(count, solver.hint(&puzzle).unwrap().remaining);
        let digits = count.moves.unwrap().to_string();
        let last_digits = digits[digits.len().saturating_sub(9)..].parse::<u64>().unwrap();
        assert_eq!(solver.count(&puzzle, &modulo(1_000_000_000)).unwrap().moves, Some(last_digits.into()));
    }
}

/// Past a thousand disks, most rows are made again from checkpoints.
#[test]
fn long_solutions_can_be_entered_anywhere() {
    let (solver, mut random) = (Solver::default(), random(3));
    for rules in connected_rules() {
        let (from, to) = (random_position(1200, 3, &mut random), random_position(1200, 3, &mut random));
        let puzzle = Puzzle::new(rules, from, to).unwrap();
        let solution = solver.solve(&puzzle).unwrap().unwrap();
        let far = Count::from_le_bytes(&(0..140).map(|_| random(256) as u8).collect::<Vec<_>>());
        for skip in [Count::ZERO, far.clone(), solution.length().checked_sub(&far).unwrap()] {
            let (moves, position) = replay(&solution, &skip, 100, 99);
            let left = solver.count(&puzzle.starting_at(position).unwrap(), EXACT).unwrap().moves.unwrap();
            assert_eq!(&(&skip + &Count::from(moves.len() as u64)) + &left, *solution.length());
        }
        let (last, end) = replay(&solution, &solution.length().checked_sub(&30.into()).unwrap(), 100, 29);
        assert_eq!((last.len(), &end), (30, puzzle.to()));
    }
}

#[test]
fn a_tower_of_any_height_gets_an_answer_or_a_limit() {
    let (solver, connected) = (Solver::default(), connected_rules().collect::<Vec<_>>());
    let (from, to) = (Position::tower(u64::MAX, Peg(0)), Position::tower(u64::MAX, Peg(2)));
    for rules in every_rule_set(3) {
        let puzzle = Puzzle::new(rules.clone(), from.clone(), to.clone()).unwrap();
        assert_eq!(solver.count(&puzzle, &modulo(3)).unwrap().moves.is_some(), connected.contains(&rules));
    }
    let line = Puzzle::new(Rules::linear(3).unwrap(), from, to).unwrap();
    assert_eq!(solver.count(&line, &modulo(81)).unwrap().moves, Some(80.into()));
    assert!(matches!(solver.count(&line, EXACT), Err(SolveError::CountTooLarge { .. })));
    let disks = MAX_THREE_PEG_DISKS + 1;
    let tall =
        Puzzle::new(line.rules().clone(), Position::tower(disks, Peg(0)), Position::tower(disks, Peg(2))).unwrap();
    assert_eq!(solver.hint(&tall), Err(SolveError::TooManyToMove(disks)));
}

#[test]
fn settled_and_stranded_disks_need_no_search_under_any_rules() {
    let mut random = random(4);
    for round in 0..150 {
        let all = Rules::all(4).unwrap();
        let rules = Rules::from_edges(4, all.edges().filter(|_| round % 5 == 0 || random(5) < 2)).unwrap();
        let goal = random_position(4, 4, &mut random);
        let mut from = goal.pegs().unwrap();
        from[..random(5) as usize].fill(Peg(random(4) as u8));
        let puzzle = Puzzle::new(rules.clone(), Position::from_smallest(from), goal.clone()).unwrap();
        assert_agrees(&Flat::to(&rules, &goal), &puzzle);
    }

    let on_a_pile = |top: u8| Position::from_smallest([Peg(top); 30].into_iter().chain([Peg(1), Peg(3)].repeat(500)));
    let puzzle = Puzzle::new(Rules::all(4).unwrap(), on_a_pile(0), on_a_pile(1)).unwrap();
    let solution = Solver::default().solve(&puzzle).unwrap().unwrap();
    assert_eq!((checked_moves(&solution).len(), solution.optimality()), (1025, Optimality::Proved));
    let stranded = Puzzle::new(Rules::from_edges(4, [(Peg(1), Peg(0))]).unwrap(), on_a_pile(0), on_a_pile(1)).unwrap();
    assert!(!Solver::needs_search(&stranded) && Solver::default().solve(&stranded).unwrap().is_none());
}

#[test]
fn with_every_move_allowed_no_answer_is_held_to_the_limit_of_the_tables() {
    let from = random_position(MAX_THREE_PEG_DISKS + 9, 2, &mut random(5));
    let puzzle = Puzzle::classic(MAX_THREE_PEG_DISKS + 9, 3).unwrap().starting_at(from).unwrap();
    let (solution, hint) =
        (Solver::default().solve(&puzzle).unwrap().unwrap(), Solver::default().hint(&puzzle).unwrap());
    assert_eq!(hint.remaining.moves.as_ref(), Some(solution.length()));
    assert_eq!(replay(&solution, &Count::ZERO, 2, 1).0[..1], hint.moves);
}
