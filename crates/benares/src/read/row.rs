//! The header and the rows of a table, as items.

use super::disk::Subject;
use super::lexer::{Kind, Token, is_separator};
use super::line::Line;
use super::parser::{Parser, cursor};
use super::table::{Column, Table, column};
use super::tuple::StepAt;
use super::words::Word;
use super::{Claim, Form, Gap, Item, Said, Spot};
use crate::puzzle::Disk;

/// The cells of a row, by what their columns hold.
#[derive(Default)]
struct Row {
    /// With whether it opens the row.
    step: Option<(u64, bool)>,
    disk: Option<String>,
    from: Option<String>,
    to: Option<String>,
    action: Option<String>,
    state: Option<String>,
    /// A second move stands beside the first, and nothing says which comes next.
    is_double: bool,
}

impl Row {
    fn new(columns: &[Column], cells: Vec<String>) -> Row {
        let (mut row, mut cells) = (Row::default(), cells.into_iter());
        for (index, column) in columns.iter().enumerate() {
            let cell = cells.next().unwrap_or_default();
            let slot = match (column, cell.parse::<u64>()) {
                (Column::Step | Column::Action, Ok(step)) => {
                    row.step.get_or_insert((step, index == 0));
                    continue;
                }
                (Column::SecondAction, _) if row.action.is_none() => &mut row.action,
                (Column::SecondAction | Column::SecondTo, _) => {
                    row.is_double |= cell.contains(char::is_alphanumeric);
                    continue;
                }
                (Column::Step | Column::Other, _) => continue,
                (Column::Disk, _) => &mut row.disk,
                (Column::From, _) => &mut row.from,
                (Column::To, _) => &mut row.to,
                (Column::Action, _) => &mut row.action,
                (Column::State, _) => &mut row.state,
            };
            slot.get_or_insert(cell);
        }
        row
    }
}

impl Parser<'_> {
    /// Opens a table, if the line that was just lexed is a header.
    pub fn header(&mut self, text: &str) -> bool {
        let is_title = |token: &Token| {
            matches!(
                token.kind,
                Kind::Word(Word::To | Word::Target | Word::Move | Word::Moves | Word::State | Word::Disk | Word::Step)
            )
        };
        let is_sentence = text.trim_end().ends_with(['.', ':', '?', '!']);
        // No title has more than a few words.
        let cells = self.tokens.iter().filter(|token| is_separator(token.kind)).count() + 1;
        let is_wordy = self.tokens.len() > 6 * cells.max(2);
        if is_sentence || is_wordy || !(self.tokens.len() <= 12 || self.tokens.iter().any(is_title)) {
            return false;
        }
        let (vocabulary, tokens) = (self.vocabulary, &mut self.tokens);
        let Some(table) = Table::from_header(text, |title| column(cursor(title, vocabulary, tokens))) else {
            return false;
        };
        self.table = Some(table);
        self.items = vec![Item::Header];
        true
    }

    /// Reads a row of the open table, and returns its step. A line that does not fit is left alone.
    pub fn row(&mut self, text: &str) -> Option<Option<StepAt>> {
        let table = self.table.as_mut().filter(|table| text.as_bytes().contains(&table.delimiter))?;
        let cells = table.cells(text);
        let row = Row::new(&table.columns, cells);
        match &row {
            Row { to: Some(_), .. } | Row { from: Some(_), action: None, .. } => self.route(&row, text)?,
            Row { action: Some(action), .. } => self.action(action, row.disk.as_deref())?,
            Row { state, .. } => self.positions(state.as_ref()?, true).then_some(())?,
        }
        if row.is_double {
            self.items = vec![Item::Garbled];
        }
        let [Item::Move(said)] = &mut self.items[..] else { return Some(None) };
        said.step = row.step.map(|(step, _)| step);
        let leading = row.step.filter(|&(_, leads)| leads).map(|(step, _)| step);
        Some(leading.zip(text.find(|c: char| c.is_ascii_digit())))
    }

    /// A move in a cell for each of its parts.
    fn route(&mut self, row: &Row, text: &str) -> Option<()> {
        let disk = row.disk.as_deref().filter(|cell| !cell.is_empty()).map(|cell| self.disk_in(cell));
        let from = row.from.as_deref().map_or(Some(Spot::Unsaid), |cell| self.peg_in(cell));
        let to = row.to.as_deref().and_then(|cell| self.peg_in(cell));
        [from, to].into_iter().find(|spot| matches!(spot, Some(Spot::Peg(_) | Spot::Number(_))))?;
        let item = match (from, to, disk) {
            (Some(from), Some(to), None | Some(Some(_))) => {
                Item::Move(Said::new(Claim::new(disk.flatten(), from, to), Form::Worded))
            }
            // Another notation has taken over.
            _ if text.contains(['[', '(', '>']) => return None,
            _ if row.to.as_deref() == Some("") => Item::Gap(Gap::CutOff),
            _ => Item::Garbled,
        };
        self.items.push(item);
        Some(())
    }

    /// A move in one cell.
    fn action(&mut self, cell: &str, disk: Option<&str>) -> Option<()> {
        let disk = disk.and_then(|cell| self.disk_in(cell));
        Line::read(cursor(cell, self.vocabulary, &mut self.tokens), &mut self.items);
        match &mut self.items[..] {
            [Item::Move(said)] => (said.form, said.claim.disk) = (Form::Worded, said.claim.disk.or(disk)),
            [Item::Prose(_) | Item::Count(_)] => return self.items.pop().and(None),
            _ => {}
        }
        Some(())
    }

    fn peg_in(&mut self, cell: &str) -> Option<Spot> {
        // An apostrophe is a spreadsheet's mark that a cell is text.
        if let Some(peg) = self.vocabulary.peg(cell).or_else(|| self.vocabulary.peg(cell.strip_prefix('\'')?)) {
            return Some(Spot::Peg(peg));
        }
        let mut cursor = cursor(whole_number(cell), self.vocabulary, &mut self.tokens);
        cursor.peg().filter(|_| cursor.rest().iter().all(|token| is_separator(token.kind)))
    }

    fn disk_in(&mut self, cell: &str) -> Option<Disk> {
        let named = self.vocabulary.disk(cell).or_else(|| self.vocabulary.disk(cell.strip_prefix('\'')?));
        let mut number = cursor(whole_number(cell), self.vocabulary, &mut self.tokens);
        let numbered = number.bare_disk().filter(|_| matches!(number.peek(), None | Some(Kind::Open)));
        named.or(numbered).or_else(|| {
            match cursor(&format!("{cell} disk"), self.vocabulary, &mut self.tokens).subject()? {
                Subject::Disk(disk) => Some(disk),
                _ => None,
            }
        })
    }
}

/// A data frame writes `2` as `2.0`.
fn whole_number(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|number| number.parse::<u32>().is_ok()).unwrap_or(cell)
}
