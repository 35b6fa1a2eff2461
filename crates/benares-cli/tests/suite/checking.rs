//! `check` and `tasks`.

use crate::shell::Shell;

#[test]
fn the_exit_status_follows_the_verdict() {
    for (command, status, start) in [
        ("echo AC | benares check -n 1", 0, "optimal"),
        ("echo AB BC | benares check -n 1", 0, "solved"),
        ("echo AB | benares check -n 1", 1, "unfinished"),
        ("echo BC | benares check -n 1 --json", 1, r#"{"verdict":"illegal","first_error":1,"#),
        ("echo AC. | benares check -n 1 --strict", 1, "unreadable"),
        ("benares check -n 1 </dev/null", 1, "unreadable"),
        ("benares check -n 1 missing.txt", 2, ""),
        ("echo AC | benares check -n 1e18", 2, ""),
        (r#"echo '{"disks":1,"response":"BC"}' | benares check --batch"#, 0, r#"{"id":null,"verdict":"illegal""#),
        (r#"printf '{"id":1}\n{"disks":0,"response":""}' | benares check --batch"#, 2, r#"{"id":1,"error":"#),
        ("benares tasks 2 -n 3", 2, ""),
        (
            "benares solve -n 3 --from 1 --to 3 --format list | benares check -n 3 --from 1 --to 3 --format list",
            0,
            "optimal",
        ),
        ("benares solve --disk-names 'Big one,Small' | benares check --disk-names 'Big one,Small'", 0, "optimal"),
    ] {
        let outcome = Shell::new().run(command);
        assert_eq!(outcome.status, Some(status), "{command}: {}", outcome.stderr);
        assert!(outcome.stdout.starts_with(start), "{command}: {}", outcome.stdout);
    }
}

#[test]
fn files_saved_by_windows_read_like_clean_ones() {
    for (options, text) in [
        ("-n 2 --json", "A → B\nA → C\n"),
        ("-n 2 --json", "Disk;From;To\n1;A;B\n\n2;A;C\n"),
        ("--batch", "id;disks;response\né;2;A → B\n"),
        ("--batch", "{\"id\":\"é\",\"disks\":2,\"response\":\"A → B\"}\n"),
    ] {
        let (shell, marked) = (Shell::new(), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let report = |bytes: &[u8]| {
            std::fs::write(shell.path("file"), bytes).unwrap();
            shell.run(&format!("benares check {options} file")).stdout
        };
        let clean = report(text.as_bytes());
        assert!(clean.contains("unfinished"), "{clean}");
        for saved in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(report(&saved), clean);
        }
    }
}

#[test]
fn a_batch_answers_each_record_before_the_next_arrives() {
    for threads in [1, 2] {
        let record = r#"echo '{"disks":1,"response":"AC"}'"#;
        let converse = format!("mkfifo back; {{ exec 3<back; {record}; read -r reply <&3; echo \"$reply\" >seen; }}");
        let shell = Shell::new();
        shell.run(&format!("{converse} | timeout 20 benares check --batch --threads {threads} >back"));
        assert!(shell.prints("cat seen").contains("optimal"));
    }
}

#[test]
fn a_saved_conversation_is_judged_by_the_models_last_message() {
    let (shell, solution) = (Shell::new(), "A->C\n".to_string() + &" ".repeat(100_000));
    let chat = serde_json::json!([{"role": "user", "content": solution}, {"role": "assistant", "content": "A->B"}]);
    std::fs::write(shell.path("chat.json"), format!("{chat:#}")).unwrap();
    std::fs::write(shell.path("chat.jsonl"), format!("{}\n{}\n", chat[0], chat[1])).unwrap();
    assert!(shell.run("benares check -n 1 chat.jsonl").stdout.starts_with("unfinished"));
    assert!(shell.run("benares check -n 1 chat.json").stdout.starts_with("unfinished"));
}
