//! What a report says about the moves, against a plain search.

use std::ops::ControlFlow;
use std::sync::Arc;

use benares::{
    Board, CheckError, CheckOptions, Checker, Count, Format, Layout, Limits, Measure, Move, Optimality, PlainWords,
    Report, Setup, Verdict,
};

use crate::dice::random;
use crate::flat_search::Flat;
use crate::reading::{check, setup, written};

fn sentences(setup: &Setup, moves: &[Move]) -> String {
    moves.iter().map(|&step| setup.names().sentence(step) + "\n").collect()
}

#[test]
fn random_walks_get_the_report_of_a_plain_search() {
    let (shared, options) = (Checker::default(), CheckOptions { trace: true, ..CheckOptions::default() });
    let mut random = random(1);
    for puzzle in [
        r#"{"disks":4}"#,
        r#"{"from":"ACC","to":"CAA"}"#,
        r#"{"disks":3,"rules":"cyclic"}"#,
        r#"{"disks":2,"rules":"AB,AC,BC"}"#,
        r#"{"disks":5,"pegs":4}"#,
        r#"{"from":"ABDC","to":"CCAB","pegs":4,"rules":"AB,BC,CD,DA,AC"}"#,
        r#"{"disks":4,"pegs":5}"#,
    ] {
        let setup = setup(puzzle);
        let flat = Flat::to(setup.puzzle().rules(), setup.puzzle().to());
        let optimal = flat.distance(setup.puzzle().from()).unwrap();
        for _ in 0..100 {
            let mut board = Board::new(setup.puzzle().rules(), setup.puzzle().from()).unwrap();
            let (mut moves, mut trace, mut left) = (Vec::new(), Vec::new(), Some(optimal));
            // Mostly good moves, so that waste comes at any step or never.
            while left != Some(0) && board.legal_moves().next().is_some() && (moves.is_empty() || random(25) > 0) {
                let after = |step: &Move| {
                    let mut next = board.clone();
                    next.play(None, step.from, step.to).unwrap();
                    flat.distance(&next.position())
                };
                let mut choices: Vec<Move> = board.legal_moves().collect();
                if random(8) > 0 && left.is_some() {
                    choices.retain(|step| after(step).map(|after| after + 1) == left);
                }
                let step = choices[random(choices.len() as u64) as usize];
                left = after(&step);
                board.play(None, step.from, step.to).unwrap();
                moves.push(step);
                trace.push(left);
            }
            let report = shared.check(&setup, sentences(&setup, &moves), &options).unwrap();
            let waste = trace.iter().zip(1..).find(|&(left, step)| left.is_none_or(|left| left + step > optimal));
            let verdict = match (left, waste) {
                (Some(0), None) => Verdict::Optimal,
                (Some(0), Some(_)) => Verdict::Solved,
                _ => Verdict::Unfinished,
            };
            assert_eq!(
                (report.verdict, report.first_waste),
                (verdict, waste.map(|(_, step)| step)),
                "{puzzle} {moves:?}"
            );
            assert_eq!((&report.optimal, &report.remaining), (&Some(optimal.into()), &left.map(Count::from)));
            assert_eq!(report.trace, Some(trace.iter().map(|left| left.map(Count::from)).collect()));
            assert_eq!(report.end, board.position());
            // Neither a shared table nor the way that the moves are given changes the report.
            let mut apart = Checker::default().check_moves(&setup, moves, &options).unwrap();
            apart.lines = report.lines;
            assert_eq!(apart, report);
        }
    }
}

