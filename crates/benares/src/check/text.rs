//! A report for a person to read.

use std::fmt::{self, Write};

use super::{Report, Verdict};
use crate::count::Count;
use crate::english::counted;
use crate::setup::Setup;

/// Positions longer than this are left to the picture.
const LONGEST_STATE: usize = 200;

impl Report {
    /// The verdict and its grounds, in one sentence that opens with the verdict.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.verdict, self.grounds())
    }

    /// What follows the verdict in [`Report::summary`].
    pub fn grounds(&self) -> String {
        let moves = counted(self.moves.brief(), "move");
        let reason = self.reason.as_deref().unwrap_or("");
        match (self.verdict, &self.optimal) {
            (Verdict::Optimal, _) => format!("{moves}, the fewest possible"),
            (Verdict::Solved, Some(optimal)) => format!("{moves}, where {} would do", optimal.brief()),
            (Verdict::Solved, None) => format!("{moves}; the fewest possible are unknown"),
            (Verdict::Unfinished, _) => match &self.remaining {
                Some(remaining) => format!("after {moves} the goal is {} away", counted(remaining.brief(), "move")),
                None => format!("after {moves} the goal is not reached"),
            },
            (Verdict::Illegal, _) => format!("move {}, {reason}", self.first_error.unwrap_or(0)),
            (Verdict::Unreadable, _) => reason.into(),
        }
    }

    /// The whole report in lines of plain text, with a picture of where play stopped short of the goal.
    pub fn text(&self, setup: &Setup) -> String {
        let mut text = String::new();
        self.write(setup, &mut text).expect("a string takes any text");
        text
    }

    fn write(&self, setup: &Setup, out: &mut String) -> fmt::Result {
        writeln!(out, "{}", self.summary())?;
        match (self.evidence.line, &self.evidence.text) {
            (Some(line), Some(text)) => writeln!(out, "  line {line}: {text}")?,
            (Some(line), None) => writeln!(out, "  line {line}")?,
            _ => {}
        }
        let played = self.verdict != Verdict::Unreadable || self.moves != Count::ZERO;
        if let Some(end) = setup.parse_position(&self.state).ok().filter(|_| played && !self.verdict.is_solved()) {
            write!(out, "\n{}", setup.draw(&end))?;
        }
        let shown = |field, value: Option<String>, absent: &str| match value {
            None if self.is_unknown(field) => "unknown; a larger --effort may find it".into(),
            value => value.unwrap_or_else(|| absent.into()),
        };
        let optimal =
            self.optimal.as_ref().zip(self.optimality).map(|(moves, how)| format!("{} ({how})", moves.brief()));
        writeln!(out, "\nmoves        {}", self.moves)?;
        writeln!(out, "optimal      {}", shown("optimal", optimal, "none: there is no solution"))?;
        writeln!(
            out,
            "first waste  {}",
            shown("first_waste", self.first_waste.map(|step| format!("move {step}")), "none")
        )?;
        if self.state.len() <= LONGEST_STATE {
            writeln!(out, "state        {}", self.state)?;
        }
        let remaining = self.remaining.as_ref().map(Count::brief);
        writeln!(out, "remaining    {}", shown("remaining", remaining, "none: the goal cannot be reached"))?;
        for (index, repair) in self.repairs.iter().enumerate() {
            writeln!(out, "{:13}{repair}", if index == 0 { "repairs" } else { "" })?;
        }
        let Some(trace) = &self.trace else { return Ok(()) };
        writeln!(out, "\nstep  remaining  move")?;
        for ((left, &played), step) in trace.iter().zip(&self.evidence.played).zip(1u64..) {
            let left = left
                .as_ref()
                .map_or_else(|| if self.is_unknown("trace") { "unknown" } else { "none" }.into(), Count::brief);
            writeln!(out, "{step:>4}  {left:>9}  {}", setup.names().sentence(played.into()))?;
        }
        Ok(())
    }
}
