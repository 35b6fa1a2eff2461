//! Writes a table as CSV, as JSON Lines, or in columns for a person.

use std::io::{self, Write};

use serde::Serializer;

use super::cell::{Cell, csv_cell};

/// Takes a table: first its titles, and then a row at a time.
pub trait RowSink {
    /// Takes the title of each column.
    fn titles(&mut self, titles: &[String]) -> io::Result<()>;

    /// Takes a cell for each title.
    fn row(&mut self, cells: &[Cell<'_>]) -> io::Result<()>;
}

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// With commas, under a header.
    Csv,
    /// An object for each row, on a line of its own.
    Json,
    /// In aligned columns. The rows are held until the writer is flushed.
    Aligned,
}

/// Writes a table as text.
///
/// ```
/// use benares::{Cell, RowSink, TableFormat, TableWriter};
///
/// let mut text = Vec::new();
/// let mut table = TableWriter::new(TableFormat::Csv, &mut text);
/// table.titles(&["model".into(), "answers".into()])?;
/// table.row(&["small, fast".into(), Cell::Whole(3)])?;
/// assert_eq!(text, b"model,answers\n\"small, fast\",3\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TableWriter<W> {
    format: TableFormat,
    out: W,
    titles: Vec<String>,
    /// Rows to align, with whether each cell is text, which goes to the left.
    held: Vec<Vec<(String, bool)>>,
}

impl<W: Write> TableWriter<W> {
    /// A writer that has yet to be given its titles.
    pub fn new(format: TableFormat, out: W) -> TableWriter<W> {
        TableWriter { format, out, titles: Vec::new(), held: Vec::new() }
    }

    /// Writes all that is held or buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        let mut rows = std::mem::take(&mut self.held);
        if let Some(first) = rows.first() {
            let header = self.titles.iter().zip(first).map(|(title, &(_, is_text))| (title.clone(), is_text));
            rows.insert(0, header.collect());
        }
        let width = |column: usize| rows.iter().map(|row| row[column].0.chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.titles.len()).map(width).collect();
        for row in &rows {
            let padded = row.iter().zip(&widths).map(|((text, is_text), &width)| {
                let gap = " ".repeat(width - text.chars().count());
                if *is_text { format!("{text}{gap}  ") } else { format!("{gap}{text}  ") }
            });
            writeln!(self.out, "{}", padded.collect::<String>().trim_end())?;
        }
        self.out.flush()
    }
}

impl<W: Write> RowSink for TableWriter<W> {
    fn titles(&mut self, titles: &[String]) -> io::Result<()> {
        self.titles = titles.into();
        match self.format {
            TableFormat::Csv => self.row(&titles.iter().map(|title| title.as_str().into()).collect::<Vec<_>>()),
            TableFormat::Json | TableFormat::Aligned => Ok(()),
        }
    }

    fn row(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        match self.format {
            TableFormat::Csv => {
                for (column, cell) in cells.iter().enumerate() {
                    self.out.write_all(if column > 0 { b"," } else { b"" })?;
                    self.out.write_all(csv_cell(&cell.text()).as_bytes())?;
                }
            }
            TableFormat::Json => {
                serde_json::Serializer::new(&mut self.out).collect_map(self.titles.iter().zip(cells))?
            }
            TableFormat::Aligned => {
                let is_text = |cell: &Cell<'_>| matches!(cell, Cell::Text(_) | Cell::Json(_));
                self.held.push(cells.iter().map(|cell| (cell.shown(), is_text(cell))).collect());
                return Ok(());
            }
        }
        self.out.write_all(b"\n")
    }
}
