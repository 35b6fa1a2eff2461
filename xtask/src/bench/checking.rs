//! Judging long lists, and many answers.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Target::{Megabytes, Ratio, Seconds};
use super::{benares, input, random, row, yardstick};

pub fn streams() -> Result<()> {
    let plain = yardstick("plain_moves", "24")?.drain().best_of(2)?;
    for (format, bound) in
        [("sentence", Some(0.35)), ("arrow", None), ("list", None), ("csv", None), ("json", None), ("pddl", None)]
    {
        let run = benares(&format!("solve -n 24 --format {format}")).pipe(benares("check -n 24")).best_of(2)?;
        ensure!(run.stdout.starts_with("optimal: 16777215 moves"), "{format} got {}", run.stdout);
        let targets: Vec<_> = bound.map(Ratio).into_iter().chain([Megabytes(64.0)]).collect();
        row(&format!("`solve -n 24 | check -n 24`, {format}"), &run, Some(("plain_moves", &plain)), &targets);
    }
    Ok(())
}

pub fn batches() -> Result<()> {
    const RECORDS: usize = 10_000;
    let mut solutions = Vec::new();
    for (pegs, disks) in (3..=4).flat_map(|pegs| (3..=10).map(move |disks| (pegs, disks))) {
        let names = &"1,2,3,4"[..2 * pegs - 1];
        let solve = benares(&format!("solve -n {disks} --peg-names {names} --template"));
        solutions.push((disks, names, solve.arg("Move disk {disk} from Peg {from} to Peg {to}").run()?.stdout));
    }
    let (mut records, mut right) = (String::new(), 0);
    for (id, chance) in random(4).take(RECORDS).enumerate() {
        let (disks, names, solution) = &solutions[id % solutions.len()];
        right += usize::from(chance % 3 == 0);
        let response = answer(solution, (chance % 3 > 0).then_some(chance as usize / 3)).replace('\n', "\\n");
        writeln!(records, r#"{{"id":{id},"disks":{disks},"peg_names":"{names}","response":"{response}"}}"#)?;
    }
    let (path, megabytes) = (input("answers.jsonl", &records)?, records.len() / 1_000_000);
    for (threads, targets) in [(2, &[Seconds(1.0)][..]), (1, &[])] {
        let run = benares(&format!("check --batch --threads {threads}")).stdin(&path).best_of(3)?;
        let count = |verdict: &str| run.stdout.matches(&format!(r#""verdict":"{verdict}""#)).count();
        ensure!((count("optimal"), count("illegal")) == (right, RECORDS - right), "the verdicts are wrong");
        row(&format!("`check --batch --threads {threads}`, 10,000 answers, {megabytes} MB"), &run, None, targets);
    }
    let small = input("small.jsonl", "{\"disks\":3,\"response\":\"AC AB CB AC BA BC AC\"}\n".repeat(100_000))?;
    let run = benares("check --batch --threads 1").stdin(&small).best_of(2)?;
    ensure!(run.stdout.matches(r#""verdict":"optimal""#).count() == 100_000, "the verdicts are wrong");
    row("`check --batch --threads 1`, 100,000 answers of 7 moves", &run, None, &[]);
    attempts(&path, &records)
}

/// `--attempts` against the same check without, on plain answers and on the same after thinking that holds a draft.
fn attempts(plain: &Path, records: &str) -> Result<()> {
    let mut thinking = String::new();
    for record in records.lines() {
        let (head, response) = record.split_once(r#""response":""#).context("a record has no response")?;
        let draft = response.trim_end_matches(r#""}"#).replace("<answer>", "").replace("</answer>", "");
        writeln!(thinking, r#"{head}"response":"<think>{draft}</think>{response}"#)?;
    }
    for (what, path, drafts) in [("", plain, 0), (" with a draft", &input("thinking.jsonl", &thinking)?, 1)] {
        let without = benares("check --batch --threads 1").stdin(path).best_of(3)?;
        let run = benares("check --batch --threads 1 --attempts").stdin(path).best_of(3)?;
        let count = |thinking: bool| run.stdout.matches(&format!(r#""thinking":{thinking}"#)).count();
        let answers = records.lines().count();
        ensure!((count(false), count(true)) == (answers, drafts * answers), "the attempts are wrong");
        row(
            &format!("`check --batch --attempts`, 10,000 answers{what}"),
            &run,
            Some(("without", &without)),
            &[Ratio(2.0)],
        );
    }
    Ok(())
}

/// A solution as a language model might give it. At the place of a `slip` it takes a move back, and then takes it back
/// again, which is illegal.
fn answer(solution: &str, slip: Option<usize>) -> String {
    let mut moves: Vec<String> = solution.lines().map(String::from).collect();
    if let Some(at) = slip.map(|slip| slip % moves.len()) {
        let words: Vec<&str> = moves[at].split(' ').collect();
        let back = format!("Move disk {} from Peg {} to Peg {}", words[2], words[8], words[5]);
        moves.splice(at + 1..at + 1, [back.clone(), back]);
    }
    let plan = "## Approach\n\nThe largest disk can only go once the others are out of its way, so the problem falls into \
                three parts, of which two are smaller copies of itself.\n\n\
                1. Move the top n-1 disks to a spare peg.\n2. Carry the largest across.\n3. Move n-1 disks onto it.\n\n\
                I went through each step and made sure that no disk ever lies on a smaller one.\n\n**Solution:**\n";
    format!("{plan}<answer>\n{}\n</answer>\nThat takes {} moves in all.", moves.join("\n"), moves.len())
}
