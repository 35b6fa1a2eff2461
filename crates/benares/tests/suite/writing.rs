//! The writer against `format!`, a move at a time.

use std::fmt::Write;

use benares::TemplatePart::{Disk, From, Step, Text, To};
use benares::{
    Board, Count, CountLine, DiskNames, Format, Layout, MoveWriter, Options, Setup, Solution, Solver, Template,
    WriteError, parse_number,
};
use serde_json::{Value, json};

fn solved(options: Value) -> (Setup, Solution) {
    let setup = serde_json::from_value::<Options>(options).unwrap().resolve().unwrap();
    let solution = Solver::default().solve(setup.puzzle()).unwrap().unwrap();
    (setup, solution)
}

fn written((setup, solution): &(Setup, Solution), writer: &MoveWriter) -> String {
    let mut text = Vec::new();
    writer.write(solution, setup.names(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn in_format(format: Format) -> MoveWriter {
    MoveWriter { layout: Layout::Format(format), ..MoveWriter::default() }
}

fn names(names: &[&str]) -> Option<DiskNames> {
    DiskNames::new(names.iter().map(|&name| name.into()).collect(), names.len() as u64).ok()
}

/// A layout for `format!`; a template is always [`TEMPLATE`].
fn plainly((setup, solution): &(Setup, Solution), layout: &Layout, skip: &Count, take: usize) -> String {
    let mut board = Board::new(setup.puzzle().rules(), &solution.at(skip).unwrap().1).unwrap();
    let (mut text, mut step) = (String::new(), skip.clone());
    for made in solution.moves_from(skip).take(take) {
        step = &step + &1.into();
        let onto = board.top(made.to);
        board.play(None, made.from, made.to).unwrap();
        let (disk, from, to) = (made.disk.0, setup.names().name(made.from), setup.names().name(made.to));
        let object = |disk: Option<benares::Disk>, peg: benares::Peg| match disk {
            Some(disk) => format!("d{}", disk.0),
            None => format!("peg{}", peg.0 + 1),
        };
        match layout {
            Layout::Format(Format::Sentence) => writeln!(text, "Move disk {disk} from {from} to {to}"),
            Layout::Format(Format::Arrow) => writeln!(text, "{from}->{to}"),
            Layout::Format(Format::List) => write!(text, "[{disk}, {}, {}], ", made.from.0, made.to.0),
            Layout::Format(Format::Csv) => writeln!(text, "{step},{disk},{from},{to}"),
            Layout::Format(Format::Pddl) => {
                writeln!(text, "(move d{disk} {} {})", object(board.top(made.from), made.from), object(onto, made.to))
            }
            Layout::Format(Format::Json) => {
                writeln!(text, r#"{{"step":"{step}","disk":{disk},"from":"{from}","to":"{to}"}}"#)
            }
            Layout::Template(_) => {
                writeln!(text, "{step}: {disk} {from}→{} ({step})", onto.map_or(to.into(), |onto| onto.0.to_string()))
            }
        }
        .unwrap();
    }
    match layout {
        Layout::Format(Format::List) => format!("moves = [{}]\n", text.trim_end_matches(", ")),
        Layout::Format(Format::Csv) => format!("step,disk,from,to\n{text}"),
        _ => text,
    }
}

const TEMPLATE: &str = "{step}: {disk} {from}→{onto} ({step})";

#[test]
fn every_layout_matches_plain_formatting() {
    let cases = [
        (json!({"disks": 0}), "0", 10),
        (json!({"disks": 3}), "7", 10),
        (json!({"disks": 16}), "0", 70_000),
        (json!({"disks": 16}), "12345", 30_001),
        (json!({"disks": 16}), "5", 0),
        (json!({"disks": 200}), "1e40-15000", 30_000),
        (json!({"disks": 70, "pegs": 4}), "3", 30_000),
        (json!({"disks": 3000, "pegs": 4}), "2^70", 30_000),
        (json!({"disks": 700, "pegs": 6}), "0", 40_000),
        (json!({"disks": 2000, "pegs": 40}), "99", 20_000),
        (json!({"from": "ABCCABACBBACABCA", "to": "CBAACBBACABCCAAB"}), "0", 40_000),
        (json!({"from": "ABCCABACBBAC", "to": "CBAACBBACABC", "rules": "cyclic"}), "77", 40_000),
        (json!({"from": "AABCD", "to": "ADCBA", "pegs": 4, "rules": "star"}), "2", 100),
    ];
    for (options, skip, take) in cases {
        let (case, skip) = (solved(options.clone()), parse_number(skip).unwrap());
        for layout in Format::ALL.map(Layout::Format).into_iter().chain([Layout::Template(TEMPLATE.parse().unwrap())]) {
            let expected = plainly(&case, &layout, &skip, take);
            let writer =
                MoveWriter { layout, skip: skip.clone(), take: Some((take as u64).into()), ..Default::default() };
            assert!(written(&case, &writer) == expected, "{options} {writer:?}");
        }
    }
}

#[test]
fn text_stays_right_when_the_blocks_outgrow_their_cache() {
    let case = solved(json!({"disks": 20_000, "pegs": 10}));
    let layout = Layout::Template(TEMPLATE.parse().unwrap());
    let expected = plainly(&case, &layout, &Count::ZERO, 600_000);
    assert!(written(&case, &MoveWriter { layout, take: Some(600_000.into()), ..Default::default() }) == expected);
}

#[test]
fn names_come_out_as_given() {
    let case = solved(json!({"disks": 3, "peg_names": ["Left", "Middle", "Right"], "to": "Middle"}));
    let disk_names = names(&["Large block", "Mid_block", "Small"]);
    let lines = |layout| written(&case, &MoveWriter { layout, disk_names: disk_names.clone(), ..Default::default() });
    let template = Layout::Template("Move {disk} from {from} to {to}.".parse().unwrap());
    assert!(lines(template).starts_with("Move Small from Left to Middle.\nMove Mid_block from Left to Right.\n"));
    assert!(lines(Layout::default()).contains("\nMove Large block from Left to Middle\n"));
    assert!(lines(Layout::Format(Format::List)).starts_with("moves = [[1, 0, 1], "));
}

#[test]
fn a_plan_names_only_objects_that_pddl_allows() {
    for (pegs, disks, first_line) in [
        ("Left,Mid-peg,Right_2", ["Big", "Small"], "(move Small Big Mid-peg)"),
        ("Left peg,Middle peg,Right peg", ["Big", "Small"], "(move Small Big peg2)"),
        ("Left,Middle,Right", ["Big (red)", "Small"], "(move d1 d2 Middle)"),
        ("a,A,b", ["x", "X"], "(move d1 d2 peg2)"),
        ("Left,Small,Right", ["Big", "small"], "(move small Big peg2)"),
        ("d1,d2,d3", ["1st", "2nd"], "(move d1 d2 peg2)"),
        ("A,B,C", ["peg1", "x"], "(move d1 d2 peg2)"),
        ("5,6,7", ["é", "x"], "(move d1 d2 peg6)"),
    ] {
        let case = solved(json!({"disks": 2, "peg_names": pegs}));
        let plan = written(&case, &MoveWriter { disk_names: names(&disks), ..in_format(Format::Pddl) });
        assert_eq!(plan.lines().next(), Some(first_line), "{pegs} {disks:?}");
    }
}

#[test]
fn names_stay_text_in_csv_and_json() {
    let case = solved(json!({"disks": 2, "peg_names": ["a,\"b\"", "-1", "{to} \\"]}));
    let text = |format| written(&case, &MoveWriter { disk_names: names(&["x", "=1+1"]), ..in_format(format) });
    assert!(text(Format::Csv).starts_with("step,disk,from,to\n1,'=1+1,\"a,\"\"b\"\"\",-1\n"));
    let second: Value = serde_json::from_str(text(Format::Json).lines().nth(1).unwrap()).unwrap();
    assert_eq!(second, json!({"step": "2", "disk": 2, "from": "a,\"b\"", "to": "{to} \\", "name": "x"}));
}

#[test]
fn the_count_line_has_the_whole_length() {
    let case = solved(json!({"disks": 2}));
    let text = |format, count| written(&case, &MoveWriter { count: Some(count), skip: 2.into(), ..in_format(format) });
    assert_eq!(text(Format::Arrow, CountLine::First), "3\nB->C\n");
    assert_eq!(text(Format::List, CountLine::Last), "moves = [[1, 1, 2]]\n3\n");
    assert!(text(Format::Json, CountLine::Last).ends_with("}\n{\"moves\":\"3\",\"optimality\":\"proved\"}\n"));
}

#[test]
fn failures_are_reported() {
    let (setup, solution) = solved(json!({"disks": 2}));
    let past = MoveWriter { skip: 4.into(), ..MoveWriter::default() };
    let four_pegs = MoveWriter::default().write(&solution, &benares::PegNames::standard(4), Vec::new());
    assert!(matches!(four_pegs, Err(WriteError::Names(_))));
    assert!(matches!(past.write(&solution, setup.names(), Vec::new()), Err(WriteError::PastEnd(_))));
    assert!(matches!(MoveWriter::default().write(&solution, setup.names(), &mut [0; 9][..]), Err(WriteError::Io(_))));
}

#[test]
fn braces_in_templates() {
    let text = |text: &str| Text(text.into());
    for (template, parts) in [
        ("{From}{ to }", vec![From, To]),
        ("{{from}} {step}", vec![text("{from} "), Step]),
        ("{{{disk}}}", vec![text("{"), Disk, text("}")]),
        (r#"{"a":{"b":{disk}}}"#, vec![text(r#"{"a":{"b":"#), Disk, text("}}")]),
        ("{from: {from}}", vec![text("{from: "), From, text("}")]),
        (r"\boxed{{from} \to {to}}", vec![text(r"\boxed{"), From, text(r" \to "), To, text("}")]),
    ] {
        assert_eq!(Template::parse(template).unwrap().parts(), parts, "{template}");
    }
    for (template, complaint) in [
        ("{form} {to}", "{form}"),
        ("{} {to}", "{}"),
        ("{disk:3}", "{disk:3}"),
        ("{from {to}", "no closing brace"),
        ("{from} {to", "no closing brace"),
        ("A to B", "no placeholder"),
        (&"{to}".repeat(101), "at most 100"),
    ] {
        let message = Template::parse(template).unwrap_err().to_string();
        assert!(message.contains(complaint), "{template}: {message}");
    }
}
