//! The times of a trial, in whatever unit its log has.

use super::fields::LogField;

const DAY: f64 = 86_400.0;

/// Follows the times of one trial.
#[derive(Debug, Default)]
pub(super) struct Stopwatch {
    /// The time in the last row, once there is one.
    reading: Option<f64>,
    /// From the trial's beginning to its last row. `None` where a cell that it needs is blank.
    pub total: Option<f64>,
    pub first_move: Option<f64>,
    /// What the log's column shows at the trial's beginning.
    origin: Option<f64>,
    /// The log shows when the trial began, and not only when its first move was made.
    knows_beginning: bool,
}

impl Stopwatch {
    /// Takes the time of a row, in a column of this kind. `is_start` says that the row only sets the board up.
    pub fn tick(&mut self, kind: LogField, time: Option<f64>, is_first: bool, is_start: bool) {
        if is_first {
            self.origin = if is_start || kind == LogField::Clock { time } else { Some(0.0) };
            self.knows_beginning = is_start || kind != LogField::Clock;
            self.total = Some(0.0);
        }
        self.total = match kind {
            LogField::Duration if is_start => self.total,
            LogField::Duration => self.total.zip(time).map(|(total, time)| total + time),
            LogField::Clock => {
                // A time of day starts again at midnight.
                if self.reading.zip(time).is_some_and(|(before, now)| before < DAY && before - now > DAY / 2.0) {
                    self.origin = self.origin.map(|origin| origin - DAY);
                }
                time.zip(self.origin).map(|(time, origin)| time - origin)
            }
            _ => time.map(|time| time - self.origin.unwrap_or(0.0)),
        };
        self.reading = time.or(self.reading);
    }

    /// The last row made the trial's first move.
    pub fn mark_first_move(&mut self) {
        self.first_move = self.total.filter(|_| self.knows_beginning);
    }
}
