//! The nodes of a diagram, and how to read them.
//!
//! A node is a function from placements of some disks to distances, whose least value is 0. It has two branches, and
//! each adds a weight to a smaller node. A disk with more than two pegs to choose from takes a small tree of nodes,
//! which halves the choice each time.

use crate::search::error::SearchError;

pub(super) type NodeId = u32;

/// The function that is nowhere finite.
pub(super) const NOWHERE: Branch = Branch { weight: i64::MAX, node: 0 };
/// The distance 0, with no disk left to place.
pub(super) const LEAF: Branch = Branch::to(1);

/// A node's function plus a constant. Functions that differ by a constant thus share their node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Branch {
    pub weight: i64,
    pub node: NodeId,
}

impl Branch {
    pub const fn to(node: NodeId) -> Branch {
        Branch { weight: 0, node }
    }

    #[inline(always)]
    pub fn is_nowhere(self) -> bool {
        self.node == NOWHERE.node
    }

    #[inline(always)]
    pub fn plus(self, weight: i64) -> Result<Branch, SearchError> {
        if self.is_nowhere() { Ok(NOWHERE) } else { Ok(Branch { weight: sum(self.weight, weight)?, ..self }) }
    }

    /// The least value of the function, if it has any.
    pub fn least(self) -> Option<u64> {
        (!self.is_nowhere()).then_some(self.weight as u64)
    }
}

/// Every sum of weights goes through here, so none wraps, and none is taken for [`NOWHERE`].
#[inline(always)]
pub(super) fn sum(one: i64, other: i64) -> Result<i64, SearchError> {
    match one.checked_add(other) {
        Some(sum) if sum < i64::MAX => Ok(sum),
        _ => Err(SearchError::TooLong),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Node {
    pub children: [NodeId; 2],
    /// The second weight less the first. The lower of them is 0, so this gives both.
    pub tilt: i64,
}

/// All nodes, each after its children. The first two stand for [`NOWHERE`] and [`LEAF`].
#[derive(Clone, Debug)]
pub(super) struct Nodes(pub Vec<Node>);

impl Nodes {
    #[inline(always)]
    pub fn halves(&self, node: NodeId) -> [Branch; 2] {
        let Node { children: [first, second], tilt } = self.0[node as usize];
        let branch = |node, weight: i64| Branch { weight: if node == 0 { i64::MAX } else { weight.max(0) }, node };
        [branch(first, -tilt), branch(second, tilt)]
    }

    /// What is left of a function once its largest disk takes one of its choices.
    #[inline]
    pub fn pick(&self, mut function: Branch, mut choice: usize, mut choices: usize) -> Result<Branch, SearchError> {
        while choices > 1 && !function.is_nowhere() {
            let (half, is_second) = (choices / 2, choice >= choices / 2);
            function = self.halves(function.node)[usize::from(is_second)].plus(function.weight)?;
            (choice, choices) = if is_second { (choice - half, choices - half) } else { (choice, half) };
        }
        Ok(function)
    }
}
