//! The rest of a solution from a position on its way.
//!
//! From tower to tower, a player who picks other spare pegs or splits than ours is still on a known path, and needs
//! no search.

use super::steps::Solution;
use crate::count::Count;
use crate::puzzle::{Board, Move, Position};
use crate::towers::way;

impl Solution {
    /// The moves left from a position, and those that are known to lead one nearer, if this solution passes through it.
    /// For a tower of up to 64 disks on up to 8 pegs with every move allowed, any Frame–Stewart solution will do.
    pub fn onward(&self, position: &Position) -> Option<(Count, Vec<Move>)> {
        let board = Board::new(self.puzzle().rules(), position).ok()?;
        let left = self.moves_left(position)?;
        let nearer = left.checked_sub(&Count::from(1));
        let leads_nearer = |step: &Move| {
            let mut board = board.clone();
            board.play(None, step.from, step.to).is_ok() && self.moves_left(&board.position()) == nearer
        };
        Some((left, board.legal_moves().filter(|step| nearer.is_some() && leads_nearer(step)).collect()))
    }

    fn moves_left(&self, position: &Position) -> Option<Count> {
        let puzzle = self.puzzle();
        let is_small = puzzle.disks() <= way::MOST_DISKS && puzzle.pegs() <= way::MOST_PEGS;
        match puzzle.towers().filter(|(from, to)| from != to && is_small && puzzle.rules().allows_all()) {
            Some((from, to)) if position.disks() == puzzle.disks() => {
                way::moves_left(&position.pegs().ok()?, puzzle.pegs(), from, to).map(|left| Count(left.into()))
            }
            _ => self.length().checked_sub(&self.locate(position)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::{Board, Peg, Position, Puzzle, Rules};
    use crate::solver::Solver;

    fn every_position(disks: u32, pegs: u32) -> impl Iterator<Item = Position> {
        let peg = move |number: u32, disk| Peg((number / pegs.pow(disk) % pegs) as u8);
        (0..pegs.pow(disks)).map(move |number| Position::from_smallest((0..disks).map(|disk| peg(number, disk))))
    }

    #[test]
    fn under_narrow_rules_the_spare_pegs_are_not_alike() {
        let puzzle = Puzzle::new(Rules::linear(4).unwrap(), Position::tower(3, Peg(0)), Position::tower(3, Peg(3)));
        let solution = Solver::default().solve(&puzzle.unwrap()).unwrap().unwrap();
        assert!(every_position(3, 4).all(|at| solution.onward(&at).is_some() == solution.locate(&at).is_some()));
    }

    #[test]
    fn what_it_says_agrees_with_a_search() {
        for (disks, pegs) in [(1, 4), (5, 3), (6, 4), (7, 4), (5, 5), (4, 8)] {
            let (solver, puzzle) = (Solver::default(), Puzzle::classic(disks.into(), pegs as usize).unwrap());
            let solution = solver.solve(&puzzle).unwrap().unwrap();
            for position in every_position(disks, pegs) {
                let Some((left, next)) = solution.onward(&position) else {
                    assert_eq!(solution.locate(&position), None);
                    continue;
                };
                let hint = solver.hint(&puzzle.starting_at(position.clone()).unwrap()).unwrap();
                assert_eq!(hint.remaining.moves, Some(left));
                assert_eq!(next.is_empty(), position == *puzzle.to());
                assert!(next.iter().all(|next| hint.moves.contains(next)));
            }
        }
    }

    #[test]
    fn it_knows_every_first_move_and_any_choice_of_its_moves_reaches_the_goal() {
        for (disks, pegs) in [(24, 4), (30, 8)] {
            let (solver, puzzle) = (Solver::default(), Puzzle::classic(disks, pegs).unwrap());
            let solution = solver.solve(&puzzle).unwrap().unwrap();
            assert_eq!(solution.onward(puzzle.from()).unwrap().1, solver.hint(&puzzle).unwrap().moves);
            let mut board = Board::new(puzzle.rules(), puzzle.from()).unwrap();
            for step in 0..solution.length().to_u64().unwrap() as usize {
                let next = solution.onward(&board.position()).unwrap().1;
                let next = next[step * step % 7 % next.len()];
                board.play(None, next.from, next.to).unwrap();
            }
            assert_eq!(board.position(), *puzzle.to());
        }
    }
}
