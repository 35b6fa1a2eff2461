//! Complete searches by regions, and their checkpoints.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use benares::{
    CountOptions, Exploration, Limits, Methods, Peg, Position, Progress, Puzzle, Rules, SearchError, SolveError, Solver,
};

use crate::dice::{Dice, random};

const FILE: &str = "regions.ckpt";

/// Four pegs and eight disks from the first peg, stopped after 30 solves.
const VERSION_1: &[u8] = include_bytes!("../data/checkpoint-1/regions.ckpt");

/// The same search, stopped with regions that are due, that are settled, and that are swept.
const VERSION_2: &[u8] = include_bytes!("../data/checkpoint-2/explore/regions.ckpt");
/// Ten disks on four pegs in a line, from end to end, stopped before the sides met.
const VERSION_2_DISTANCE: &[u8] = include_bytes!("../data/checkpoint-2/count/regions.ckpt");

fn saving(folder: &Path) -> Limits {
    Limits { checkpoint: Some(folder.into()), ..Limits::default() }
}

fn classic(disks: u64, limits: Limits) -> Result<Exploration, SolveError> {
    Solver::new(limits).explore(&Rules::all(4).unwrap(), &Position::tower(disks, Peg(0)), true)
}

fn result(found: Exploration) -> (Vec<u64>, Vec<Position>) {
    (found.layers, found.farthest)
}

