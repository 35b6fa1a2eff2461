//! What a check may spend, and how it ends when that is not enough.

use std::io::{self, ErrorKind, Read};

use benares::{CheckError, CheckOptions, Checker, Count, Limits, MAX_KEPT_MOVES, Measure, Verdict};

use crate::reading::{check, setup, written};

#[test]
fn too_little_memory_is_an_error_and_never_changes_a_report() {
    let setup = setup(r#"{"from":"DABDBDBDABACDB","to":"BCBDDBDADAAACA","pegs":4}"#);
    let starved = Checker::default().with_limits(Limits { memory: 10_000, ..Limits::default() });
    assert!(matches!(starved.check(&setup, "BA", &CheckOptions::default()), Err(CheckError::Search(_))));
    assert_eq!(check(&setup, "BA").optimal, Some(70.into()));
}

#[test]
fn many_checks_of_a_small_puzzle_come_to_share_one_table() {
    let (setup, checker) = (setup(r#"{"disks":7,"pegs":4}"#), Checker::default());
    let run = |checks| {
        for _ in 0..checks {
            let sharer = checker.with_limits(Limits::default());
            assert_eq!(sharer.check(&setup, "AB AC BC", &CheckOptions::default()).unwrap().remaining, Some(22.into()));
        }
        checker.stats().unwrap()
    };
    let (first, later) = (run(1), run(100));
    assert_eq!((first.details.get("tables"), later.details.get("tables")), (None, Some(&Count::from(1))));
    assert!(later.states > 4u64.pow(7).into() && later.effort > first.effort, "{later:?}");
    assert_eq!(run(100), later);
}

#[test]
fn arithmetic_on_thousands_of_disks_counts_as_effort() {
    let spread = "AB".repeat(2500);
    for (from, rules, effort, is_known) in [
        ("A", "all", 0, true),
        ("A", "cyclic", 99, false),
        ("A", "cyclic", 100, true),
        (&spread, "all", 99, false),
        (&spread, "all", 100, true),
        (&spread, "cyclic", 4999, false),
        (&spread, "cyclic", 5000, true),
    ] {
        let setup = setup(&format!(r#"{{"disks":5000,"from":"{from}","rules":"{rules}"}}"#));
        let report = Checker::default().check(&setup, "", &CheckOptions { effort, ..CheckOptions::default() }).unwrap();
        assert_eq!(
            (report.optimal.is_some(), report.is_unknown(Measure::Optimal)),
            (is_known, !is_known),
            "{rules} {effort}"
        );
        assert!(!report.is_unknown(Measure::Trace));
    }
    let none = CheckOptions { effort: 0, ..CheckOptions::default() };
    assert!(
        Checker::default().check(&setup(r#"{"disks":999,"rules":"cyclic"}"#), "", &none).unwrap().optimal.is_some()
    );
}

#[test]
fn a_trace_is_known_up_to_the_first_waste_without_a_search() {
    let options = CheckOptions { effort: 1, trace: true, ..CheckOptions::default() };
    let report = Checker::default().check(&setup(r#"{"disks":3,"pegs":20}"#), "AC AB AT BT CT", &options).unwrap();
    assert_eq!(report.trace, Some([4, 3, 2, 1, 0].map(|left| Some(left.into())).to_vec()));
}

#[test]
fn moves_and_lists_past_their_limits_are_refused() {
    let (small, kept) = (setup(r#"{"disks":1}"#), CheckOptions { keep_moves: true, ..CheckOptions::default() });
    let most = "AB\nBA\n".repeat(MAX_KEPT_MOVES as usize / 2);
    assert_eq!(Checker::default().check(&small, &most, &kept).unwrap().played.len() as u64, MAX_KEPT_MOVES);
    assert!(matches!(Checker::default().check(&small, most + "AC\nCA\n", &kept), Err(CheckError::TooManyMoves(_))));

    let traced = CheckOptions { trace: true, ..CheckOptions::default() };
    let outcome = Checker::default().check(&setup(r#"{"disks":1e6}"#), "AB\nBA\n".repeat(251), &traced);
    assert!(matches!(outcome, Err(CheckError::TraceTooLong)));

    let (tall, list) = (setup(r#"{"disks":999999}"#), "[[1,0,2]]</think>\n");
    assert!(matches!(Checker::default().check(&tall, list.repeat(1001), &kept), Err(CheckError::TooManyLists)));
}

#[test]
fn a_stream_may_be_interrupted_but_its_failure_is_no_end() {
    struct Faulty(Option<ErrorKind>);
    impl Read for Faulty {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
        }
    }
    let judge = |kind| {
        let text = b"AB\n".chain(Faulty(Some(kind))).chain(&b"BC\n"[..]);
        Checker::default().check_stream(&setup(r#"{"disks":1}"#), text, &CheckOptions::default())
    };
    assert_eq!(judge(ErrorKind::Interrupted).unwrap().verdict, Verdict::Solved);
    assert!(matches!(judge(ErrorKind::ConnectionReset), Err(CheckError::Io(_))));
}

#[test]
fn memory_does_not_grow_with_the_moves() {
    let setup = setup(r#"{"disks":20}"#);
    let text = written(&setup, &CheckOptions::default());
    let held = allocation_counter::measure(|| assert_eq!(check(&setup, &text).verdict, Verdict::Optimal)).bytes_max;
    assert!(held < 3 << 20, "{held} bytes");
}

#[test]
fn a_long_line_is_read_to_its_end() {
    let setup = setup(r#"{"disks":1}"#);
    let report = check(&setup, "A->B, B->A, ".repeat(400_000) + "A->C");
    assert_eq!((report.verdict, report.moves), (Verdict::Solved, 800_001.into()));
    let report = check(&setup, "well, ".repeat(800_000) + ". Move disk 1 from A to C");
    assert_eq!(report.verdict, Verdict::Optimal);
}
