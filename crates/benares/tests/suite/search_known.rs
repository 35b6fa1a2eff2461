//! The searches against published numbers.

use benares::{Count, Limits, Peg, Position, Puzzle, Rules, Solver};

use crate::counting::{BY_SEARCH, SOLUTIONS};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| line.split('\t').collect())
}

fn pegs(letters: &str) -> impl Iterator<Item = Peg> {
    letters.bytes().rev().map(|letter| Peg(letter - b'A'))
}

fn solver() -> Solver {
    Solver::new(Limits { threads: 2, ..Limits::default() })
}

#[test]
fn towers_by_search() {
    for row in rows(include_str!("../data/towers.tsv")) {
        let (rules, most): (fn(usize) -> _, _) = match (row[1], row[0]) {
            ("all", "4") => (Rules::all, 19),
            ("all", _) => (Rules::all, 15),
            ("linear", "3") => (Rules::linear, 10),
            ("linear", _) => (Rules::linear, 13),
            ("star", _) => (Rules::star, 14),
            ("cyclic", "3") => (Rules::cyclic, 6),
            _ => (Rules::cyclic, 21),
        };
        for (disks, moves) in (1..=most).zip(row[5].split(' ')) {
            let [from, to] = [row[2], row[3]].map(|peg| Position::tower(disks, pegs(peg).next().unwrap()));
            let puzzle = Puzzle::new(rules(row[0].parse().unwrap()).unwrap(), from, to).unwrap();
            assert_eq!(solver().count(&puzzle, BY_SEARCH).unwrap().moves.unwrap().to_string(), moves, "{row:?}");
        }
    }
}

#[test]
fn distances_between_positions() {
    for row in rows(include_str!("../data/distances.tsv")) {
        let [from, to] = [row[1], row[2]].map(|letters| Position::from_smallest(pegs(letters)));
        let puzzle = Puzzle::new(Rules::all(row[0].parse().unwrap()).unwrap(), from, to).unwrap();
        assert_eq!(solver().count(&puzzle, BY_SEARCH).unwrap().moves.unwrap().to_string(), row[3]);
        assert_eq!(crate::replay::checked_moves(&solver().solve(&puzzle).unwrap().unwrap()).len().to_string(), row[3]);
    }
}

#[test]
fn layers_from_a_tower() {
    for row in rows(include_str!("../data/layers.tsv")) {
        let disks = row[0].parse().unwrap();
        let found = solver().explore(&Rules::all(4).unwrap(), &Position::tower(disks, Peg(0)), true).unwrap();
        assert_eq!([found.eccentricity().to_string(), found.width().to_string()], row[1..]);
        assert_eq!(
            (found.states(), found.layers.last()),
            (4u64.pow(disks as u32), Some(&(found.farthest.len() as u64)))
        );
        assert!(disks != 15 || found.farthest.len() == 588);
    }
}

/// OEIS A143807.
#[test]
fn shortest_solutions_on_four_pegs() {
    for (disks, solutions) in (1..).zip([1, 2, 2, 22, 40, 18, 2468, 11698, 11426, 2178, 74056628]) {
        assert_eq!(
            solver().count(&Puzzle::classic(disks, 4).unwrap(), SOLUTIONS).unwrap().solutions.unwrap(),
            Count::from(solutions)
        );
    }
}

#[test]
fn a_solved_puzzle_has_one_solution_and_needs_no_search() {
    let distance = solver().count(&Puzzle::classic(0, 4).unwrap(), SOLUTIONS).unwrap();
    let solutions = distance.solutions.unwrap();
    assert_eq!((distance.moves, distance.stats, solutions), (Some(Count::ZERO), None, Count::from(1)));
}
