//! Text from files and stdin, however it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Failure, Result};
use crate::output;
use crate::patient::Patient;
use crate::titles::names_in;

/// The most bytes in an `@FILE`, or in a line of steps or positions.
const MAX_TEXT_BYTES: u64 = 32 << 20;

/// A file, or stdin for `-`, as UTF-8 without a byte-order mark.
pub fn open(path: &Path) -> Result<impl Read + Send + use<>> {
    let bytes: Box<dyn Read + Send> = match path.to_str() {
        Some("-") => Box::new(Patient(io::stdin())),
        _ => Box::new(File::open(path).map_err(|error| unreadable(path, error))?),
    };
    Ok(decoded(bytes))
}

/// Text as UTF-8 without a byte-order mark, however it was saved.
pub fn decoded<R: Read>(bytes: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The files that were named, or else stdin.
pub fn or_stdin(files: Vec<PathBuf>) -> Vec<PathBuf> {
    if files.is_empty() && io::stdin().is_terminal() {
        output::note("reading from the terminal; end with Ctrl-D");
    }
    if files.is_empty() { vec!["-".into()] } else { files }
}

/// What a message calls a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!("cannot read {}: {cause}", name(path)))
}

/// What was read with a limit of one byte past [`MAX_TEXT_BYTES`].
fn bounded_text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(unreadable(path, format!("the text is longer than the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| unreadable(path, "it is not UTF-8 text; save it as UTF-8"))
}

fn read_file(path: &str) -> Result<String> {
    let (path, mut bytes) = (Path::new(path), Vec::new());
    open(path)?.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    bounded_text(path, bytes)
}

/// A position as typed, or from `@FILE`. A peg's name wins over the file.
pub fn position(argument: &str, peg_names: Option<&[String]>) -> Result<String> {
    let is_name = peg_names.is_some_and(|names| names.iter().any(|name| name.eq_ignore_ascii_case(argument)));
    match argument.strip_prefix('@') {
        Some(path) if !is_name => read_file(path),
        _ => Ok(argument.into()),
    }
}

/// Several positions, which together may be as long as one file.
pub fn positions(arguments: &[String], peg_names: Option<&[String]>) -> Result<Vec<String>> {
    let mut bytes = 0;
    let read = |argument: &String| {
        let text = position(argument, peg_names)?;
        bytes += text.len() as u64;
        let advice = "give them on stdin, one a line";
        let too_long = || format!("the positions are longer than the limit of {} MiB; {advice}", MAX_TEXT_BYTES >> 20);
        if bytes <= MAX_TEXT_BYTES { Ok(text) } else { Err(Failure::new(too_long())) }
    };
    arguments.iter().map(read).collect()
}

/// A text as typed, or from `@FILE`.
pub fn text(argument: &str) -> Result<String> {
    argument.strip_prefix('@').map_or(Ok(argument.into()), read_file)
}

/// A comma list, or the lines of `@FILE` that are not blank or its title.
pub fn names(argument: &str) -> Result<Vec<String>> {
    let Some(path) = argument.strip_prefix('@') else { return Ok(benares::split_names(argument)) };
    let text = read_file(path)?;
    let names: Vec<String> = names_in(&text).take(benares::MAX_LISTED_DISKS as usize + 1).map(String::from).collect();
    if names.len() as u64 > benares::MAX_LISTED_DISKS {
        return Err(unreadable(Path::new(path), format!("it has more than {} names", benares::MAX_LISTED_DISKS)));
    }
    Ok(names)
}

/// A command's arguments one by one, with the lines of stdin that are not blank in the place of `-`.
pub struct Queries {
    arguments: std::vec::IntoIter<String>,
    stdin: Option<BufReader<Box<dyn Read>>>,
    line: u64,
    /// Last first. There are several where a lone carriage return ends each.
    rest_of_line: Vec<String>,
}

impl Queries {
    pub fn new(arguments: Vec<String>) -> Queries {
        Queries { arguments: arguments.into_iter(), stdin: None, line: 0, rest_of_line: Vec::new() }
    }

    /// The next query. Flushes `answers` before waiting for input, so that another program can converse.
    pub fn next(&mut self, answers: &mut impl Write) -> Result<Option<String>> {
        let path = Path::new("-");
        loop {
            let Some(stdin) = &mut self.stdin else {
                match self.arguments.next() {
                    Some(argument) if argument == "-" => self.stdin = Some(BufReader::new(Box::new(open(path)?))),
                    argument => return Ok(argument),
                }
                continue;
            };
            if let Some(query) = self.rest_of_line.pop() {
                return Ok(Some(query));
            }
            if !stdin.buffer().contains(&b'\n') {
                answers.flush()?;
            }
            let mut bytes = Vec::new();
            stdin.take(MAX_TEXT_BYTES + 1).read_until(b'\n', &mut bytes).map_err(|error| unreadable(path, error))?;
            self.line += 1;
            match bounded_text(path, bytes)?.as_str() {
                "" => self.stdin = None,
                line => {
                    let queries = line.rsplit('\r').map(str::trim).filter(|query| !query.is_empty());
                    self.rest_of_line.extend(queries.map(String::from));
                }
            }
        }
    }

    /// Adds the place of the latest query to a failure, if it came from stdin.
    pub fn blame(&self, failure: impl Into<Failure>) -> Failure {
        match failure.into() {
            Failure::Message(message) if self.stdin.is_some() => {
                Failure::new(format!("line {} of stdin: {message}", self.line))
            }
            failure => failure,
        }
    }
}
