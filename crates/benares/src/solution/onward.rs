//! The rest of a solution from a position on its way, up to the names of the spare pegs.
//!
//! With every move allowed, exchanging pegs that neither the start nor the goal uses turns one shortest solution into
//! another. A player who picks another spare peg than ours is therefore still on a known path, and needs no search.

use super::Solution;
use crate::count::Count;
use crate::puzzle::{Move, Peg, Position};

/// Every order of the spare pegs is tried, so with more than this only their own is.
const MOST_SPARES: usize = 6;

impl Solution {
    /// The moves left from a position, and the first of them, if this solution passes through it, or would with its
    /// spare pegs exchanged.
    pub fn onward(&self, position: &Position) -> Option<(Count, Option<Move>)> {
        let (puzzle, pegs) = (self.puzzle(), position.pegs().ok()?);
        let all: Vec<Peg> = Peg::each(puzzle.pegs()).collect();
        let goal = puzzle.to().pegs().ok()?;
        let mut spares: Vec<_> = all.iter().filter(|peg| !self.0.start.contains(peg) && !goal.contains(peg)).collect();
        if spares.len() > MOST_SPARES || !puzzle.rules().allows_all() {
            spares.clear();
        }
        (0..(1..=spares.len()).product()).find_map(|mut order: usize| {
            // The digits of `order`, in the factorial base, are the choices of a shuffle.
            let mut renamed = all.clone();
            for (index, spare) in spares.iter().enumerate() {
                renamed.swap(spare.index(), spares[index - order % (index + 1)].index());
                order /= index + 1;
            }
            let ours: Option<Vec<Peg>> = pegs.iter().map(|peg| renamed.get(peg.index()).copied()).collect();
            let step = self.locate(&Position::from_smallest(ours?))?;
            let theirs = |ours| renamed.iter().position(|&peg| peg == ours).map_or(ours, |index| all[index]);
            let next =
                self.moves_from(&step).next().map(|next| Move { from: theirs(next.from), to: theirs(next.to), ..next });
            Some((self.length().checked_sub(&step)?, next))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::{Peg, Position, Puzzle, Rules};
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
        let (solver, puzzle) = (Solver::default(), Puzzle::classic(4, 5).unwrap());
        let solution = solver.solve(&puzzle).unwrap().unwrap();
        let mut known = 0;
        for position in every_position(4, 5) {
            let Some((left, next)) = solution.onward(&position) else { continue };
            let hint = solver.hint(&puzzle.starting_at(position.clone()).unwrap()).unwrap();
            assert_eq!(hint.remaining.moves, Some(left));
            assert!(next.map_or(position == *puzzle.to(), |next| hint.moves.contains(&next)));
            known += 1;
        }
        // The two ends, and each of six positions between them in every order of the spare pegs that it uses.
        assert_eq!(known, 2 + 2 * (3 + 6 + 6));
    }
}
