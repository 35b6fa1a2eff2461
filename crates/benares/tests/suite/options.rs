//! Numbers, names, positions and rules as users write them.

use benares::{Count, Disk, DiskNames, Options, Peg, PegNames, Position, Puzzle, Rules, Setup};
use benares::{
    FrontEnd, Limits, Message, Move, NameError, OptionError, Setting, parse_number, parse_range, split_names,
};
use serde_json::{Value, json};

/// Names each setting by its key, in brackets.
struct Keys;

impl FrontEnd for Keys {
    fn name(&self, setting: Setting) -> Option<String> {
        Some(format!("<{}>", setting.key()))
    }
}

fn options(record: Value) -> Options {
    serde_json::from_value(record).unwrap()
}

#[track_caller]
fn setup(record: Value) -> Setup {
    options(record).resolve().unwrap()
}

#[track_caller]
fn refuses(record: Value, expected: &str) {
    let message = Options::from_json(&record).and_then(|options| options.resolve()).unwrap_err().word(&Keys);
    assert!(message.contains(expected), "{message}");
}

#[test]
fn numbers_are_read_in_every_spelling() {
    let cases = [
        ("1_000_000", 1_000_000),
        ("2^63", 1 << 63),
        ("2^64-1", u64::MAX),
        ("2**10 + 1", 1025),
        ("1e18", 10u64.pow(18)),
        ("1.5E+3", 1500),
        ("3*2^4", 48),
        ("4.0", 4),
        (" 007 ", 7),
        ("0^0", 1),
    ];
    for (text, value) in cases {
        assert_eq!(parse_number(text), Ok(Count::from(value)), "{text}");
    }
    assert_eq!(parse_number("2^100").unwrap().to_string(), "1267650600228229401496703205376");
    assert_eq!(parse_range("1..12"), Ok(1..=12));
    assert_eq!(parse_range("2^3"), Ok(8..=8));
}

