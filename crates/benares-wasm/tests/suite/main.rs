//! The bindings, run natively. `web/tests` runs them in a browser.

mod editing;
mod playing;
mod reasons;

const FIELDS: [&str; 6] = ["disks", "pegs", "rules", "from", "to", "peg_names"];

/// Options as the page passes them.
fn listed(options: &serde_json::Value) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    FIELDS.iter().map(|field| options.get(field).map(text).unwrap_or_default()).collect()
}
