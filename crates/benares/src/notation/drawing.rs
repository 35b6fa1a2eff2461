//! A position in plain text: disks on pegs where that fits a terminal, else a row of numbers for each peg.

const COLUMNS: usize = 80;

/// Disks shown at each end of a long row.
const ENDS: usize = 6;

pub(crate) fn draw(stacks: &[Vec<u32>], names: &[String]) -> String {
    let disks: usize = stacks.iter().map(Vec::len).sum();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let width = (2 * disks + 1).max(longest) + 1;
    let lines =
        if width * stacks.len() <= COLUMNS { towers(stacks, names, width) } else { rows(stacks, names, longest) };
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn towers(stacks: &[Vec<u32>], names: &[String], width: usize) -> Vec<String> {
    let cell = |stack: &Vec<u32>, level: usize| {
        let shape = stack.get(level).map_or("|".into(), |&disk| format!("{disk:=^0$}", 2 * disk as usize + 1));
        format!("{shape:^0$} ", width - 1)
    };
    let height = stacks.iter().map(Vec::len).max().unwrap_or(0);
    let level = |level| stacks.iter().map(|stack| cell(stack, level)).collect();
    let mut lines: Vec<String> = (0..=height).rev().map(level).collect();
    lines.push("-".repeat(width * stacks.len() - 1));
    lines.push(names.iter().map(|name| format!("{name:^0$} ", width - 1)).collect());
    lines
}

fn rows(stacks: &[Vec<u32>], names: &[String], longest: usize) -> Vec<String> {
    let listed = |disks: &[u32]| disks.iter().map(|disk| format!(" {disk}")).collect::<String>();
    let row = |(stack, name): (&Vec<u32>, &String)| match stack.len().saturating_sub(2 * ENDS) {
        ..=ENDS => format!("{name:>longest$} |{}", listed(stack)),
        more => format!("{name:>longest$} |{} ({more} more){}", listed(&stack[..ENDS]), listed(&stack[ENDS + more..])),
    };
    stacks.iter().zip(names).map(row).collect()
}
