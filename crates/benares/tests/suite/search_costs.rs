//! What searches say that they spend, and that each method saves some of it. Effort is counted, not timed.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use benares::{Count, Limits, Methods, Peg, Position, Progress, Puzzle, Rules, Solver, Stats};

use crate::counting::BY_SEARCH;
use crate::search_limits::scattered;

fn figure(count: &Count) -> f64 {
    count.to_u64().unwrap() as f64
}

fn search(limits: Limits, puzzle: &Puzzle) -> Stats {
    Solver::new(limits).count(puzzle, BY_SEARCH).unwrap().stats.unwrap()
}

fn explore(limits: Limits, disks: u64, pegs: usize) -> Stats {
    Solver::new(limits).explore(&Rules::all(pegs).unwrap(), &Position::tower(disks, Peg(0)), true).unwrap().stats
}

pub fn towers(rules: Rules, disks: u64, from: u8, to: u8) -> Puzzle {
    Puzzle::new(rules, Position::tower(disks, Peg(from)), Position::tower(disks, Peg(to))).unwrap()
}

/// The searches are too small for huge pages, which do not come from the allocator.
#[test]
fn the_memory_that_a_search_books_is_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let saving = Limits { checkpoint: Some(folder.path().into()), ..Limits::default() };
    let runs: [(&str, &dyn Fn() -> Stats); 7] = [
        ("plain search", &|| explore(Limits::default(), 5, 10)),
        ("plain search from both ends", &|| search(Limits::default(), &scattered(7, 9))),
        ("tile search", &|| explore(Limits::default(), 13, 4)),
        ("tile search from both ends", &|| search(Limits::default(), &scattered(12, 4))),
        ("border search", &|| search(Limits::default(), &towers(Rules::linear(4).unwrap(), 15, 0, 3))),
        ("diagram search", &|| search(Limits::default(), &towers(Rules::cyclic(4).unwrap(), 26, 0, 3))),
        ("tile search by regions", &|| explore(saving.clone(), 14, 4)),
    ];
    for (method, run) in runs {
        let mut stats = Stats::default();
        let held = allocation_counter::measure(|| stats = run()).bytes_max as f64;
        let booked = figure(&stats.memory);
        assert_eq!(stats.method, method);
        assert!(held < 1.3 * booked + 500e3 && booked < 1.3 * held, "{method}: {booked} booked, {held} held");
    }
}

#[test]
fn pruning_and_symmetry_each_save_work() {
    for puzzle in
        [Puzzle::classic(16, 5).unwrap(), Puzzle::classic(19, 4).unwrap(), towers(Rules::star(4).unwrap(), 15, 1, 2)]
    {
        let usual = search(Limits { without: Methods::BORDERS, ..Limits::default() }, &puzzle);
        assert_eq!(usual.method, "tile search to the largest disk's move");
        let unpruned = search(Limits { without: Methods::PRUNING | Methods::BORDERS, ..Limits::default() }, &puzzle);
        assert!(1.2 * figure(&usual.effort) < figure(&unpruned.effort), "{usual:?} {unpruned:?}");
        assert!(3.0 * figure(&usual.memory) < figure(&unpruned.memory), "{usual:?} {unpruned:?}");
    }
    let [usual, asymmetric] = [true, false].map(|symmetry| {
        explore(
            Limits { without: if symmetry { Methods::empty() } else { Methods::SYMMETRY }, ..Limits::default() },
            10,
            5,
        )
    });
    assert_eq!(asymmetric.states, 5u64.pow(10).into());
    assert!(3.0 * figure(&usual.effort) < figure(&asymmetric.effort), "{usual:?} {asymmetric:?}");
}

#[test]
fn the_share_done_rises_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    for checkpoint in [None, Some(folder.path().into())] {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let heard = shares.clone();
        let watcher = Arc::new(move |progress: &Progress| {
            heard.lock().unwrap().push(progress.done.unwrap());
            ControlFlow::Continue(())
        });
        explore(Limits { checkpoint, watcher: Some(watcher), ..Limits::default() }, 11, 4);
        let shares = shares.lock().unwrap();
        assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "{shares:?}");
        assert!(shares[0] < 0.05 && shares.iter().any(|share| (0.4..0.6).contains(share)), "{shares:?}");
        assert_eq!(shares.last(), Some(&1.0));
    }
}

/// With 4 MB the estimate says that one sweep will fit, and it does not. With 3.5 MB regions are planned at once.
#[test]
fn regions_take_over_from_a_sweep_that_runs_out_of_memory() {
    for memory in [4_000_000, 3_500_000] {
        let stats = explore(Limits { memory, ..Limits::default() }, 14, 4);
        assert_eq!(stats.method, "tile search by regions");
        let solves_each = figure(&stats.details["solves"]) / figure(&stats.details["regions"]);
        assert!((1.0..3.0).contains(&solves_each) && stats.memory <= memory.into(), "{stats:?}");
    }
}
