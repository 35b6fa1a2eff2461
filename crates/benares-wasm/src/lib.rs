//! The engine as the page calls it.
//!
//! Every call names its puzzle by the fields of the page's form, and answers in JSON. The fields come as a list of
//! texts (disks, pegs, rules, from, to, peg names), which keeps a JSON parser out of the page. A refusal is thrown as
//! a string, in the page's words. The functions answer at once and run on the page's thread; an [`Engine`] may
//! search, and runs in a worker.

#![warn(missing_docs)]

mod advice;
mod checking;
mod editing;
mod engine;
mod form;
mod playing;
mod reasons;
mod resizing;
mod views;
mod wording;

pub use editing::{arrange, describe, edit};
pub use engine::Engine;
pub use playing::{carry, parse_step, walk};
