//! The text of one move, in any layout.

use std::borrow::Cow;

use super::format::{Format, Layout};
use super::pddl;
use super::template::TemplatePart;
use crate::names::{DiskNames, PegNames};
use crate::puzzle::{Disk, Move, Peg};
use crate::table::csv_cell;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LinePart<'a> {
    Text(&'a str),
    Step,
    /// The disk's number, even if it has a name.
    Number,
    Disk,
    From,
    To,
    /// The disk that the move uncovers, or else the peg.
    Off,
    Onto,
}

/// Text in which the step numbers are left out, so that it serves at any step.
#[derive(Default)]
pub(super) struct Draft {
    pub text: Vec<u8>,
    /// Where the step numbers belong.
    pub holes: Vec<usize>,
}

impl Draft {
    pub fn clear(&mut self) {
        self.text.clear();
        self.holes.clear();
    }
}

/// A layout with its names, ready to write.
pub(super) struct Spelling<'a> {
    /// What comes before all moves.
    pub header: &'static str,
    /// What comes after them.
    pub footer: &'static str,
    /// How many bytes at the start of a move's text only part it from the one before.
    pub separator: usize,
    fields: Vec<LinePart<'a>>,
    pegs: Vec<Cow<'a, str>>,
    /// From the smallest, and empty if disks go by their numbers.
    disks: Vec<Cow<'a, str>>,
    disk_prefix: &'static str,
}

impl<'a> Spelling<'a> {
    pub fn new(layout: &'a Layout, pegs: &'a PegNames, disks: Option<&'a DiskNames>) -> Spelling<'a> {
        let format = match layout {
            Layout::Format(format) => Some(*format),
            Layout::Template(_) => None,
        };
        let escape = |name: &'a String| match format {
            Some(Format::Csv) => csv_cell(name),
            Some(Format::Json) => serde_json::Value::from(name.as_str()).to_string().into(),
            _ => name.into(),
        };
        let (pegs, disks) = match format {
            Some(Format::List) => ((0..pegs.pegs()).map(|index| index.to_string().into()).collect(), disks),
            Some(Format::Pddl) => {
                let (pegs, disks) = pddl::objects(pegs, disks);
                (pegs.into_iter().map(Cow::from).collect(), disks)
            }
            _ => (pegs.all().iter().map(escape).collect(), disks),
        };
        let (header, footer, separator) = match format {
            Some(Format::List) => ("moves = [", "]\n", ", ".len()),
            Some(Format::Csv) => ("step,disk,from,to\n", "", 0),
            _ => ("", "", 0),
        };
        Spelling {
            header,
            footer,
            separator,
            fields: fields(layout, disks.is_some()),
            pegs,
            disks: disks.map_or(&[][..], DiskNames::all).iter().rev().map(escape).collect(),
            disk_prefix: if format == Some(Format::Pddl) { "d" } else { "" },
        }
    }

    /// How often a move's text holds its step number.
    pub fn holes(&self) -> usize {
        self.fields.iter().filter(|&&field| field == LinePart::Step).count()
    }

    /// Whether the text depends on the disks that lie beneath.
    pub fn looks_beneath(&self) -> bool {
        self.fields.iter().any(|field| matches!(field, LinePart::Off | LinePart::Onto))
    }

    /// The most bytes that a move adds to a [`Draft`].
    pub fn widest(&self, disks: u64) -> usize {
        let longest = |names: &[Cow<str>]| names.iter().map(|name| name.len()).max();
        let number = disks.max(1).ilog10() as usize + 1;
        let disk = longest(&self.disks).unwrap_or(self.disk_prefix.len() + number);
        let peg = longest(&self.pegs).unwrap_or(0);
        let width = |field: &LinePart| match field {
            LinePart::Text(text) => text.len(),
            LinePart::Step => size_of::<usize>(),
            LinePart::Number => number,
            LinePart::Disk => disk,
            LinePart::From | LinePart::To => peg,
            LinePart::Off | LinePart::Onto => disk.max(peg),
        };
        self.fields.iter().map(width).sum()
    }

    /// Appends a move, which takes its disk `off` one disk and puts it `onto` another.
    pub fn write(&self, step: Move, off: Option<Disk>, onto: Option<Disk>, draft: &mut Draft) {
        let Draft { text, holes } = draft;
        for field in &self.fields {
            match (field, off, onto) {
                (LinePart::Text(fixed), ..) => text.extend_from_slice(fixed.as_bytes()),
                (LinePart::Step, ..) => holes.push(text.len()),
                (LinePart::Number, ..) => write_number(step.disk, text),
                (LinePart::Disk, ..) => self.write_disk(step.disk, text),
                (LinePart::Off, Some(disk), _) | (LinePart::Onto, _, Some(disk)) => self.write_disk(disk, text),
                (LinePart::From | LinePart::Off, ..) => self.write_peg(step.from, text),
                (LinePart::To | LinePart::Onto, ..) => self.write_peg(step.to, text),
            }
        }
    }

    fn write_peg(&self, peg: Peg, text: &mut Vec<u8>) {
        match self.pegs.get(peg.index()).map_or("?", |name| name).as_bytes() {
            &[letter] => text.push(letter),
            name => text.extend_from_slice(name),
        }
    }

    fn write_disk(&self, disk: Disk, text: &mut Vec<u8>) {
        if let Some(name) = self.disks.get(disk.index()) {
            return text.extend_from_slice(name.as_bytes());
        }
        text.extend(self.disk_prefix.bytes());
        write_number(disk, text);
    }
}

fn write_number(disk: Disk, text: &mut Vec<u8>) {
    let start = text.len();
    let mut left = disk.0;
    while left > 0 {
        text.push(b'0' + (left % 10) as u8);
        left /= 10;
    }
    text[start..].reverse();
}

fn fields(layout: &Layout, named: bool) -> Vec<LinePart<'_>> {
    use LinePart::{Disk, From, Number, Off, Onto, Step, Text, To};
    let mut fields = match layout {
        Layout::Format(Format::Sentence) => {
            vec![Text(if named { "Move " } else { "Move disk " }), Disk, Text(" from "), From, Text(" to "), To]
        }
        Layout::Format(Format::Arrow) => vec![From, Text("->"), To],
        Layout::Format(Format::List) => return vec![Text(", ["), Number, Text(", "), From, Text(", "), To, Text("]")],
        Layout::Format(Format::Csv) => vec![Step, Text(","), Disk, Text(","), From, Text(","), To],
        Layout::Format(Format::Pddl) => vec![Text("(move "), Disk, Text(" "), Off, Text(" "), Onto, Text(")")],
        Layout::Format(Format::Json) => {
            let mut fields = vec![Text(r#"{"step":""#), Step, Text(r#"","disk":"#), Number];
            fields.extend([Text(r#","from":"#), From, Text(r#","to":"#), To]);
            fields.extend([Text(r#","name":"#), Disk].into_iter().filter(|_| named));
            fields.push(Text("}"));
            fields
        }
        Layout::Template(template) => template.parts().iter().map(template_field).collect(),
    };
    fields.push(Text("\n"));
    fields
}

fn template_field(part: &TemplatePart) -> LinePart<'_> {
    match part {
        TemplatePart::Text(text) => LinePart::Text(text),
        TemplatePart::Step => LinePart::Step,
        TemplatePart::Disk => LinePart::Disk,
        TemplatePart::From => LinePart::From,
        TemplatePart::To => LinePart::To,
        TemplatePart::Onto => LinePart::Onto,
    }
}
