//! Rules written as a word, or as one-way edges: `AB,BC,CA`, `Left>Middle,Middle>Right`.

use super::error::{NotationError, NotationErrorKind as Kind};
use super::position::{characters, find_peg, unknown_peg};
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
pub(crate) fn edge_words(text: &str) -> impl Iterator<Item = Result<[&str; 2], NotationError>> {
    let is_named = named(text).is_some();
    let edges = text.split([',', ';', '\n']).map(str::trim).filter(move |edge| !is_named && !edge.is_empty());
    edges.map(move |edge| {
        if let Some((from, to)) = ["->", ">", "→"].into_iter().find_map(|arrow| edge.split_once(arrow)) {
            return Ok([from.trim(), to.trim()]);
        }
        characters(edge).take(3).collect::<Vec<_>>().try_into().map_err(|_| Kind::NoRule(edge.into()).at(text, edge))
    })
}

pub(crate) fn parse_rules(text: &str, names: &PegNames) -> Result<Rules, NotationError> {
    if let Some(build) = named(text) {
        return Ok(build(names.pegs())?);
    }
    let every_end = || edge_words(text).flatten().flatten().collect::<Vec<_>>();
    let end = |word| find_peg(word, names).ok_or_else(|| unknown_peg(word, &every_end(), names).at(text, word));
    let mut edges = Vec::new();
    for edge in edge_words(text) {
        let [from, to] = edge?;
        let edge = (end(from)?, end(to)?);
        if edge.0 == edge.1 {
            return Err(Kind::Loop.at(text, from));
        }
        edges.push(edge);
    }
    if edges.is_empty() {
        return Err(Kind::NoEdges.into());
    }
    Ok(Rules::from_edges(names.pegs(), edges)?)
}

/// The rules' name if they have one, else their edges.
pub(crate) fn write_rules(rules: &Rules, tokens: &[impl AsRef<str>]) -> String {
    if let Some((name, _)) = NAMED.iter().find(|(_, build)| build(rules.pegs()).as_ref() == Ok(rules)) {
        return name.to_string();
    }
    let edge = |(from, to): (Peg, Peg)| [from, to].map(|end| tokens[end.index()].as_ref()).join(">");
    rules.edges().map(edge).collect::<Vec<_>>().join(",")
}
