//! Files of records.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::Arc;

use benares::{BatchError, BatchOptions, Checker, Limits, MAX_RECORD_BYTES, Options, Record};
use serde_json::{Value, json};

fn run(input: impl Read + Send, options: &BatchOptions, threads: usize) -> String {
    let mut out = Vec::new();
    Checker::new(Limits { threads, ..Limits::default() }).check_batch(input, options, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The verdict of each record, or `error`.
fn verdicts(input: impl Read + Send) -> Vec<String> {
    let verdict =
        |line: &str| serde_json::from_str::<Value>(line).unwrap()["verdict"].as_str().unwrap_or("error").into();
    run(input, &BatchOptions::default(), 2).lines().map(verdict).collect()
}

#[test]
fn reports_come_in_order_and_depend_on_their_record_alone() {
    let record = |id: usize| json!({"id": id, "disks": 1 + id % 6, "pegs": 3 + id % 2, "response": "A->B\nB->C\nA->B\n".repeat(id % 4)});
    let lines: Vec<String> = (0..3000).map(|id| format!("{}\n", record(id))).collect();
    let options = BatchOptions::default();
    let together = run(lines.concat().as_bytes(), &options, 3);
    assert_eq!(together, run(lines.concat().as_bytes(), &options, 1));
    for (line, report) in lines.iter().zip(together.split_inclusive('\n')).skip(2950) {
        assert_eq!(run(line.as_bytes(), &options, 1), report);
    }
}

#[test]
fn a_bad_record_spoils_only_itself() {
    let good = r#"{"disks":1,"response":"A->C"}"#;
    let nested = format!(r#"{{"disks":{}}}"#, "[".repeat(100_000));
    for bad in [
        "junk \u{0}",
        "[1]",
        "{",
        r#"{"disks":1}"#,
        r#"{"response":""}"#,
        r#"{"disks":1e18,"response":""}"#,
        r#"{"disks":1,"from":"@x","response":""}"#,
        &nested,
    ] {
        assert_eq!(
            verdicts(format!("{bad}\n{good}\n\n{bad}\r\n{good}").as_bytes()),
            ["error", "optimal"].repeat(2),
            "{bad:.50}"
        );
    }
    let long = || std::io::repeat(b'x').take(MAX_RECORD_BYTES as u64 + 1);
    assert_eq!(verdicts(long().chain(format!("\n{good}").as_bytes())), ["error", "optimal"]);
    assert_eq!(
        verdicts(b"disks,response\n1,".chain(long()).chain(&b"\n1,AC\n1,A,C"[..])),
        ["error", "optimal", "error"]
    );
}

#[test]
fn fields_may_be_strings_or_natural_values() {
    let records = [
        r#"{"disks":"1","pegs":4.0,"peg_names":[0,1,2,3],"from":1,"to":"3","rules":null,"response":"1 3"}"#,
        r#"{"from":[[1],[],[]],"to":["B"],"rules":[["A","B"]],"response":[[1,0,1]]}"#,
        r#"{"disks":1,"response":[{"role":"user","content":"A->B"},{"role":"assistant","content":"A->C"}]}"#,
        r#"{"disks":1,"response":"A->C\n\ud83d"}"#,
        r#"{"disks":1,"response":null}"#,
        r#"{"disks":1,"peg_names":"['L', 'M', 'R']","rules":"[['L', 'R']]","response":"L->R"}"#,
    ];
    assert_eq!(
        verdicts(records.join("\n").as_bytes()),
        ["optimal", "optimal", "optimal", "optimal", "unreadable", "optimal"]
    );
}

#[test]
fn csv_from_a_spreadsheet_reads_like_json_lines() {
    let options = BatchOptions { keep: vec!["model".into()], ..BatchOptions::default() };
    let record = r#"{"id":"a","disks":2,"peg_names":"L,M,R","model":"m","response":"L->M\nL->R; M->R"}"#;
    for csv in [
        "id,disks,peg_names,model,response\na,2,\"L,M,R\",m,\"L->M\nL->R; M->R\"\n",
        "Results;;;;\r\n;;;;\r\nResponse; ID ;Disks;Peg names;Model\r\n\r\n\"L->M\r\nL->R; M->R\";a;2;L,M,R;m\r\n;;;;\r\n",
        "id\tdisks\tpegs\tpeg_names\tmodel\tresponse\na\t2.0\t\t['L', 'M', 'R']\tm\tL->M, L->R; M->R",
    ] {
        assert_eq!(run(csv.as_bytes(), &options, 1), run(record.as_bytes(), &options, 1), "{csv}");
    }
}

#[test]
fn a_file_that_is_no_batch_is_refused_with_the_cause() {
    for (file, cause) in [
        ("id,disks,answer\n1,1,AC", "no column response"),
        ("Name;Answer\r\nAnn;AC\r\n", "no column response"),
        (r#"[{"disks":1,"response":"AC"}]"#, "one JSON array"),
        ("[\n  {\n", "one JSON array"),
    ] {
        let refusal = Checker::default().check_batch(file.as_bytes(), &BatchOptions::default(), Vec::new());
        assert!(refusal.unwrap_err().to_string().contains(cause), "{file}");
    }
    assert_eq!(verdicts(&b"\n"[..]), [""; 0]);
}

#[test]
fn ids_and_kept_fields_are_copied_exactly_and_defaults_fill_gaps() {
    let defaults = Options { disks: Some(1), ..Options::default() };
    let options = BatchOptions { keep: vec!["meta".into(), "absent".into()], defaults, ..BatchOptions::default() };
    let report = run(&br#"{"id":123456789012345678901234567890,"meta":{"t":1.0},"response":"AC"}"#[..], &options, 1);
    let start = r#"{"id":123456789012345678901234567890,"meta":{"t":1.0},"absent":null,"verdict":"optimal""#;
    assert!(report.starts_with(start), "{report}");

    let clash = BatchOptions { keep: vec!["moves".into()], ..options };
    assert!(matches!(Checker::default().check_records(Vec::new(), &clash), Err(BatchError::Keep(_))));
}

#[test]
fn a_watcher_cancels_a_batch_from_the_calling_thread() {
    let caller = std::thread::current().id();
    for threads in [1, 3] {
        let watcher = move |_: &benares::Progress| {
            assert_eq!(std::thread::current().id(), caller);
            ControlFlow::Break(())
        };
        let checker = Checker::new(Limits { threads, watcher: Some(Arc::new(watcher)), ..Limits::default() });
        let records = vec![Record::json(r#"{"disks":9,"pegs":4,"response":"AB BC"}"#); 5000];
        assert!(matches!(checker.check_records(records, &BatchOptions::default()), Err(BatchError::Cancelled)));
    }
}

#[test]
fn the_answer_in_a_conversation_is_what_the_assistant_last_said() {
    let parts =
        json!([{"type": "thinking", "text": "A->B\n"}, {"type": "text", "text": "A->"}, {"type": "text", "text": "C"}]);
    let responses = [
        json!([{"role": "assistant", "content": "A->C"}, {"role": "user", "content": "A->B"}]),
        json!([{"role": "assistant", "content": "A->B"}, {"role": "assistant", "content": parts}]),
        json!({"role": "assistant", "content": "A->C", "reasoning": "A->B"}),
        json!([{"type": "ai", "content": "A->C"}, {"type": "human", "content": "A->B"}]),
        json!([{"role": "Model", "content": "A->C"}]),
        json!([{"from": "A", "to": "C"}]),
        json!([{"role": "user", "content": "A->C"}]),
        json!([{"role": "assistant", "content": null}, {"role": "tool", "content": "A->C"}]),
        json!({"from": "A", "to": "C"}),
    ];
    let records: String = responses.map(|response| format!("{}\n", json!({"disks": 1, "response": response}))).concat();
    let expected = [&["optimal"; 6][..], &["unreadable", "unreadable", "error"]].concat();
    assert_eq!(verdicts(records.as_bytes()), expected);
}

#[test]
fn wide_records_are_read_up_to_the_limit_of_columns() {
    let keys: String = (0..100_000).map(|key| format!(r#""{key}":0,"#)).collect();
    let report = run(
        format!(r#"{{"ID":1,{keys}"id":2,"Id":3,"disks":1,"response":"AC"}}"#).as_bytes(),
        &BatchOptions::default(),
        1,
    );
    assert!(report.starts_with(r#"{"id":2,"verdict":"optimal""#), "{report}");

    let csv = |columns: usize| format!("disks,response{0}\n1,AC{0}\n", ",x".repeat(columns - 2));
    assert_eq!(verdicts(csv(10_000).as_bytes()), ["optimal"]);
    let refusal = Checker::default().check_batch(csv(10_001).as_bytes(), &BatchOptions::default(), Vec::new());
    assert!(refusal.unwrap_err().to_string().contains("10000 columns"));
}
