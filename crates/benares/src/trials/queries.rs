//! What trials ask the checker. Participants pass through the same few positions, so the answers are remembered.

use hashbrown::HashMap;

use crate::check::{CheckError, CheckOptions, Checker, Measure, Verdict};
use crate::count::{Count, Optimality};
use crate::puzzle::{Move, Position};
use crate::setup::Setup;

/// The memory is cleared when it holds positions of so many disks in all.
const REMEMBERED_DISKS: u64 = 1 << 20;

/// The way from a position to the goal.
#[derive(Clone, Debug)]
pub(super) struct Way {
    /// The fewest moves, unless the goal cannot be reached or they are unknown.
    pub moves: Option<Count>,
    pub optimality: Option<Optimality>,
    /// Finding them would pass the effort.
    pub is_unknown: bool,
}

/// What the text of a move asks for.
#[derive(Clone, Copy, Debug)]
pub(super) enum TextMove {
    Legal(Move),
    Illegal(Move),
    Unreadable,
}

pub(super) struct Queries {
    checker: Checker,
    options: CheckOptions,
    /// A setup with the rules and names under which the answers below hold.
    setup: Option<Setup>,
    /// By position and goal.
    ways: HashMap<(Position, Position), Way>,
    readings: HashMap<(Position, String), TextMove>,
}

impl Queries {
    pub fn new(checker: Checker, effort: u64) -> Queries {
        let options = CheckOptions { effort, keep_moves: true, ..CheckOptions::default() };
        Queries { checker, options, setup: None, ways: HashMap::new(), readings: HashMap::new() }
    }

    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    pub fn way(&mut self, setup: &Setup, position: &Position) -> Result<Way, CheckError> {
        self.keep_to(setup);
        let key = (position.clone(), setup.puzzle().to().clone());
        if let Some(way) = self.ways.get(&key) {
            return Ok(way.clone());
        }
        let report = self.checker.check_moves(&setup.between(key.0.clone(), key.1.clone())?, [], &self.options)?;
        let way = Way {
            is_unknown: report.is_unknown(Measure::Optimal),
            moves: report.optimal,
            optimality: report.optimality,
        };
        Ok(self.ways.entry(key).or_insert(way).clone())
    }

    /// Reads one move, in any notation that a check knows.
    pub fn read(&mut self, setup: &Setup, position: &Position, text: &str) -> Result<TextMove, CheckError> {
        self.keep_to(setup);
        let key = (position.clone(), text.to_string());
        if let Some(&reading) = self.readings.get(&key) {
            return Ok(reading);
        }
        // No distance is wanted here.
        let options = CheckOptions { effort: 0, ..self.options.clone() };
        let report = self.checker.check_list(&setup.between(position.clone(), position.clone())?, [text], &options)?;
        let reading = match (report.played.first(), report.fault.and_then(|fault| fault.tried)) {
            (Some(&played), _) => TextMove::Legal(played),
            (None, Some(attempt)) if report.verdict == Verdict::Illegal => TextMove::Illegal(attempt),
            _ => TextMove::Unreadable,
        };
        self.readings.insert(key, reading);
        Ok(reading)
    }

    /// Forgets what was learnt under other rules or names, or what has grown too large.
    fn keep_to(&mut self, setup: &Setup) {
        let is_same =
            |own: &Setup| own.puzzle().rules() == setup.puzzle().rules() && own.names().all() == setup.names().all();
        let held = (self.ways.len() + self.readings.len()) as u64 * setup.puzzle().disks().max(16);
        if held > REMEMBERED_DISKS || !self.setup.as_ref().is_some_and(is_same) {
            self.setup = Some(setup.clone());
            self.ways.clear();
            self.readings.clear();
        }
    }
}
