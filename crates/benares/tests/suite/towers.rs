//! From tower to tower with every move allowed.

use benares::{
    Call, Count, CountOptions, Disk, MAX_COUNT_BITS, MAX_LISTED_DISKS, Move, Optimality, Peg, Position, Puzzle,
    PuzzleError, Rules, Solution, SolveError, Solver, parse_number,
};

use crate::counting::{BY_SEARCH, EXACT, SOLUTIONS, modulo};
use crate::flat_search::Flat;
use crate::replay::{assert_locates_only_its_own, checked_moves, replay};

fn count(disks: u64, pegs: usize) -> Count {
    Solver::default().count(&Puzzle::classic(disks, pegs).unwrap(), EXACT).unwrap().moves.unwrap()
}

fn count_mod(disks: u64, pegs: usize, modulus: u64) -> u64 {
    let distance = Solver::default().count(&Puzzle::classic(disks, pegs).unwrap(), &modulo(modulus));
    distance.unwrap().moves.unwrap().to_u64().unwrap()
}

fn solve(disks: u64, pegs: usize, from: u8, to: u8) -> Solution {
    let (from, to) = (Position::tower(disks, Peg(from)), Position::tower(disks, Peg(to)));
    Solver::default().solve(&Puzzle::new(Rules::all(pegs).unwrap(), from, to).unwrap()).unwrap().unwrap()
}

/// By pegs and disks, the fewest moves and the smallest split that gives them. Values that overflow are never least.
fn recurrence(disks: usize, pegs: usize) -> Vec<Vec<(u128, usize)>> {
    let mut table = vec![Vec::new(); 3];
    table.push((0..=disks).map(|n| (if n < 100 { (1 << n) - 1 } else { 1 << 100 }, n.saturating_sub(1))).collect());
    for p in 4..=pegs {
        let mut row = vec![(0, 0), (1, 0)];
        for n in 2..=disks {
            row.push((1..n).map(|split| (2 * row[split].0 + table[p - 1][n - split].0, split)).min().unwrap());
        }
        table.push(row);
    }
    table
}

fn recursion(table: &[Vec<(u128, usize)>], disks: &[Disk], from: Peg, to: Peg, spares: &[Peg]) -> Vec<Move> {
    if let &[disk] = disks {
        return vec![Move { disk, from, to }];
    }
    let (top, others) = disks.split_at(table[spares.len() + 2][disks.len()].1);
    let (park, rest) = (spares[0], &spares[1..]);
    [
        recursion(table, top, from, park, &[&[to], rest].concat()),
        recursion(table, others, from, to, rest),
        recursion(table, top, park, to, &[&[from], rest].concat()),
    ]
    .concat()
}

#[test]
fn the_closed_form_matches_the_recurrence() {
    let table = recurrence(300, 255);
    for pegs in (3..=20).chain([100, 254, 255]) {
        for (disks, &(moves, _)) in table[pegs].iter().enumerate().take(if pegs == 3 { 100 } else { 301 }) {
            assert_eq!(count(disks as u64, pegs).to_string(), moves.to_string(), "{disks} disks, {pegs} pegs");
            for modulus in [1, 2, 1000, 1_000_000_007, u64::MAX] {
                assert_eq!(u128::from(count_mod(disks as u64, pegs, modulus)), moves % u128::from(modulus));
            }
        }
    }
}

#[test]
fn remainders_of_huge_counts_match_the_sum_of_the_increments() {
    const MODULUS: u128 = 998_244_353;
    let huge = 10u64.pow(18);
    for (disks, pegs) in [(100_000, 3), (10u64.pow(11), 4), (huge, 6), (huge, 10), (huge, 255), (u64::MAX, 40)] {
        let (mut left, mut sum, mut increment, mut width, mut level) = (u128::from(disks), 0, 1, 1, 0);
        while left > 0 {
            sum = (sum + width.min(left) * increment) % MODULUS;
            (left, level, increment) = (left.saturating_sub(width), level + 1, increment * 2 % MODULUS);
            width = width * (level + pegs as u128 - 3) / level;
        }
        assert_eq!(u128::from(count_mod(disks, pegs, MODULUS as u64)), sum, "{disks} disks, {pegs} pegs");
    }
    // By Fermat's theorem 2^n - 1 is a multiple of a prime when n is a multiple of one less.
    assert_eq!(count_mod(1_000_000_006 * 1_000_000_000, 3, 1_000_000_007), 0);
    (3..=255).for_each(|pegs| assert_eq!(count_mod(u64::MAX, pegs, 2), 1));
}

