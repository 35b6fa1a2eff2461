//! The border search against a plain one and against tiles, at every size of cell and with every set of instructions.

use std::collections::VecDeque;

use super::machine::Instructions;
use super::questions::BorderSearch;
use crate::limits::{Limits, Methods};
use crate::puzzle::{Move, Peg, Position, Puzzle, Rules};
use crate::search::budget::Budget;
use crate::search::meeting::Meeting;
use crate::search::state::{Packing, State};
use crate::search::state_set::Keep;

/// Seeded puzzles.
struct Puzzles(u64);

impl Puzzles {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 24) % bound
    }

    /// Named, two-way or one-way rules, which need not join all pegs.
    fn rules(&mut self) -> Rules {
        let (kind, density) = (self.below(8), 30 + self.below(50));
        let edges: Vec<_> = Rules::all(4).unwrap().edges().filter(|_| self.below(100) < density).collect();
        match kind {
            0..2 => [Rules::all, Rules::linear, Rules::cyclic, Rules::star][self.below(4) as usize](4),
            2..4 => Rules::from_edges(4, edges.iter().filter(|(a, b)| a < b).flat_map(|&(a, b)| [(a, b), (b, a)])),
            _ => Rules::from_edges(4, edges),
        }
        .unwrap()
    }

    /// Ends that often leave pegs empty or mirror each other, so that symmetry has work to do.
    fn puzzle(&mut self, rules: &Rules, disks: u64) -> Puzzle {
        let [from, mut to] = [(); 2].map(|()| {
            let (first, spread) = (self.below(4), [1, 2, 4, 4][self.below(4) as usize]);
            (0..disks).map(|_| Peg(((first + self.below(spread)) % 4) as u8)).collect::<Vec<_>>()
        });
        if self.below(4) == 0 {
            to = from.iter().map(|peg| Peg(3 - peg.0)).collect();
        }
        Puzzle::new(rules.clone(), Position::from_smallest(from), Position::from_smallest(to)).unwrap()
    }
}

/// The fewest moves, and the moves that start them.
type Expected = Option<(u64, Vec<Move>)>;

fn by_plain_search(puzzle: &Puzzle) -> Expected {
    let (packing, back) = (Packing::new(4, puzzle.disks()).unwrap(), puzzle.rules().reversed());
    let [from, to] = [puzzle.from(), puzzle.to()].map(|end| packing.state(end));
    let mut distances = vec![None; 1 << (2 * puzzle.disks())];
    distances[to as usize] = Some(0);
    let mut queue = VecDeque::from([(to, 0)]);
    while let Some((state, distance)) = queue.pop_front() {
        packing.for_each_move(&back, state, |step| {
            distances[packing.after(state, step) as usize].get_or_insert_with(|| {
                queue.push_back((packing.after(state, step), distance + 1));
                distance + 1
            });
        });
    }
    let (length, mut moves) = (distances[from as usize]?, Vec::new());
    packing.for_each_move(puzzle.rules(), from, |step| moves.push(step));
    moves.retain(|&step| distances[packing.after(from, step) as usize].is_some_and(|left| left + 1 == length));
    moves.sort_unstable_by_key(|step| (step.from, step.to));
    Some((length, moves))
}

fn by_tiles(puzzle: &Puzzle) -> Expected {
    let meeting = Meeting::from_both_ends(puzzle, Keep::Classes, &Budget::new(&Limits::default())).unwrap()?;
    Some((meeting.length, meeting.first_moves().unwrap()))
}

