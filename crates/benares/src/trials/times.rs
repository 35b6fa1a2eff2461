//! The times of a trial, in whatever unit its log has.

use super::fields::LogField;

const DAY: f64 = 86_400.0;

/// A number as a spreadsheet in any country saves it, or a time of day as seconds. `separator` parts the file's cells.
pub(super) fn parse_time(text: &str, separator: u8) -> Option<f64> {
    if let Some(colon) = text.find(':') {
        let start = text[..colon].rfind(|letter: char| !letter.is_ascii_digit()).map_or(0, |before| before + 1);
        let clock = text.get(start..)?.split(['Z', '+', '-', ' ']).next()?;
        return clock
            .split(':')
            .try_fold(0.0, |sum, part| Some(sum * 60.0 + part.replace(',', ".").parse::<f64>().ok()?));
    }
    let Some((whole, last)) = text.rsplit_once(',') else {
        return text.parse().ok().filter(|time: &f64| time.is_finite());
    };
    let parts_thousands = last.contains('.') || whole.contains(',') || (separator == b',' && last.len() == 3);
    match separator {
        _ if parts_thousands => text.replace(',', "").parse().ok(),
        // `1,234` could be either.
        b'\t' | b'|' if last.len() == 3 && whole != "0" => None,
        _ => format!("{}.{last}", whole.replace('.', "")).parse().ok(),
    }
}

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