#[test]
fn published_counts_that_need_no_search() {
    let mut checked = 0;
    for line in include_str!("../data/towers.tsv").lines().skip(1) {
        let [pegs, rules, from, to, _, counts] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        for (disks, moves) in (1..).zip(counts.split(' ')).filter(|_| pegs == "3" || rules == "all") {
            let options = serde_json::json!({"disks": disks, "pegs": pegs, "rules": rules, "from": from, "to": to});
            let puzzle =
                serde_json::from_value::<benares::Options>(options).unwrap().resolve().unwrap().puzzle().clone();
            assert_eq!(Solver::default().count(&puzzle, EXACT).unwrap().moves.unwrap().to_string(), moves, "{line}");
            checked += 1;
        }
    }
    assert_eq!(checked, 114);
}

#[test]
fn only_theorems_are_called_proved() {
    let solver = Solver::default();
    for (disks, pegs, expected) in [
        (9, 3, Optimality::Proved),
        (9, 4, Optimality::Proved),
        (9, 5, Optimality::Presumed),
        (0, 5, Optimality::Proved),
    ] {
        let puzzle = Puzzle::classic(disks, pegs).unwrap();
        assert_eq!(solver.count(&puzzle, EXACT).unwrap().optimality, expected);
        assert_eq!(solver.count(&puzzle, &modulo(7)).unwrap().optimality, expected);
        assert_eq!(solver.hint(&puzzle).unwrap().remaining.optimality, expected);
        assert_eq!(solver.solve(&puzzle).unwrap().unwrap().optimality(), expected);
    }
    let searched = solver.count(&Puzzle::classic(5, 5).unwrap(), BY_SEARCH).unwrap();
    assert_eq!((searched.moves, searched.optimality), (Some(11.into()), Optimality::Searched));
}

#[test]
fn the_solution_is_the_plain_recursion_move_for_move() {
    let table = recurrence(300, 255);
    let small = [(3, 9), (4, 24), (5, 30), (6, 30), (9, 40)];
    let cases = small.into_iter().flat_map(|(pegs, most)| (1..=most).map(move |disks| (pegs, disks)));
    for (pegs, disks) in cases.chain([(30, 300), (255, 254), (255, 300)]) {
        for (from, to) in [(0, pegs - 1), (0, 1), (2, 0), (pegs - 1, 1)] {
            let spares: Vec<Peg> = (0..pegs).filter(|&peg| peg != from && peg != to).map(Peg).collect();
            let tower: Vec<Disk> = (1..=disks).map(Disk).collect();
            let expected = recursion(&table, &tower, Peg(from), Peg(to), &spares);
            assert_eq!(checked_moves(&solve(disks.into(), pegs.into(), from, to)), expected, "{disks} on {pegs}");
        }
    }
}

#[test]
fn known_moves_and_positions() {
    let letter = |peg: Peg| char::from(b'A' + peg.0);
    let brief = |step: Move| format!("{}{}{}", step.disk.0, letter(step.from), letter(step.to));
    let moves: Vec<String> = solve(4, 4, 0, 3).moves().map(brief).collect();
    assert_eq!(moves.join(" "), "1AB 2AD 3AC 2DC 4AD 2CA 3CD 2AD 1BD");
    // The sample of SPOJ's problem HAN01.
    let position = solve(32, 3, 0, 1).at(&889_397_450.into()).unwrap().1;
    let state: String = position.pegs().unwrap().into_iter().rev().map(letter).collect();
    assert_eq!(state, "AABBACBACCCCCCAACCABBBBBCCBBCABC");
}