/// Asks every question, and gives the solution and the work that it took.
fn assert_agrees(
    puzzle: &Puzzle,
    expected: &Expected,
    small: usize,
    instructions: Instructions,
    limits: &Limits,
) -> (Option<Vec<Move>>, u64) {
    let (budget, case) = (Budget::new(limits), format!("{puzzle:?} in cells of {small} with {instructions:?}"));
    let search = || BorderSearch::with(puzzle, small..=small, instructions, &budget).unwrap();
    assert_eq!(&search().first_moves().unwrap(), expected, "{case}");
    let path = search().path().unwrap();
    assert_eq!(path.as_ref().map(|path| path.len() as u64), expected.as_ref().map(|answer| answer.0), "{case}");
    let packing = Packing::new(4, puzzle.disks()).unwrap();
    let play = |state: State, &step: &Move| {
        let mut is_legal = false;
        packing.for_each_move(puzzle.rules(), state, |legal| is_legal |= legal == step);
        assert!(is_legal, "{case}");
        packing.after(state, step)
    };
    if let Some(path) = &path {
        assert_eq!(path.iter().fold(packing.state(puzzle.from()), play), packing.state(puzzle.to()), "{case}");
    }
    (path, budget.ticks())
}

fn widest() -> Instructions {
    Instructions::available().last().unwrap()
}

#[test]
fn small_cells_agree_with_a_plain_search() {
    let mut puzzles = Puzzles(1);
    for round in 0..280 {
        let (rules, disks) = (puzzles.rules(), 1 + round % 7);
        let puzzle = puzzles.puzzle(&rules, disks);
        let without = if round % 4 == 0 { Methods::SYMMETRY } else { Methods::empty() };
        let expected = by_plain_search(&puzzle);
        for small in disks.saturating_sub(5)..disks.min(5) {
            assert_agrees(&puzzle, &expected, small as usize, widest(), &Limits { without, ..Limits::default() });
        }
    }
}

#[test]
fn threads_and_instructions_change_neither_the_solution_nor_the_work() {
    let mut puzzles = Puzzles(2);
    for round in 0..9 {
        let (rules, small) = (puzzles.rules(), 4 + round % 3);
        let puzzle = puzzles.puzzle(&rules, 10);
        let expected = by_tiles(&puzzle);
        let first = assert_agrees(&puzzle, &expected, small, widest(), &Limits::default());
        for (instructions, threads) in Instructions::available().zip([2, 3, 2]) {
            let limits = Limits { threads, ..Limits::default() };
            assert_eq!(assert_agrees(&puzzle, &expected, small, instructions, &limits), first, "{puzzle:?}");
        }
    }
}

#[test]
fn large_cells_agree_with_tiles() {
    let mut puzzles = Puzzles(3);
    let [all, line, cycle, star] =
        [Rules::all, Rules::linear, Rules::cyclic, Rules::star].map(|rules| rules(4).unwrap());
    // The distances in a cell of 10 disks do not fit a byte in a line or on a cycle, which must take smaller ones.
    for (rules, small) in [(&all, 7), (&star, 8), (&line, 10), (&cycle, 10), (&star, 10)] {
        let puzzle = puzzles.puzzle(rules, 12);
        assert_agrees(&puzzle, &by_tiles(&puzzle), small, widest(), &Limits::default());
    }
    let puzzle = puzzles.puzzle(&line, 11);
    for instructions in Instructions::available() {
        assert_agrees(&puzzle, &by_tiles(&puzzle), 8, instructions, &Limits::default());
    }
}

#[test]
fn cells_with_gaps_stay_right_over_long_distances() {
    // Disks can leave the first three pegs for the fourth, but never return.
    let edges = [(0, 1), (1, 0), (1, 2), (2, 1), (2, 3)].map(|(from, to)| (Peg(from), Peg(to)));
    let towers = [0, 2].map(|peg| Position::tower(11, Peg(peg)));
    let puzzle = Puzzle::new(Rules::from_edges(4, edges).unwrap(), towers[0].clone(), towers[1].clone()).unwrap();
    let budget = Budget::new(&Limits::default());
    assert_eq!(BorderSearch::new(&puzzle, 5, &budget).unwrap().distance(), Ok(Some(3_u64.pow(11) - 1)));
}
