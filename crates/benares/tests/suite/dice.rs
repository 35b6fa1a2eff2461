//! Seeded numbers, rules and positions.

use benares::{Peg, Position, Rules};

/// The same numbers on every run, each below the bound that it is asked for.
pub fn random(mut state: u64) -> impl FnMut(u64) -> u64 {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 24) % bound
    }
}

pub fn every_rule_set(pegs: usize) -> impl Iterator<Item = Rules> {
    let edges: Vec<_> = Rules::all(pegs).unwrap().edges().collect();
    (0..1 << edges.len()).map(move |set| {
        let chosen = edges.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        Rules::from_edges(pegs, chosen.map(|(_, &edge)| edge)).unwrap()
    })
}

/// Seeded rules and positions.
pub struct Dice<F>(pub F);

impl<F: FnMut(u64) -> u64> Dice<F> {
    /// Named, two-way or one-way rules, sparse or dense, which need not join all pegs.
    pub fn rules(&mut self, pegs: usize) -> Rules {
        let (kind, density) = (self.0(8), 30 + self.0(50));
        let all = Rules::all(pegs).unwrap();
        let edges: Vec<_> = all.edges().filter(|_| self.0(100) < density).collect();
        match kind {
            0 => Ok(all),
            1 => [Rules::linear, Rules::cyclic, Rules::star][self.0(3) as usize](pegs),
            2..5 => Rules::from_edges(pegs, edges.iter().filter(|(a, b)| a < b).flat_map(|&(a, b)| [(a, b), (b, a)])),
            _ => Rules::from_edges(pegs, edges),
        }
        .unwrap()
    }

    /// A position that often leaves pegs empty, so that symmetry has work to do.
    pub fn position(&mut self, disks: u64, pegs: usize) -> Position {
        let (first, spread) = (self.0(pegs as u64), [1, 2, pegs as u64, pegs as u64][self.0(4) as usize]);
        Position::from_smallest((0..disks).map(|_| Peg(((first + self.0(spread)) % pegs as u64) as u8)))
    }
}
