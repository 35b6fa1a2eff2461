//! Long searches: their checkpoint, their progress, and both ends of an executor.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use benares::{Capacity, Executor, Limits, Progress, Reply};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict};

use crate::errors;
use crate::values::Keywords;
use crate::work::{Halt, Work};

/// The time between two calls of `progress`.
const REPORT_EVERY: Duration = Duration::from_secs(1);

/// The work's limits, with the keywords `checkpoint`, `jobs` and `progress`.
pub fn limits(work: &Work, keywords: &Keywords) -> PyResult<Limits> {
    let mut limits = work.limits();
    limits.checkpoint = keywords.get("checkpoint")?.map(|folder| folder.extract::<PathBuf>()).transpose()?;
    if let Some(jobs) = keywords.get("jobs")? {
        let executor = PythonExecutor { jobs: jobs.unbind(), threads: limits.threads, halt: work.halt.clone() };
        limits.executor = Some(Arc::new(executor));
    }
    if let Some(report) = keywords.get("progress")?.map(Bound::unbind) {
        let (halt, next_report) = (work.halt.clone(), Mutex::new(Instant::now()));
        limits.watcher = Some(Arc::new(move |progress: &Progress| {
            let mut next_report = next_report.lock().unwrap_or_else(PoisonError::into_inner);
            if Instant::now() >= *next_report {
                halt.attach(|py| report.call1(py, (progress.done, progress.depth, progress.memory)).map(drop));
                *next_report = Instant::now() + REPORT_EVERY;
            }
            halt.heed()
        }));
    }
    Ok(limits)
}

/// A `benares._cluster.Jobs`. An exception in it halts the work, and so ends the search.
struct PythonExecutor {
    jobs: Py<PyAny>,
    /// The cores of an executor that does not tell.
    threads: usize,
    halt: Arc<Halt>,
}

impl Executor for PythonExecutor {
    fn capacity(&self) -> Capacity {
        let told = self.halt.attach(|py| self.jobs.call_method0(py, "capacity")?.extract(py));
        let (cores, memory_per_core): (Option<usize>, _) = told.unwrap_or_default();
        Capacity { cores: cores.unwrap_or(self.threads), memory_per_core }
    }

    fn submit(&self, ticket: u64, job: Vec<u8>) {
        self.halt.attach(|py| self.jobs.call_method1(py, "submit", (ticket, PyBytes::new(py, &job))).map(drop));
    }

    fn receive(&self, timeout: Duration) -> Option<Reply> {
        let ended = self.halt.attach(|py| {
            let ended = self.jobs.bind(py).call_method1("receive", (timeout.as_secs_f64(),))?;
            let Some((ticket, outcome)) = ended.extract::<Option<(u64, Bound<PyAny>)>>()? else { return Ok(None) };
            let result = outcome.extract::<PyBackedBytes>();
            Ok(Some(Reply { ticket, outcome: result.map(|bytes| bytes.to_vec()).map_err(|_| outcome.to_string()) }))
        });
        ended.flatten()
    }
}

/// Solves jobs on one thread of a worker.
#[pyclass(frozen, module = "benares._native")]
pub struct Worker(Mutex<benares::Worker>);

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python<'_>, name: &str) -> PyResult<Worker> {
        let limits = Work::new(&Keywords(&PyDict::new(py)))?.resources.limits().clone();
        Ok(Worker(Mutex::new(benares::Worker::new(name, limits))))
    }

    fn solve<'py>(&self, py: Python<'py>, job: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
        let result = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).solve(job));
        Ok(PyBytes::new(py, &result.map_err(errors::cluster)?))
    }
}
