//! Searches on an executor that loses, spoils, shuffles and repeats results.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use benares::{
    Capacity, ClusterError, CountOptions, Executor, Exploration, Limits, Peg, Position, Puzzle, Reply, Rules,
    SearchError, SolveError, Solver, Worker,
};

use crate::dice::{Dice, random};

/// Turns the true reply to a job into those that arrive.
type Mishap = Box<dyn FnMut(Reply) -> Vec<Reply> + Send>;

/// Solves each job at once, and hands back the replies in a random order.
struct Simulation(Mutex<SimulationState>);

struct SimulationState {
    capacity: Capacity,
    worker: Worker,
    mishap: Mishap,
    pick: Box<dyn FnMut(u64) -> u64 + Send>,
    replies: Vec<Reply>,
    most_in_flight: usize,
}

impl Executor for Simulation {
    fn capacity(&self) -> Capacity {
        self.0.lock().unwrap().capacity
    }

    fn submit(&self, ticket: u64, job: Vec<u8>) {
        let state = &mut *self.0.lock().unwrap();
        let outcome = state.worker.solve(&job).map_err(|error| error.to_string());
        state.replies.extend((state.mishap)(Reply { ticket, outcome }));
        state.most_in_flight = state.most_in_flight.max(state.replies.len());
    }

    fn receive(&self, timeout: Duration) -> Option<Reply> {
        let state = &mut *self.0.lock().unwrap();
        if state.replies.is_empty() {
            std::thread::sleep(timeout);
            return None;
        }
        Some(state.replies.swap_remove((state.pick)(state.replies.len() as u64) as usize))
    }
}

fn simulation(cores: usize, mishap: impl FnMut(Reply) -> Vec<Reply> + Send + 'static) -> Arc<Simulation> {
    Arc::new(Simulation(Mutex::new(SimulationState {
        capacity: Capacity { cores, memory_per_core: None },
        worker: Worker::new("node7", Limits::default()),
        mishap: Box::new(mishap),
        pick: Box::new(random(cores as u64)),
        replies: Vec::new(),
        most_in_flight: 0,
    })))
}

fn on(executor: &Arc<Simulation>) -> Solver {
    Solver::new(Limits { executor: Some(executor.clone()), ..Limits::default() })
}

fn classic(solver: Solver, disks: u64) -> Result<Exploration, SolveError> {
    solver.explore(&Rules::all(4).unwrap(), &Position::tower(disks, Peg(0)), true)
}

/// Repeats some results, and follows others with a failure. The first try of every fifth job fails or is damaged.
fn unreliable() -> impl FnMut(Reply) -> Vec<Reply> + Send {
    let mut next_new = 0;
    move |reply| {
        let (ticket, is_first_try) = (reply.ticket, reply.ticket == next_new);
        next_new += u64::from(is_first_try);
        let failure = Reply { ticket, outcome: Err("the worker died".into()) };
        match ticket % 10 {
            0 if is_first_try => vec![failure],
            5 if is_first_try => vec![Reply { ticket, outcome: reply.outcome.map(|bytes| bytes[1..].to_vec()) }],
            1 if is_first_try => vec![reply, failure],
            2 | 3 => vec![reply.clone(), reply],
            _ => vec![reply],
        }
    }
}

#[test]
fn results_that_fail_or_come_shuffled_or_twice_change_no_answer() {
    let (mut dice, by_search) = (Dice(random(9)), CountOptions { search: true, ..CountOptions::default() });
    for (pegs, disks, rounds) in [(4, 2, 5), (3, 9, 5), (4, 8, 25), (5, 6, 5)] {
        for _ in 0..rounds {
            let (from, to, cores) = (dice.position(disks, pegs), dice.position(disks, pegs), 1 << dice.0(8));
            let puzzle = Puzzle::new(dice.rules(pegs), from, to).unwrap();
            let [remote, local] = [on(&simulation(cores, unreliable())), Solver::default()].map(|solver| {
                let found = solver.explore(puzzle.rules(), puzzle.from(), true).unwrap();
                (found.layers, found.farthest)
            });
            assert_eq!(remote, local, "{puzzle:?}");
            let [remote, local] = [on(&simulation(cores, unreliable())), Solver::default()]
                .map(|solver| solver.count(&puzzle, &by_search).unwrap().moves);
            assert_eq!(remote, local, "{puzzle:?}");
        }
    }
}

