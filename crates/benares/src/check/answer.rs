//! A report in words: the JSON of `benares check`, and the form in which a report is stored.

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::fault::{Cause, Fault};
use super::repair::Repair;
use super::report::{AttemptReport, Measure, Report, Verdict};
use crate::count::{Count, Optimality};
use crate::puzzle::{Disk, Move, Peg};
use crate::read::Excerpt;
use crate::setup::Setup;
use crate::wording::{FrontEnd, Message};

/// The fields of a [`Report`] as JSON has them, with its fault as `reason` and its end as `state`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the report explains them")]
pub struct ReportAnswer {
    pub verdict: Verdict,
    pub first_error: Option<u64>,
    pub reason: Option<String>,
    pub first_waste: Option<u64>,
    pub moves: Count,
    pub optimal: Option<Count>,
    pub optimality: Option<Optimality>,
    pub state: String,
    pub remaining: Option<Count>,
    pub repairs: Vec<String>,
    pub unknown: Vec<Measure>,
    pub lines: Option<(u64, u64)>,
    pub advice: Option<String>,
    pub first_wrong_state: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Option<Count>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempts: Option<Vec<AttemptReport>>,
}

/// What a stored report keeps beside its answer, for its picture.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Evidence {
    line: Option<u64>,
    text: Option<String>,
    attempt: Option<StoredMove>,
    played: Vec<StoredMove>,
}

/// Its pegs are places from 0, since names may repeat.
#[derive(Serialize, Deserialize)]
struct StoredMove {
    disk: u32,
    from: u8,
    to: u8,
}

impl Report {
    /// The report in the words of a front end, ready to be serialized.
    pub fn answer(&self, setup: &Setup, front_end: &dyn FrontEnd) -> ReportAnswer {
        ReportAnswer {
            verdict: self.verdict,
            first_error: self.first_error,
            reason: self.fault.as_ref().map(|fault| fault.word(front_end)),
            first_waste: self.first_waste,
            moves: self.moves.clone(),
            optimal: self.optimal.clone(),
            optimality: self.optimality,
            state: setup.state(&self.end),
            remaining: self.remaining.clone(),
            repairs: self.repairs.iter().map(|repair| repair.word(front_end)).collect(),
            unknown: self.unknown.clone(),
            lines: self.lines,
            advice: self.advice.as_ref().map(|advice| advice.word(front_end)),
            first_wrong_state: self.first_wrong_state,
            trace: self.trace.clone(),
            attempts: self.attempts.clone(),
        }
    }

    /// The whole report as JSON that [`Report::from_stored`] reads, in this release and every later one.
    pub fn to_stored(&self, setup: &Setup, front_end: &dyn FrontEnd) -> String {
        let (stored, fault) =
            (|step: &Move| StoredMove { disk: step.disk.0, from: step.from.0, to: step.to.0 }, self.fault.as_ref());
        let evidence = Evidence {
            line: fault.and_then(|fault| fault.line),
            text: fault.and_then(|fault| fault.text.clone()),
            attempt: fault.and_then(|fault| fault.tried.as_ref()).map(stored),
            played: self.played.iter().map(stored).collect(),
        };
        serde_json::to_string(&(self.answer(setup, front_end), evidence))
            .expect("a report holds nothing that JSON lacks")
    }

    /// A stored report on this puzzle. Its fault, repairs and advice keep only their words.
    pub fn from_stored(json: &str, setup: &Setup) -> Result<Report, serde_json::Error> {
        let (answer, evidence): (ReportAnswer, Evidence) = serde_json::from_str(json)?;
        let step = |stored: &StoredMove| Move { disk: Disk(stored.disk), from: Peg(stored.from), to: Peg(stored.to) };
        let end = match setup.puzzle().disks() {
            0 => setup.puzzle().from().clone(),
            _ => setup.parse_position(&answer.state).map_err(serde::de::Error::custom)?,
        };
        let fault = answer.reason.map(|reason| {
            let mut fault = Fault::new(
                Cause::Stored(reason),
                answer.moves.to_u64().map_or(0, |moves| moves.saturating_add(1)),
                &Excerpt::default(),
                setup,
            );
            (fault.line, fault.text, fault.tried) = (evidence.line, evidence.text, evidence.attempt.as_ref().map(step));
            fault
        });
        Ok(Report {
            verdict: answer.verdict,
            first_error: answer.first_error,
            fault,
            first_waste: answer.first_waste,
            first_wrong_state: answer.first_wrong_state,
            moves: answer.moves,
            optimal: answer.optimal,
            optimality: answer.optimality,
            end,
            remaining: answer.remaining,
            lines: answer.lines,
            repairs: answer.repairs.into_iter().map(Repair::Stored).collect(),
            advice: answer.advice.map(Advice::Stored),
            unknown: answer.unknown,
            trace: answer.trace,
            attempts: answer.attempts,
            played: evidence.played.iter().map(step).collect(),
        })
    }
}