#[test]
fn bad_numbers_name_their_fault() {
    let malformed = ["", "x", "1.5", "1.000", "1,000", "2^", "^2", "2^3^4", "1e-1", "--1", "1+", "٣", "_"];
    let others = [("-3", "negative"), ("1-2", "negative"), ("2^2^0", "whole"), ("9^1e18", "large"), ("1e1e9", "whole")];
    for (text, expected) in malformed.map(|text| (text, "whole")).into_iter().chain(others) {
        let message = parse_number(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert!(parse_range("5..1").unwrap_err().to_string().contains("smaller end first"));
    assert!(parse_range("2^64").unwrap_err().to_string().contains("2^64-1"));
}

#[test]
fn one_position_has_many_spellings() {
    let expected = Position::from_smallest([1, 2, 0, 0].map(Peg));
    let texts = [
        "AACB",
        "aacb",
        "0021",
        "1132",
        "A,A,C,B",
        "A A C B",
        "AA\r\nCB\r\n",
        "A;A;C;B;;\r\n;;;;;\r\n",
        "A\tA\tC\tB",
        "\nA\n\nA\nC\nB\n",
        ":1,:1,:3,:2",
        "['A', 'A', 'C', 'B']",
        "[[4,3],[1],[2]]",
        r#"[[4.0, "3"], [1.0], [2]]"#,
        "((4, 3), (1,), (2,))",
        "[\n [4, 3],\r\n [1],\n [2]\n]\n",
    ];
    let records = texts.map(|from| json!({ "from": from })).into_iter().chain([
        json!({"from": "BCAA", "smallest_first": "TRUE"}),
        json!({"from": [[4, 3], [1], [2]], "smallest_first": true, "disks": 4.0, "to": null, "rules": ""}),
        json!({"from": [0, 0, 2, 1]}),
        json!({"from": "left,Left, RIGHT,Mid peg", "peg_names": ["Left", "Mid peg", "Right"]}),
        json!({"from": "aabA", "peg_names": "a,A,b"}),
    ]);
    for record in records {
        assert_eq!(setup(record.clone()).puzzle().from(), &expected, "{record}");
    }
}

#[test]
fn a_name_wins_over_any_other_reading() {
    let start = |record| setup(record).puzzle().from().clone();
    assert_eq!(start(json!({"disks": 5, "peg_names": "A,B,AB", "from": "AB"})), Position::tower(5, Peg(2)));
    assert_eq!(start(json!({"disks": 2, "pegs": 12, "from": "12"})), Position::tower(2, Peg(11)));
    assert_eq!(start(json!({"disks": 2, "peg_names": "[[1]],b,c", "from": "[[1]]"})), Position::tower(2, Peg(0)));
    assert_eq!(start(json!({"disks": 2, "peg_names": ":2,x,x", "from": ":2"})), Position::tower(2, Peg(1)));
    refuses(json!({"disks": 2, "peg_names": "x,y,x", "to": "x"}), "several pegs are called \"x\"");
}

#[test]
fn names_are_kept() {
    assert_eq!(split_names("a b, c,d "), ["a b", " c", "d "]);
    assert_eq!(split_names("Left, Middle, Right"), ["Left", "Middle", "Right"]);
    assert_eq!(PegNames::standard(26).name(Peg(25)), "Z");
    assert_eq!(PegNames::standard(27).name(Peg(26)), "27");
    assert!(!PegNames::standard(27).uses_numbers());
    let names = DiskNames::new(split_names("Large block,x,x"), 3).unwrap();
    assert_eq!([1, 2, 3].map(|disk| names.name(Disk(disk))), ["x", "x", "Large block"]);
    assert!(DiskNames::new(split_names("a,b"), 3).unwrap_err().to_string().contains("2 names for 3 disks"));
}

#[test]
fn numbered_pegs_count_as_the_options_show() {
    let first = |record| {
        Some(setup(record)).map(|setup| (setup.names().first_number(), setup.assumption().iter().count())).unwrap()
    };
    assert_eq!(first(json!({"disks": 3})), (None, 0));
    assert_eq!(first(json!({"disks": 3, "from": 0, "to": 1})), (Some(0), 0));
    assert_eq!(first(json!({"disks": 3, "from": "A", "to": 3})), (Some(1), 0));
    assert_eq!(first(json!({"disks": 3, "rules": "01,12,20"})), (Some(0), 0));
    assert_eq!(first(json!({"disks": "1e18", "from": 1, "to": 2})), (Some(1), 1));
    assert_eq!(first(json!({"disks": "1e18", "from": 1})), (Some(1), 1));
    assert_eq!(first(json!({"disks": 40, "pegs": 4, "from": 1, "to": 2, "rules": "cyclic"})), (Some(1), 1));
    // No renaming turns one reading into the other, yet the distance is the same.
    assert_eq!(first(json!({"disks": 4, "from": 1, "to": 2, "rules": "linear"})), (Some(1), 1));
    refuses(json!({"disks": 3, "to": 1}), "give 0,1,2 as <peg_names> or 1,2,3 as <peg_names>");
    refuses(json!({"disks": 3, "pegs": 4, "from": 1, "to": 2, "rules": "star"}), "<peg_names>");
    refuses(json!({"disks": 3, "from": 0, "to": 3}), "both peg 0 and peg 3");
}

#[test]
fn rules_are_words_or_edges() {
    let records = [
        json!({"disks": 1, "rules": "Cyclic"}),
        json!({"disks": 1, "rules": "AB, bc,CA"}),
        json!({"disks": 1, "rules": [[0, 1], [1, 2], [2, 0]]}),
        json!({"disks": 1, "rules": "Left>Mid,Mid -> Right,:3>:1", "peg_names": "Left,Mid,Right"}),
    ];
    for record in records {
        assert_eq!(setup(record).puzzle().rules(), &Rules::cyclic(3).unwrap());
    }
}

#[test]
fn faults_point_at_their_place() {
    refuses(json!({"from": "[[3,2],[2],[1]]"}), "<from>, character 9: disk 2 appears twice");
    refuses(json!({"from": "[[4,2],[],[1]]"}), "<from>, character 3: disk 3 is missing");
    refuses(json!({"to": "[[3],\n[1,2],[]]"}), "<to>, line 2, character 4: disk 2 lies on the smaller disk 1");
    refuses(json!({"from": "[[1],[],[]"}), "closing bracket");
    refuses(json!({"from": "[[0],[],[]]"}), "no disk 0");
    refuses(json!({"from": "[[1],[]]"}), "3 to 255 pegs, not 2");
    refuses(json!({"from": "[[1],[],[]]", "pegs": 4}), "3 stacks for 4 pegs");
    refuses(json!({"from": "AAD"}), "character 3: there is no peg \"D\" among A, B, C; for 4 pegs give 4 as <pegs>");
    refuses(json!({"from": "A,,B"}), "character 3: a peg is missing");
    refuses(json!({"from": "Lfet", "peg_names": "Left,Mid,Right"}), "no peg \"Lfet\"");
    refuses(json!({"from": "AAB", "to": "CC"}), "<to>: the position has 2 disks but <from> has 3");
    refuses(json!({"from": "AAB", "disks": 4}), "has 3 disks but <disks> has 4");
    refuses(json!({"disks": 1, "rules": "AB,BX"}), "<rules>, character 5: there is no peg \"X\"");
    refuses(json!({"disks": 1, "rules": "AB,CC"}), "character 4: this edge ends where it starts");
    refuses(json!({"disks": 1, "rules": "lineer"}), "is not a rule");
    refuses(json!({"disks": 1, "pegs": 4, "peg_names": "a,b,c"}), "3 names for 4 pegs");
    refuses(json!({"disks": 1, "peg_names": "a,,c"}), "name 2 is empty");
    refuses(json!({"from": "A".repeat(1_000_001)}), "at most 1000000 disks");
    refuses(json!({"from": "Left"}), "no peg \"Left\" among A, B, C; use one of those, or give your own");
    refuses(json!({"from": "1 12 13", "pegs": 12}), "character 6: there is no peg \"13\"");
    refuses(json!({"from": "B"}), "how many disks");
}

#[test]
fn setups_and_states_read_back_under_any_names() {
    let awkward = ["A", "a", "B", "AB", "x,y", " z", "p q", ":1", "[", "]", "(", "'", "@f", "->", "a-", "0", "1", "é"];
    let mut draw = crate::dice::random(1);
    let mut random = |below: usize| draw(below as u64) as usize;
    for _ in 0..3000 {
        let (pegs, disks) = ([3, 4, 10, 12, 30][random(5)], random(5));
        let edges: Vec<_> = (0..random(4)).map(|_| (Peg(random(pegs) as u8), Peg(random(pegs) as u8))).collect();
        let rules = [Rules::from_edges(pegs, edges), Rules::all(pegs), Rules::star(pegs)][random(3)].clone();
        let [from, to] = [(); 2].map(|()| Position::from_smallest((0..disks).map(|_| Peg(random(pegs) as u8))));
        let names = match random(4) {
            0 => PegNames::standard(pegs),
            1 => PegNames::numbers(pegs, random(2)),
            _ => PegNames::new((0..pegs).map(|_| awkward[random(awkward.len())].into()).collect()).unwrap(),
        };
        let puzzle = Puzzle::new(rules.unwrap(), from.clone(), to).unwrap();
        assert_eq!(from.to_string().parse().as_ref(), Ok(&from));
        assert_eq!(puzzle.rules().to_string().parse().as_ref(), Ok(puzzle.rules()));
        let original = Setup::with_names(puzzle, names).unwrap().with_smallest_first(random(2) == 0);
        let stored = serde_json::to_value(original.to_options()).unwrap();
        assert_eq!(options(stored.clone()).resolve().as_ref(), Ok(&original), "{stored}");
        assert_eq!(original.parse_position(&original.state(&from)), Ok(from), "{stored}");
    }
}

#[test]
fn a_drawing_is_small_at_any_size() {
    let small = setup(json!({"from": "ACA"}));
    let lines = ["   |       |       |", "  =1=      |       |", "===3===    |     ==2==", &"-".repeat(23)];
    assert_eq!(small.draw(small.puzzle().from()), lines.join("\n") + "\n   A       B       C\n");
    let large = setup(json!({"disks": 100}));
    assert_eq!(large.draw(large.puzzle().from()), "A | 100 99 98 97 96 95 (88 more) 6 5 4 3 2 1\nB |\nC |\n");
}

#[test]
fn long_names_give_way_to_places_in_a_position_that_they_would_make_huge() {
    let tall = setup(json!({"disks": 40_000, "peg_names": ["x".repeat(1000), "y", "z"]}));
    let state = tall.state(tall.puzzle().from());
    assert_eq!((&state[..6], tall.parse_position(&state).as_ref()), (":1,:1,", Ok(tall.puzzle().from())));
}

#[test]
fn advice_on_an_unknown_peg_fits_the_mistake() {
    for word in ["tower", "random", "end", "X", "peg3"] {
        refuses(json!({"disks": 3, "to": word}), &format!("no peg {word:?} among A, B, C; use one of those"));
    }
    refuses(json!({"from": "AAXB"}), "character 3: there is no peg \"X\" among A, B, C; use one of those");
    refuses(json!({"disks": 3, "to": 4, "peg_names": "1,2,3"}), "among 1, 2, 3; use one of those");
    refuses(json!({"disks": 3, "pegs": "1e30"}), "3 to 255 pegs");
    refuses(json!({"from": "DEF"}), "no peg \"D\" among A, B, C; for 6 pegs");
    refuses(json!({"disks": 3, "rules": "AD,DE"}), "no peg \"D\" among A, B, C; for 5 pegs");
    refuses(json!({"disks": 3, "from": 0, "to": 7}), "for 8 pegs");
}

#[test]
fn advice_names_only_what_the_user_can_set() {
    struct NoSettings;
    impl FrontEnd for NoSettings {
        fn name(&self, _: Setting) -> Option<String> {
            None
        }
    }
    let error = options(json!({"from": "AAD"})).resolve().unwrap_err();
    let problem = "the start, character 3: there is no peg \"D\" among A, B, C";
    assert_eq!(error.word(&NoSettings), format!("{problem}; use one of those"));
    assert_eq!(error.to_string(), format!("{problem}; for 4 pegs give 4 as the number of pegs"));
}

#[test]
fn resolving_searches_only_within_limits_that_can_cancel_it() {
    let open = options(json!({"pegs": 5, "from": "1213", "to": "1342", "rules": "linear"}));
    assert_eq!(open.resolve(), Err(OptionError::OpenNumbering { pegs: 5 }));
    let watcher = std::sync::Arc::new(|_: &benares::Progress| std::ops::ControlFlow::Break(()));
    let cancelling = Limits { watcher: Some(watcher), ..Limits::default() };
    assert_eq!(open.resolve_within(&cancelling), Err(OptionError::Cancelled));
}

#[test]
fn values_print_and_parse_by_themselves() {
    let position: Position = "[[4,3],[1],[2]]".parse().unwrap();
    assert_eq!((position.to_string(), "aacb".parse()), ("AACB".into(), Ok(position)));
    for tower in [Position::tower(0, Peg(0)), Position::tower(1, Peg(254)), Position::tower(u64::MAX, Peg(2))] {
        assert_eq!(tower.to_string().parse(), Ok(tower));
    }
    let step = Move { disk: Disk(12), from: Peg(0), to: Peg(26) };
    assert_eq!((step.to_string(), step.to_string().parse()), ("Move disk 12 from A to :27".into(), Ok(step)));
    assert!(
        ["Move disk 0 from A to B", "A->B", "Move disk 1 from A to BC"]
            .iter()
            .all(|text| text.parse::<Move>().is_err())
    );
    assert_eq!(Rules::cyclic(4).unwrap().to_string(), "cyclic on 4 pegs");
    assert_eq!("AB,BC,CA".parse(), Ok(Rules::cyclic(3).unwrap()));
    assert!(["all on 2 pegs", "all on 99999999999 pegs", "AD"].iter().all(|text| text.parse::<Rules>().is_err()));
}

#[test]
fn a_setup_refuses_names_that_do_not_fit() {
    let setup = Setup::with_names(Puzzle::classic(3, 4).unwrap(), PegNames::standard(3));
    assert_eq!(setup, Err(NameError::NotOneAPeg { names: 3, pegs: 4 }));
}
