//! An answer, after a byte that picks the puzzle. The moves that a report counts must be legal and end where it says.
#![no_main]

use benares::{Board, CheckOptions, Checker, Move};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, text)) = bytes.split_first() else { return };
    let setup = benares_fuzz::setup(kind);
    let options = CheckOptions { strict: kind > 200, keep_moves: true, ..benares_fuzz::quick() };
    let report = Checker::default().check(&setup, text, &options).unwrap();
    let mut board = Board::new(setup.puzzle().rules(), setup.puzzle().from()).unwrap();
    for step in report.evidence.played.iter().copied().map(Move::from) {
        board.play(Some(step.disk), step.from, step.to).unwrap();
    }
    assert_eq!(report.moves, (report.evidence.played.len() as u64).into());
    assert!(!report.verdict.is_solved() || board.position() == *setup.puzzle().to());
});
