//! Moves whose parts have titles: the rows under a header, and objects with keys.

use std::borrow::Cow;

use super::claim::PegRef;
use super::lexer::Lexer;
use super::markers::{Marker, meaning, word_hash};
use super::token::Token;
use super::vocabulary::Vocabulary;

/// A longer line is no header.
const LONGEST_HEADER: usize = 16 << 10;

/// What a title says of the cells under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Step,
    Disk,
    /// How many disks there are, in a table that counts moves.
    Disks,
    From,
    To,
    /// A whole move, or its number.
    Move,
    State,
    Stack(PegRef),
    Other,
}

impl Column {
    pub fn of(title: &str, vocabulary: &Vocabulary) -> Column {
        let lexer = Lexer::of(title, vocabulary);
        let all = &lexer.tokens[..];
        let words = &all[..all.iter().position(|token| token.marker == Marker::Open).unwrap_or(all.len())];
        let has = |tokens: &[Token<'_>], markers: &[Marker]| tokens.iter().any(|token| markers.contains(&token.marker));
        let (from, to) = ([Marker::From, Marker::Source], [Marker::To, Marker::Target, Marker::Arrow]);
        let peg = words
            .iter()
            .filter(|token| !matches!(token.marker, Marker::From | Marker::To | Marker::Disk))
            .filter_map(|token| token.slot)
            .find(|slot| matches!(slot.peg, PegRef::Peg(_) | PegRef::Number(_)));
        let is_wordy = words
            .iter()
            .filter(|token| matches!(token.marker, Marker::Unknown | Marker::English | Marker::Time))
            .count()
            > 0;
        match () {
            _ if words.len() > 5 => Column::Other,
            _ if let Some(slot) = peg => {
                if is_wordy || has(words, &[Marker::Disk, Marker::Arrow, Marker::From, Marker::Move]) || words.len() > 2
                {
                    Column::Other
                } else {
                    Column::Stack(slot.peg)
                }
            }
            _ if has(words, &[Marker::State]) => Column::State,
            _ if has(all, &from) && has(all, &to) => Column::Move,
            _ if words.len() == 1 && has(words, &[Marker::Several]) => Column::Disks,
            _ if has(words, &[Marker::Disk]) => Column::Disk,
            _ if has(words, &from) && !is_wordy => Column::From,
            _ if has(words, &to[..2]) && !is_wordy => Column::To,
            _ if has(words, &[Marker::Step, Marker::Id]) && !is_wordy => Column::Step,
            _ if has(words, &[Marker::Move]) => Column::Move,
            _ => Column::Other,
        }
    }
}

/// The header of a table.
pub(super) struct Header {
    /// A space stands for any run of them, and a zero for a run of two or more.
    separator: char,
    /// The columns of one list.
    pub columns: Vec<Column>,
    /// How many lists stand side by side.
    pub lists: usize,
}

impl Header {
    /// The header that a line is, if its titles give the parts of a move, or a position.
    pub fn of(line: &str, vocabulary: &Vocabulary) -> Option<Header> {
        // No title is a number, and most lines with one have no separator but spaces.
        let has_number = || line.as_bytes().windows(2).any(|pair| pair[0] == b' ' && pair[1].is_ascii_digit());
        if !line.bytes().any(|byte| matches!(byte, b'|' | b'&' | b'\t' | b';' | b','))
            && has_number()
            && !line.contains("  ")
        {
            return None;
        }
        let separators = ['|', '&', '\t', ';', ',', '\0', ' '].into_iter().filter(|_| line.len() <= LONGEST_HEADER);
        let occurs = |separator: &char| match separator {
            '\0' => line.trim().contains("  "),
            ' ' => {
                line.len() < 32
                    && line
                        .split_whitespace()
                        .all(|title| meaning(word_hash(title)).0 != Marker::Unknown || title.contains(['_', '#']))
            }
            _ => line.contains(*separator),
        };
        separators.filter(occurs).take(2).find_map(|separator| {
            let titles = cells(line, separator);
            if titles
                .iter()
                .any(|title| title.starts_with(|c: char| c.is_ascii_digit()) || separator != '|' && title.contains(':'))
            {
                return None;
            }
            let mut columns: Vec<Column> = titles.iter().map(|title| Column::of(title, vocabulary)).collect();
            // Italian and Spanish "A" is "to".
            if let Some(at) =
                (1..titles.len()).find(|&at| columns[at - 1] == Column::From && titles[at].eq_ignore_ascii_case("a"))
            {
                columns[at] = Column::To;
            }
            let count = |wanted: &[Column]| wanted.iter().filter(|column| columns.contains(column)).count();
            let has_moves =
                count(&[Column::Disk, Column::From, Column::To]) > 1 || separator != ' ' && count(&[Column::State]) > 0;
            let has_stacks =
                columns.iter().filter(|column| matches!(column, Column::Stack(_))).count() == vocabulary.peg_count;
            let is_ruled = matches!(separator, '|' | '&')
                && line.trim_start().starts_with('|')
                && (count(&[Column::Move, Column::Disks]) > 0 || has_stacks)
                && 3 * titles.iter().filter(|title| title.is_empty()).count() <= titles.len();
            let names_pegs = (!has_stacks || separator == ' ')
                && separator != '|'
                && columns.iter().any(|column| matches!(column, Column::Stack(_)));
            let is_prose = names_pegs || separator == ' ' && columns.contains(&Column::Other);
            let repeats = |width: &usize| {
                columns.chunks(*width).all(|list| {
                    list == &columns[..*width] || columns[*width - 1] == Column::Other && list == &columns[..*width - 1]
                })
            };
            let width = (2..=columns.len().div_ceil(2).min(8)).find(repeats).unwrap_or(columns.len());
            let lists = columns.len().div_ceil(width.max(1));
            columns.truncate(width);
            ((has_moves || is_ruled) && !is_prose && titles.len() > 1).then_some(Header { separator, columns, lists })
        })
    }