#[test]
fn positions_off_the_path_are_not_located() {
    for (disks, pegs) in [(1, 3), (7, 3), (1, 4), (7, 4), (6, 5), (5, 6)] {
        let solution = solve(disks, pegs, 0, 2);
        assert_locates_only_its_own(&solution);
        assert_eq!(solution.locate(&Position::tower(disks + 1, Peg(0))), None);
        assert_eq!(solution.locate(&Position::tower(disks, Peg(200))), None);
    }
}

#[test]
fn tall_towers_can_be_entered_anywhere() {
    for (disks, pegs, step) in [
        (200, 3, "2^128-20"),
        (100_000, 3, "3^60000"),
        (100_000, 4, "3^280"),
        (100_000, 10, "1e8"),
        (50_000, 255, "1e5"),
    ] {
        let solution = solve(disks, pegs, 0, 1);
        assert_eq!(replay(&solution, &parse_number(step).unwrap(), 300, 60).0.len(), 300);
        let (last, end) = replay(&solution, &solution.length().checked_sub(&50.into()).unwrap(), 300, 49);
        assert_eq!((last.len(), &end), (50, solution.puzzle().to()));
    }
}

#[test]
fn a_hint_has_every_best_first_move() {
    for (pegs, most) in [(3, 6), (4, 6), (5, 6), (6, 6)] {
        for disks in 0..=most {
            let puzzle = Puzzle::classic(disks, pegs).unwrap();
            let expected = Flat::to(puzzle.rules(), puzzle.to()).first_moves(puzzle.from());
            assert_eq!(Solver::default().hint(&puzzle).unwrap().moves, expected, "{disks} disks, {pegs} pegs");
        }
    }
}

#[test]
fn calls_say_why_a_move_is_made() {
    let call = |disks, largest, from, to, park, split, part| {
        let (from, to) = (Some(Peg(from)), Some(Peg(to)));
        Call { disks, largest: Disk(largest), from, to, split, park: Peg(park), part, parts: 3 }
    };
    let solution = solve(4, 4, 0, 3);
    let third = [call(4, 4, 0, 3, 1, 1, 2), call(3, 4, 0, 3, 2, 2, 1), call(2, 3, 0, 2, 3, 1, 2)];
    assert_eq!(solution.calls(&3.into()), third);
    assert_eq!(solution.calls(&9.into()), [call(4, 4, 0, 3, 1, 1, 3)]);
    assert_eq!((solution.calls(&0.into()), solution.calls(&10.into())), (vec![], vec![]));
}

#[test]
fn limits_are_errors() {
    let (solver, huge) = (Solver::default(), Puzzle::classic(u64::MAX, 3).unwrap());
    assert!(matches!(solver.count(&huge, EXACT), Err(SolveError::CountTooLarge { .. })));
    assert!(matches!(solver.hint(&huge), Err(SolveError::CountTooLarge { .. })));
    assert!(matches!(solver.solve(&huge), Err(SolveError::Puzzle(PuzzleError::TooManyDisks(_)))));
    assert_eq!(solver.count(&huge, &modulo(0)), Err(SolveError::ZeroModulus));
    let stays = huge.starting_at(huge.to().clone()).unwrap();
    assert_eq!(solver.count(&stays, EXACT).unwrap().moves, Some(Count::ZERO));
}

#[test]
fn long_counts_are_shown_briefly() {
    let brief = |text| parse_number(text).unwrap().brief();
    assert_eq!(brief("2^64-1"), "18446744073709551615");
    assert_eq!(
        [brief("1e40"), brief("1e50-1"), brief("2^100000")],
        ["about 1.00e40", "about 1.00e50", "about 9.99e30102"]
    );
}

