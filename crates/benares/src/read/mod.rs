//! Finds the moves in a text, as people and language models write them.
//!
//! The reader streams. It cuts the text at line ends and at the tags of thinking and answers, and tells a [`Listener`]
//! what each line holds. Which of several lists to judge is the listener's affair.

mod brackets;
mod claim;
mod cursor;
mod disk;
mod known;
mod label;
mod lexer;
mod liberties;
mod line;
mod log;
mod mapping;
mod memo;
mod mention;
mod parser;
mod pattern;
mod peg;
mod prose;
mod reader;
mod row;
mod sentence;
mod single;
mod table;
mod tag;
mod tuple;
mod vocabulary;
mod words;

pub(crate) use claim::{Beneath, Claim, Form, Gap, Item, KeptSource, Listener, Said, Source, Spot, Style, Tone};
pub(crate) use liberties::Liberties;
pub(crate) use reader::{PIECE_BYTES, Reader};
pub(crate) use single::MoveReader;
pub(crate) use vocabulary::Vocabulary;
