//! What an environment asks about each position of one puzzle.

use benares::{Board, CountOptions, DistanceTable, Peg, Position, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::count::Int;
use crate::errors;
use crate::puzzle::Setup;
use crate::values::Keywords;
use crate::work::Work;

/// Up to this much effort, one table of distances takes the place of a search for each position.
const TABLE_EFFORT: u64 = 1 << 20;

/// Positions here are the place of each disk's peg, from the largest disk.
#[pyclass(frozen, module = "benares._native")]
pub struct Environment {
    setup: Py<Setup>,
    table: Option<DistanceTable>,
}

fn position(pegs: Vec<u8>) -> Position {
    Position::from_smallest(pegs.into_iter().rev().map(Peg))
}

fn places(position: &Position) -> PyResult<Vec<usize>> {
    Ok(position.pegs().map_err(errors::limit)?.into_iter().rev().map(Peg::index).collect())
}

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python<'_>, setup: Py<Setup>) -> PyResult<Environment> {
        let puzzle = &setup.get().0.puzzle();
        let pays = (4..=8).contains(&puzzle.pegs()) && Solver::default().table_effort(puzzle) <= TABLE_EFFORT;
        let build = |solver: &Solver| pays.then(|| solver.table(puzzle.rules(), puzzle.to())).transpose();
        let table = Work::new(&Keywords(&PyDict::new(py)))?.ask(py, build)?;
        Ok(Environment { setup, table })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (Py<Setup>,)) {
        (this.get_type(), (this.get().setup.clone_ref(this.py()),))
    }

    #[getter]
    fn start(&self) -> PyResult<Vec<usize>> {
        places(self.setup.get().0.puzzle().from())
    }

    fn read(&self, position: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        places(&self.setup.get().position(position)?)
    }

    /// The moves that the rules allow, as from and to.
    #[getter]
    fn edges(&self) -> Vec<(usize, usize)> {
        self.setup.get().0.puzzle().rules().edges().map(|(from, to)| (from.index(), to.index())).collect()
    }

    /// For each edge, the disk that can move along it, or 0.
    fn movable(&self, pegs: Vec<u8>) -> PyResult<Vec<u32>> {
        let rules = self.setup.get().0.puzzle().rules();
        let board = Board::new(rules, &position(pegs)).map_err(errors::input)?;
        Ok(rules.edges().map(|(from, to)| board.judge(None, from, to).map_or(0, |step| step.disk.0)).collect())
    }

    /// The fewest moves to the goal, if it can be reached.
    fn distance(&self, py: Python<'_>, pegs: Vec<u8>) -> PyResult<Option<Int>> {
        let puzzle = self.setup.get().0.puzzle().starting_at(position(pegs)).map_err(errors::input)?;
        if let Some(table) = &self.table {
            return Ok(table.distance(puzzle.from()).map(|moves| Int(moves.into())));
        }
        let exact = |solver: &Solver| match solver.count(&puzzle, &CountOptions::default())? {
            distance if distance.optimality == benares::Optimality::Presumed => {
                solver.count(&puzzle, &CountOptions { search: true, ..CountOptions::default() })
            }
            distance => Ok(distance),
        };
        Ok(Work::new(&Keywords(&PyDict::new(py)))?.ask(py, exact)?.moves.map(Int))
    }

    fn state(&self, pegs: Vec<u8>) -> String {
        self.setup.get().0.state(&position(pegs))
    }
}
