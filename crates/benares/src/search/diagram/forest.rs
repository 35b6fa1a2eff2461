//! Makes nodes, so that equal ones are shared, and takes the minimum of two functions.

use super::cache::{LossyCache, place};
use super::nodes::{Branch, NOWHERE, Node, NodeId, Nodes, sum};
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::slab::Slab;

/// Ticks between two looks at the limits.
const BATCH: u64 = 2048;
/// The excess of a function that is not finite where the other is.
const UNBOUNDED: i64 = i64::MAX;

pub(super) struct Forest {
    pub nodes: Nodes,
    /// A hash table of the nodes, in which 0 marks a free place.
    index: Slab<NodeId>,
    excesses: LossyCache<2>,
    minimums: LossyCache<3>,
    /// The work that is not yet booked, and the nodes that are.
    ticks: u64,
    booked: usize,
    pub budget: Budget,
    nodes_lease: Lease,
    index_lease: Lease,
}

impl Forest {
    pub fn new(budget: &Budget) -> Result<Forest, SearchError> {
        let mut index_lease = budget.lease();
        Ok(Forest {
            nodes: Nodes(vec![Node::default(); 2]),
            index: index_lease.slab(256)?,
            excesses: LossyCache::new(budget)?,
            minimums: LossyCache::new(budget)?,
            ticks: 0,
            booked: 0,
            budget: budget.clone(),
            nodes_lease: budget.lease(),
            index_lease,
        })
    }

    /// Counts one step of work: about one miss in the processor's cache.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), SearchError> {
        self.ticks += 1;
        if self.ticks == BATCH { self.book() } else { Ok(()) }
    }

    /// Brings the budget up to date, where a node counts as a state, and lets the watcher cancel.
    #[cold]
    pub fn book(&mut self) -> Result<(), SearchError> {
        let made = self.nodes.0.len() - std::mem::replace(&mut self.booked, self.nodes.0.len());
        self.budget.spend(std::mem::take(&mut self.ticks), made as u64)?;
        self.budget.poll()
    }

    /// The nodes alone, and the lease on their memory.
    pub fn into_nodes(self) -> (Nodes, Lease) {
        (self.nodes, self.nodes_lease)
    }

    /// The function of one more disk, given what is left for each of its choices. [`Nodes::pick`] is the inverse.
    pub fn join(&mut self, choices: &[Branch]) -> Result<Branch, SearchError> {
        match *choices {
            [only] => Ok(only),
            [first, second] => self.make(first, second),
            _ => {
                let (first, second) = choices.split_at(choices.len() / 2);
                let (first, second) = (self.join(first)?, self.join(second)?);
                self.make(first, second)
            }
        }
    }

    #[inline]
    fn make(&mut self, first: Branch, second: Branch) -> Result<Branch, SearchError> {
        let tilt = match (first.is_nowhere(), second.is_nowhere()) {
            (true, true) => return Ok(NOWHERE),
            (false, false) => second.weight - first.weight,
            _ => 0,
        };
        self.tick()?;
        if 3 * self.nodes.0.len() > 2 * self.index.len() {
            self.grow_index()?;
        }
        let (node, index) = (Node { children: [first.node, second.node], tilt }, &mut *self.index);
        let found = search(index, node, |id| self.nodes.0[id as usize] == node);
        if index[found] == 0 {
            self.nodes_lease.reserve(&mut self.nodes.0, 1)?;
            index[found] = self.nodes.0.len().try_into().map_err(|_| self.budget.out_of_memory())?;
            self.nodes.0.push(node);
        }
        Ok(Branch { weight: first.weight.min(second.weight), node: index[found] })
    }

    /// The nodes themselves hold all that the index does, so the old one goes first.
    #[cold]
    fn grow_index(&mut self) -> Result<(), SearchError> {
        let size = 2 * self.index.len();
        self.index = self.index_lease.slab(0)?;
        self.index_lease.resize(0)?;
        self.index = self.index_lease.slab(size)?;
        let index = &mut *self.index;
        for (id, &node) in (0..).zip(&self.nodes.0).skip(2) {
            index[search(index, node, |_| false)] = id;
            if id % (1 << 20) == 0 {
                self.budget.poll()?;
            }
        }
        Ok(())
    }

    /// Whether `offered` is lower than `known` anywhere.
    #[inline(always)]
    pub fn improves(&mut self, offered: Branch, known: Branch) -> Result<bool, SearchError> {
        Ok(offered.weight < known.weight || self.excess(known, offered)? > 0)
    }

    /// The most by which one function exceeds the other, wherever the other is finite.
    #[inline(always)]
    fn excess(&mut self, one: Branch, other: Branch) -> Result<i64, SearchError> {
        let of_nodes = match (one.node, other.node) {
            _ if other.is_nowhere() => return Ok(i64::MIN),
            _ if one.is_nowhere() => UNBOUNDED,
            (one, other) if one == other => 0,
            (one, other) => match self.excesses.get(&[both(one, other)]) {
                Some(known) => known as i64,
                None => self.find_excess(one, other)?,
            },
        };
        if of_nodes == UNBOUNDED { Ok(UNBOUNDED) } else { sum(of_nodes, one.weight - other.weight) }
    }

    fn find_excess(&mut self, one: NodeId, other: NodeId) -> Result<i64, SearchError> {
        self.tick()?;
        let (ours, theirs) = (self.nodes.halves(one), self.nodes.halves(other));
        let mut most = self.excess(ours[0], theirs[0])?;
        if most < UNBOUNDED {
            most = most.max(self.excess(ours[1], theirs[1])?);
        }
        self.excesses.insert([both(one, other), most as u64])?;
        Ok(most)
    }

    /// The lesser of two functions at every placement.
    ///
    /// Asking for the excess first matters. Its answer serves for any two weights, and without it the cycle takes
    /// three times the work for each further disk.
    #[inline(always)]
    pub fn minimum(&mut self, one: Branch, other: Branch) -> Result<Branch, SearchError> {
        let (low, high) = if one.weight <= other.weight { (one, other) } else { (other, one) };
        if self.excess(low, high)? <= 0 {
            return Ok(low);
        }
        Ok(Branch { node: self.merge(low.node, high.node, high.weight - low.weight)?, ..low })
    }

    /// The minimum of one node and another that is raised by `lift`.
    fn merge(&mut self, low: NodeId, high: NodeId, lift: i64) -> Result<NodeId, SearchError> {
        let key = [both(low, high), lift as u64];
        if let Some(known) = self.minimums.get(&key) {
            return Ok(known as NodeId);
        }
        let (low, high) = (self.nodes.halves(low), self.nodes.halves(high));
        let first = self.minimum(low[0], high[0].plus(lift)?)?;
        let second = self.minimum(low[1], high[1].plus(lift)?)?;
        let node = self.make(first, second)?.node;
        self.minimums.insert([key[0], key[1], node.into()])?;
        Ok(node)
    }
}

/// The first place on a node's way through the index that is free, or holds one that `matches`.
#[inline(always)]
fn search(index: &[NodeId], node: Node, matches: impl Fn(NodeId) -> bool) -> usize {
    let mut at = place(&[both(node.children[0], node.children[1]), node.tilt as u64], index.len());
    while index[at] != 0 && !matches(index[at]) {
        at = (at + 1) & (index.len() - 1);
    }
    at
}

#[inline(always)]
fn both(one: NodeId, other: NodeId) -> u64 {
    u64::from(one) << 32 | u64::from(other)
}
