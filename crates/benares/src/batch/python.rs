//! Python's spelling of data as JSON: the `NaN` that `json.dumps` writes, and the `repr` that pandas puts in a cell.

/// The text with Python's strings and constants respelled. JSON stays as it is, and so does anything unknown.
pub(super) fn as_json(mut text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        if matches!(first, '"' | '\'') {
            text = string(&text[1..], first, &mut json);
            continue;
        }
        let word = text.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '-').unwrap_or(text.len());
        let (word, rest) = text.split_at(word.max(first.len_utf8()));
        json += match word {
            "None" | "NaN" | "nan" => "null",
            "True" => "true",
            "False" => "false",
            "Infinity" | "inf" => r#""Infinity""#,
            "-Infinity" | "-inf" => r#""-Infinity""#,
            word => word,
        };
        text = rest;
    }
    json
}

/// Respells a string whose opening `quote` has been read, and gives what follows it.
fn string<'a>(text: &'a str, quote: char, json: &mut String) -> &'a str {
    let mut letters = text.chars();
    json.push('"');
    while let Some(letter) = letters.next() {
        match letter {
            _ if letter == quote => {
                json.push('"');
                break;
            }
            '"' => *json += "\\\"",
            '\\' => match letters.next() {
                Some('\'') => json.push('\''),
                Some('x') => *json += "\\u00",
                Some('U') => {
                    let code = u32::from_str_radix(&letters.by_ref().take(8).collect::<String>(), 16).ok();
                    json.push(code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER));
                }
                escaped => json.extend(['\\'].into_iter().chain(escaped)),
            },
            _ => json.push(letter),
        }
    }
    letters.as_str()
}
