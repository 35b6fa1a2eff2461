//! The diagram search on a cycle of four pegs, beside the sketch that it grew from.

use anyhow::{Context, Result, ensure};

use super::Target::{Megabytes, Ratio, Seconds};
use super::{Run, benares, input, row, yardstick};

const EDGES: &str = "AB,BC,CD,DA";
const SCATTERED: &str = "ACBDDBACADBBCDACBADCABDCB";

pub fn run() -> Result<()> {
    let cycle = |command: &str| benares(&format!("{command} -p 4 --rules cyclic"));

    let sketch = yardstick("diagram_search", &format!("{EDGES} {}", "A".repeat(40)))?.run()?;
    let run = cycle("count -n 40").best_of(3)?.printing(to_last_peg(&sketch)?)?;
    let targets = [Ratio(1.0 / 3.0), Megabytes(sketch.megabytes / 2.0)];
    row("`count -p 4 -n 40 --rules cyclic`", &run, Some(("`diagram_search`", &sketch)), &targets);

    let run = cycle("count -n 1..50").run()?;
    let moves: Vec<u64> = run.stdout.lines().map(str::parse).collect::<Result<_, _>>()?;
    let recurs = |a: &[u64]| a[5] + 2 * a[0] == a[4] + a[3] + a[2];
    ensure!(moves.len() == 50 && moves[20] == 390_775 && moves[6..].windows(6).all(recurs), "the range is wrong");
    row("`count -p 4 -n 1..50 --rules cyclic`", &run, None, &[Megabytes(8000.0)]);

    let sketch = yardstick("diagram_search", &format!("{EDGES} {SCATTERED} whole"))?.run()?;
    let moves: u64 = to_last_peg(&sketch)?.parse()?;
    let hint = cycle(&format!("hint --json --from {SCATTERED}")).best_of(3)?;
    ensure!(hint.stdout.contains(&format!("\"{moves}\"")), "the hint is wrong: {}", hint.stdout);
    row("`hint`, 25 scattered disks", &hint, Some(("`diagram_search whole`", &sketch)), &[Ratio(1.0)]);
    let solve = cycle(&format!("solve --from {SCATTERED}")).best_of(3)?;
    let report =
        cycle(&format!("check --strict --json --from {SCATTERED}")).stdin(&input("cycle", &solve.stdout)?).run()?;
    ensure!(report.stdout.contains("\"verdict\":\"optimal\""), "the solution is wrong: {}", report.stdout);
    row(&format!("`solve`, its {moves} moves"), &solve, None, &[Seconds(hint.seconds + moves as f64 / 1e6)]);

    let solution = input("cycle", cycle("solve -n 16").run()?.stdout)?;
    let trace = cycle("check -n 16 --trace --json").stdin(&solution).best_of(3)?;
    ensure!(trace.stdout.contains("\"trace\":[\"27871\",\"27870\","), "the trace is wrong");
    row("`check --trace`, 27872 moves of 16 disks", &trace, None, &[]);
    Ok(())
}

/// The sketch's distance to a tower of all its disks on the last peg.
fn to_last_peg(sketch: &Run) -> Result<&str> {
    sketch.stdout.split_whitespace().nth_back(1).context("the sketch printed nothing")
}
