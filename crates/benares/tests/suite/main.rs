//! The tests of the public interface, in one binary so that they link once.

mod batches;
mod borders;
mod cluster;
mod counting;
mod diagram;
mod dice;
mod effort;
mod flat_search;
mod forecast;
mod games;
mod options;
mod pictures;
mod reading;
mod regions;
mod replay;
mod reports;
mod search;
mod search_costs;
mod search_known;
mod search_limits;
mod tasks;
mod three_pegs;
mod towers;
mod trials;
mod verdicts;
mod writing;
