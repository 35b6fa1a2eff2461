//! How a puzzle is cut into regions.

use super::job::Shape;
use crate::puzzle::Rules;
use crate::search::state::{Packing, State};
use crate::search::symmetry::Group;

#[derive(Clone)]
pub(super) struct Partition {
    pub rules: Rules,
    pub packing: Packing,
    /// The start, and then the goal if there is one. A search goes out from each, and is called a **side**.
    pub ends: Vec<State>,
    pub group: Group,
    pub region_disks: usize,
}

impl Partition {
    /// With regions of no disks, until a size is chosen.
    pub fn new(rules: &Rules, packing: Packing, ends: &[State], symmetry: bool) -> Partition {
        let is_used = |peg| ends.iter().any(|&end| packing.pegs_of(end).any(|used| used == peg));
        let group = Group::preserving(rules, (0..packing.pegs).filter(|&peg| !symmetry || is_used(peg)));
        Partition { rules: rules.clone(), packing, ends: ends.into(), group, region_disks: 0 }
    }

    pub fn with_region_disks(&self, region_disks: usize) -> Partition {
        Partition { region_disks, ..self.clone() }
    }

    /// Whether the search is for the size of every layer, and not for one distance.
    pub fn is_complete(&self) -> bool {
        self.ends.len() == 1
    }

    /// The disks within a region.
    pub fn small(&self) -> Packing {
        self.packing.with_disks(self.region_disks)
    }

    /// The disks that name a region.
    pub fn large(&self) -> Packing {
        self.packing.with_disks(self.packing.disks - self.region_disks)
    }

    /// The shape of one side's regions. The goal's side goes against the edges.
    pub fn shape(&self, side: usize) -> Shape {
        Shape::new(if side == 0 { self.rules.clone() } else { self.rules.reversed() }, self.small())
    }
}
