//! The subcommands, one a file. Their doc comments are the help, the man page and the completions.

mod at;
mod check;
mod check_batch;
mod check_files;
mod count;
mod explore;
mod graph;
mod hint;
mod locate;
mod manual;
mod solve;
mod tasks;
mod trials;

use clap::{Parser, Subcommand};

use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  benares count -p 4 -n 1..12          the fewest moves on four pegs
  benares solve -n 3                   a shortest solution
  benares at -n 64 2^63                the middle move of 64 disks
  benares hint --from ACB --to C       the best next move
  benares check -n 3 answer.txt        the verdict on someone's moves
  benares solve --help                 more on one command

Exit status: 0 answered; 1 the answer is no; 2 no answer (bad input, or a limit).";

/// Exact answers about the Tower of Hanoi: any pegs, any two positions, any move rules
#[derive(Parser)]
#[command(name = "benares", bin_name = "benares", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Count),
    Solve(solve::Solve),
    At(at::At),
    Locate(locate::Locate),
    Hint(hint::Hint),
    Check(check::Check),
    Trials(trials::Trials),
    Tasks(tasks::Tasks),
    Explore(explore::Explore),
    Graph(graph::Graph),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Cli {
    pub fn run(self) -> Result {
        match self.command {
            Command::Count(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::At(command) => command.run(),
            Command::Locate(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Trials(command) => command.run(),
            Command::Tasks(command) => command.run(),
            Command::Explore(command) => command.run(),
            Command::Graph(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
