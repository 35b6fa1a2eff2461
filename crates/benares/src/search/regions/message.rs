//! Jobs and their results as bytes.
//!
//! Every message, in every version, is an envelope: eight bytes that say what it is, two texts (each a byte of length
//! and UTF-8) with the sender's version and name, a body, and the CRC-32 of all that. Only the same version reads a
//! body, so bodies may change freely from one release to the next.

use std::io::{self, Read, Take, Write};

use super::fields::{self, array, bytes, require};
use super::job::{Job, JobResult, Shape, most_region_disks};
use crate::puzzle::{Peg, Rules};
use crate::search::state::Packing;
use crate::search::tiles::MAX_PEGS;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
const JOB: &[u8; 8] = b"BENARES?";
const ANSWER: &[u8; 8] = b"BENARES!";

/// Which job a result is for. The checksum tells it from a job of another search with the same ticket.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct JobId {
    pub ticket: u64,
    pub checksum: u32,
}

pub(super) struct ReceivedJob {
    pub id: JobId,
    pub shape: Shape,
    pub vectors: bool,
    pub job: Job,
}

/// A job's result, and what it cost.
pub(super) struct Answer {
    pub id: JobId,
    pub ticks: u64,
    pub states: u64,
    pub result: JobResult,
}

pub(super) enum BadMessage {
    Damaged,
    OtherVersion { sender: String, version: String },
}

impl From<io::Error> for BadMessage {
    fn from(_: io::Error) -> BadMessage {
        BadMessage::Damaged
    }
}

/// The message and its checksum. `room` is about the size of the body.
fn seal(kind: &[u8], sender: &str, room: usize, body: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> (Vec<u8>, u32) {
    let mut out = Vec::with_capacity(room + 4096);
    out.extend(kind);
    for text in [VERSION, &sender[..sender.floor_char_boundary(255)]] {
        out.push(text.len() as u8);
        out.extend(text.as_bytes());
    }
    body(&mut out).expect("a list takes any bytes");
    let checksum = crc32fast::hash(&out);
    out.extend(checksum.to_le_bytes());
    (out, checksum)
}

/// The body and the checksum.
fn open<'m>(kind: &[u8; 8], message: &'m [u8]) -> Result<(Take<&'m [u8]>, u32), BadMessage> {
    let (content, checksum) = message.split_last_chunk().ok_or(BadMessage::Damaged)?;
    let (mut input, checksum) = (content.take(content.len() as u64), u32::from_le_bytes(*checksum));
    require(crc32fast::hash(content) == checksum && array(&mut input)? == *kind)?;
    let mut text = || {
        let [length] = array(&mut input)?;
        bytes(&mut input, length.into()).map(|text| String::from_utf8_lossy(&text).into_owned())
    };
    let (version, sender) = (text()?, text()?);
    if version == VERSION { Ok((input, checksum)) } else { Err(BadMessage::OtherVersion { sender, version }) }
}

pub(super) fn write_job(ticket: u64, shape: &Shape, vectors: bool, job: &Job) -> (JobId, Vec<u8>) {
    let room = job.borders.iter().map(|border| border.bytes.len()).sum();
    let (message, checksum) = seal(JOB, "", room, |out| {
        out.write_all(&ticket.to_le_bytes())?;
        out.write_all(&[shape.small.pegs as u8, shape.small.disks as u8])?;
        out.write_all(&fields::rules_bytes(&shape.rules))?;
        out.write_all(&[vectors, job.wants_layers, job.start.is_some()].map(u8::from))?;
        out.write_all(&fields::state_bytes(shape.small, job.start.unwrap_or(0)))?;
        job.borders.iter().try_for_each(|border| fields::write_border(out, border))
    });
    (JobId { ticket, checksum }, message)
}

pub(super) fn read_job(message: &[u8]) -> Result<ReceivedJob, BadMessage> {
    let (mut input, checksum) = open(JOB, message)?;
    let id = JobId { ticket: u64::from_le_bytes(array(&mut input)?), checksum };
    let shape = read_shape(&mut input)?;
    let [vectors, wants_layers, has_start] = array(&mut input)?.map(|flag| flag != 0);
    let start = has_start.then_some(fields::read_state(&mut input, shape.small)?);
    let borders = fields::shared(fields::read_borders(&mut input, &shape)?);
    require(input.limit() == 0)?;
    Ok(ReceivedJob { id, shape, vectors, job: Job { borders, start, wants_layers } })
}

fn read_shape(input: &mut Take<&[u8]>) -> Result<Shape, BadMessage> {
    let [pegs, disks] = array(input)?.map(usize::from);
    require((3..=MAX_PEGS).contains(&pegs) && disks <= most_region_disks(pegs))?;
    let allowed = bytes(input, pegs * pegs)?;
    let edges = (0..allowed.len()).filter(|&edge| allowed[edge] != 0);
    let rules = Rules::from_edges(pegs, edges.map(|edge| (Peg((edge / pegs) as u8), Peg((edge % pegs) as u8))));
    let (Ok(rules), Ok(small)) = (rules, Packing::new(pegs, disks as u64)) else { return Err(BadMessage::Damaged) };
    Ok(Shape::new(rules, small))
}

/// The reply to a job of another version: an envelope alone.
pub(super) fn write_refusal(worker: &str) -> Vec<u8> {
    seal(ANSWER, worker, 0, |_| Ok(())).0
}

pub(super) fn write_answer(worker: &str, answer: &Answer) -> Vec<u8> {
    let Answer { id, ticks, states, result } = answer;
    let room = result.borders.iter().map(|border| border.bytes.len()).sum();
    let body = |out: &mut Vec<u8>| {
        out.write_all(&id.checksum.to_le_bytes())?;
        [id.ticket, *ticks, *states].iter().try_for_each(|number| out.write_all(&number.to_le_bytes()))?;
        fields::write_layers(out, &result.layers)?;
        result.borders.iter().try_for_each(|border| fields::write_border(out, border))
    };
    seal(ANSWER, worker, room, body).0
}

pub(super) fn read_answer(message: &[u8], shape: &Shape) -> Result<Answer, BadMessage> {
    let (mut input, _) = open(ANSWER, message)?;
    let checksum = u32::from_le_bytes(array(&mut input)?);
    let [ticket, ticks, states] = [array(&mut input)?, array(&mut input)?, array(&mut input)?].map(u64::from_le_bytes);
    let layers = fields::read_layers(&mut input, shape)?;
    let borders = fields::read_borders(&mut input, shape)?;
    require(input.limit() == 0)?;
    Ok(Answer { id: JobId { ticket, checksum }, ticks, states, result: JobResult { borders, layers } })
}
