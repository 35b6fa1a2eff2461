//! Cuts a file of JSON Lines or CSV into records.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::fields::field_name;
use super::record::{Content, Record};

/// The most bytes in one record of a batch.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

/// A CSV header may follow this many lines of title.
const TITLE_LINES: usize = 20;
const MOST_COLUMNS: usize = 10_000;

const NO_BATCH: &str = "it is not JSON Lines, and as CSV it has no column response; give the answers that title";
const ARRAY: &str = "it holds one JSON array; put each record on a line of its own, as `jq -c '.[]'` does";

struct Csv {
    reader: csv_core::Reader,
    header: Arc<[String]>,
}

/// The records of a file.
pub(super) struct Records<R> {
    input: BufReader<R>,
    csv: Option<Box<Csv>>,
    /// Lines that were read to find out the format.
    early: VecDeque<Record>,
    /// Lines read.
    line: u64,
}

fn too_long() -> Content {
    Content::Bad(format!("the record is past the limit of {} MiB and {MOST_COLUMNS} columns", MAX_RECORD_BYTES >> 20))
}

impl<R: Read> Records<R> {
    /// The file is CSV if a header with a column `response` comes before any line that opens with a brace.
    pub fn open(input: R) -> io::Result<Records<R>> {
        let mut records =
            Records { input: BufReader::with_capacity(1 << 16, input), csv: None, early: VecDeque::new(), line: 0 };
        while records.early.len() < TITLE_LINES
            && let Some(record) = records.json_line()?
        {
            let text = if let Content::Json(text) = &record.content { text.trim_ascii() } else { &[] };
            let opens_object = text.starts_with(b"{");
            if records.early.is_empty()
                && matches!(text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start), Some([] | [b'{', ..]))
            {
                return Err(io::Error::other(ARRAY));
            }
            let is_short = text.len() < 1 << 20;
            if !opens_object
                && !text.starts_with(b"[")
                && is_short
                && let Some(csv) = header(text)?
            {
                (records.csv, records.early) = (Some(Box::new(csv)), VecDeque::new());
                return Ok(records);
            }
            records.early.push_back(if is_short || opens_object { record } else { record.into_bad() });
            if opens_object {
                return Ok(records);
            }
        }
        if records.early.is_empty() { Ok(records) } else { Err(io::Error::other(NO_BATCH)) }
    }

    /// The next line that is not blank. A lone carriage return ends a line too.
    fn json_line(&mut self) -> io::Result<Option<Record>> {
        let (mut text, mut length) = (Vec::new(), 0);
        loop {
            let buffer = self.input.fill_buf()?;
            let (end, at_end) = (memchr::memchr2(b'\n', b'\r', buffer), buffer.is_empty());
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length += part.len();
            if length <= MAX_RECORD_BYTES {
                text.extend_from_slice(part);
            }
            let (line, used) = (self.line + 1, part.len() + usize::from(end.is_some()));
            self.line += u64::from(end.is_some_and(|end| buffer[end] == b'\n'));
            self.input.consume(used);
            if end.is_none() && !at_end {
                continue;
            } else if length > MAX_RECORD_BYTES {
                return Ok(Some(Record { content: too_long(), line: Some(line) }));
            } else if !text.trim_ascii().is_empty() {
                return Ok(Some(Record { content: Content::Json(text), line: Some(line) }));
            } else if at_end {
                return Ok(None);
            }
            (text, length) = (Vec::new(), 0);
        }
    }

    fn csv_row(&mut self, csv: &mut Csv) -> io::Result<Option<Record>> {
        loop {
            let line = Some(self.line + csv.reader.line());
            let content = match row(&mut csv.reader, &mut self.input)? {
                Row::End => return Ok(None),
                Row::TooLong => too_long(),
                Row::Cells(cells) if cells.iter().all(|cell| cell.trim().is_empty()) => continue,
                Row::Cells(cells) => Content::Row(csv.header.clone(), cells),
            };
            return Ok(Some(Record { content, line }));
        }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        let Some(mut csv) = self.csv.take() else {
            return self.early.pop_front().map(Ok).or_else(|| self.json_line().transpose());
        };
        let record = self.csv_row(&mut csv);
        self.csv = Some(csv);
        record.transpose()
    }
}

/// The reader for a line that names the column `response`.
fn header(line: &[u8]) -> io::Result<Option<Csv>> {
    let known = |name: &&String| ["id", "disks", "pegs", "from", "to", "response"].contains(&name.as_str());
    let mut candidates = Vec::new();
    for delimiter in [b'|', b'\t', b';', b','] {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let header: Arc<[String]> = match row(&mut reader, &mut &*line)? {
            Row::Cells(titles) => titles.iter().map(|title| field_name(title)).collect(),
            Row::TooLong => {
                return Err(io::Error::other(format!("it has more than the limit of {MOST_COLUMNS} columns")));
            }
            Row::End => continue,
        };
        reader.reset();
        candidates.extend(header.iter().any(|name| name == "response").then_some(Csv { reader, header }));
    }
    Ok(candidates.into_iter().max_by_key(|csv| csv.header.iter().filter(known).count()))
}

enum Row {
    Cells(Vec<String>),
    TooLong,
    End,
}

/// Reads a row with the CSV parser's lowest layer, which lets a row past the limit be dropped as it is read.
fn row(reader: &mut csv_core::Reader, input: &mut impl BufRead) -> io::Result<Row> {
    let (mut cells, mut cell, mut length, mut output) = (Vec::new(), Vec::new(), 0, [0; 4096]);
    loop {
        let (result, read, written) = reader.read_field(input.fill_buf()?, &mut output);
        input.consume(read);
        length += read;
        let fits = length <= MAX_RECORD_BYTES && cells.len() < MOST_COLUMNS;
        cell.extend_from_slice(&output[..if fits { written } else { 0 }]);
        match result {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            ReadFieldResult::End => return Ok(Row::End),
            ReadFieldResult::Field { record_end } => {
                cells.extend(fits.then(|| String::from_utf8_lossy(&std::mem::take(&mut cell)).into_owned()));
                if record_end {
                    return Ok(if fits { Row::Cells(cells) } else { Row::TooLong });
                }
            }
        }
    }
}