fn stopping_after(reports: u64, limits: Limits) -> Limits {
    let heard = AtomicU64::new(0);
    let watcher = move |_: &Progress| {
        if heard.fetch_add(1, Relaxed) < reports { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Limits { watcher: Some(Arc::new(watcher)), ..limits }
}

#[test]
fn regions_agree_with_tiles_however_often_they_are_stopped() {
    let mut dice = Dice(random(7));
    for (pegs, disks, rounds) in
        [(3, 0, 1), (4, 3, 3), (3, 12, 4), (4, 7, 10), (4, 11, 6), (5, 8, 5), (6, 6, 4), (8, 5, 1)]
    {
        for _ in 0..rounds {
            let (rules, from, folder) = (dice.rules(pegs), dice.position(disks, pegs), tempfile::tempdir().unwrap());
            let symmetry = dice.0(4) > 0;
            let mut resume = |attempt: u32| {
                let limits = Limits {
                    threads: 1 + dice.0(3) as usize,
                    without: if symmetry { Methods::empty() } else { Methods::SYMMETRY },
                    ..saving(folder.path())
                };
                Solver::new(stopping_after(dice.0(40 << attempt), limits)).explore(&rules, &from, true)
            };
            let found =
                (0..).map(&mut resume).find(|found| *found != Err(SearchError::Cancelled.into())).unwrap().unwrap();
            assert_eq!(
                result(found),
                result(Solver::default().explore(&rules, &from, true).unwrap()),
                "{rules:?} {from:?}"
            );
        }
    }
}

#[test]
fn distances_by_regions_agree_with_other_searches_however_often_they_are_stopped() {
    let (mut dice, by_search) = (Dice(random(8)), CountOptions { search: true, ..CountOptions::default() });
    for (pegs, disks, rounds) in [(4, 1, 10), (4, 3, 20), (3, 8, 10), (4, 6, 100), (4, 9, 40), (5, 6, 10), (7, 4, 3)] {
        for _ in 0..rounds {
            let (from, to, folder) =
                (dice.position(disks, pegs), dice.position(disks, pegs), tempfile::tempdir().unwrap());
            let puzzle = Puzzle::new(dice.rules(pegs), from, to).unwrap();
            let mut resume = |attempt: u32| {
                let limits = Limits { threads: 1 + dice.0(3) as usize, ..saving(folder.path()) };
                Solver::new(stopping_after(dice.0(200 << (2 * attempt)), limits)).count(&puzzle, &by_search)
            };
            let found = (0..).map(&mut resume).find(|found| *found != Err(SearchError::Cancelled.into())).unwrap();
            assert_eq!(found.unwrap().moves, Solver::default().count(&puzzle, &by_search).unwrap().moves, "{puzzle:?}");
        }
    }
}

/// Eleven disks are the fewest whose layers are counted in parts, and not by tiles.
#[test]
fn layers_counted_in_parts_agree_with_tiles() {
    let (mut dice, rules) = (Dice(random(10)), Rules::all(4).unwrap());
    for (disks, without) in [(11, Methods::VECTORS), (11, Methods::empty()), (12, Methods::empty())] {
        let from = Position::from_smallest((0..disks).map(|_| Peg(dice.0(4) as u8)));
        let folder = tempfile::tempdir().unwrap();
        let [by_regions, by_tiles] = [Limits { without, ..saving(folder.path()) }, Limits::default()]
            .map(|limits| result(Solver::new(limits).explore(&rules, &from, true).unwrap()));
        assert_eq!(by_regions, by_tiles, "{from:?}");
    }
}

/// Three pegs in a line, beside a fourth that is never used, take 3^11 - 1 moves to cross a region.
#[test]
fn distances_too_far_apart_for_shortcuts_are_swept() {
    let end =
        |largest| Position::from_smallest([[0; 11].as_slice(), &[1, 2, 2, largest]].concat().into_iter().map(Peg));
    let line = Rules::linear(3).unwrap();
    let (four_pegs, folder) = (Rules::from_edges(4, line.edges()).unwrap(), tempfile::tempdir().unwrap());
    let [by_formula, by_regions] = [line, four_pegs].map(|rules| {
        let puzzle = Puzzle::new(rules, end(0), end(1)).unwrap();
        Solver::new(saving(folder.path())).count(&puzzle, &CountOptions::default()).unwrap()
    });
    assert_eq!(by_regions.moves, by_formula.moves);
    assert!(by_regions.stats.unwrap().details["sweeps"] > 2.into());
}

#[test]
fn a_distance_stops_as_soon_as_it_is_certain() {
    let folder = tempfile::tempdir().unwrap();
    // Thirty disks, of which only the largest moves: once.
    let ends =
        [0, 1].map(|peg| Position::from_smallest((0..30).map(|disk| Peg(if disk == 29 { peg } else { 2 + disk % 2 }))));
    let puzzle = Puzzle::new(Rules::all(4).unwrap(), ends[0].clone(), ends[1].clone()).unwrap();
    let limits = Limits { memory: 6 << 20, ..saving(folder.path()) };
    let found = Solver::new(limits).count(&puzzle, &CountOptions::default()).unwrap();
    assert_eq!((found.moves, &found.stats.unwrap().details["solves"]), (Some(1.into()), &2.into()));
}

#[test]
fn a_thread_that_panics_stops_the_others() {
    let (ended, end) = mpsc::channel();
    std::thread::spawn(move || {
        let folder = tempfile::tempdir().unwrap();
        let watcher = Arc::new(|progress: &Progress| {
            assert!(progress.depth < 20, "this thread panics");
            ControlFlow::Continue(())
        });
        // Left to themselves, the other threads would search on, or wait for its region.
        let limits = Limits { threads: 3, memory: 4 << 30, watcher: Some(watcher), ..saving(folder.path()) };
        ended.send(std::panic::catch_unwind(AssertUnwindSafe(|| classic(21, limits))).is_err())
    });
    assert_eq!(end.recv_timeout(Duration::from_secs(60)), Ok(true));
}

/// Sixteen disks are the fewest whose regions hold more than one block, as those of every long search do.
#[test]
fn regions_of_several_blocks_agree_with_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let [by_regions, by_tiles] = [saving(folder.path()), Limits::default()].map(|limits| classic(16, limits).unwrap());
    assert_eq!(result(by_regions), result(by_tiles));
}

#[test]
fn a_search_turns_to_regions_when_memory_is_short() {
    let (memory, in_memory) = (6 << 20, classic(15, Limits::default()).unwrap());
    let found = classic(15, Limits { memory, ..Limits::default() }).unwrap();
    assert_eq!((&*in_memory.stats.method, &*found.stats.method), ("tile search", "tile search by regions"));
    assert!(found.stats.memory <= memory.into());
    assert_eq!(result(found), result(in_memory));
    let refusal = classic(15, Limits { memory, without: Methods::REGIONS, ..Limits::default() });
    assert!(matches!(refusal, Err(SolveError::Search(SearchError::Memory { at_least: 20..130, .. }))), "{refusal:?}");
}

#[test]
fn a_checkpoint_of_each_version_resumes() {
    [VERSION_1, VERSION_2].into_iter().for_each(assert_resumes);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(FILE), VERSION_2_DISTANCE).unwrap();
    let [from, to] = [0, 3].map(|peg| Position::tower(10, Peg(peg)));
    let puzzle = Puzzle::new(Rules::linear(4).unwrap(), from, to).unwrap();
    let found = Solver::new(saving(folder.path())).count(&puzzle, &CountOptions::default()).unwrap();
    assert_eq!(found.moves, Some(342.into()));
    assert_refused(VERSION_2_DISTANCE, 10, true, "holds the search for a distance");
}