    /// The cells of a line, if it is cut as the header is.
    pub fn cells<'t>(&self, line: &'t str) -> Option<Vec<Cow<'t, str>>> {
        Some(cells(line, self.separator))
            .filter(|cells| cells.len() > 1 || self.is_ruled() && line.contains(self.separator))
    }

    /// Whether its separator is one that prose does not use.
    pub fn is_ruled(&self) -> bool {
        matches!(self.separator, '|' | '&' | '\t')
    }
}

fn cells(line: &str, separator: char) -> Vec<Cow<'_, str>> {
    let line = if separator == '\t' { line } else { line.trim() };
    match separator {
        ' ' => line.split_whitespace().map(Cow::from).collect(),
        '\0' => line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(Cow::from).collect(),
        '|' => {
            let line = line.strip_prefix('|').unwrap_or(line);
            line.strip_suffix('|').unwrap_or(line).split('|').map(|cell| cell.trim().into()).collect()
        }
        _ => split(line, separator, &['"']).map(|cell| unquoted(cell, false)).collect(),
    }
}

/// Cuts at each separator that is not within quotes or brackets.
fn split<'t>(text: &'t str, separator: char, quotes: &'t [char]) -> impl Iterator<Item = &'t str> {
    let (mut quote, mut depth, mut is_escaped) = (None, 0, false);
    let is_cut = move |c: char| {
        match quote {
            _ if is_escaped => {}
            Some(open) => quote = quote.filter(|_| c != open),
            None if quotes.contains(&c) => quote = Some(c),
            None => depth = (depth + i32::from("[{".contains(c)) - i32::from("]}".contains(c))).max(0),
        }
        is_escaped = !is_escaped && c == '\\' && quotes.len() > 1;
        c == separator && quote.is_none() && depth == 0
    };
    text.split(is_cut).map(str::trim)
}

fn unquoted(cell: &str, is_json: bool) -> Cow<'_, str> {
    let within = |quote: char| cell.strip_prefix(quote)?.strip_suffix(quote);
    match within('"') {
        Some(text) if is_json && text.contains('\\') => {
            serde_json::from_str::<String>(cell).map_or(text.into(), Cow::from)
        }
        Some(text) if text.contains('"') => text.replace("\"\"", "\"").into(),
        text => text.or(within('\'')).unwrap_or(cell).into(),
    }
}

/// The column and the value of `key: value`.
pub(super) fn field<'t>(text: &'t str, vocabulary: &Vocabulary) -> Option<(Column, Cow<'t, str>)> {
    let (key, value) = text.split_once([':', '=']).filter(|(key, _)| key.len() < 32)?;
    Some((Column::of(key, vocabulary), unquoted(value.trim(), true)))
}

/// The fields of an object in braces.
pub(super) fn object<'t>(text: &'t str, vocabulary: &Vocabulary) -> Option<Vec<(Column, Cow<'t, str>)>> {
    let within =
        text.trim_start_matches([' ', '\t', '-']).trim_end_matches([' ', ',']).strip_prefix('{')?.strip_suffix('}')?;
    split(within, ',', &['"', '\''])
        .filter(|pair| !pair.is_empty())
        .map(|pair| field(pair, vocabulary))
        .filter(|found| !matches!(found, Some((Column::Other, _))))
        .collect::<Option<Vec<_>>>()
        .filter(|fields| !fields.is_empty())
}
