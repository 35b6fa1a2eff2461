//! Work that runs without the GIL, within the machine's resources, until it is done or Ctrl-C stops it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use benares::{Limits, Progress, SolveError, Solver};
use benares_cli::host::Resources;
use pyo3::prelude::*;

use crate::errors;
use crate::keywords::KeywordNames;
use crate::values::Keywords;

/// Taking the GIL can mean waiting for another thread, so signals are looked at no more often than this.
const SIGNAL_MILLISECONDS: u64 = 50;

/// Looking at the machine costs more than a small check, so one look serves for this long.
const RESOURCES_LIFE: Duration = Duration::from_secs(1);

/// The exception that ends the work: one from a signal's handler, or from Python code that the work called.
pub struct Halt {
    start: Instant,
    /// Milliseconds from the start to the last look at the signals.
    looked: AtomicU64,
    error: OnceLock<PyErr>,
}

impl Halt {
    /// Calls Python from within the work. Once that has failed, it gives nothing.
    pub fn attach<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.error.get().is_some() {
            return None;
        }
        let outcome = Python::attach(|py| py.check_signals().and_then(|()| call(py)));
        outcome.map_err(|error| self.error.set(error)).ok()
    }

    /// Whether to go on.
    pub fn heed(&self) -> ControlFlow<()> {
        let now = self.start.elapsed().as_millis() as u64;
        if now >= self.looked.load(Ordering::Relaxed) + SIGNAL_MILLISECONDS {
            self.looked.store(now, Ordering::Relaxed);
            self.attach(|_| Ok(()));
        }
        if self.error.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// One call's work.
pub struct Work {
    pub resources: Arc<Resources>,
    pub halt: Arc<Halt>,
}

impl Work {
    /// Within the keywords `memory`, `threads`, `without` and `method`.
    pub fn new(keywords: &Keywords) -> PyResult<Work> {
        let asked =
            [keywords.word("memory")?, keywords.word("threads")?, keywords.word("without")?, keywords.word("method")?];
        let halt = Halt { start: Instant::now(), looked: AtomicU64::new(0), error: OnceLock::new() };
        let resources = resources(asked)?;
        resources.shortfall(&KeywordNames).map(|note| errors::warn(keywords.0.py(), note)).transpose()?;
        Ok(Work { resources, halt: Arc::new(halt) })
    }

    /// Limits whose watcher hears Ctrl-C.
    pub fn limits(&self) -> Limits {
        let halt = self.halt.clone();
        Limits { watcher: Some(Arc::new(move |_: &Progress| halt.heed())), ..self.resources.limits().clone() }
    }

    /// Does the work. An exception that halted it takes the place of whatever it returns.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
        let outcome = py.detach(work);
        self.halt.error.get().map_or(outcome, |error| Err(error.clone_ref(py)))
    }

    /// Puts a question about a goal to the solver.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Solver) -> Result<T, SolveError> + Send,
    ) -> PyResult<T> {
        self.run(py, || {
            question(&Solver::new(self.limits())).map_err(|why| errors::solving(why, &self.resources, false))
        })
    }
}

type Asked = [Option<String>; 4];

fn resources(asked: Asked) -> PyResult<Arc<Resources>> {
    static LAST: Mutex<Option<(Instant, Asked, Arc<Resources>)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, _, resources)) =
        last.as_ref().filter(|(when, same, _)| *same == asked && when.elapsed() < RESOURCES_LIFE)
    {
        return Ok(resources.clone());
    }
    let [memory, threads, without, method] = asked.each_ref().map(Option::as_deref);
    let resources = Arc::new(
        Resources::parse(memory, threads, without, method).map_err(|(setting, why)| errors::setting(setting, why))?,
    );
    *last = Some((Instant::now(), asked, resources.clone()));
    Ok(resources)
}
