//! How a report words and shows what it found.

use benares::{CheckOptions, Checker, CountLine, Disk, Format, Layout, Move, Peg, PlainWords, Verdict};

use crate::reading::{check, setup, written};

#[test]
fn the_summary_gives_the_grounds_of_each_verdict() {
    for (puzzle, text, summary) in [
        (r#"{"disks":1}"#, "AC", "optimal: 1 move, the fewest possible"),
        (r#"{"disks":1}"#, "AB BC", "solved: 2 moves, where 1 would do"),
        (r#"{"disks":2}"#, "AB AC", "unfinished: after 2 moves the goal is 1 move away"),
        (r#"{"disks":1,"rules":"AB,AC"}"#, "AB", "unfinished: after 1 move the goal is not reached"),
        (r#"{"disks":1}"#, "BC", "illegal: move 1, empty peg: peg B is empty"),
        (r#"{"disks":1}"#, "A->?", "unreadable: \"A->?\", at move 1, cannot be understood"),
    ] {
        let report = check(&setup(puzzle), text);
        assert_eq!(report.summary(), summary);
        assert_eq!(report.verdict.is_solved(), summary.starts_with("optimal") || summary.starts_with("solved"));
    }
}

#[test]
fn the_text_shows_the_line_and_draws_only_play_that_stopped_short() {
    let setup = setup(r#"{"disks":2}"#);
    for (answer, line, is_drawn) in [
        ("AB AC BC", "", false),
        ("AB", "", true),
        ("\nBC", "  line 2: BC", true),
        ("AB\nA->?", "  line 2: A->?", true),
        ("No.", "", false),
    ] {
        let text = check(&setup, answer).text(&setup, &PlainWords);
        assert_eq!((text.lines().nth(1), text.contains("==2==")), (Some(line), is_drawn), "{text}");
        assert!(text.contains("\nstate        "), "{text}");
    }
    let counted = CheckOptions { count: Some(CountLine::First), ..CheckOptions::default() };
    let text = Checker::default().check(&setup, "2\nAB AC BC", &counted).unwrap().text(&setup, &PlainWords);
    assert_eq!(text.lines().nth(1), Some("  line 1"));
}

#[test]
fn the_text_tells_what_is_unknown_from_what_does_not_exist() {
    let options = CheckOptions { effort: 1, ..CheckOptions::default() };
    for (puzzle, line) in [
        (r#"{"from":"ABCDABCDABCDAB","pegs":4}"#, "optimal      unknown; raising the effort may find it"),
        (r#"{"disks":2,"rules":"AB"}"#, "optimal      none: there is no solution"),
    ] {
        let setup = setup(puzzle);
        let text = Checker::default().check(&setup, "A->B", &options).unwrap().text(&setup, &PlainWords);
        assert!(text.lines().any(|each| each == line), "{text}");
    }
}

#[test]
fn an_illegal_move_is_kept_for_its_picture_if_its_pegs_exist() {
    for (text, attempt, reason) in [
        ("AC AC", Some((2, 0, 2)), "onto a smaller disk"),
        ("BC", Some((0, 1, 2)), "empty peg"),
        ("1 2\n1 4", None, "no such peg"),
        ("(move d1 d1 peg3)", Some((1, 0, 2)), "disk not on top"),
        ("(move d1 d2 d3)", None, "no such disk"),
        ("Move disk 2 to C", Some((2, 0, 2)), "disk not on top"),
    ] {
        let report = check(&setup(r#"{"disks":2}"#), text);
        let attempt = attempt.map(|(disk, from, to)| Move { disk: Disk(disk), from: Peg(from), to: Peg(to) });
        assert_eq!((report.verdict, report.fault.as_ref().unwrap().tried), (Verdict::Illegal, attempt), "{text}");
        assert!(report.fault.as_ref().unwrap().to_string().starts_with(reason), "{report:?}");
    }
}

#[test]
fn each_repair_is_listed() {
    let from_b = r#"{"disks":1,"from":"B"}"#;
    for (puzzle, text, repairs) in [
        (from_b, "```\nB->C\n```", &["passed over code fences"][..]),
        (from_b, "B->C<answer>", &["passed over an answer tag"]),
        (from_b, "<think>B->A</think>B->C", &["dropped the thinking"]),
        (from_b, "B\nC\nC", &["ignored a position that repeats the one before"]),
        (from_b, "B->A\n...", &["stopped after move 1, where moves are left out"]),
        (from_b, "B->A\nA->", &["stopped after move 1, where the list is cut off"]),
        (
            from_b,
            "1. B->A\n2. A->C\nSo.\n3. C->A",
            &["passed over text that is not a move", "ignored numbering or bullets"],
        ),
        (from_b, "2 3", &["counted the pegs from 1, since a move names peg 3"]),
        (from_b, "1 0", &["counted the pegs from 0, since a move names peg 0"]),
        (from_b, "2 1", &["counted the pegs from 1, since no move names peg 0 or peg 3"]),
        (from_b, "moves = [[1, 1, 2]]", &["counted the pegs from 0, since no move names peg 0 or peg 3"]),
        (
            r#"{"disks":2}"#,
            "1. A->B\n2. A->C\nPhase 2\n1. B->C",
            &[
                "passed over text that is not a move",
                "ignored numbering or bullets",
                "joined the parts of one list across headings, fences or fresh numbering",
            ],
        ),
    ] {
        let listed: Vec<String> = check(&setup(puzzle), text).repairs.iter().map(ToString::to_string).collect();
        assert_eq!(listed, repairs, "{text}");
    }
}

/// Past a few thousand moves, whole stretches are played at once.
#[test]
fn a_long_list_settles_its_numbering_and_notes_its_repairs_as_a_short_one_does() {
    let setup = setup(r#"{"disks":13}"#);
    let letters = written(&setup, &CheckOptions { layout: Layout::Format(Format::Arrow), ..CheckOptions::default() });
    let numbers = |first: u8| {
        letters
            .replace('A', &first.to_string())
            .replace('B', &(first + 1).to_string())
            .replace('C', &(first + 2).to_string())
    };
    let idle = |pair: &str| pair.repeat(2000);
    for (text, moves, repair) in [
        (format!("Draft:\n{}Final answer:\n{}{}", numbers(0), idle("A->B\nB->A\n"), numbers(0)), 12_191, "from 0"),
        (format!("{}{}", idle("1->2\n2->1\n"), numbers(1)), 12_191, "from 1"),
        (format!("A->B\n{}0->2\n", idle("1->2\n2->1\n")), 4002, "from 0"),
        (format!("A->B\n1->2\n2->1\n{}0->2\n", idle("B->C\nC->B\n")), 4004, "from 0"),
        (format!("{}</think>{}", idle("A->B.\nB->A.\n"), idle("A->B\nB->A\n")), 4000, "thinking"),
        (
            format!("{}Final answer:\n{}{}", idle("A->B.\nB->A.\n"), idle("A->B\nB->A\n"), idle("A->B.\nB->A.\n")),
            8000,
            "punctuation",
        ),
    ] {
        let report = check(&setup, &text);
        assert_eq!((&report.moves, report.first_error), (&moves.into(), None), "{text:.40}");
        assert!(report.repairs.iter().any(|each| each.to_string().contains(repair)), "{report:?}");
    }
}
