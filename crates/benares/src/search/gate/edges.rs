//! Picks the edges of a gate, and finds whether its two sides mirror each other.

use crate::puzzle::{Peg, Rules};
use crate::search::symmetry::{Renaming, isomorphisms};

pub(super) type Edge = (Peg, Peg);

#[derive(Clone)]
pub(in crate::search) struct Gate {
    pub(super) rules: Rules,
    pub(super) from: Peg,
    to: Peg,
    /// In every shortest solution the largest disk takes one of these.
    pub(super) edges: Vec<Edge>,
    /// A renaming that turns this gate into [`Gate::reversed`].
    pub(super) mirror: Option<Renaming>,
}

impl Gate {
    /// The rules must lead from every peg to every other.
    pub(super) fn new(rules: &Rules, from: Peg, to: Peg) -> Gate {
        // With every move allowed, the largest disk moves once: it takes as long to clear the way for its
        // first move, whichever that is, and as long to finish after its last.
        let edges = if rules.allows_all() { vec![(from, to)] } else { middle_edges(rules, from, to) };
        let mut pinned = vec![None; rules.pegs()];
        pinned[from.index()] = Some(to.0);
        let mirrors = |renaming: &Renaming| edges.iter().all(|&(a, b)| edges.contains(&renamed((b, a), renaming)));
        let mirror = isomorphisms(rules, &rules.reversed(), &pinned).into_iter().find(mirrors);
        Gate { rules: rules.clone(), from, to, edges, mirror }
    }

    /// The same gate, seen from the goal against the edges.
    pub(super) fn reversed(&self) -> Gate {
        let edges = self.edges.iter().map(|&(a, b)| (b, a)).collect();
        Gate { rules: self.rules.reversed(), from: self.to, to: self.from, edges, mirror: None }
    }
}

pub(super) fn renamed((a, b): Edge, renaming: &[u8]) -> Edge {
    (Peg(renaming[a.index()]), Peg(renaming[b.index()]))
}

/// The middle edge of every route of the largest disk. It never returns to a peg: it could have stayed there.
fn middle_edges(rules: &Rules, from: Peg, to: Peg) -> Vec<Edge> {
    let (mut routes, mut middles) = (vec![vec![from]], Vec::new());
    while let Some(route) = routes.pop() {
        let end = route[route.len() - 1];
        if end == to {
            middles.push((route[route.len() / 2 - 1], route[route.len() / 2]));
        } else {
            let onward = rules.edges().filter(|&(a, b)| a == end && !route.contains(&b));
            routes.extend(onward.map(|(_, next)| [&route[..], &[next]].concat()));
        }
    }
    middles.sort_unstable();
    middles.dedup();
    middles
}
