//! The tests of the public interface, in one binary so that they link once.

mod batches;
mod dice;
mod flat_search;
mod options;
mod pictures;
mod reading;
mod regions;
mod replay;
mod search;
mod search_known;
mod search_limits;
mod tasks;
mod three_pegs;
mod towers;
mod verdicts;
mod writing;
