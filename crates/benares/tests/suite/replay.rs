//! Holds a solution to its puzzle, by playing it.

use benares::{Board, Count, Move, Peg, Piece, Position, Solution};

/// Every position of so many disks.
pub fn positions(disks: u32, pegs: usize) -> impl Iterator<Item = Position> {
    (0..pegs.pow(disks))
        .map(move |number| Position::from_smallest((0..disks).map(|disk| Peg((number / pegs.pow(disk) % pegs) as u8))))
}

/// Plays up to `most` moves after a step. They must be legal, and `at` and `locate` must agree at every `stride`-th.
pub fn replay(solution: &Solution, skip: &Count, most: usize, stride: usize) -> (Vec<Move>, Position) {
    let mut board = Board::new(solution.puzzle().rules(), &solution.at(skip).unwrap().1).unwrap();
    let moves: Vec<Move> = solution.moves_from(skip).take(most).collect();
    for (index, &step) in moves.iter().enumerate() {
        assert_eq!(board.play(Some(step.disk), step.from, step.to), Ok(step));
        if index % stride == 0 {
            let number = skip + &Count::from(index as u64 + 1);
            assert_eq!(solution.at(&number).unwrap(), (Some(step), board.position()), "at {number}");
            assert_eq!(solution.locate(&board.position()), Some(number));
        }
    }
    (moves, board.position())
}

/// The moves of a short solution, which must lead from the start to the goal, however they are reached.
pub fn checked_moves(solution: &Solution) -> Vec<Move> {
    let puzzle = solution.puzzle();
    assert_eq!(solution.at(&Count::ZERO).unwrap(), (None, puzzle.from().clone()));
    assert_eq!(solution.locate(puzzle.from()), Some(Count::ZERO));
    let (moves, end) = replay(solution, &Count::ZERO, usize::MAX, 1);
    assert_eq!((&end, solution.length().to_u64()), (puzzle.to(), Some(moves.len() as u64)));
    assert!(solution.at(&(solution.length() + &Count::from(1))).is_err());
    for skip in (0..=moves.len()).step_by(moves.len() / 12 + 1).chain([moves.len()]) {
        let longest = [0, 3, 7, 20, u64::MAX][(skip + moves.len()) % 5];
        let expand = |piece| match piece {
            Piece::Move(step) => vec![step],
            Piece::Transfer(transfer, length) => {
                let moves: Vec<Move> = solution.moves_of(transfer).collect();
                assert!(length <= longest && length == moves.len() as u64);
                moves
            }
        };
        let rest: Vec<Move> = solution.pieces(&Count::from(skip as u64), longest).flat_map(expand).collect();
        assert_eq!(rest, moves[skip..], "after {skip}, in pieces of {longest}");
    }
    moves
}

/// `locate` finds no more positions than the solution passes through.
pub fn assert_locates_only_its_own(solution: &Solution) {
    let all = positions(solution.puzzle().disks() as u32, solution.puzzle().pegs());
    let found = all.filter(|position| solution.locate(position).is_some()).count() as u64;
    assert_eq!(Some(found - 1), solution.length().to_u64());
}
