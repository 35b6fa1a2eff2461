//! Picks the fields that matter out of a line of JSON or a row of CSV, however many others it has.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::{RawValue, to_raw_value};

pub(super) const PUZZLE_FIELDS: [&str; 7] = ["disks", "pegs", "peg_names", "from", "to", "rules", "smallest_first"];

pub(super) const NO_OBJECT: &str =
    "a record must be a JSON object on one line, such as {\"disks\":3,\"response\":\"…\"}";

/// The fields of a record, by [`field_name`].
pub(super) type Fields<'a> = HashMap<String, Cow<'a, RawValue>>;

/// `Peg names` is `peg_names`.
pub(super) fn field_name(title: &str) -> String {
    title.trim().to_lowercase().replace([' ', '-'], "_")
}

/// The fields that a batch reads.
pub(super) struct Wanted {
    /// Those to copy besides the id, each once, as the user wrote them.
    pub kept: Vec<String>,
    names: HashSet<String>,
    /// The bytes of the longest name. A longer title is not worth hashing again in every row.
    longest: usize,
}

impl Wanted {
    pub fn new(keep: &[String]) -> Wanted {
        let mut seen = HashSet::from(["id"]);
        let kept: Vec<String> = keep.iter().filter(|name| seen.insert(name)).cloned().collect();
        let names: HashSet<_> = seen.into_iter().chain(PUZZLE_FIELDS).chain(["response"]).map(field_name).collect();
        Wanted { kept, longest: names.iter().map(String::len).max().unwrap_or(0), names }
    }

    pub fn in_json<'a>(&self, text: &'a str) -> Result<Fields<'a>, String> {
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.starts_with('{') {
            return Err(NO_OBJECT.into());
        }
        let mut json = serde_json::Deserializer::from_str(text);
        let fields = json.deserialize_map(self).and_then(|fields| json.end().map(|()| fields));
        fields.map_err(|error| format!("the record is not valid JSON: {error}").replace("line 1 column", "character"))
    }

    /// The fields, and what is wrong with the row.
    pub fn in_row(&self, header: &[String], cells: &[String]) -> (Fields<'static>, Option<String>) {
        let field = |(name, cell): (&String, &String)| Some((name.clone(), Cow::Owned(to_raw_value(cell).ok()?)));
        let is_wanted = |(name, _): &(&String, _)| name.len() <= self.longest && self.names.contains(*name);
        let extra = cells.iter().skip(header.len()).any(|cell| !cell.trim().is_empty());
        let fault = extra.then(|| {
            format!("the row has {} cells under {} titles; put the response in quotes", cells.len(), header.len())
        });
        (header.iter().zip(cells).filter(is_wanted).filter_map(field).collect(), fault)
    }
}

impl<'a> Visitor<'a> for &Wanted {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Fields<'a>, A::Error> {
        let mut fields = Fields::new();
        while let Some((written, value)) = map.next_entry::<String, &RawValue>()? {
            let name = field_name(&written);
            // Of `id` and `ID`, the exact name wins.
            if self.names.contains(&name) && (name == written || !fields.contains_key(&name)) {
                fields.insert(name, Cow::Borrowed(value));
            }
        }
        Ok(fields)
    }
}