#[test]
fn a_job_that_is_lost_without_a_word_is_sent_again() {
    let mut is_lost = true;
    let executor = simulation(
        2,
        move |reply| if reply.ticket == 9 && std::mem::take(&mut is_lost) { vec![] } else { vec![reply] },
    );
    assert_eq!(classic(on(&executor), 8).unwrap().layers, classic(Solver::default(), 8).unwrap().layers);
}

#[test]
fn a_result_from_another_search_is_passed_over() {
    let (recorded, replies) = std::sync::mpsc::channel();
    let recording = simulation(2, move |reply| recorded.send(reply.clone()).map_or(vec![], |()| vec![reply]));
    on(&recording).explore(&Rules::all(4).unwrap(), &Position::tower(8, Peg(2)), false).unwrap();
    let executor = simulation(2, move |reply| replies.try_recv().into_iter().chain([reply]).collect());
    assert_eq!(classic(on(&executor), 8).unwrap().layers, classic(Solver::default(), 8).unwrap().layers);
}

#[test]
fn two_jobs_are_in_flight_for_each_core() {
    for (cores, jobs) in [(0, 2), (1, 2), (5, 10)] {
        let executor = simulation(cores, |reply| vec![reply]);
        let stats = classic(on(&executor), 8).unwrap().stats;
        assert_eq!(executor.0.lock().unwrap().most_in_flight, jobs);
        assert_eq!(stats.details["sweeps"], stats.details["regions"], "each region is swept once");
    }
}

#[test]
fn regions_shrink_to_fit_the_workers_memory() {
    let region_disks = |memory_per_core| {
        let executor = simulation(2, |reply| vec![reply]);
        executor.0.lock().unwrap().capacity.memory_per_core = memory_per_core;
        classic(on(&executor), 14).unwrap().stats.details["region_disks"].clone()
    };
    assert_eq!([None, Some(2_400_000)].map(region_disks), [10.into(), 9.into()]);
}

#[test]
fn a_job_that_always_fails_ends_the_search_with_the_reason() {
    let executor = simulation(2, |reply| vec![Reply { outcome: Err("no such module".into()), ..reply }]);
    let failed = ClusterError::JobFailed { failures: 3, reason: "no such module".into() };
    assert_eq!(classic(on(&executor), 8), Err(SearchError::Cluster(failed).into()));
}

/// A message as another release would seal it.
fn from_release_9(kind: &[u8], sender: &str, body: &[u8]) -> Vec<u8> {
    let mut message = [kind, b"\x059.0.0", &[sender.len() as u8], sender.as_bytes(), body].concat();
    message.extend(crc32fast::hash(&message).to_le_bytes());
    message
}

#[test]
fn a_worker_of_another_version_is_refused_by_name() {
    let executor =
        simulation(2, |reply| vec![Reply { outcome: Ok(from_release_9(b"BENARES!", "node9", b"")), ..reply }]);
    let refusal = classic(on(&executor), 8).unwrap_err().to_string();
    assert!(refusal.contains("the worker node9 runs Benares 9.0.0"), "{refusal}");

    let mut worker = Worker::new("node7", Limits::default());
    let reply = worker.solve(&from_release_9(b"BENARES?", "", b"anything")).unwrap();
    let reply = String::from_utf8_lossy(&reply);
    assert!(reply.contains("node7") && reply.contains(env!("CARGO_PKG_VERSION")), "{reply}");
    assert_eq!(worker.solve(b"no job"), Err(ClusterError::DamagedJob.into()));
}
