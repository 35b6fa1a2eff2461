//! What the user hears while a search runs: a bar on a terminal, and news of a long wait or a checkpoint anywhere.

use std::time::{Duration, Instant};

use benares::{Forecast, Progress};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::output::note;
use crate::resources::size;

/// A search that ends sooner shows no bar.
const FIRST_DRAW: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// A forecast from less work than this is noise.
const SHORTEST_SAMPLE: Duration = Duration::from_secs(2);

/// A run that has longer to go is worth a word, and a checkpoint.
const LONG_RUN: Duration = Duration::from_secs(120);

const BAR_STEPS: u64 = 1000;

/// Follows one search.
pub struct Display {
    next_draw: Instant,
    bar: Option<ProgressBar>,
    /// When the search first told its share done, and that share.
    first_share: Option<(Instant, f64)>,
    last_share: f64,
    told_of_resuming: bool,
    told_forecast: bool,
    suggest_checkpoint: bool,
}

impl Display {
    /// `suggest_checkpoint`: the search could have one, and has none.
    pub fn new(suggest_checkpoint: bool) -> Display {
        let next_draw = Instant::now() + FIRST_DRAW;
        Display {
            next_draw,
            bar: None,
            first_share: None,
            last_share: 0.0,
            told_of_resuming: false,
            told_forecast: false,
            suggest_checkpoint,
        }
    }

    pub fn update(&mut self, progress: &Progress) {
        let now = Instant::now();
        if let Some(news) = self.news(progress, now) {
            match &self.bar {
                Some(bar) => bar.suspend(|| note(news)),
                None => note(news),
            }
        }
        if now >= self.next_draw {
            self.next_draw = now + REDRAW;
            self.draw(progress, now);
        }
    }

    /// Takes the bar away, ready for the next search.
    pub fn finish(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        *self = Display::new(self.suggest_checkpoint);
    }

    fn news(&mut self, progress: &Progress, now: Instant) -> Option<String> {
        if let Some(done) = progress.done {
            // A search that runs out of memory starts again by regions, at another pace.
            if self.first_share.is_none() || done < self.last_share / 2.0 {
                self.first_share = Some((now, done));
            }
            self.last_share = done;
        }
        if let Some(share) = progress.resumed.filter(|_| !self.told_of_resuming) {
            self.told_of_resuming = true;
            return Some(format!("resuming from the checkpoint: {:.1}% was already done", 100.0 * share));
        }
        let is_long = |forecast: &Forecast| forecast.seconds >= LONG_RUN.as_secs();
        if let Some(forecast) = progress.forecast.filter(|forecast| is_long(forecast) && !self.told_forecast) {
            self.told_forecast = true;
            return Some(format!("this search is forecast to take {forecast}"));
        }
        let left = self.time_left(progress, now).filter(|&left| self.suggest_checkpoint && left > LONG_RUN)?;
        self.suggest_checkpoint = false;
        Some(format!(
            "this search will take about {} and has no checkpoint; with --checkpoint DIR it would survive a stop",
            HumanDuration(left)
        ))
    }

    /// At this run's own pace, since a resumed share took none of its time.
    fn time_left(&self, progress: &Progress, now: Instant) -> Option<Duration> {
        let ((since, first), done) = (self.first_share?, progress.done?);
        let spent = Some(now - since).filter(|&spent| spent >= SHORTEST_SAMPLE)?;
        Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - done) / (done - first)).ok()
    }

    fn message(&self, progress: &Progress, now: Instant) -> String {
        let Progress { depth, states, memory, .. } = *progress;
        if states == 0 {
            // A long formula is at work, or a search has yet to start.
            return String::new();
        }
        let left = self.time_left(progress, now).map(|left| format!(", {} left", HumanDuration(left)));
        format!("depth {depth}, {} states, {}{}", HumanCount(states), size(memory), left.unwrap_or_default())
    }

    fn draw(&mut self, progress: &Progress, now: Instant) {
        let message = self.message(progress, now);
        // The bar draws on stderr, and only if that is a terminal.
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
        let template = match progress.done {
            Some(_) => "{bar:12} {percent:>2}% {wide_msg}",
            None => "{spinner} {elapsed} {wide_msg}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are well formed"));
        bar.set_message(message);
        bar.set_position((progress.done.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn progress(done: f64, resumed: Option<f64>) -> Progress {
        let mut progress = Progress::default();
        (progress.depth, progress.states, progress.memory) = (7, 1234, 2048);
        (progress.done, progress.resumed) = (Some(done), resumed);
        progress
    }

    #[test]
    fn a_long_run_without_a_checkpoint_is_told_once() {
        let (mut display, start) = (Display::new(true), Instant::now());
        let mut news = |seconds, done| display.news(&progress(done, None), start + Duration::from_secs(seconds));
        assert_eq!(news(0, 0.0), None);
        assert_eq!(news(3, 0.5), None);
        assert!(news(600, 0.5).unwrap().contains("about 10 minutes and has no checkpoint"));
        assert_eq!(news(700, 0.5), None);
    }

    #[test]
    fn a_forecast_of_minutes_is_told_once() {
        let (mut display, mut progress) = (Display::new(false), Progress::default());
        let mut news = |seconds| {
            progress.forecast = Some(Forecast { seconds, memory: 2_500_000_000 });
            display.news(&progress, Instant::now())
        };
        assert_eq!(news(20), None);
        assert_eq!(news(600).unwrap(), "this search is forecast to take about 10 minutes and 2.5 GB of memory");
        assert_eq!(news(700), None);
    }

    #[test]
    fn a_search_that_starts_again_gets_a_new_forecast() {
        let (mut display, start) = (Display::new(false), Instant::now());
        let after = |minutes: u64| start + Duration::from_secs(60 * minutes);
        for (minutes, done) in [(0, 0.0), (30, 0.4), (31, 0.0)] {
            display.news(&progress(done, None), after(minutes));
        }
        assert_eq!(display.time_left(&progress(0.5, None), after(41)), Some(Duration::from_secs(600)));
    }

    #[test]
    fn a_resumed_run_says_so_once_and_forecasts_from_its_own_pace() {
        let (mut display, start) = (Display::new(false), Instant::now());
        assert!(display.news(&progress(0.5, Some(0.5)), start).unwrap().contains("50.0% was already done"));
        let (later, progress) = (start + Duration::from_secs(600), progress(0.75, Some(0.5)));
        assert_eq!(display.news(&progress, later), None);
        assert_eq!(display.message(&progress, later), "depth 7, 1,234 states, 2.0 kB, 10 minutes left");
    }
}