fn assert_resumes(checkpoint: &[u8]) {
    let (folder, resumed) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(None)));
    std::fs::write(folder.path().join(FILE), checkpoint).unwrap();
    let heard = resumed.clone();
    let watcher = Arc::new(move |progress: &Progress| {
        *heard.lock().unwrap() = progress.resumed;
        ControlFlow::Continue(())
    });
    let found = classic(8, Limits { watcher: Some(watcher), ..saving(folder.path()) }).unwrap();
    assert_eq!(result(found), result(classic(8, Limits::default()).unwrap()));
    assert!((0.1..0.9).contains(&resumed.lock().unwrap().unwrap()));
}

fn assert_refused(bytes: &[u8], disks: u64, symmetry: bool, why: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(FILE), bytes).unwrap();
    let refusal = classic(
        disks,
        Limits { without: if symmetry { Methods::empty() } else { Methods::SYMMETRY }, ..saving(folder.path()) },
    )
    .unwrap_err()
    .to_string();
    assert!(refusal.contains(why), "{refusal}");
    assert_eq!(std::fs::read(folder.path().join(FILE)).unwrap(), bytes);
}

/// The fixture with one byte changed, and a checksum to match.
fn edited(index: usize, byte: u8) -> Vec<u8> {
    let mut bytes = VERSION_1[..VERSION_1.len() - 4].to_vec();
    bytes[index] = byte;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn an_unusable_checkpoint_is_refused_and_left_untouched() {
    for index in (0..VERSION_1.len()).step_by(97) {
        let mut flipped = VERSION_1.to_vec();
        flipped[index] ^= 4;
        assert_refused(&flipped, 8, true, "is damaged");
        assert_refused(&VERSION_1[..index], 8, true, "is damaged");
    }
    assert_refused(VERSION_1, 9, true, "another puzzle, one of 8 disks on 4 pegs");
    assert_refused(&edited(15, 0), 8, true, "another puzzle");
    assert_refused(VERSION_1, 8, false, "symmetry");
    assert_refused(&edited(8, 3), 8, true, "format version 3");
    // The magic, the disks of a region, the number of regions, and a peg of the first.
    for (index, byte) in [(0, b'b'), (39, 9), (48, 1), (55, 1), (56, 4), (56, 3)] {
        assert_refused(&edited(index, byte), 8, true, "is damaged");
    }
}

#[test]
fn a_checkpoint_in_use_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let second = saving(folder.path());
    let watcher = Arc::new(move |_: &Progress| {
        assert!(classic(6, second.clone()).unwrap_err().to_string().contains("in use"));
        ControlFlow::Break(())
    });
    assert_eq!(
        classic(6, Limits { watcher: Some(watcher), ..saving(folder.path()) }),
        Err(SearchError::Cancelled.into())
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_spoils_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let fill = || std::os::unix::fs::symlink("/dev/full", folder.path().join("regions.ckpt.part")).unwrap();
    fill();
    assert!(classic(8, saving(folder.path())).unwrap_err().to_string().contains("No space left"));

    std::fs::write(folder.path().join(FILE), VERSION_1).unwrap();
    fill();
    assert!(classic(8, stopping_after(200, saving(folder.path()))).unwrap_err().to_string().contains("No space left"));
    assert_eq!(std::fs::read(folder.path().join(FILE)).unwrap(), VERSION_1);

    let expected = result(classic(8, Limits::default()).unwrap());
    assert_eq!(result(classic(8, saving(folder.path())).unwrap()), expected);
    // A finished search needs no more room to give its answer again.
    fill();
    assert_eq!(result(classic(8, saving(folder.path())).unwrap()), expected);
}

#[cfg(unix)]
#[test]
fn a_checkpoint_that_cannot_be_opened_is_not_taken_for_none() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(FILE, folder.path().join(FILE)).unwrap();
    assert!(classic(6, saving(folder.path())).unwrap_err().to_string().contains("cannot be read"));
}
