//! Bad input and limits: exit 2, and one message that says what to do.

use crate::shell::{refuses, run};

#[test]
fn bad_input_gets_one_clear_message() {
    let cases = [
        ("count", "--disks 3"),
        ("count -n -3", "negative"),
        ("solve -n three", "not a whole number"),
        ("count -n 1e30", "too large"),
        ("count -n 1e18", "--mod"),
        ("count -n 1..1e18", "--mod"),
        ("count -n 5..1", "smaller end first"),
        ("count -n 1..3 --from AB", "has 2 disks"),
        ("count -n 3 --mod 0", "1 or more"),
        ("solve -n 1..3", "not a range"),
        ("solve -n 1e18", "limit"),
        ("count -n 3 -p 2", "3 to 255 pegs"),
        ("count -n 3 -p 256", "3 to 255 pegs"),
        ("count -n 3 --to D", "--pegs 4"),
        ("count -n 3 --to 1", "--peg-names"),
        ("explore -n 3 --from 1 --rules linear", "--peg-names"),
        ("solve -n 3 --template '{disc}'", "{disk}"),
        ("solve -n 3 --template '{disk}' --format csv", "cannot be used with"),
        ("solve -n 3 --disk-names a,b", "2 names for 3 disks"),
        ("solve -n 3 --peg-names a,b", "Left,Middle,Right"),
        ("solve -n 3 --skip 8", "has 7 moves"),
        ("solve -n 3 --take -1", "negative"),
        ("at -n 3 8", "has 7 moves"),
        ("at -n 3 -1", "negative"),
        ("at -n 3 - <<< $'\\nx'", "line 2 of stdin"),
        ("locate -n 3 AB", "has 2 disks"),
        ("locate A", "--disks"),
        ("count --from @missing", "cannot read missing"),
        ("count --from @/dev/null", "the position is empty"),
        ("count -n 3 --memory 8", "500MB"),
        ("count -n 3 --threads 0", "from 1 to"),
        ("count -n 3 --without magic", "pruning"),
        ("count -p 4 -n 1000 --search", "at most"),
    ];
    for (command, expected) in cases {
        refuses(&format!("benares {command}"), expected);
    }
}

#[test]
fn a_caret_marks_the_place() {
    let ran = run("benares count --from '[[3,2],[2],[1]]'");
    assert!(ran.stderr.ends_with("\n    [[3,2],[2],[1]]\n            ^\n"), "{}", ran.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_exit_2() {
    for command in ["count", "solve", "at 1", "locate AAA", "hint", "explore", "explore --json", "count --help"] {
        refuses(&format!("benares {command} -n 3 > /dev/full"), "cannot write");
    }
    assert_eq!(run("benares count -n 3 -p 5 2> /dev/full").stdout, "5\n");
}

#[test]
#[cfg(target_os = "linux")]
fn endless_input_is_refused_within_a_gigabyte() {
    for command in ["count --from @/dev/zero", "solve -n 3 --disk-names @<(yes 2>&-)", "at -n 3 - < /dev/zero"] {
        refuses(&format!("ulimit -v 1000000; benares {command}"), "limit of 32 MiB");
    }
    refuses("ulimit -v 1000000; benares at -n 3 9^9e9", "digits");
}

#[test]
fn a_picture_is_not_saved_under_the_name_of_another_kind() {
    crate::shell::refuses("benares at -n 3 1 --svg picture.PNG", "end its name in .svg");
}
