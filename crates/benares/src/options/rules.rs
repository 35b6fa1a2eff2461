//! Rules written as a word, or as one-way edges: `AB,BC,CA`, `Left>Middle,Middle>Right`.

use super::error::OptionError;
use super::position::{characters, peg};
use crate::english::quoted;
use crate::names::PegNames;
use crate::puzzle::{Peg, PuzzleError, Rules};

type Build = fn(usize) -> Result<Rules, PuzzleError>;

const NAMED: [(&str, Build); 5] = [
    ("all", Rules::all),
    ("linear", Rules::linear),
    ("cyclic", Rules::cyclic),
    ("star", Rules::star),
    ("none", |pegs| Rules::from_edges(pegs, [])),
];

fn named(text: &str) -> Option<Build> {
    NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|&(_, build)| build)
}

/// The two ends of each edge, as slices of the text. Named rules have none.
pub(super) fn edge_words(text: &str) -> impl Iterator<Item = Result<[&str; 2], OptionError>> {
    let is_named = named(text).is_some();
    let edges = text.split([',', ';', '\n']).map(str::trim).filter(move |edge| !is_named && !edge.is_empty());
    edges.map(move |edge| {
        if let Some((from, to)) = ["->", ">", "→"].into_iter().find_map(|arrow| edge.split_once(arrow)) {
            return Ok([from.trim(), to.trim()]);
        }
        characters(edge).take(3).collect::<Vec<_>>().try_into().map_err(|_| {
            let advice = "write all, linear, cyclic, star, or one-way edges like AB,BC,CA or 'Left>Middle'";
            OptionError::at(text, edge, format!("{} is not a rule; {advice}", quoted(edge)))
        })
    })
}

pub(super) fn parse_rules(text: &str, names: &PegNames) -> Result<Rules, OptionError> {
    if let Some(build) = named(text) {
        return build(names.pegs()).map_err(OptionError::plain);
    }
    let mut edges = Vec::new();
    for edge in edge_words(text) {
        let [from, to] = edge?;
        let edge = (peg(text, from, names)?, peg(text, to, names)?);
        if edge.0 == edge.1 {
            return Err(OptionError::at(text, from, "this edge ends where it starts; join two different pegs"));
        }
        edges.push(edge);
    }
    if edges.is_empty() {
        return Err(OptionError::plain("there are no edges; write all, linear, cyclic, star, or edges like AB,BC,CA"));
    }
    Rules::from_edges(names.pegs(), edges).map_err(OptionError::plain)
}

/// The rules' name if they have one, else their edges.
pub(super) fn write_rules(rules: &Rules, tokens: &[impl AsRef<str>]) -> String {
    if let Some((name, _)) = NAMED.iter().find(|(_, build)| build(rules.pegs()).as_ref() == Ok(rules)) {
        return name.to_string();
    }
    let edge = |(from, to): (Peg, Peg)| [from, to].map(|end| tokens[end.index()].as_ref()).join(">");
    rules.edges().map(edge).collect::<Vec<_>>().join(",")
}
