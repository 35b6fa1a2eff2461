//! A solution that can be entered at any step.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use benares::{MoveWriter, Moves, solution_svg};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::count::Int;
use crate::errors;
use crate::feed::Callback;
use crate::puzzle::{Setup, stats};
use crate::values::Keywords;
use crate::work::Work;

/// A move as its disk and the places of its pegs from 0, and the position after it as a state and as stacks.
type Step = (Option<(u32, u8, u8)>, String, Vec<Vec<u32>>);

#[pyclass(frozen, module = "benares._native")]
pub struct Solution {
    pub solution: benares::Solution,
    pub setup: Py<Setup>,
}

#[pymethods]
impl Solution {
    /// A shortest solution, if the puzzle has any.
    #[staticmethod]
    fn find(setup: &Bound<'_, Setup>, keywords: &Bound<'_, PyDict>) -> PyResult<Option<Solution>> {
        let puzzle = setup.get().0.puzzle();
        let solution = Work::new(&Keywords(keywords))?.ask(setup.py(), |solver| solver.solve(puzzle))?;
        Ok(solution.map(|solution| Solution { solution, setup: setup.clone().unbind() }))
    }

    #[getter]
    fn length(&self) -> Int {
        Int(self.solution.length().clone())
    }

    #[getter]
    fn optimality(&self) -> String {
        self.solution.optimality().to_string()
    }

    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.solution.stats().map(|found| stats(py, found)).transpose()
    }

    fn at(&self, py: Python<'_>, step: Int) -> PyResult<Step> {
        let (made, position) = py.detach(|| self.solution.at(&step.0)).map_err(errors::past_end)?;
        let setup = &self.setup.get().0;
        Ok((made.map(|made| (made.disk.0, made.from.0, made.to.0)), setup.state(&position), setup.stacks(&position)))
    }

    fn locate(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Int>> {
        let read = self.setup.get().position(position)?;
        Ok(position.py().detach(|| self.solution.locate(&read)).map(Int))
    }

    /// The moves after the first `skip`.
    fn cursor(&self, py: Python<'_>, skip: Int) -> Cursor {
        Cursor { moves: py.detach(|| self.solution.moves_from(&skip.0)), setup: self.setup.clone_ref(py) }
    }

    /// Hands the text of some moves to `sink`, in blocks of UTF-8.
    fn write(&self, sink: Py<PyAny>, skip: Int, take: Int, keywords: &Bound<'_, PyDict>) -> PyResult<()> {
        let (py, keywords, setup) = (keywords.py(), Keywords(keywords), &self.setup.get().0);
        let (layout, count) = (keywords.layout()?, keywords.count_line()?);
        let disk_names = keywords.disk_names(setup.puzzle().disks())?;
        let writer = MoveWriter { layout, disk_names, count, skip: skip.0, take: Some(take.0) };
        let work = Work::new(&keywords)?;
        work.run(py, || writer.write(&self.solution, setup.names(), Callback(&sink, &work.halt)).map_err(errors::input))
    }

    fn svg(&self, skip: Int, take: Int) -> PyResult<String> {
        solution_svg(&self.setup.get().0, &self.solution, &skip.0, Some(&take.0)).map_err(errors::limit)
    }
}

/// A place in a solution.
#[pyclass(module = "benares._native")]
pub struct Cursor {
    moves: Moves,
    setup: Py<Setup>,
}

#[pymethods]
impl Cursor {
    /// Up to `most` more moves. `make` is called with disk, from and to, once for each distinct one.
    fn take<'py>(&mut self, most: usize, make: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (setup, mut made) = (self.setup.get(), HashMap::new());
        let object = |step| match made.entry(step) {
            Entry::Occupied(known) => Ok(Bound::clone(known.get())),
            Entry::Vacant(place) => Ok(place.insert(make.call1(setup.named(step))?).clone()),
        };
        self.moves.by_ref().take(most).map(object).collect()
    }
}
