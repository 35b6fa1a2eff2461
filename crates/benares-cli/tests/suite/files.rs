//! `@FILE` and stdin, as editors and spreadsheets save them.

use std::fs;

use crate::shell::Shell;

fn saved(text: &str) -> [Vec<u8>; 6] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.trim_end().into(),
        format!("\n{}", text.replace('\n', "\n\n")).into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
    ]
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let cases = [
        (
            "Left, far\n Mitte\nDroité\n",
            "solve -n 1 --peg-names @file --to mitte",
            "Move disk 1 from Left, far to  Mitte\n",
        ),
        ("Big\nSmall one\n", "solve --disk-names @file --template {disk}", "Small one\nBig\nSmall one\n"),
        ("Disk names\nBig\nSmall\n", "solve --disk-names @file --template {disk}", "Small\nBig\nSmall\n"),
        ("name\nname\n", "solve --disk-names @file --template {disk}", "name\nname\nname\n"),
        ("A\nC\nC\n", "count --from @file --to CAA", "5\n"),
        ("[[],\n[2,1],\n[3]]\n", "locate @file", "4\n"),
        ("AAC\nCCC\n", "locate - < file", "1\n7\n"),
        ("0\n2^2\n", "at -n 3 - < file | cut -f2", "AAA\nCBB\n"),
    ];
    let shell = Shell::new();
    for (text, command, expected) in cases {
        for bytes in saved(text) {
            fs::write(shell.path("file"), &bytes).unwrap();
            assert_eq!(shell.prints(&format!("benares {command}")), expected, "{bytes:?}");
        }
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let shell = Shell::new();
    fs::write(shell.path("file"), b"Gauche\nMilieu\nDroit\xe9\n").unwrap();
    shell.refuses("benares solve -n 1 --peg-names @file", "save it as UTF-8");
}

#[test]
fn a_name_wins_over_a_file() {
    assert_eq!(Shell::new().prints("benares count -n 2 --peg-names a,@b,c --from @b"), "3\n");
}

#[test]
fn a_template_reads_back_with_any_line_ends() {
    for template in [r"{from}\r\n{to}\r", r"x\n\r{from}\r{to}", r"1\n{from} {to}"] {
        let options = format!("-n 2 --template \"$(printf '{template}')\"");
        assert!(
            Shell::new().prints(&format!("benares solve {options} | benares check {options}")).starts_with("optimal")
        );
    }
}
