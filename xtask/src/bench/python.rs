//! The Python package beside the scorer of `reasoning-gym`, in one process.

use anyhow::{Context, Result};

use super::Target::{self, Ratio, Seconds};
use super::{Pipeline, Run, row};
use crate::python::Package;

/// The name by which the script knows each measurement, what it is, and its targets.
const ROWS: [(&str, &str, &[Target]); 6] = [
    ("million", "`check`, an answer of 2^20-1 moves", &[Ratio(1.0 / 40.0)]),
    ("small", "`check`, 10,000 calls of 7 moves", &[Seconds(1.0)]),
    ("four-pegs", "`check`, 10,000 calls of 17 moves on four pegs, half of them unfinished", &[Seconds(1.0)]),
    ("reward", "`reward`, 10,000 answers to the tasks of `reasoning-gym`", &[]),
    ("play", "`Game.step`, the 2^20-1 moves of 20 disks as text", &[Seconds(10.0)]),
    ("steps", "`HanoiEnv.step`, 100,000 times with 8 disks on four pegs", &[]),
];

pub fn run() -> Result<()> {
    let package = Package::release()?;
    let script = crate::root().join("xtask/yardsticks/beside_reasoning_gym.py");
    for (name, what, targets) in ROWS {
        let run = Pipeline::new(&package.interpreter, "").arg(&script).arg(&package.folder).arg(name).run()?;
        let timed = |seconds: &str| seconds.parse().map(|seconds| Run { seconds, ..run.clone() });
        let times = run.stdout.split_whitespace().map(timed).collect::<Result<Vec<_>, _>>()?;
        let ours = times.first().context("the script printed no time")?;
        row(what, ours, times.get(1).map(|theirs| ("`score_answer`", theirs)), targets);
    }
    Ok(())
}
