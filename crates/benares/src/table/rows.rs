//! Cuts lines into rows and cells.

use std::io::{self, Read};

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::error::{MAX_COLUMNS, MAX_RECORD_BYTES, RowError};
use super::lines::Lines;

/// What titles that mean the same have in common: `Peg names`, `pegNames` and `peg_names` are all `pegnames`.
pub fn field_name(title: &str) -> String {
    let is_kept = |letter: &char| !letter.is_whitespace() && !matches!(letter, '_' | '-' | '\u{feff}');
    title.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// The cells of a row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The cells, with nothing between them.
    text: String,
    ends: Vec<usize>,
    /// The line on which it starts.
    pub line: u64,
    /// A row with an error has the cells that came before it.
    pub error: Option<RowError>,
    /// Bytes that were not UTF-8 have become U+FFFD.
    pub is_lossy: bool,
}

impl Row {
    /// A cell. One that the row lacks is empty.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        &self.text[column.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|column| self.cell(column))
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    fn new(bytes: &[u8], ends: &[usize], line: u64, error: Option<RowError>) -> Row {
        let bytes = &bytes[..ends.last().copied().unwrap_or(0)];
        if let Ok(text) = str::from_utf8(bytes)
            && ends.iter().all(|&end| text.is_char_boundary(end))
        {
            return Row { text: text.into(), ends: ends.into(), line, error, is_lossy: false };
        }
        let (mut row, mut start) = (Row { line, error, is_lossy: true, ..Row::default() }, 0);
        for &end in ends {
            row.text += &String::from_utf8_lossy(&bytes[start..end]);
            row.ends.push(row.text.len());
            start = end;
        }
        row
    }
}

/// Reads the rows under a header.
pub(crate) struct Table {
    pub header: Row,
    pub separator: u8,
    parser: Reader,
    /// The lines of the row that is being read, its cells, and where each of those ends.
    lines: Vec<u8>,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl Table {
    /// The table that this line is the header of, under the separator whose titles get the best score above 0.
    pub fn under(line: &[u8], score: impl Fn(&Row) -> usize) -> Result<Option<Table>, RowError> {
        let mut best = None;
        for separator in [b',', b';', b'\t', b'|'] {
            if line.len() >= 1 << 20 || (separator != b',' && !line.contains(&separator)) {
                continue;
            }
            let parser = ReaderBuilder::new().delimiter(separator).build();
            let (lines, cells, ends) = (Vec::new(), Vec::new(), vec![0; MAX_COLUMNS]);
            let mut table = Table { header: Row::default(), separator, parser, lines, cells, ends };
            table.header = table.any_row(&mut Lines::new(line)).ok().flatten().unwrap_or_default();
            if table.header.error == Some(RowError::TooLong) {
                return Err(RowError::TooLong);
            }
            let score = score(&table.header);
            if score > best.as_ref().map_or(0, |&(best, _)| best) {
                best = Some((score, table));
            }
        }
        Ok(best.map(|(_, table)| table))
    }

    /// The next row that is not blank, a spreadsheet's totals, or the header again, as in files that were joined.
    pub fn row(&mut self, input: &mut Lines<impl Read>) -> io::Result<Option<Row>> {
        while let Some(mut row) = self.any_row(input)? {
            let (cells, titles) = (row.ends.len(), self.header.ends.len());
            if row.error.is_none() && row.cells().skip(titles).any(|cell| !cell.trim().is_empty()) {
                row.error = Some(RowError::ExtraCells { cells, titles });
            }
            let is_header = row.text.trim_start_matches('\u{feff}') == self.header.text;
            let is_total = row.cell(0).trim().eq_ignore_ascii_case("total") && row.cells().any(str::is_empty);
            if row.error.is_some() || !(is_header || is_total || row.text.trim().is_empty()) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn any_row(&mut self, input: &mut Lines<impl Read>) -> io::Result<Option<Row>> {
        let (line, mut written, mut ended, mut fits) = (input.number, 0, 0, true);
        self.lines.clear();
        loop {
            let start = self.lines.len();
            let runs_on = input.number > line && self.lines.ends_with(b"\n");
            let is_more = input.read(&mut self.lines)?;
            if !is_more && start == 0 {
                return Ok(None);
            } else if start == 0 && self.lines == b"\n" {
                return Ok(Some(Row::default()));
            } else if !is_more || (runs_on && !self.may_continue_cell(&self.lines[start..])) {
                // The cell has swallowed other rows. They are read again, so that it spoils only its own.
                let first_line = memchr::memchr(b'\n', &self.lines).map_or(start, |end| end + 1);
                input.unread(&self.lines[if fits { first_line } else { start }..]);
                self.parser.reset();
                let ends = &self.ends[..if fits { ended } else { 0 }];
                return Ok(Some(Row::new(&self.cells, ends, line, Some(RowError::OpenQuote))));
            }
            fits &= self.lines.len() <= MAX_RECORD_BYTES + 1;
            self.cells.resize(self.cells.len().max(self.lines.len()), 0);
            let mut rest = &self.lines[start..];
            while !rest.is_empty() {
                fits &= ended < MAX_COLUMNS;
                if !fits {
                    (written, ended) = (0, 0);
                }
                let (result, read, bytes, ends) =
                    self.parser.read_record(rest, &mut self.cells[written..], &mut self.ends[ended..]);
                (rest, written, ended) = (&rest[read..], written + bytes, ended + ends);
                match result {
                    ReadRecordResult::Record if fits => {
                        return Ok(Some(Row::new(&self.cells, &self.ends[..ended], line, None)));
                    }
                    ReadRecordResult::Record => return Ok(Some(Row::new(&[], &[], line, Some(RowError::TooLong)))),
                    _ => {}
                }
            }
            if !fits {
                // Only the last byte still matters, which shows whether a line has ended.
                self.lines.drain(..self.lines.len() - 1);
            }
        }
    }

    /// Whether a line that starts inside quotes either stays there or closes them at the end of a cell. The parser
    /// would also take the quote that opens a later row's cell for the end of this one.
    fn may_continue_cell(&self, mut line: &[u8]) -> bool {
        while let Some(quote) = memchr::memchr(b'"', line) {
            match &line[quote + 1..] {
                [b'"', rest @ ..] => line = rest,
                rest => {
                    return rest
                        .iter()
                        .find(|&&byte| byte != b' ')
                        .is_none_or(|&next| next == b'\n' || next == self.separator);
                }
            }
        }
        true
    }
}
