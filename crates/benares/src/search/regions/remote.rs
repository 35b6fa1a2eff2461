//! Runs a search by regions on an [`Executor`]. This thread only hands out jobs and takes in results.
//!
//! A job stays in flight until the first sound result for it has come. Any other is passed over.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::coordinator::{Assignment, Coordinator};
use super::error::ClusterError;
use super::message::{self, BadMessage, JobId};
use crate::executor::{Executor, Reply};
use crate::limits::Methods;
use crate::search::error::SearchError;

/// One to run, and one that is already there when that ends.
const JOBS_PER_CORE: usize = 2;
/// A job that fails so often will not succeed.
const MOST_FAILURES: u32 = 3;
/// How long to wait for a result before looking at the watcher, the clock and the workers again.
const TIMEOUT: Duration = Duration::from_millis(50);
/// A job may be lost once it has been out for this long, and for so many times as long as the slowest so far.
const OVERDUE: (Duration, u32) = (Duration::from_secs(5), 4);

/// A job that is out.
struct Flight {
    assignment: Assignment,
    id: JobId,
    sent: Instant,
    failures: u32,
    /// How often it was overdue. Each time doubles the wait, in case it is only slow.
    delays: u32,
}

struct Dispatcher<'a> {
    coordinator: &'a mut Coordinator,
    executor: &'a dyn Executor,
    flights: BTreeMap<u64, Flight>,
    next_ticket: u64,
    /// The longest that a job has taken.
    slowest: Duration,
}

pub(super) fn run(
    coordinator: &mut Coordinator,
    mut checkpoint: Option<&mut Checkpoint>,
    executor: &dyn Executor,
) -> Result<(), SearchError> {
    let mut dispatcher =
        Dispatcher { coordinator, executor, flights: BTreeMap::new(), next_ticket: 0, slowest: Duration::ZERO };
    loop {
        let coordinator = &dispatcher.coordinator;
        coordinator.budget.report(&coordinator.progress())?;
        if let Some(checkpoint) = checkpoint.as_mut().filter(|checkpoint| checkpoint.is_stale()) {
            checkpoint.save(&coordinator.snapshot())?;
        }
        if coordinator.is_finished() {
            return Ok(());
        }
        let cores = executor.capacity().cores;
        dispatcher.fill(cores.max(1).saturating_mul(JOBS_PER_CORE))?;
        match executor.receive(TIMEOUT) {
            Some(reply) => dispatcher.take_in(reply)?,
            // Only with no result waiting, and with workers to run it, can a job be called overdue.
            None if cores > 0 => dispatcher.repeat_overdue(),
            None => {}
        }
    }
}

impl Dispatcher<'_> {
    fn fill(&mut self, wanted: usize) -> Result<(), SearchError> {
        while self.flights.len() < wanted
            && let Some(assignment) = self.coordinator.take()
        {
            let id = JobId { ticket: self.next_ticket, checksum: 0 };
            self.next_ticket += 1;
            self.send(Flight { assignment, id, sent: Instant::now(), failures: 0, delays: 0 });
            self.coordinator.budget.report(&self.coordinator.progress())?;
        }
        Ok(())
    }

    fn send(&mut self, flight: Flight) {
        let shape = &self.coordinator.ledgers[flight.assignment.side].shape;
        let vectors = self.coordinator.budget.limits().uses(Methods::VECTORS);
        let (id, bytes) = message::write_job(flight.id.ticket, shape, vectors, &flight.assignment.job);
        self.executor.submit(id.ticket, bytes);
        self.flights.insert(id.ticket, Flight { id, sent: Instant::now(), ..flight });
    }

    fn take_in(&mut self, Reply { ticket, outcome }: Reply) -> Result<(), SearchError> {
        let bytes = match outcome {
            Ok(bytes) => bytes,
            Err(reason) => return self.fail(ticket, reason),
        };
        // The sides differ only in the direction of their edges, which a result does not show.
        let answer = match message::read_answer(&bytes, &self.coordinator.ledgers[0].shape) {
            Ok(answer) => answer,
            Err(BadMessage::Damaged) => return self.fail(ticket, "its result was damaged".into()),
            Err(BadMessage::OtherVersion { sender, version }) => {
                return Err(ClusterError::OtherVersion { worker: sender, version }.into());
            }
        };
        if self.flights.get(&answer.id.ticket).is_none_or(|flight| flight.id != answer.id) {
            return Ok(());
        }
        let flight = self.flights.remove(&answer.id.ticket).expect("the job is in flight");
        self.slowest = self.slowest.max(flight.sent.elapsed());
        self.coordinator.settle(&flight.assignment, answer.result)?;
        self.coordinator.budget.spend(answer.ticks, answer.states)
    }

    fn fail(&mut self, ticket: u64, reason: String) -> Result<(), SearchError> {
        let Some(flight) = self.flights.remove(&ticket) else { return Ok(()) };
        let failures = flight.failures + 1;
        if failures == MOST_FAILURES {
            return Err(ClusterError::JobFailed { failures, reason }.into());
        }
        self.send(Flight { failures, ..flight });
        Ok(())
    }

    fn repeat_overdue(&mut self) {
        let patience = OVERDUE.0.max(self.slowest * OVERDUE.1);
        let is_overdue =
            |_: &u64, flight: &mut Flight| flight.sent.elapsed() / 2u32.saturating_pow(flight.delays) > patience;
        let overdue: Vec<_> = self.flights.extract_if(.., is_overdue).collect();
        for (_, flight) in overdue {
            self.send(Flight { delays: flight.delays + 1, ..flight });
        }
    }
}
