//! Turns each line into entries, in the way that its surroundings call for: as a template, a row, a field or free text.

use std::borrow::Cow;

use super::claim::{Excerpt, Flaw};
use super::entry::{Content, Entry, Lead, LineShape};
use super::label::is_code;
use super::lexer::{Lexer, normalized};
use super::line::LineReader;
use super::markers::Cues;
use super::phrase::Tone;
use super::repairs::TextRepairs;
use super::row::read_row;
use super::table::{Column, Header, field, object};
use super::template::match_line;
use super::vocabulary::Vocabulary;
use crate::write::TemplatePart;

/// Lists that stand side by side are held until their table ends, up to this many moves.
const MOST_HELD: usize = 1 << 16;

pub(super) struct Parser<'a> {
    pub lines: LineReader<'a>,
    template: Option<&'a [TemplatePart]>,
    /// The number that the template's `{step}` should have next.
    pub next_step: u64,
    header: Option<Header>,
    /// The moves of lists that stand side by side.
    held: Vec<Entry>,
    /// The fields of a move that has a key a line, and its first line.
    fields: Vec<(Column, Cow<'static, str>)>,
    fields_at: Excerpt,
    is_in_code: bool,
}

impl<'a> Parser<'a> {
    pub fn new(vocabulary: &'a Vocabulary, template: Option<&'a [TemplatePart]>) -> Parser<'a> {
        let (held, fields, fields_at) = Default::default();
        Parser {
            lines: LineReader::new(vocabulary),
            template,
            next_step: 1,
            header: None,
            held,
            fields,
            fields_at,
            is_in_code: false,
        }
    }

    /// Whether the next line will read the same whatever the lines before it were, as long as they were moves.
    pub fn is_at_rest(&self) -> bool {
        self.held.is_empty() && self.fields.is_empty()
    }

    /// Ends whatever takes several lines.
    pub fn finish(&mut self) {
        self.end_table();
        self.finish_block();
    }

    /// The same, but a table may go on.
    pub fn finish_block(&mut self) {
        if !self.held.is_empty() {
            self.end_table();
        }
        self.end_fields();
        self.lines.end_drawing();
        self.is_in_code = false;
    }

    /// Reads a text as the template, if there is one and the text matches it.
    pub fn templated(&mut self, text: &str, excerpt: &Excerpt) -> bool {
        let Some(found) =
            self.template.and_then(|parts| match_line(parts, text, self.lines.vocabulary, self.next_step))
        else {
            return false;
        };
        let is_due = found.step.is_none_or(|step| step == self.next_step);
        let content = if is_due { Content::Move(found.claim) } else { Content::Flawed(Flaw::WrongStep) };
        let entry = Entry::new(content, TextRepairs::empty(), excerpt.clone());
        self.lines.entries.push(Entry { label: found.step.map(|step| step as i64), is_regular: true, ..entry });
        self.next_step += 1;
        true
    }

    /// Whether a line, or the part of it before a list, belongs to a program.
    pub fn is_code(&self, text: &str) -> bool {
        is_code(text)
            || self.is_in_code
                && (text.trim_start().starts_with(['#', '*']) && text.starts_with([' ', '\t'])
                    || text.trim_end().ends_with('=') && text.starts_with([' ', '\t']))
    }

    pub fn line(&mut self, text: &str, excerpt: Excerpt) {
        if text.trim().is_empty() {
            if self.fields.iter().any(|(column, _)| *column == Column::To) {
                self.end_fields();
            }
            return self.lines.entries.push(Entry::new(Content::Blank, TextRepairs::empty(), excerpt));
        }
        let (vocabulary, text) = (self.lines.vocabulary, &*normalized(text));
        let is_code = self.is_code(text);
        self.is_in_code = is_code || self.is_in_code && text.starts_with([' ', '\t']);
        if is_code {
            self.end_fields();
            return self.lines.entries.push(Entry::new(Content::Talk, TextRepairs::empty(), excerpt));
        }
        // The count line of the JSON format.
        if let Some(count) = text.strip_prefix(r#"{"moves":""#).and_then(|rest| rest.split('"').next()?.parse().ok()) {
            return self.lines.entries.push(Entry::new(Content::Count(count), TextRepairs::empty(), excerpt));
        }
        if self.field_line(text, &excerpt) {
            return;
        }
        let before = self.lines.entries.len();
        if !self.table_line(text, &excerpt)
            && !object(text, vocabulary).is_some_and(|fields| read_row(&mut self.lines, &fields, &excerpt))
        {
            let lexer = Lexer::of(text, vocabulary);
            self.lines.read(text, lexer, excerpt);
        }
        for entry in self.lines.entries[before..].iter_mut().filter(|_| self.template.is_some()) {
            entry.content = match (&entry.content, entry.phrase.count) {
                (_, Some(count)) => Content::Count(count),
                (Content::Unsettled, _) if entry.phrase.is_several => Content::Talk,
                (Content::Unsettled, _) if entry.phrase.tone == Tone::Plain => Content::Flawed(Flaw::NotTheTemplate),
                (Content::Unsettled, _) => Content::Garbled,
                _ => continue,
            };
        }
    }

    /// Reads an element of a bracketed list, or a move that is given apart.
    pub fn element(&mut self, text: &str, excerpt: Excerpt) {
        let (vocabulary, before) = (self.lines.vocabulary, self.lines.entries.len());
        let text = &*normalized(text.trim());
        if !object(text, vocabulary).is_some_and(|fields| read_row(&mut self.lines, &fields, &excerpt)) {
            let lexer = Lexer::of(text, vocabulary);
            self.lines.read(text, lexer, excerpt);
            self.lines.end_drawing();
        }
        for entry in &mut self.lines.entries[before..] {
            entry.shape = LineShape { lead: Lead::Element, is_heading: false };
        }
    }

    /// Reads a line that is a header, or stands under one.
    fn table_line(&mut self, text: &str, excerpt: &Excerpt) -> bool {
        let vocabulary = self.lines.vocabulary;
        let Some(header) = self.header.take() else {
            self.header = Header::of(text, vocabulary).filter(|_| self.template.is_none());
            return self.header.is_some();
        };
        if !text.contains(|c: char| c.is_ascii_digit())
            && let Some(next) = Header::of(text, vocabulary)
        {
            self.end_table();
            self.header = Some(next);
            return true;
        }
        let (cells, before) = (header.cells(text), self.lines.entries.len());
        let mut is_row = false;
        for list in cells.iter().flat_map(|cells| cells.chunks(header.columns.len()).take(header.lists)) {
            let fields: Vec<_> = header.columns.iter().copied().zip(list.iter().cloned()).collect();
            is_row |= read_row(&mut self.lines, &fields, excerpt);
        }
        if header.lists > 1 && self.held.len() < MOST_HELD {
            self.held
                .extend(self.lines.entries.drain(before..).filter(|entry| matches!(entry.content, Content::Unsettled)));
        }
        if !is_row && let Some(next) = Header::of(text, vocabulary) {
            self.end_table();
            self.header = Some(next);
            return true;
        }
        // A row that holds no move is a rule or the title of a section.
        let is_section = !is_row && cells.is_some() && header.is_ruled();
        if is_section && header.lists == 1 && header.columns[0] != Column::Disks && text.contains(char::is_alphanumeric)
        {
            let lexer = Lexer::of(text, vocabulary);
            let is_titled = cells.iter().flatten().skip(1).filter(|cell| !cell.is_empty()).count() < 2
                || lexer.tokens.iter().any(|token| token.cues.contains(Cues::PART));
            self.lines.read(text, lexer, excerpt.clone());
            self.lines.entries[before..].iter_mut().for_each(|entry| {
                (entry.shape.is_heading, entry.label) = (is_titled, entry.label.filter(|_| !is_titled))
            });
        }
        let is_kept = is_row || is_section || header.lists == 1 && !header.is_ruled();
        self.header = Some(header);
        if !is_kept && self.header.as_ref().is_some_and(|header| header.lists > 1) {
            self.end_table();
        }
        is_row || is_section || !text.contains(char::is_alphanumeric) && text.contains("--")
    }

    /// Hands over the moves of lists that stand side by side, in the order of their numbers.
    fn end_table(&mut self) {
        self.header = None;
        if let Some(first) = self.held.first().filter(|_| self.held.iter().any(|entry| entry.label.is_none())) {
            self.held = vec![Entry { content: Content::Flawed(Flaw::SideBySide), ..first.clone() }];
        }
        self.held.sort_by_key(|entry| entry.label);
        self.lines.entries.append(&mut self.held);
    }

    /// Takes a line such as `- from: A`, if it is a field of a move.
    fn field_line(&mut self, text: &str, excerpt: &Excerpt) -> bool {
        if self.fields.is_empty() && !text.contains(':') {
            return false;
        }
        let pair = text.split(" #").next().unwrap_or(text).trim().trim_end_matches(',');
        let (is_bullet, pair) = (pair.starts_with("- "), pair.trim_start_matches("- "));
        let is_short = |value: &str| {
            value.split_whitespace().count() <= 2
                && !value.is_empty()
                && !value.contains([':', '=', ',', '>', '→', '['])
        };
        let is_key = |key: &str| !key.contains(|c: char| c.is_ascii_digit()) && key.split_whitespace().count() <= 2;
        let found =
            pair.split_once(':').filter(|(key, _)| is_key(key)).and_then(|_| field(pair, self.lines.vocabulary));
        let is_open = !self.fields.is_empty();
        match found {
            Some((column @ (Column::Step | Column::Disk | Column::From | Column::To), value)) if is_short(&value) => {
                if is_bullet && text.len() - text.trim_start().len() <= self.fields_indent()
                    || self.fields.iter().any(|(each, _)| *each == column)
                {
                    self.end_fields();
                }
                if self.fields.is_empty() {
                    self.fields_at = excerpt.clone();
                }
                self.fields.push((column, value.into_owned().into()));
                true
            }
            Some((Column::Other, _)) if is_open && !is_bullet => true,
            None if is_open && (pair.is_empty() || pair.starts_with('#')) => true,
            _ => {
                self.end_fields();
                false
            }
        }
    }

    /// The indent of the bullet that opened the fields, if the fields after it have none.
    fn fields_indent(&self) -> usize {
        let text = &self.fields_at.text;
        text.len() - text.trim_ascii_start().len()
    }

    fn end_fields(&mut self) {
        let (fields, excerpt) = (std::mem::take(&mut self.fields), self.fields_at.clone());
        let parts = fields.iter().filter(|(column, _)| *column != Column::Step).count();
        if parts > 1 && read_row(&mut self.lines, &fields, &excerpt) {
            // One such move by itself is more likely the puzzle, restated.
            self.lines
                .entries
                .last_mut()
                .into_iter()
                .filter(|entry| !entry.phrase.is_spoilt)
                .for_each(|entry| entry.phrase.tone = Tone::Told);
        } else if !fields.is_empty() {
            self.lines.entries.push(Entry::new(Content::Talk, TextRepairs::empty(), excerpt));
        }
    }
}
