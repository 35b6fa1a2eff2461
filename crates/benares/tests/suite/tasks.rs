//! Fresh puzzles.

use std::collections::HashSet;

use benares::{
    BatchOptions, CheckOptions, Checker, Options, Record, Solver, Task, TaskError, TaskOptions, Tasks, Verdict,
};
use benares::{PromptTemplate, Split, TaskEnd};

use crate::flat_search::Flat;
use crate::reading::{check, setup, written};
use crate::replay::positions;

fn make(how_many: u64, puzzle: &str, seed: u64, distance: Option<u64>) -> Result<Vec<Task>, TaskError> {
    let mut puzzle: serde_json::Value = serde_json::from_str(puzzle).unwrap();
    let mut range = |key: &str| Some(puzzle.as_object_mut()?.remove(key)?.to_string().replace('"', ""));
    let (disks, pegs) = (range("disks"), range("pegs"));
    let puzzles = TaskOptions::from_words(Options::from_json(&puzzle)?, disks.as_deref(), pegs.as_deref())?;
    let options = TaskOptions { seed, distance: distance.map(Into::into), ..puzzles };
    Tasks::new(Solver::default(), how_many, &options)?.collect()
}

fn distinct(tasks: &[Task]) -> usize {
    tasks.iter().map(|task| (task.disks, task.pegs, &task.from, &task.to)).collect::<HashSet<_>>().len()
}

/// All the tasks that there are, after checking that one more is refused.
fn all(puzzle: &str, distance: Option<u64>) -> Vec<Task> {
    let Err(TaskError::TooFew { exist, .. }) = make(1 << 40, puzzle, 0, distance) else {
        panic!("{puzzle} has too many")
    };
    assert_eq!(make(exist + 1, puzzle, 0, distance), Err(TaskError::TooFew { asked: exist + 1, exist }));
    let tasks = make(exist, puzzle, 0, distance).unwrap();
    assert_eq!(distinct(&tasks) as u64, exist, "{puzzle}");
    tasks
}

