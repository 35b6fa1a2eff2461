//! The titles of the one table that several logs make.

use std::collections::HashMap;

use super::columns::Columns;
use super::error::LogError;
use super::fields::LogField;
use crate::table::{Row, field_name};

/// The titles of the columns that are copied from a log.
pub(super) struct CopiedTitles {
    titles: Vec<String>,
    /// Those that may be numbers. A position is text, though it looks like `131`.
    pub numbers: Vec<String>,
}

impl CopiedTitles {
    /// Of all the columns, or else of those that identify a trial.
    pub fn new(header: &Row, columns: &Columns, are_all_copied: bool) -> CopiedTitles {
        use LogField::{FromPeg, Goal, Move, Start, State, ToPeg};
        let copied = if are_all_copied { (0..header.cells().len()).collect() } else { columns.by.clone() };
        let titles = distinct(copied.iter().map(|&column| header.cell(column).trim()));
        let texts = [State, Move, FromPeg, ToPeg, Start, Goal].map(|field| columns.get(field));
        let numbers = copied.iter().zip(&titles).filter(|&(&column, _)| !texts.contains(&Some(column)));
        CopiedTitles { numbers: numbers.map(|(_, title)| title.clone()).collect(), titles }
    }

    /// The titles of the whole table, in which these measures follow the copied columns.
    pub fn with_measures(&self, measures: &[&str]) -> Vec<String> {
        let own = measures.iter().copied().chain(["file", "line", "error"]);
        distinct(self.titles.iter().map(String::as_str).chain(own))
    }

    /// Where each of these stands among the titles of another log.
    pub fn places_in(&self, other: &CopiedTitles) -> Result<Vec<usize>, LogError> {
        let exact: HashMap<&String, usize> = other.titles.iter().zip(0..).collect();
        let loose: HashMap<String, usize> = other.titles.iter().map(|title| field_name(title)).zip(0..).collect();
        let place = |title: &String| exact.get(title).or_else(|| loose.get(&field_name(title))).copied();
        let places: Option<Vec<usize>> = self.titles.iter().map(place).collect();
        places.filter(|places| places.len() == other.titles.len()).ok_or(LogError::OtherColumns)
    }
}

/// A title that repeats gets a number after it, as pandas gives it one: `error`, `error.1`.
fn distinct<'a>(titles: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let number = |title: &str| {
        let mut free = title.to_string();
        while uses.contains_key(&free) {
            let uses = uses.entry(title.into()).or_default();
            *uses += 1;
            free = format!("{title}.{uses}");
        }
        uses.insert(free.clone(), 0);
        free
    };
    titles.map(number).collect()
}
