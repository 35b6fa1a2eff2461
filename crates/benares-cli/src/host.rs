//! What the Python package borrows from the command: its view of the machine, its reading of files, and its words.

use benares::OptionError;
use clap::ValueEnum;

use crate::arguments::{self, Method, SearchArgs};
pub use crate::failure::pointing;
pub use crate::input::decoded;
pub use crate::means::Means;
pub use crate::output::{NO_SOLUTION, PRESUMED};

impl Means {
    /// From the values of `--memory`, `--threads` and `--without`.
    pub fn parse(memory: Option<&str>, threads: Option<&str>, without: Option<&str>) -> Result<Means, OptionError> {
        let method = |name: &str| {
            let advice = "choose among pruning, symmetry, vectors, regions, diagram, borders and forecast";
            Method::from_str(name.trim(), true).map_err(|_| OptionError::new("--without", advice))
        };
        let args = SearchArgs {
            memory: memory.map(arguments::memory).transpose().map_err(|why| OptionError::new("--memory", why))?,
            threads: threads.map(arguments::threads).transpose().map_err(|why| OptionError::new("--threads", why))?,
            stats: false,
            without: without.unwrap_or("").split_terminator(',').map(method).collect::<Result<_, _>>()?,
        };
        Ok(Means::new(&args))
    }
}
