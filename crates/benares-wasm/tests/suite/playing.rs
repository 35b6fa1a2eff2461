use benares_wasm::{carry, parse_step};
use serde_json::{Value, json};

use crate::listed;

#[test]
fn a_game_keeps_the_moves_that_can_still_be_made() {
    // Two disks from A to C.
    let moves = [0, 1, 0, 2, 1, 2];
    for (new, made, kept, step) in [
        (json!({ "disks": 3 }), 2, &moves[..], "2"),
        (json!({ "disks": 1 }), 2, &[0, 1, 1, 2], "1"),
        (json!({ "disks": 2, "rules": "linear" }), 2, &[0, 1], "1"),
        (json!({ "from": "BA" }), 2, &[0, 1], "0"),
        (json!({ "disks": 3 }), 3, &moves, "0"),
        (json!({ "disks": 2 }), 3, &moves, "3"),
    ] {
        let game = carry(listed(&json!({ "disks": 2 })), listed(&new), &moves, made).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&game).unwrap(), json!({ "moves": kept, "step": step }), "{new}");
    }
}

#[test]
fn commas_in_a_step_mark_thousands_and_nothing_else() {
    for text in ["1234", " 1,234 ", "2^10+210"] {
        assert_eq!(parse_step(text, "1234"), Ok(Some("1234".into())));
        assert_eq!(parse_step(text, "1233"), Ok(None));
    }
    for text in ["1,2", "12,34", ",123", "1234,567", "1,", ""] {
        assert!(parse_step(text, "9999999").is_err(), "{text}");
    }
}
