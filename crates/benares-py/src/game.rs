//! A puzzle that is played step by step.

use benares::{CheckOptions, Message};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::check::{self, Report};
use crate::count::Int;
use crate::errors;
use crate::keywords::KeywordNames;
use crate::puzzle::Setup;
use crate::values::{self, Keywords};
use crate::work::Work;

/// Why a step was refused, the moves that it made, the state, the distance left, and whether that is the goal.
type Ruling = (Option<String>, u64, String, Option<Int>, bool);

#[pyclass(module = "benares._native")]
pub struct Game {
    #[pyo3(get)]
    setup: Py<Setup>,
    keywords: Py<PyDict>,
    game: benares::Game,
}

impl Game {
    /// The work of one call, which Ctrl-C stops without harm to later ones.
    fn work(&mut self, py: Python<'_>) -> PyResult<Work> {
        let work = Work::new(&Keywords(self.keywords.bind(py)))?;
        self.game.set_limits(work.limits());
        Ok(work)
    }
}

#[pymethods]
impl Game {
    /// An environment that 0.1 pickled gives no keywords.
    #[new]
    #[pyo3(signature = (setup, keywords=None))]
    fn new(py: Python<'_>, setup: Py<Setup>, keywords: Option<Bound<'_, PyDict>>) -> PyResult<Game> {
        let given = keywords.unwrap_or_else(|| PyDict::new(py));
        let (keywords, puzzle) = (Keywords(&given), setup.get().0.clone());
        let disk_names = keywords.disk_names(puzzle.puzzle().disks())?;
        let options = CheckOptions { disk_names, keep_moves: true, ..check::options(&keywords)? };
        let game = benares::Game::new(check::checker(&Work::new(&keywords)?), puzzle, options);
        Ok(Game { setup, keywords: given.unbind(), game: game.map_err(errors::checking)? })
    }

    /// Takes a text, or any other value as one move.
    fn step(&mut self, py: Python<'_>, step: &Bound<'_, PyAny>) -> PyResult<Ruling> {
        let (work, game) = (self.work(py)?, &mut self.game);
        let ruling = if let Ok(text) = step.cast::<PyString>() {
            let text = text.to_string_lossy();
            work.run(py, || game.step(text.trim_start_matches('\u{feff}')).map_err(errors::checking))?
        } else {
            let item = values::json(step)?.to_string();
            work.run(py, || game.step_item(&item).map_err(errors::checking))?
        };
        let (setup, reason) = (&self.setup.get().0, ruling.fault.map(|fault| fault.word(&KeywordNames)));
        let is_solved = ruling.position == *setup.puzzle().to();
        Ok((reason, ruling.moves, setup.state(&ruling.position), ruling.remaining.map(Int), is_solved))
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// The position as a state and as stacks.
    fn position(&self) -> (String, Vec<Vec<u32>>) {
        let (setup, position) = (&self.setup.get().0, self.game.position());
        (setup.state(&position), setup.stacks(&position))
    }

    fn report(&mut self, py: Python<'_>) -> PyResult<Report> {
        let (work, game) = (self.work(py)?, &self.game);
        let report = work.run(py, || game.report().map_err(errors::checking))?;
        Ok(Report::of(self.setup.clone_ref(py), report))
    }
}
