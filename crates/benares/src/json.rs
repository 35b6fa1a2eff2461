//! The JSON of each answer, which the command, Python and the page share.

use serde::{Deserialize, Serialize, Serializer};

use crate::count::{Count, Optimality};
use crate::names::PegNames;
use crate::puzzle::{Move, Position};
use crate::search::{Exploration, Stats};
use crate::setup::Setup;

/// A move with its pegs by name: `{"disk":1,"from":"A","to":"C"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedMove {
    /// The disk that moves.
    pub disk: u32,
    /// The peg that it leaves.
    pub from: String,
    /// The peg that it lands on.
    pub to: String,
}

impl NamedMove {
    /// Names the pegs of a move.
    pub fn new(names: &PegNames, step: Move) -> NamedMove {
        NamedMove { disk: step.disk.0, from: names.name(step.from).into(), to: names.name(step.to).into() }
    }
}

/// The answer of `at`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AtAnswer {
    /// The step. The start is step 0.
    pub step: Count,
    /// The move made at that step; none at the start.
    pub r#move: Option<NamedMove>,
    /// The position after it, as one peg a disk.
    pub state: String,
    /// The same position as stacks, from bottom to top.
    pub stacks: Vec<Vec<u32>>,
}

impl AtAnswer {
    /// Words the move and position at a step.
    pub fn new(setup: &Setup, step: Count, made: Option<Move>, position: &Position) -> AtAnswer {
        let r#move = made.map(|made| NamedMove::new(setup.names(), made));
        AtAnswer { step, r#move, state: setup.state(position), stacks: setup.stacks(position) }
    }
}

/// The answer of `locate`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LocateAnswer {
    /// The position, as one peg a disk.
    pub state: String,
    /// The step after which the solution stands there; none if it never does.
    pub step: Option<Count>,
}

impl LocateAnswer {
    /// Words the step of a position.
    pub fn new(setup: &Setup, position: &Position, step: Option<Count>) -> LocateAnswer {
        LocateAnswer { state: setup.state(position), step }
    }
}

/// The answer of `explore`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExploreAnswer<'a> {
    /// How many positions can be reached.
    pub states: Count,
    /// The distance of the farthest.
    pub eccentricity: usize,
    /// The size of the largest layer.
    pub width: Count,
    /// How many positions lie at each distance, from 0.
    #[serde(serialize_with = "as_counts")]
    pub layers: &'a [u64],
    /// The positions of the last layer, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub farthest: Vec<String>,
    /// What the search did, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}

impl ExploreAnswer<'_> {
    /// Words a complete search, without its statistics.
    pub fn new<'a>(setup: &Setup, exploration: &'a Exploration) -> ExploreAnswer<'a> {
        ExploreAnswer {
            states: exploration.states().into(),
            eccentricity: exploration.eccentricity(),
            width: exploration.width().into(),
            layers: &exploration.layers,
            farthest: exploration.farthest.iter().map(setup.state_writer()).collect(),
            stats: None,
        }
    }
}

fn as_counts<S: Serializer>(numbers: &[u64], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(numbers.iter().copied().map(Count::from))
}

/// The answer of `count`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CountAnswer {
    /// The number of disks.
    pub disks: u64,
    /// The number of pegs.
    pub pegs: usize,
    /// The fewest moves; none if the goal cannot be reached.
    pub moves: Option<Count>,
    /// How we know.
    pub optimality: Optimality,
    /// How many shortest solutions there are, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Count>,
    /// What the search did, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}

/// The answer of `hint`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HintAnswer {
    /// The distance to the goal; none if it cannot be reached.
    pub remaining: Option<Count>,
    /// Every move that starts a shortest solution.
    pub moves: Vec<NamedMove>,
    /// How we know.
    pub optimality: Optimality,
    /// What the search did, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}
