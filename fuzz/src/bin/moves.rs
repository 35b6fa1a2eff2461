//! An answer, after a byte that picks the puzzle. The moves that a report counts must be legal and end where it says.
#![no_main]

use benares::{Board, CheckOptions, Checker};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, text)) = bytes.split_first() else { return };
    let setup = benares_fuzz::setup(kind);
    let options =
        CheckOptions { strict: kind > 200, keep_moves: true, attempts: kind % 2 == 0, ..benares_fuzz::quick() };
    let report = Checker::default().check(&setup, text, &options).unwrap();
    let mut board = Board::new(setup.puzzle().rules(), setup.puzzle().from()).unwrap();
    for step in &report.played {
        board.play(Some(step.disk), step.from, step.to).unwrap();
    }
    assert_eq!(report.moves, (report.played.len() as u64).into());
    assert_eq!(board.position(), report.end);
    let slow = CheckOptions { without_cache: true, ..options };
    assert_eq!(Checker::default().check(&setup, text, &slow).unwrap(), report);
    assert!(!report.verdict.is_solved() || board.position() == *setup.puzzle().to());
});
