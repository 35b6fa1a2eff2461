//! The page's searches in Chromium, beside one thread of the command.

use anyhow::{Context, Result, ensure};

use super::Target::Ratio;
use super::{Pipeline, Run, benares, row};

/// The rules, start and goal of puzzles on four pegs, and their distance.
const PUZZLES: [(&str, &str, &str, u64); 2] =
    [("all", "ABCDDCBAABCDDCBA", "DCBAABCDCADBDCBA", 111), ("all", "BDACCADBBACDDCABAC", "DCBAABCDCADBDCBAAB", 156)];

pub fn run() -> Result<()> {
    let chromium = crate::web::build_for_chromium()?;
    let script = crate::root().join("web/bench/search.js");
    for (rules, from, to, distance) in PUZZLES {
        let command = benares(&format!("count -p 4 --rules {rules} --from {from} --to {to} --threads 1"));
        let command = command.best_of(3)?.printing(distance)?;
        let fields = format!("pegs=4&rules={rules}&from={from}&to={to}");
        let run = Pipeline::new("node", "").arg(&script).arg(&chromium).arg(fields).run()?;
        let (moves, seconds) = run.stdout.trim().split_once(' ').context("the script printed no time")?;
        ensure!(moves == distance.to_string(), "expected {distance}, but the page shows {moves}");
        let page = Run { seconds: seconds.parse()?, ..run.clone() };
        let what = format!("{} scattered disks on four pegs, rules `{rules}`", from.len());
        row(&what, &page, Some(("`count --threads 1`", &command)), &[Ratio(4.0)]);
    }
    Ok(())
}
