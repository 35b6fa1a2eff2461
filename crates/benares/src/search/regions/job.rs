//! What goes into the solve of one region, and what comes out. Neither says which region it is.

use std::sync::Arc;

use super::border::Border;
use crate::puzzle::Rules;
use crate::search::state::{Packing, State};
use crate::search::tiles::pairs;

/// The most disks in a region. A larger one would take so long to solve that it held up checkpoints.
pub(super) fn most_region_disks(pegs: usize) -> usize {
    // Four pegs are quicker, by their shortcuts.
    if pegs == 4 { 17 } else { (1u64 << 32).ilog(pegs as u64) as usize }
}

/// What all regions of a search have in common.
#[derive(Clone, PartialEq)]
pub(super) struct Shape {
    pub rules: Rules,
    /// The disks within a region.
    pub small: Packing,
    /// The pairs of pegs that the rules join. A region has a border for each.
    pub pairs: Vec<(usize, usize)>,
}

impl Shape {
    pub fn new(rules: Rules, small: Packing) -> Shape {
        Shape { pairs: pairs(&rules).collect(), rules, small }
    }

    pub fn with_disks(&self, disks: usize) -> Shape {
        Shape { small: self.small.with_disks(disks), ..self.clone() }
    }

    /// The pair to which a renaming takes one. A border numbers its states by the pegs that are left, as digits, so this
    /// also gives what each digit becomes.
    pub fn renamed(&self, pair: usize, renaming: &[u8]) -> (usize, Vec<u8>) {
        let (a, b) = self.pairs[pair];
        let (x, y) = (renaming[a].min(renaming[b]), renaming[a].max(renaming[b]));
        let left = (0..self.small.pegs).filter(|&peg| peg != a && peg != b).map(|peg| renaming[peg]);
        let renamed = self.pairs.iter().position(|&pegs| pegs == (x.into(), y.into()));
        let digits = left.map(|peg| peg - u8::from(peg > x) - u8::from(peg > y)).collect();
        (renamed.expect("a renaming preserves the rules"), digits)
    }

    /// The states on one border.
    pub fn border_states(&self) -> usize {
        (self.small.pegs - 2).pow(self.small.disks as u32)
    }

    /// Whether the borders can be found without a sweep. With more pegs, most states lie on one.
    pub fn has_shortcuts(&self) -> bool {
        self.small.pegs == 4
    }
}

pub(super) struct Job {
    /// For each pair of pegs, the best distances known on its border.
    pub borders: Vec<Arc<Border>>,
    /// The start of the whole search, if it lies in this region.
    pub start: Option<State>,
    /// Whether the layers are wanted, and not just the borders.
    pub wants_layers: bool,
}

impl Job {
    /// The least distance on its borders, or 0 if it has only a start.
    pub fn least(&self) -> u32 {
        self.borders.iter().filter(|border| !border.is_blank()).map(|border| border.least).min().unwrap_or(0)
    }
}

pub(super) struct JobResult {
    /// For each pair of pegs, the distances on its border, or a blank if they are those of the job.
    pub borders: Vec<Border>,
    /// Empty unless the region was swept.
    pub layers: LayerSizes,
}

/// How many of a region's states lie at each distance from `first` on.
#[derive(Default)]
pub(super) struct LayerSizes {
    pub first: u32,
    pub sizes: Vec<u32>,
}

impl LayerSizes {
    /// Without the empty layers at the end. `None` if a layer held a quarter of the largest region, which none does.
    pub fn new(first: u32, sizes: &[u64]) -> Option<LayerSizes> {
        let end = sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1);
        Some(LayerSizes { first, sizes: sizes[..end].iter().map(|&size| size.try_into().ok()).collect::<Option<_>>()? })
    }

    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    /// The distance after the last layer.
    pub fn end(&self) -> usize {
        self.first as usize + self.sizes.len()
    }
}