#[test]
fn a_long_solution_comes_in_few_pieces() {
    let spread = Position::from_smallest((0..16).map(|disk| Peg(disk % 3)));
    let on_three = |rules, from| Puzzle::new(rules, from, Position::tower(16, Peg(1))).unwrap();
    for puzzle in [
        Puzzle::classic(18, 3).unwrap(),
        Puzzle::classic(100, 4).unwrap(),
        on_three(Rules::all(3).unwrap(), spread.clone()),
        on_three(Rules::cyclic(3).unwrap(), spread),
    ] {
        let solution = Solver::default().solve(&puzzle).unwrap().unwrap();
        for skip in [0, 1, 1000] {
            let pieces = solution.pieces(&skip.into(), 4095).count() as u64;
            // The transfer that the skip enters comes move by move.
            assert!(pieces < 4400 + solution.length().to_u64().unwrap() / 200, "{pieces} pieces of {puzzle:?}");
        }
    }
}

#[test]
fn each_limit_lies_where_it_is_stated() {
    let (solver, classic) = (Solver::default(), |disks| Puzzle::classic(disks, 3).unwrap());
    assert!(solver.solve(&classic(MAX_LISTED_DISKS)).is_ok() && solver.count(&classic(MAX_COUNT_BITS), EXACT).is_ok());
    assert_eq!(solver.count(&classic(MAX_COUNT_BITS + 1), EXACT), Err(SolveError::CountTooLarge { digits: 3_010_300 }));
    // On a line a tower takes 3^n - 1 moves, and log2(3) is 1.585.
    let line =
        Puzzle::new(Rules::linear(3).unwrap(), classic(6_400_000).from().clone(), classic(6_400_000).to().clone());
    assert!(matches!(
        solver.count(&line.unwrap(), EXACT),
        Err(SolveError::CountTooLarge { digits: 3_053_000..3_054_000 })
    ));
}

#[test]
fn only_what_needs_a_search_is_called_searched() {
    let solver = Solver::default();
    let distance = solver.count(&Puzzle::classic(100, 3).unwrap(), SOLUTIONS).unwrap();
    let solutions = distance.solutions.unwrap();
    assert_eq!((distance.optimality, solutions), (Optimality::Proved, 1.into()));
    let stranded =
        Puzzle::new(Rules::from_edges(4, []).unwrap(), Position::tower(2, Peg(0)), Position::tower(2, Peg(1)));
    assert_eq!(solver.count(&stranded.unwrap(), SOLUTIONS).unwrap().optimality, Optimality::Proved);
}

#[test]
fn the_options_of_a_count_combine() {
    let count = |modulus: Option<u64>, search, solutions| {
        let options = CountOptions { modulus: modulus.map(Count::from), search, solutions };
        let distance = Solver::default().count(&Puzzle::classic(7, 4).unwrap(), &options)?;
        Ok((distance.moves.unwrap(), distance.optimality, distance.solutions))
    };
    assert_eq!(count(None, false, false), Ok((25.into(), Optimality::Proved, None)));
    assert_eq!(count(Some(10), true, false), Ok((5.into(), Optimality::Searched, None)));
    assert_eq!(count(Some(10), false, true), Ok((5.into(), Optimality::Searched, Some(8.into()))));
    assert_eq!(count(Some(0), true, false), Err(SolveError::ZeroModulus));
}

#[test]
fn the_watcher_cancels_a_count_with_a_long_modulus() {
    let watcher = std::sync::Arc::new(|_: &benares::Progress| std::ops::ControlFlow::Break(()));
    let solver = Solver::new(benares::Limits { watcher: Some(watcher), ..Default::default() });
    let long = CountOptions { modulus: benares::parse_number("10^100000+1").ok(), ..CountOptions::default() };
    for rules in [Rules::all(3), Rules::cyclic(3)] {
        let [from, to] = [0, 2].map(|peg| Position::tower(u64::MAX, Peg(peg)));
        let puzzle = Puzzle::new(rules.unwrap(), from, to).unwrap();
        assert_eq!(solver.count(&puzzle, &long), Err(benares::SearchError::Cancelled.into()));
        assert!(solver.count(&puzzle, &modulo(1_000_000_007)).is_ok());
    }
}
