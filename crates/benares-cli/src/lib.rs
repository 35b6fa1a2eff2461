//! The `benares` command as a function, so that the Python package can install the same command.

mod arguments;
mod commands;
mod failure;
mod flags;
pub mod host;
mod input;
mod machine;
mod output;
mod patient;
mod picture;
mod progress;
mod requirement;
mod resources;
mod searcher;
mod sink;
mod titles;

use std::ffi::OsString;

use clap::Parser;

use failure::{Answer, Failure};

/// Runs the command on this process's standard streams. The first argument is the program's name.
///
/// Returns the exit status: 0 for an answer, 1 if the answer is no, 2 if there is no answer.
///
/// Ctrl-C is left to its default action, which stops the process at once; a checkpoint survives that.
/// A host that handles the signal itself should restore the default first.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let outcome = match commands::Cli::try_parse_from(args) {
        Ok(cli) => cli.run(),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            return 2;
        }
        Err(help) => help.print().map(|()| Answer::Yes).map_err(Failure::from),
    };
    match outcome {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => 0,
        Ok(Answer::No) => 1,
        Err(Failure::Message(message)) => {
            output::say("error", message);
            2
        }
    }
}
