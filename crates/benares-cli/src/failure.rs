//! How a command ends.

use std::fmt::Display;
use std::io;

use benares::{FrontEnd, LayoutError, Message, NameError, NotationError, NumberError, OptionError};
use benares::{PictureError, Place, PuzzleError};

use crate::flags::Flags;

/// An answer was given: exit 0, or exit 1 if it is no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Answer {
        if yes { Answer::Yes } else { Answer::No }
    }
}

/// No answer was given, or nobody is left to read it.
#[derive(Debug)]
pub enum Failure {
    /// Exit 2, with this on stderr.
    Message(String),
    /// The run ends quietly.
    ClosedPipe,
}

pub type Result<T = Answer> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Display) -> Failure {
        Failure::Message(message.to_string())
    }

    /// An error of the library, which names settings by their flags.
    pub fn worded(error: &impl Message) -> Failure {
        Failure::Message(error.word(&Flags))
    }
}

/// A bare I/O error is a failed write to stdout. Code that reads, or writes a file, names the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(format!("cannot write the output: {error}")),
        }
    }
}

impl From<OptionError> for Failure {
    fn from(error: OptionError) -> Failure {
        Failure::Message(pointing(&error, &Flags))
    }
}

/// What is wrong with an option, with a mark under the place.
pub fn pointing(error: &OptionError, front_end: &dyn FrontEnd) -> String {
    let message = error.word(front_end);
    match error.place() {
        Some(Place { before, after, .. }) => {
            format!("{message}\n    {before}{after}\n    {}^", " ".repeat(before.chars().count()))
        }
        None => message,
    }
}

impl From<NotationError> for Failure {
    fn from(error: NotationError) -> Failure {
        OptionError::from(error).into()
    }
}

impl From<NameError> for Failure {
    fn from(error: NameError) -> Failure {
        Failure::worded(&error)
    }
}

impl From<LayoutError> for Failure {
    fn from(error: LayoutError) -> Failure {
        Failure::worded(&error)
    }
}

impl From<NumberError> for Failure {
    fn from(error: NumberError) -> Failure {
        Failure::new(error)
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Failure {
        Failure::new(error)
    }
}

impl From<PictureError> for Failure {
    fn from(error: PictureError) -> Failure {
        Failure::new(error)
    }
}
