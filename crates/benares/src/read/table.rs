//! Rows under a header, in CSV, Markdown, LaTeX or columns of spaces.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cursor::Cursor;
use super::lexer::{Kind, Token};
use super::words::Word;

/// The longest line that can be a header.
const HEADER_BYTES: usize = 16 << 10;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Step,
    Disk,
    From,
    To,
    /// A whole move, or under the title `Move` perhaps its number.
    Action,
    State,
    /// A title that comes again, as it does where a second list stands beside the first.
    SecondAction,
    SecondTo,
    Other,
}

/// The columns that a header has announced.
pub(super) struct Table {
    pub columns: Vec<Column>,
    pub delimiter: u8,
    csv: csv_core::Reader,
}

impl Table {
    /// The table that a line announces. `column` says what a title means.
    pub fn from_header(line: &str, mut column: impl FnMut(&str) -> Column) -> Option<Table> {
        let delimiters = [b'|', b'\t', b';', b',', b'&'];
        let count = |&delimiter: &u8| line.bytes().filter(|&byte| byte == delimiter).count();
        let delimiter = delimiters.into_iter().rev().filter(|mark| count(mark) > 0).max_by_key(count).unwrap_or(b' ');
        // Building a CSV reader takes microseconds, so a rough cut first rules out most lines.
        let rough = line.split(char::from(delimiter)).filter(|title| !title.is_empty());
        if line.len() > HEADER_BYTES || !Table::announces(&rough.map(&mut column).collect::<Vec<_>>(), delimiter) {
            return None;
        }
        let csv = ReaderBuilder::new().delimiter(delimiter).build();
        let mut table = Table { columns: Vec::new(), delimiter, csv };
        let titles = table.cells(line);
        let meaning = |(index, title): (usize, &String)| match column(title) {
            Column::Action if titles[..index].contains(title) => Column::SecondAction,
            Column::To if titles[..index].contains(title) => Column::SecondTo,
            column => column,
        };
        table.columns = titles.iter().enumerate().map(meaning).collect();
        Table::announces(&table.columns, delimiter).then_some(table)
    }

    fn announces(columns: &[Column], delimiter: u8) -> bool {
        let has = |column| columns.contains(&column);
        let known = columns.iter().filter(|&&column| column != Column::Other).count();
        // Two of the three, so that rows which lack `to` are not read as something else.
        let route = [Column::Disk, Column::From, Column::To].into_iter().filter(|&column| has(column)).count() > 1;
        match delimiter {
            b' ' => route && known == columns.len() && has(Column::From),
            _ => route || ((has(Column::Action) || has(Column::State)) && (known > 1 || columns.len() > 2)),
        }
    }

    /// The cells of a row, trimmed.
    pub fn cells(&mut self, line: &str) -> Vec<String> {
        if self.delimiter == b' ' {
            return line.split_whitespace().map(String::from).collect();
        }
        let line = if self.delimiter == b'|' { line.trim().trim_start_matches('|') } else { line };
        self.csv.reset();
        let (mut cells, mut cell, mut filled, mut input) = (Vec::new(), vec![0; line.len() + 1], 0, line.as_bytes());
        loop {
            let (result, read, written) = self.csv.read_field(input, &mut cell[filled..]);
            (input, filled) = (&input[read..], filled + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    cells.push(String::from_utf8_lossy(&cell[..std::mem::take(&mut filled)]).trim().into());
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

/// What a title such as `from_peg`, `Disk #` or `Move` announces.
pub(super) fn column(title: Cursor<'_>) -> Column {
    let spelling = |token: &Token| title.text[token.start..token.end].to_ascii_lowercase();
    let has = |wanted: &[Word]| {
        title.tokens.iter().any(|token| matches!(token.kind, Kind::Word(word) if wanted.contains(&word)))
    };
    let spelt = |wanted: &[&str]| {
        let is_spelt = |word: &str| {
            wanted.iter().any(|wanted| {
                word.strip_prefix(wanted).is_some_and(|rest| matches!(rest, "" | "peg" | "rod" | "tower"))
            })
        };
        title.tokens.iter().any(|token| is_spelt(&spelling(token)))
    };
    let words = title.tokens.iter().filter(|token| matches!(token.kind, Kind::Word(_))).count();
    let has_value = title.tokens.iter().any(|token| matches!(token.kind, Kind::Number(_) | Kind::Mark(b':' | b'=')));
    if words > 3 || has_value || spelt(&["time", "timestamp", "ms", "date", "distance"]) {
        return Column::Other;
    }
    let from = has(&[Word::From, Word::Source]) || spelt(&["start", "source", "src", "from"]);
    let to = has(&[Word::To, Word::Target]) || spelt(&["end", "target", "destination", "dest", "dst", "to"]);
    match (from, to) {
        _ if has(&[Word::State]) || spelt(&["configuration"]) => Column::State,
        (true, true) => Column::Action,
        (true, false) => Column::From,
        (false, true) => Column::To,
        _ if has(&[Word::Disk]) => Column::Disk,
        _ if has(&[Word::Step]) => Column::Step,
        _ if has(&[Word::Move]) && (has(&[Word::Id]) || title.text.contains('#')) => Column::Step,
        _ if has(&[Word::Move, Word::Moves]) || spelt(&["description", "instruction"]) => Column::Action,
        _ if title.text.contains('#') && words == 0 || words == 1 && spelt(&["no", "n", "nr", "index"]) => Column::Step,
        _ => Column::Other,
    }
}
