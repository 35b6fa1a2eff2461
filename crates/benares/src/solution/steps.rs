//! A solution, and what it holds at any step.

use std::sync::Arc;

use super::plan::Plan;
use super::seek::{self, Call};
use crate::count::{Count, Optimality};
use crate::puzzle::{Move, Part, Peg, Position, Puzzle, PuzzleError};
use crate::search::{Legs, Stats};

/// A shortest solution, which can be entered at any step without making the moves before it. Cheap to clone.
///
/// ```
/// use benares::{Count, Disk, Puzzle, Solver};
///
/// let solution = Solver::default().solve(&Puzzle::classic(64, 3)?)?.expect("a tower can always be moved");
/// assert_eq!(solution.length().to_u64(), Some(u64::MAX));
///
/// let middle = Count::from(1 << 63);
/// let (made, position) = solution.at(&middle)?;
/// assert_eq!(made.map(|made| made.disk), Some(Disk(64)));
/// assert_eq!(solution.locate(&position), Some(middle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    puzzle: Puzzle,
    /// The start, from the smallest disk.
    start: Vec<Peg>,
    body: Body,
    length: Count,
    optimality: Optimality,
    stats: Option<Stats>,
}

/// How the moves are held.
#[derive(Debug)]
pub(crate) enum Body {
    /// One by one, as a search found them.
    List(Vec<Move>),
    /// As a diagram search found them, with equal parts shared.
    Legs(Legs),
    /// As a recursion and its outermost part.
    Tree(Box<Plan>, Part),
}

/// A step that the solution does not reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {} is past the end: the solution has {} moves", step.brief(), length.brief())]
pub struct PastEnd {
    /// The step that was asked for.
    pub step: Count,
    /// The last step.
    pub length: Count,
}

impl Solution {
    pub(crate) fn new(
        puzzle: &Puzzle,
        body: Body,
        length: Count,
        optimality: Optimality,
        stats: Option<Stats>,
    ) -> Result<Solution, PuzzleError> {
        let start = puzzle.from().pegs()?;
        Ok(Solution(Arc::new(Contents { puzzle: puzzle.clone(), start, body, length, optimality, stats })))
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    #[inline]
    pub(super) fn body(&self) -> &Body {
        &self.0.body
    }

    /// The number of moves.
    pub fn length(&self) -> &Count {
        &self.0.length
    }

    /// How we know that no solution is shorter.
    pub fn optimality(&self) -> Optimality {
        self.0.optimality
    }

    /// What the search did, if one found the solution.
    pub fn stats(&self) -> Option<&Stats> {
        self.0.stats.as_ref()
    }

    /// Fails for a step past the last.
    pub fn require_step(&self, step: &Count) -> Result<(), PastEnd> {
        if step <= self.length() { Ok(()) } else { Err(PastEnd { step: step.clone(), length: self.length().clone() }) }
    }

    /// The move made at a step, and the position after it. Step 0 is the start, and has no move.
    pub fn at(&self, step: &Count) -> Result<(Option<Move>, Position), PastEnd> {
        self.require_step(step)?;
        let mut pegs = self.0.start.clone();
        let made = match &self.0.body {
            _ if step.0.is_zero() => None,
            Body::Tree(plan, root) => Some(seek::at(plan, *root, step.0.clone(), &mut pegs)),
            Body::Legs(legs) => step.to_u64().and_then(|step| legs.at(step, &mut pegs)),
            Body::List(moves) => {
                let made = &moves[..usize::try_from(&step.0).unwrap_or_default()];
                made.iter().for_each(|made| pegs[made.disk.index()] = made.to);
                made.last().copied()
            }
        };
        Ok((made, Position::from_smallest(pegs)))
    }

    /// The step after which the solution stands in a position, if it ever does.
    pub fn locate(&self, position: &Position) -> Option<Count> {
        let start = &self.0.start;
        let pegs = position.pegs().ok().filter(|pegs| pegs.len() == start.len())?;
        match &self.0.body {
            Body::Tree(plan, root) => {
                let moving = root.largest().0 as usize;
                (pegs[moving..] == start[moving..]).then(|| seek::locate(plan, *root, &pegs))?.map(Count)
            }
            Body::Legs(legs) => legs.locate(&pegs, start).map(Count::from),
            Body::List(moves) => {
                let mut astray = pegs.iter().zip(start).filter(|(wanted, peg)| wanted != peg).count();
                let mut step = 0;
                while astray > 0 {
                    let made = moves.get(step)?;
                    let wanted = pegs[made.disk.index()];
                    astray = astray + usize::from(made.from == wanted) - usize::from(made.to == wanted);
                    step += 1;
                }
                Some(Count(step.into()))
            }
        }
    }

    /// The calls of the recursion that are open when a step is made, outermost first.
    ///
    /// There are none at step 0, past the end, or in a solution that a search found. A call that is only the
    /// move itself is left out.
    pub fn calls(&self, step: &Count) -> Vec<Call> {
        match &self.0.body {
            Body::Tree(plan, root) if !step.0.is_zero() && step <= self.length() => {
                seek::calls(plan, *root, step.0.clone())
            }
            _ => Vec::new(),
        }
    }

    /// The lengths of the parts of the outermost call, which add up to the whole: 7, 1 and 7 for four disks on three
    /// pegs. There are none in a solution that a search found.
    pub fn part_lengths(&self) -> Vec<Count> {
        let Body::Tree(plan, root) = &self.0.body else { return Vec::new() };
        seek::stage_lengths(plan, *root, &self.length().0).into_iter().map(Count).collect()
    }
}
