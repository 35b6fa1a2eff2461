//! Participants' logs, summaries, and a class's files.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::Target::{Megabytes, Seconds};
use super::{Pipeline, benares, input, random, row};

const ROWS: usize = 1_000_000;

pub fn run() -> Result<()> {
    logs()?;
    summaries()?;
    let answers = (0..1000).map(|pupil| input(&format!("pupil-{pupil}.txt"), "AC AB CB AC BA BC AC\n"));
    let answers = answers.collect::<Result<Vec<_>>>()?;
    let run = answers.iter().fold(benares("check -n 3 --require optimal"), |check, path| check.arg(path)).best_of(2)?;
    ensure!(run.stdout.matches(": optimal: 7 moves").count() == answers.len(), "the verdicts are wrong");
    row("`check`, 1,000 files of 7 moves", &run, None, &[]);
    Ok(())
}

/// Participants who wander at random on five disks, logged once by PEBL and once as moves.
fn logs() -> Result<()> {
    let mut positions = String::from("sub,trial,size,current,end,step,abstime,trialtime,clicktime,done\n");
    let mut moves = String::from("participant,trial,start,goal,from_peg,to_peg,rt\n");
    let (mut dice, mut legal) = (random(16), 0);
    let mut peg = || b'1' + (dice.next().unwrap_or(0) % 3) as u8;
    for number in 0..ROWS / 20 {
        let (participant, trial) = (number / 50, number % 50);
        let [mut state, goal] = [(); 2].map(|()| [(); 5].map(|()| peg()));
        let (start, goal) = (String::from_utf8(state.into())?, str::from_utf8(&goal)?);
        for step in 0..20 {
            // The first row moves nothing, as PEBL's shows the start.
            let from = peg();
            let to = if step == 0 { from } else { peg() };
            let top = |peg| state.iter().rposition(|&own| own == peg);
            if let Some(disk) = top(from).filter(|&disk| Some(disk) > top(to)) {
                state[disk] = to;
                legal += 1;
            }
            let (current, time) = (str::from_utf8(&state)?, step * 700);
            writeln!(positions, "P{participant},{trial},5,{current},{goal},{step},{},{time},700,0", 9000 + time)?;
            writeln!(moves, "P{participant},{trial},{start},{goal},{},{},700", from as char, to as char)?;
        }
    }
    let targets = [Seconds(4.0), Megabytes(64.0)];
    // No large text is held from here on, since a child's peak of memory starts at its parent's size.
    for (kind, path) in [("positions", input("positions.csv", positions)?), ("moves", input("moves.csv", moves)?)] {
        let run = benares("trials").stdin(&path).best_of(2)?;
        let played: usize = run.stdout.lines().filter_map(|line| line.split(',').nth(5)?.parse::<usize>().ok()).sum();
        ensure!((run.stdout.lines().count(), played) == (1 + ROWS / 20, legal), "the measures are wrong");
        row(&format!("`trials`, a million rows of {kind}"), &run, None, &targets);
        let run = benares("trials --moves").stdin(&path).pipe(Pipeline::new("grep", "-c ,move,")).best_of(2)?;
        ensure!(run.stdout.trim() == legal.to_string(), "the events are wrong");
        row(&format!("`trials --moves`, a million rows of {kind}"), &run, None, &targets);
    }
    Ok(())
}

fn summaries() -> Result<()> {
    let record = |id: usize| {
        let response = if id.is_multiple_of(4) { "AC AB CB AC BA BC AC" } else { "AC AC" };
        format!("{{\"model\":\"m{}\",\"disks\":3,\"response\":\"{response}\"}}\n", id % 5)
    };
    let path = input("models.jsonl", (0..100_000).map(record).collect::<String>())?;
    let reports = benares("check --batch --threads 1 --keep model").stdin(&path).best_of(2)?;
    let run = benares("check --batch --threads 1 --summary model,disks").stdin(&path).best_of(2)?;
    ensure!(run.stdout.matches(",3,20000,0.25,").count() == 5, "the summary is wrong");
    row(
        "`check --batch --summary`, 100,000 short answers",
        &run,
        Some(("their reports", &reports)),
        &[Megabytes(64.0)],
    );
    Ok(())
}
