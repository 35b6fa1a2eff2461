use benares_wasm::Engine;
use serde_json::{Value, json};

/// The part under way in each open call must hold the disk that moves, and the innermost must be its move.
/// The lengths of the outermost parts must be the numbers of their steps.
#[test]
fn the_open_calls_explain_each_move() {
    let mut puzzles = vec![json!({ "disks": 9, "pegs": 4 }), json!({ "disks": 9, "pegs": 6 })];
    for rules in ["all", "linear", "cyclic", "AB,BA,BC,CA"] {
        let ends = [("AAAA", "CCCC"), ("ACCB", "CAAB"), ("BACB", "BCCC"), ("BBBB", "CABA")];
        puzzles.extend(ends.map(|(from, to)| json!({ "from": from, "to": to, "rules": rules })));
    }
    let mut engine = Engine::new();
    for puzzle in puzzles {
        let mut ask = |kind, text: &str| -> Value {
            serde_json::from_str(&engine.answer(kind, crate::listed(&puzzle), text).unwrap()).unwrap()
        };
        let number = |text: &Value| text.as_str().unwrap().parse::<usize>().unwrap();
        let solved = ask("solve", "");
        let (length, mut outermost) = (number(&solved["moves"]), Vec::new());
        for step in 1..=length {
            let view = ask("explain", &step.to_string());
            let made = &view["frame"]["move"];
            let (disk, to) = (made["disk"].as_u64().unwrap(), made["to"].as_u64().unwrap());
            outermost.push(view["calls"][0]["part"].clone());
            let calls = view["calls"].as_array().unwrap().iter();
            let parts: Vec<_> =
                calls.map(|call| call["parts"][call["part"].as_u64().unwrap() as usize].as_str().unwrap()).collect();
            for part in &parts {
                let span: Vec<u64> =
                    part.split(' ').next().unwrap().split('–').map(|end| end.parse().unwrap()).collect();
                assert!((span[0]..=span[span.len() - 1]).contains(&disk), "{puzzle} step {step}: {part}");
            }
            let endings = [format!("{disk} to {}", char::from(b'A' + to as u8)), format!("{disk} to the goal")];
            assert!(
                parts.last().is_some_and(|part| endings.iter().any(|end| end == part)),
                "{puzzle} step {step}: {parts:?}"
            );
            if let Some(bits) = view["bits"].as_str() {
                assert_eq!(bits.len() - bits.rfind('1').unwrap(), disk as usize);
            }
        }
        let lengths: Vec<_> = solved["parts"].as_array().unwrap().iter().map(number).collect();
        assert_eq!(lengths, outermost.chunk_by(Value::eq).map(<[_]>::len).collect::<Vec<_>>(), "{puzzle}");
    }
}
