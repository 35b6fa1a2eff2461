//! The border search, beside its sketch and beside tiles.

use anyhow::{Result, ensure};

use super::Target::{Megabytes, Ratio};
use super::{benares, row, yardstick};

const LINE: (&str, &str) = ("linear", "AB,BA,BC,CB,CD,DC");
const STAR: (&str, &str) = ("star", "AB,BA,AC,CA,AD,DA");

pub fn run() -> Result<()> {
    let towers = format!("{} {} {}", LINE.1, "A".repeat(19), "D".repeat(19));
    let sketch = yardstick("border_search", &towers)?.run()?.printing(2889)?;
    let command = "count -p 4 -n 19 --rules linear --threads 2";
    let run = benares(command).best_of(3)?.printing(2889)?;
    let targets = [Ratio(1.0 / 6.0), Megabytes((sketch.megabytes / 4.0).floor())];
    row(&format!("`{command}`"), &run, Some(("`border_search`", &sketch)), &targets);

    scattered(LINE, "ABADDBCBDAAAABBADDB", "DCCDDDCCBDCBBCBADDB")?;
    scattered(STAR, "DBBDACAADBDACABACCBA", "BDACBBDCDDBCBDCBBCBA")?;

    let pairs = [
        (1, "DBBDCBDDACCABBADBBCB", "DADBCCDCBCCADDDBACBB", 127),
        (10, "ABBBDDCDACBDADBBDBAC", "DADDDCCCBCDBDACCDABD", 155),
        (3, "CCBBCBCDABCBCBABCCBD", "ACAADDDABBADDBBBCDBC", 196),
        (4, "DBBDACAADBDACABACCBA", "BDACBBDCDDBCBDCBBCBA", 226),
    ];
    for (number, from, to, moves) in pairs {
        let count = |options| benares(&format!("count -p 4 --threads 2 --from {from} --to {to}{options}"));
        let tiles = count(" --without borders").run()?.printing(moves)?;
        let run = count("").run()?.printing(moves)?;
        row(&format!("`count`, PEM-BiHS pair {number}"), &run, Some(("`--without borders`", &tiles)), &[Ratio(1.0)]);
    }
    Ok(())
}

fn scattered((rules, edges): (&str, &str), from: &str, to: &str) -> Result<()> {
    let sketch = yardstick("border_search", &format!("{edges} {from} {to}"))?.run()?;
    let run = |command| benares(&format!("{command} -p 4 --threads 2 --rules {rules} --from {from} --to {to}"));
    let count = run("count").best_of(3)?.printing(&sketch.stdout)?;
    let what = format!("`count --rules {rules}`, {} scattered disks", from.len());
    row(&what, &count, Some(("`border_search`", &sketch)), &[Ratio(0.25)]);
    let solve = run("solve").best_of(2)?;
    ensure!(solve.stdout.lines().count().to_string() == count.stdout.trim(), "the solution has the wrong length");
    row("`solve`, the same pair", &solve, Some(("`count`", &count)), &[Ratio(3.0)]);
    Ok(())
}