#[test]
fn asking_for_more_than_exist_says_how_many_do() {
    for (puzzle, exist) in [
        (r#"{"disks":"3..5","pegs":"3..4"}"#, 6),
        (r#"{"disks":"0..3","from":"random"}"#, 2 + 8 + 26),
        (r#"{"disks":2,"from":"random","to":"random"}"#, 72),
        (r#"{"disks":5,"pegs":4,"from":"tower","to":"tower"}"#, 12),
        (r#"{"disks":2,"from":"tower","to":"random"}"#, 24),
        (r#"{"from":"AB","to":"tower"}"#, 3),
        (r#"{"disks":2,"from":"random","to":"B","rules":"AB,BA"}"#, 1),
    ] {
        assert_eq!(all(puzzle, None).len(), exist, "{puzzle}");
    }
}

#[test]
fn tasks_at_a_distance_are_the_whole_layer() {
    for puzzle in [
        r#"{"disks":4}"#,
        r#"{"to":"ABCA"}"#,
        r#"{"disks":4,"pegs":4}"#,
        r#"{"disks":3,"pegs":5,"rules":"cyclic"}"#,
        r#"{"disks":7,"pegs":4,"to":"ABCDDAB"}"#,
        r#"{"disks":2,"pegs":9}"#,
    ] {
        let setup = setup(puzzle);
        let flat = Flat::to(setup.puzzle().rules(), setup.puzzle().to());
        for distance in 0..=flat.layers().len() as u64 {
            let every = positions(setup.puzzle().disks() as u32, setup.puzzle().pegs());
            let layer = every.filter(|position| flat.distance(position) == Some(distance));
            let starts = all(puzzle, Some(distance)).into_iter().map(|task| setup.parse_position(&task.from).unwrap());
            assert_eq!(starts.collect::<HashSet<_>>(), layer.collect(), "{puzzle} at {distance}");
        }
    }
}

#[test]
fn a_task_with_its_solution_is_an_optimal_record_and_its_prompt_holds_no_move() {
    for (puzzle, distance) in [
        (r#"{"disks":"1..6","pegs":"3..5","from":"random","to":"random"}"#, None),
        (r#"{"disks":"3..4","from":"random","rules":"cyclic","peg_names":"0,1,2","smallest_first":true}"#, None),
        (r#"{"disks":"2..3","pegs":28,"from":"tower"}"#, None),
        (r#"{"disks":100}"#, Some(255)),
        (r#"{"disks":100,"pegs":4}"#, Some(7)),
    ] {
        for task in make(20, puzzle, 3, distance).unwrap() {
            let mut record = serde_json::to_value(&task).unwrap();
            let setup = setup(&record.to_string());
            assert_eq!(check(&setup, task.prompt.text()).verdict, Verdict::Unreadable, "{:?}", task.prompt);
            record["response"] =
                format!("{}\n{}", task.prompt.text(), written(&setup, &CheckOptions::default())).into();
            let report = Checker::default()
                .check_record(Record::json(record.to_string()), &BatchOptions::default())
                .report
                .unwrap();
            assert_eq!((report.verdict, report.moves), (Verdict::Optimal, task.optimal));
        }
    }
}

#[test]
fn a_seed_gives_the_same_tasks_in_every_release_and_more_only_adds() {
    let stored: Vec<Task> =
        include_str!("../data/tasks.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let puzzle = r#"{"disks":"3..60","from":"random","to":"random"}"#;
    let made = make(500, puzzle, 7, None).unwrap();
    assert_eq!(made[..stored.len()], stored);
    assert_eq!(distinct(&made), 500);
    assert_ne!(make(1, puzzle, 8, None).unwrap()[0].from, stored[0].from);
}

#[test]
fn options_that_make_no_tasks_are_refused() {
    for (how_many, puzzle, distance, words) in [
        (1, r#"{"disks":"1..1e9"}"#, None, "at most 10000 disks"),
        (1, r#"{"disks":"1..100","pegs":"3..255"}"#, None, "narrow the ranges"),
        (1, r#"{"disks":3,"to":"random"}"#, Some(2), "fixed goal"),
        (1, r#"{"disks":3,"from":"B"}"#, Some(2), "fixed goal"),
        (1, r#"{"disks":30,"pegs":4}"#, Some(200), "too many positions"),
        (1 << 40, r#"{"disks":30,"from":"random","rules":"AB,BA,AC,BC"}"#, None, "at most 10000000 tasks"),
        (1, r#"{"disks":1000,"from":"random","rules":"AB"}"#, None, "no solution came up"),
        (1, &format!(r#"{{"from":"{}"}}"#, "AB".repeat(5001)), None, "at most 10000 disks"),
        (1 << 40, r#"{"disks":99,"from":"random"}"#, None, "at most 10000000 tasks"),
    ] {
        let error = make(how_many, puzzle, 0, distance).unwrap_err().to_string();
        assert!(error.contains(words), "{puzzle}: {error}");
    }
}

#[test]
fn a_position_in_digits_cannot_be_taken_for_a_number() {
    let mut starts: Vec<_> =
        all(r#"{"disks":2,"from":"random","peg_names":"0,1,2"}"#, None).into_iter().map(|task| task.from).collect();
    starts.sort();
    assert_eq!(starts, ["0", "0,1", "0,2", "1", "1,0", "1,2", "2,0", "2,1"]);
}

fn made(how_many: u64, options: TaskOptions) -> Result<Vec<Task>, TaskError> {
    Tasks::new(Solver::default(), how_many, &options)?.collect()
}

fn from_anywhere(disks: std::ops::RangeInclusive<u64>) -> TaskOptions {
    TaskOptions { disks: Some(disks), from: TaskEnd::Random, ..TaskOptions::default() }
}

#[test]
fn the_splits_share_no_puzzle_and_together_hold_all() {
    let starts = |how_many, split, options: TaskOptions| -> HashSet<String> {
        let tasks = made(how_many, TaskOptions { split: Some(split), ..options }).unwrap();
        tasks.into_iter().map(|task| format!("{} {}", task.disks, task.from)).collect()
    };
    let [train, test] = [Split::Train, Split::Test].map(|split| {
        let asked = made(2000, TaskOptions { split: Some(split), ..from_anywhere(3..=6) });
        let Err(TaskError::TooFew { exist, .. }) = asked else { panic!("there are under 2000") };
        starts(exist, split, from_anywhere(3..=6))
    });
    assert!(train.is_disjoint(&test));
    // These must never change, or a later release would test on what an earlier one trained on.
    assert_eq!((train.len(), test.len()), (872, 204));
    assert_eq!(train.len() + test.len(), 26 + 80 + 242 + 728);
    for seed in 1..5 {
        assert!(starts(100, Split::Test, TaskOptions { seed, ..from_anywhere(4..=6) }).is_subset(&test));
        let at_distance = TaskOptions { seed, distance: Some(63.into()), ..from_anywhere(6..=6) };
        assert!(starts(30, Split::Train, at_distance).is_subset(&train));
    }
}

#[test]
fn repeats_and_chat_change_only_the_form_of_tasks() {
    let plain = made(4, from_anywhere(3..=5)).unwrap();
    let repeats = made(4, TaskOptions { repeat: Some(3), chat: true, ..from_anywhere(3..=5) }).unwrap();
    assert_eq!(repeats.len(), 12);
    for (index, repeat) in repeats.iter().enumerate() {
        let (task, number) = (&plain[index / 3], index % 3 + 1);
        let mut expected = serde_json::to_value(task).unwrap();
        expected["id"] = format!("{}.{number}", task.id).into();
        expected["task"] = task.id.clone().into();
        expected["repeat"] = number.into();
        expected["prompt"] = serde_json::json!([{"role": "user", "content": task.prompt.text()}]);
        assert_eq!(serde_json::to_value(repeat).unwrap(), expected);
        assert_eq!(&serde_json::from_value::<Task>(expected).unwrap(), repeat);
    }
    assert_eq!(made(1, TaskOptions { repeat: Some(0), ..from_anywhere(3..=3) }), Err(TaskError::NoRepeats));
    assert_eq!(made(2, TaskOptions { repeat: Some(u64::MAX), ..from_anywhere(3..=3) }), Err(TaskError::TooMany));
}

#[test]
fn a_prompt_follows_its_template() {
    let prompt = |template: &str| {
        let options = TaskOptions { disks: Some(2..=2), prompt: template.parse()?, ..TaskOptions::default() };
        made(1, options).map(|tasks| tasks[0].prompt.text().to_owned())
    };
    for (template, expected) in [
        ("{disks} on { Pegs }: {peg_names}, in {optimal}\r\n", "2 on 3: A, B, C, in 3"),
        (
            "{start_stacks} to {goal_stacks}\r\n{goal}",
            "[[2, 1], [], []] to [[], [], [2, 1]]\nPeg A: empty\nPeg B: empty\nPeg C: 2, 1",
        ),
        (r#"\boxed{} {{disks}} {"a": {"n": {disks}}} {"#, r#"\boxed{} {disks} {"a": {"n": 2}} {"#),
    ] {
        assert_eq!(prompt(template).unwrap(), expected);
    }
    assert!(prompt("{prompt} Be brief.").unwrap().ends_with("to <peg>\". Be brief."));
    assert!(matches!(prompt("{dsks}"), Err(TaskError::UnknownPlaceholder { .. })));
    assert_eq!(prompt("prompt.txt"), Err(TaskError::Placeholders(0)));
    let prompt: PromptTemplate = "Move {disks} disks to C.".parse().unwrap();
    assert_eq!(made(1, TaskOptions { prompt, ..from_anywhere(3..=3) }), Err(TaskError::PromptLacks("start")));
}
