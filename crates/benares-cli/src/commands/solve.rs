//! `benares solve`.

use benares::{
    Count, CountLine, Format, Layout, MoveWriter, Solution, Template, WriteError, parse_number, solution_svg,
};
use clap::Args;

use crate::arguments::{self, Shared};
use crate::failure::{Answer, Failure, Result};
use crate::picture::Picture;
use crate::searcher::Searcher;
use crate::{output, sink};

const EXAMPLES: &str = "\
Examples:
  benares solve -n 3
  benares solve -p 4 -n 6 --format arrow --count first
  benares solve -n 4 --svg solution.svg
  benares solve -n 64 --skip 2^63 --take 10
  benares solve --from ACC --to CAA --rules linear
  benares solve -n 3 --peg-names 1,2,3 --template '{from} {to}'
  benares solve --disk-names 'Large block,Mid_block,Small' --template 'Put {disk} on {onto}.'";

/// The most moves that go to a terminal unless `--take` asks for them.
const TERMINAL_MOVES: u64 = 10_000;

/// Print a shortest solution
///
/// --svg animates the moves that are printed.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// How a move looks [default: sentence]
    ///
    /// sentence   Move disk 1 from A to C
    /// arrow      A->C
    /// list       moves = [[1, 0, 2], [2, 0, 1]]: disk, from, to, with pegs from 0
    /// csv        step,disk,from,to
    /// pddl       (move d1 d2 peg3): the disk, what it leaves, what it lands on
    /// json       the same as --json
    #[arg(long, verbatim_doc_comment, ignore_case = true, conflicts_with_all = ["template", "json"])]
    #[arg(value_parser = arguments::format())]
    format: Option<Format>,
    /// Your own line, with {step} {disk} {from} {to} {onto} (the disk beneath, else the peg)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "json")]
    template: Option<String>,
    /// Add a line with the length of the whole solution
    #[arg(long, value_name = "PLACE", ignore_case = true, value_parser = arguments::count_line())]
    count: Option<CountLine>,
    /// Names for the disks, largest first: a comma list, or @FILE with one name a line
    #[arg(long, value_name = "NAMES")]
    disk_names: Option<String>,
    /// Leave out the first K moves
    #[arg(long, value_name = "K", value_parser = parse_number, allow_hyphen_values = true)]
    skip: Option<Count>,
    /// Print at most K moves
    #[arg(long, value_name = "K", value_parser = parse_number, allow_hyphen_values = true)]
    take: Option<Count>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    shared: Shared,
}

impl Solve {
    pub fn run(self) -> Result {
        let (setup, disk_names) = self.shared.puzzle.setup_with_disk_names(self.disk_names.as_deref())?;
        let layout = match &self.template {
            Some(template) => Layout::Template(Template::parse(template)?),
            None if self.shared.json => Layout::Format(Format::Json),
            None => Layout::Format(self.format.unwrap_or_default()),
        };
        let skip = self.skip.clone().unwrap_or_default();
        let writer = MoveWriter { layout, disk_names, count: self.count, skip, take: self.take.clone() };

        let Some(solution) = Searcher::new(&self.shared).solution(&setup)? else { return Ok(Answer::No) };
        spare_the_terminal(&writer, &solution)?;
        self.picture.save(|| solution_svg(&setup, &solution, &writer.skip, writer.take.as_ref()))?;
        output::note_if_presumed(solution.optimality());
        match writer.write_to_sink(&solution, setup.names(), &mut sink::stdout()?) {
            Ok(()) => Ok(Answer::Yes),
            Err(WriteError::Io(error)) => Err(error.into()),
            Err(error) => Err(Failure::new(error)),
        }
    }
}

fn spare_the_terminal(writer: &MoveWriter, solution: &Solution) -> Result<()> {
    let moves = writer.moves(solution).map_err(|error| Failure::new(format!("--skip: {error}")))?;
    if writer.take.is_some() || moves <= TERMINAL_MOVES.into() || !output::on_terminal() {
        return Ok(());
    }
    Err(Failure::new(format!(
        "the solution has {} moves, too many for a terminal, where the limit is {TERMINAL_MOVES}. Print a part with --take 20 or --skip 1000 --take 20, \
         or send it to a pipe or a file.",
        solution.length().brief()
    )))
}
