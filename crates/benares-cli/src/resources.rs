//! What a search may spend: what the options ask for, within this machine's resources.

use benares::{FrontEnd, Limits, Message, Methods, SearchError, Setting, SolveError};
use bytesize::ByteSize;

use crate::arguments::SearchArgs;
use crate::flags::Flags;
use crate::machine::{self, Room};
use crate::output::note;

/// Address space that the allocator and a stack reserve for each further thread.
const THREAD_RESERVE: u64 = 72 << 20;

/// What searches may spend on this machine, as it is now.
pub struct Resources {
    limits: Limits,
    /// The most `--memory` that this process could honour.
    most_memory: u64,
    /// Some methods are left out.
    hobbled: bool,
    /// More memory was asked for than that.
    is_short: bool,
}

impl Resources {
    /// Says on stderr if it must make do with less.
    pub(crate) fn new(args: &SearchArgs) -> Resources {
        let resources = Resources::quietly(args);
        resources.shortfall(&Flags).into_iter().for_each(note);
        resources
    }

    pub(crate) fn quietly(args: &SearchArgs) -> Resources {
        let mut threads = args.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let Room { mut memory, address_space } = machine::room();
        if let Some(space) = address_space {
            threads = threads.min(1 + (space / 4 / THREAD_RESERVE) as usize);
            memory = memory.min(space - (threads as u64 - 1) * THREAD_RESERVE);
        }
        // A search counts what it holds, but not the allocator's gaps, nor the rest of the program.
        let most_memory = memory / 4 * 3;
        let is_short = args.memory.is_some_and(|asked| asked > most_memory);
        let limits = Limits {
            memory: args.memory.map_or(memory / 2, |asked| asked.min(most_memory)),
            threads,
            without: args.without.iter().map(|&method| Methods::from(method)).collect(),
            method: args.method,
            ..Limits::default()
        };
        Resources { limits, most_memory, hobbled: !args.without.is_empty(), is_short }
    }

    /// What to tell a user who asked for more memory than there is.
    pub fn shortfall(&self, front_end: &dyn FrontEnd) -> Option<String> {
        self.is_short.then(|| {
            let (setting, most) = (front_end.subject(Setting::Memory), size(self.most_memory));
            format!("{setting} is more than this process can have; using {most}")
        })
    }

    /// The limits, which have no watcher.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Why the solver gave no answer, and what to try. `exploring` says that the search had no goal.
    pub fn explain(&self, error: &SolveError, exploring: bool, front_end: &dyn FrontEnd) -> String {
        match *error {
            SolveError::Search(SearchError::Memory { at_least, .. }) => {
                self.out_of_memory(at_least, exploring, front_end)
            }
            _ => error.word(front_end),
        }
    }

    fn out_of_memory(&self, at_least: u64, exploring: bool, front_end: &dyn FrontEnd) -> String {
        let (memory, most_memory) = (self.limits.memory, self.most_memory);
        let bound = match (at_least, exploring) {
            (0, _) => "It has proved no bound yet.".into(),
            (_, true) => format!("It has proved that the eccentricity is at least {at_least}."),
            (_, false) => format!("It has proved that the distance is at least {at_least}."),
        };
        let more = match memory < most_memory {
            true => format!("a larger {} (up to {} here)", front_end.subject(Setting::Memory), size(most_memory)),
            false => "a machine or container with more memory".into(),
        };
        let methods =
            if self.hobbled { format!(", leaving out {}", front_end.subject(Setting::Without)) } else { String::new() };
        format!("the search needs more than {} of memory. {bound} Try {more}{methods}, or fewer disks.", size(memory))
    }
}

pub fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
