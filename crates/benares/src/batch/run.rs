//! Runs a batch: records in, on all threads, and reports out in order.

use std::io::{self, Read, Write};
use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::BatchError;
use super::fields::Wanted;
use super::file::Records;
use super::options::BatchOptions;
use super::ordered;
use super::record::Record;
use super::report::{REPORT_FIELDS, RecordReport};
use crate::check::{CheckError, Checker, DEFAULT_EFFORT, Verdict, memory_for};
use crate::limits::{Limits, Progress};

/// How many records a batch had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BatchTotals {
    /// All of them.
    pub records: u64,
    /// Those that got an error in place of a report.
    pub errors: u64,
    /// Those whose verdict is `optimal`.
    pub optimal: u64,
    /// Those whose verdict is `solved`.
    pub solved: u64,
}

impl AddAssign for BatchTotals {
    fn add_assign(&mut self, more: BatchTotals) {
        self.records += more.records;
        self.errors += more.errors;
        self.optimal += more.optimal;
        self.solved += more.solved;
    }
}

impl BatchTotals {
    /// Counts a record, which has no verdict if it got an error.
    pub fn add(&mut self, verdict: Option<Verdict>) {
        self.records += 1;
        self.errors += u64::from(verdict.is_none());
        self.optimal += u64::from(verdict == Some(Verdict::Optimal));
        self.solved += u64::from(verdict == Some(Verdict::Solved));
    }
}

impl Checker {
    /// Judges one record.
    ///
    /// ```
    /// use benares::{BatchOptions, Checker, Record, Verdict};
    ///
    /// let record = Record::json(r#"{"id": 7, "disks": 1, "response": "Move disk 1 from A to C."}"#);
    /// let result = Checker::default().check_record(record, &BatchOptions::default());
    /// assert_eq!(result.report.unwrap().verdict, Verdict::Optimal);
    /// ```
    pub fn check_record(&self, record: Record, options: &BatchOptions) -> RecordReport {
        record.judge(self, options, &Wanted::new(&options.keep))
    }

    /// Judges records on all the threads of the limits, and returns their reports in order.
    pub fn check_records(&self, records: Vec<Record>, options: &BatchOptions) -> Result<Vec<RecordReport>, BatchError> {
        self.collect(records.into_iter().map(Ok), options)
    }

    /// The same for the records in JSON Lines or CSV in UTF-8.
    pub fn check_file(&self, input: impl Read + Send, options: &BatchOptions) -> Result<Vec<RecordReport>, BatchError> {
        self.collect(Records::open(input, &options.keep)?, options)
    }

    fn collect(
        &self,
        records: impl Iterator<Item = io::Result<Record>> + Send,
        options: &BatchOptions,
    ) -> Result<Vec<RecordReport>, BatchError> {
        let mut reports = Vec::new();
        self.each_record(records, options, |report| report, &mut |report| {
            reports.extend(report);
            Ok(())
        })?;
        Ok(reports)
    }

    /// Reads JSON Lines or CSV in UTF-8, and writes a line of JSON for each record, in order, as soon as it is judged.
    pub fn check_batch(
        &self,
        input: impl Read + Send,
        options: &BatchOptions,
        mut out: impl Write,
    ) -> Result<BatchTotals, BatchError> {
        let mut totals = BatchTotals::default();
        let line = |report: RecordReport| (serde_json::to_vec(&report), report.verdict());
        let records = Records::open(input, &options.keep)?;
        self.each_record(records, options, line, &mut |line| {
            let Some((json, verdict)) = line else { return out.flush() };
            totals.add(verdict);
            out.write_all(&json?)?;
            out.write_all(b"\n")
        })?;
        out.flush().map_err(BatchError::Write)?;
        Ok(totals)
    }

    /// Reads a file likewise, and gives each report to `take` in order, and `None` whenever the next may take a while.
    pub fn check_each(
        &self,
        input: impl Read + Send,
        options: &BatchOptions,
        mut take: impl FnMut(Option<RecordReport>) -> io::Result<()>,
    ) -> Result<(), BatchError> {
        self.each_record(Records::open(input, &options.keep)?, options, |report| report, &mut take)
    }

    /// `emit` hears each result in order, and `None` whenever the next may take a while.
    fn each_record<T: Send>(
        &self,
        records: impl Iterator<Item = io::Result<Record>> + Send,
        options: &BatchOptions,
        convert: impl Fn(RecordReport) -> T + Sync,
        emit: &mut dyn FnMut(Option<T>) -> io::Result<()>,
    ) -> Result<(), BatchError> {
        if let Some(name) = options.keep.iter().find(|name| REPORT_FIELDS.contains(&name.as_str())) {
            return Err(BatchError::Keep(name.clone()));
        }
        let Limits { threads, memory, .. } = *self.limits();
        // Each thread must have the memory for a search of the usual effort.
        let threads = (threads as u64).min(memory / memory_for(DEFAULT_EFFORT)) as usize;
        // The caller's watcher may only run on the caller's thread; the others learn of a stop from this flag.
        let stop = Arc::new(AtomicBool::new(false));
        let (stopped, own) = (stop.clone(), self.limits().watcher.clone().filter(|_| threads <= 1));
        let watcher = move |progress: &Progress| {
            if own.as_ref().is_some_and(|watcher| watcher(progress).is_break()) {
                stopped.store(true, Ordering::Relaxed);
            }
            if stopped.load(Ordering::Relaxed) {
                std::ops::ControlFlow::Break(())
            } else {
                std::ops::ControlFlow::Continue(())
            }
        };
        let memory = memory / threads.max(1) as u64;
        let worker =
            self.with_limits(Limits { threads: 1, memory, watcher: Some(Arc::new(watcher)), ..self.limits().clone() });
        let wanted = Wanted::new(&options.keep);
        let work = |record: io::Result<Record>| record.map(|record| convert(record.judge(&worker, options, &wanted)));
        let size = |record: &io::Result<Record>| record.as_ref().map_or(0, Record::size);
        ordered::map(records, threads, size, work, &mut |result| {
            let cancelled = stop.load(Ordering::Relaxed) || matches!(self.heed_watcher(), Err(CheckError::Cancelled));
            let result =
                if cancelled { Err(BatchError::Cancelled) } else { result.transpose().map_err(BatchError::Read) };
            result
                .and_then(|result| emit(result).map_err(BatchError::Write))
                .inspect_err(|_| stop.store(true, Ordering::Relaxed))
        })
    }
}