#[test]
fn each_kind_of_illegal_move_is_named() {
    let setup = setup(r#"{"disks":3,"rules":"linear"}"#);
    for (second, reason) in [
        ("A->D", "no such peg"),
        ("Move disk 4 from A to B", "no such disk"),
        ("Move disk 0 from A to B", "no such disk"),
        ("B->B", "same peg"),
        ("C->B", "empty peg"),
        ("Move disk 3 from A to B", "disk not on top"),
        ("A->B", "onto a smaller disk"),
        ("A->C", "against the rules"),
    ] {
        let report = check(&setup, format!("A->B\n\n{second}\nB->C"));
        assert_eq!(
            (report.verdict, report.first_error, report.fault.as_ref().unwrap().line),
            (Verdict::Illegal, Some(2), Some(3))
        );
        assert!(report.fault.as_ref().unwrap().to_string().starts_with(reason), "{report:?}");
        assert_eq!((report.moves, &*setup.state(&report.end)), (1.into(), "AAB"));
    }
}

#[test]
fn shuffling_a_disk_earns_no_progress() {
    let report = check(&setup(r#"{"disks":3}"#), "A->C\nC->A\n".repeat(50));
    assert_eq!((report.verdict, report.first_waste), (Verdict::Unfinished, Some(2)));
    assert_eq!((report.moves, report.remaining), (100.into(), Some(7.into())));
}

#[test]
fn any_shortest_solution_is_optimal() {
    let setup = setup(r#"{"disks":3,"pegs":4}"#);
    for answer in ["AB AC AD CD BD", "AC AB AD BD CD"] {
        assert_eq!(check(&setup, answer).verdict, Verdict::Optimal);
    }
}

#[test]
fn waste_is_found_in_any_block_of_a_long_list() {
    let setup = setup(r#"{"disks":18}"#);
    let solution = written(&setup, &CheckOptions::default());
    let lines: Vec<&str> = solution.split_inclusive('\n').collect();
    for step in [1, 65_535, 65_536, 65_537, 200_000, 262_143] {
        let words: Vec<&str> = lines[step - 1].split_whitespace().collect();
        let back = format!("Move disk {} from {} to {}\n", words[2], words[6], words[4]);
        let report = check(&setup, [lines[..step].concat(), back, lines[step - 1..].concat()].concat());
        assert_eq!((report.verdict, report.first_waste), (Verdict::Solved, Some(step as u64 + 1)));
    }
}

#[test]
fn a_fault_deep_in_a_long_list_is_placed_exactly() {
    let setup = setup(r#"{"disks":15}"#);
    for format in [Format::Sentence, Format::Arrow, Format::Pddl] {
        let solution = written(&setup, &CheckOptions { layout: Layout::Format(format), ..CheckOptions::default() });
        let lines: Vec<&str> = solution.split_inclusive('\n').collect();
        for step in [4096, 8191, 20_001, 30_000] {
            let text = [lines[..step].concat(), lines[step - 1..].concat()].concat();
            let report = check(&setup, text);
            assert_eq!(
                (report.first_error, report.fault.as_ref().unwrap().line),
                (Some(step as u64 + 1), Some(step as u64 + 1))
            );
        }
        let report = check(&setup, lines[..4095].concat().repeat(2));
        // Only a sentence names both the disk and its peg; otherwise the first move happens to fit again.
        let step = Some(4096 + u64::from(format != Format::Sentence));
        assert_eq!((report.first_error, report.fault.as_ref().unwrap().line), (step, step), "{format}");
    }
}

#[test]
fn what_passes_the_effort_is_unknown_and_legality_is_not() {
    let options = CheckOptions { effort: 10, trace: true, ..CheckOptions::default() };
    let spread = setup(r#"{"from":"ABCDABCDABCDAB","to":"D","pegs":4}"#);
    let report = Checker::default().check(&spread, "B->A\nB->A", &options).unwrap();
    assert_eq!((report.verdict, report.first_error, report.optimal), (Verdict::Illegal, Some(2), None));
    assert_eq!(report.unknown, [Measure::FirstWaste, Measure::Optimal, Measure::Remaining, Measure::Trace]);

    // The known solution of a tower needs no search, whole or in part.
    let tower = setup(r#"{"disks":40,"pegs":5}"#);
    let solution = written(&tower, &options);
    for (text, verdict) in [(&*solution, Verdict::Optimal), (&solution[..1000], Verdict::Unfinished)] {
        let report = Checker::default().check(&tower, text, &options).unwrap();
        assert_eq!((report.verdict, report.optimality, report.unknown), (verdict, Some(Optimality::Presumed), vec![]));
    }
}

#[test]
fn a_puzzle_without_a_solution_has_no_optimum_and_no_waste() {
    let report = check(&setup(r#"{"disks":2,"rules":"AB,BA"}"#), "A->B");
    assert_eq!((report.verdict, report.optimal, report.remaining), (Verdict::Unfinished, None, None));
    assert_eq!((report.first_waste, report.unknown), (None, vec![]));
}

#[test]
fn a_list_of_moves_needs_one_move_in_each_item() {
    let (setup, options) = (setup(r#"{"disks":2}"#), CheckOptions::default());
    let judge = |moves: &[&str]| Checker::default().check_list(&setup, moves, &options).unwrap();
    assert_eq!(judge(&["[1, 0, 1]", r#"["A","C"]"#, r#"{"from":"B","to":"C"}"#]).verdict, Verdict::Optimal);
    let report = judge(&["A->B", "then the other", "A->C"]);
    assert_eq!((report.verdict, report.moves), (Verdict::Unreadable, 1.into()));
    assert_eq!(judge(&[]).verdict, Verdict::Unreadable);
}

#[test]
fn a_stored_report_keeps_its_words_and_its_moves() {
    let (setup, options) = (setup(r#"{"disks":70}"#), CheckOptions { trace: true, ..CheckOptions::default() });
    let report = Checker::default().check(&setup, "A->B.\nA->B", &options).unwrap();
    let json = report.to_stored(&setup, &PlainWords);
    let read = Report::from_stored(&json, &setup).unwrap();
    assert_eq!((read.text(&setup, &PlainWords), &read.played), (report.text(&setup, &PlainWords), &report.played));
    assert_eq!(read.to_stored(&setup, &PlainWords), json);
    assert!(json.contains(r#""optimal":"1180591620717411303423""#));
}

#[test]
fn a_watcher_cancels_a_long_check() {
    let checker = Checker::new(Limits { watcher: Some(Arc::new(|_| ControlFlow::Break(()))), ..Limits::default() });
    let endless = std::io::repeat(b'\n');
    let outcome = checker.check_stream(&setup(r#"{"disks":3}"#), endless, &CheckOptions::default());
    assert!(matches!(outcome, Err(CheckError::Cancelled)));
}

#[test]
fn a_list_of_moves_is_repaired_unless_it_is_strict() {
    let judge = |strict| {
        let options = CheckOptions { strict, ..CheckOptions::default() };
        Checker::default().check_list(&setup(r#"{"disks":2}"#), ["A->B", "A->C.", "B->C"], &options).unwrap()
    };
    assert_eq!(judge(false).verdict, Verdict::Optimal);
    let report = judge(true);
    assert_eq!((report.verdict, report.moves), (Verdict::Unreadable, 1.into()));
    assert!(report.fault.as_ref().unwrap().to_string().contains("move 2"), "{:?}", report.fault);
}

#[test]
fn a_clean_list_needs_no_search_for_each_move() {
    let (setup, checker) = (setup(r#"{"from":"DABDBDBDABACDB","to":"BCBDDBDADAAACA","pegs":4}"#), Checker::default());
    let solution = benares::Solver::default().solve(setup.puzzle()).unwrap().unwrap();
    let report = checker.check_moves(&setup, solution.moves_from(&Count::ZERO), &CheckOptions::default()).unwrap();
    let (checking, solving) = (checker.stats().unwrap(), solution.stats().unwrap());
    assert_eq!((report.verdict, &checking.method), (Verdict::Optimal, &solving.method));
    assert!(checking.effort <= solving.effort, "{checking:?}");
}
