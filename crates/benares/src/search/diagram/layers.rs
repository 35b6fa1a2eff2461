//! How many positions of a whole diagram lie at each distance, which they are, and how many ways lead down through them.

use hashbrown::HashMap;

use super::nodes::{Branch, NodeId};
use super::whole::WholeDiagram;
use crate::count::Count;
use crate::puzzle::{Peg, Puzzle};
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::state::{Packing, State};
use crate::search::ways::Ways;

/// The sums of two counts that make a tick.
const SUMS_A_TICK: u64 = 256;
/// The steps down the diagram that make a tick, and that come between two looks at the limits.
const STEPS_A_TICK: u64 = 8;
const BATCH: u64 = 1 << 14;

/// The size of every layer. There must be fewer than 2^64 positions.
pub(in crate::search) fn sizes(diagram: &WholeDiagram, budget: &Budget) -> Result<Vec<u64>, SearchError> {
    let lease = budget.lease();
    let mut counter = LayerHistograms { diagram, uses: HashMap::new(), known: HashMap::new(), budget, lease };
    counter.note_use(diagram.root, diagram.disks)?;
    counter.count(diagram.root, diagram.disks)?;
    Ok(counter.known.remove(&diagram.root).map(|(sizes, _)| sizes).unwrap_or_default())
}

/// Adds up a histogram for each node from those of its children, and keeps it until its last use.
struct LayerHistograms<'a> {
    diagram: &'a WholeDiagram,
    uses: HashMap<NodeId, usize>,
    known: HashMap<NodeId, (Vec<u64>, Lease)>,
    budget: &'a Budget,
    lease: Lease,
}

impl<'a> LayerHistograms<'a> {
    fn children(&self, node: NodeId, disks: usize) -> impl Iterator<Item = Branch> + use<'a> {
        let diagram = self.diagram;
        let pegs = Peg::each(if disks == 0 { 0 } else { diagram.pegs() });
        pegs.map(move |peg| diagram.below((Branch::to(node), 0), peg).0).filter(|child| !child.is_nowhere())
    }

    fn note_use(&mut self, node: NodeId, disks: usize) -> Result<(), SearchError> {
        self.lease.reserve_entry(&mut self.uses)?;
        let uses = self.uses.entry(node).or_default();
        *uses += 1;
        if *uses > 1 {
            return Ok(());
        }
        self.children(node, disks).try_for_each(|child| self.note_use(child.node, disks - 1))
    }

    fn count(&mut self, node: NodeId, disks: usize) -> Result<(), SearchError> {
        let length = usize::try_from(self.diagram.height(node) + 1).unwrap_or(usize::MAX);
        let lease = self.budget.lease_for::<u64>(length)?;
        let mut sizes = vec![0; length];
        sizes[0] = u64::from(disks == 0);
        for child in self.children(node, disks) {
            if !self.known.contains_key(&child.node) {
                self.count(child.node, disks - 1)?;
            }
            let more = &self.known[&child.node].0;
            sizes[child.weight as usize..].iter_mut().zip(more).for_each(|(size, more)| *size += more);
            self.budget.spend(1 + more.len() as u64 / SUMS_A_TICK, 0)?;
            let uses = self.uses.entry(child.node).or_default();
            *uses -= 1;
            if *uses == 0 {
                self.known.remove(&child.node);
            }
        }
        self.lease.reserve_entry(&mut self.known)?;
        self.known.insert(node, (sizes, lease));
        self.budget.poll()
    }
}

/// In order, the states at one distance. `None` if there are more than `most`.
pub(in crate::search) fn states_at(
    diagram: &WholeDiagram,
    packing: Packing,
    distance: u64,
    most: u64,
    budget: &Budget,
) -> Result<Option<Vec<State>>, SearchError> {
    let (mut lease, mut found, mut steps) = (budget.lease(), Vec::new(), 0);
    let may_hold = |function: Branch| {
        let left = function.least().and_then(|least| distance.checked_sub(least));
        left.is_some_and(|left| left <= diagram.height(function.node))
    };
    let mut open = vec![((Branch::to(diagram.root), 0), diagram.disks, 0)];
    open.retain(|((root, _), ..)| may_hold(*root));
    while let Some((left, disks, state)) = open.pop() {
        if disks == 0 {
            if found.len() as u64 == most {
                return Ok(None);
            }
            lease.reserve(&mut found, 1)?;
            found.push(state);
            continue;
        }
        for peg in (0..diagram.pegs() as u8).rev() {
            let rest = diagram.below(left, Peg(peg));
            if may_hold(rest.0) {
                open.push((rest, disks - 1, packing.with_disks(1).join(peg.into(), state)));
            }
        }
        steps += 1;
        if steps % BATCH == 0 {
            budget.spend(BATCH / STEPS_A_TICK, 0)?;
            budget.poll()?;
        }
    }
    Ok(Some(found))
}

/// The fewest moves, and how many solutions take no more. `None` if there is no solution.
pub(in crate::search) fn solutions(puzzle: &Puzzle, budget: &Budget) -> Result<Option<(u64, Count)>, SearchError> {
    let packing = Packing::new(puzzle.pegs(), puzzle.disks())?;
    let (diagram, _lease) = WholeDiagram::new(&puzzle.rules().reversed(), puzzle.to(), budget)?;
    let distance = |state| diagram.distance(packing.pegs_of(state).rev().map(|peg| Peg(peg as u8)));
    let start = packing.state(puzzle.from());
    let Some(length) = distance(start) else { return Ok(None) };
    budget.proved(length);
    let mut ways = Ways::new(puzzle.rules(), packing, start, budget);
    for left in (0..length).rev() {
        ways.advance(|state| distance(state) == Some(left))?;
        budget.poll()?;
    }
    Ok(Some((length, ways.total())))
}
