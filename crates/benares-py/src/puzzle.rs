//! A puzzle with its names, and the questions that the solver answers about it.

use benares::{CountOptions, Disk, Distance, ExploreAnswer, Move, OptionError, Peg, Position, Solver, Stats};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyType};

use crate::cluster;
use crate::count::Int;
use crate::errors;
use crate::keywords::notes;
use crate::values::{self, Keywords};
use crate::work::Work;

/// Disk, from and to, with the pegs by name.
pub type NamedMove<'a> = (u32, &'a str, &'a str);

/// The fewest moves, how we know, and what a search did.
type Length<'py> = (Option<Int>, String, Option<Bound<'py, PyDict>>);

#[pyclass(frozen, module = "benares._native")]
pub struct Setup(pub benares::Setup);

impl Setup {
    pub fn named(&self, step: Move) -> NamedMove<'_> {
        (step.disk.0, self.0.names().name(step.from), self.0.names().name(step.to))
    }

    /// Reads a position in any form that the options take.
    pub fn position(&self, written: &Bound<'_, PyAny>) -> PyResult<Position> {
        let given = PyDict::new(written.py());
        given.set_item("from", written)?;
        self.0.parse_position(&values::options(given.as_mapping())?.from.unwrap_or_default()).map_err(errors::option)
    }
}

#[pymethods]
impl Setup {
    #[new]
    fn new(options: &Bound<'_, PyMapping>) -> PyResult<Setup> {
        let (py, options) = (options.py(), values::options(options)?);
        // Few options need a search, and getting ready for one costs more than resolving the others.
        let setup = match options.resolve() {
            Err(OptionError::OpenNumbering { .. }) => {
                let work = Work::new(&Keywords(&PyDict::new(py)))?;
                work.run(py, || options.resolve_within(&work.limits()).map_err(errors::option))?
            }
            setup => setup.map_err(errors::option)?,
        };
        Ok(Setup(setup))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyDict>,))> {
        Ok((this.get_type(), (this.get().options(this.py())?,)))
    }

    /// Options that give this same setup.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (options, fields) = (self.0.to_options(), PyDict::new(py));
        fields.set_item("disks", self.disks())?;
        fields.set_item("pegs", self.0.puzzle().pegs())?;
        fields.set_item("from", options.from)?;
        fields.set_item("to", options.to)?;
        fields.set_item("rules", options.rules)?;
        fields.set_item("peg_names", options.peg_names)?;
        fields.set_item("smallest_first", options.smallest_first)?;
        Ok(fields)
    }

    #[getter]
    fn disks(&self) -> u64 {
        self.0.puzzle().disks()
    }

    #[getter]
    fn peg_names(&self) -> &[String] {
        self.0.names().all()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        notes(self.0.assumption())
    }

    /// The start, or else the goal, as a state and as stacks.
    fn end(&self, start: bool) -> (String, Vec<Vec<u32>>) {
        let end = if start { self.0.puzzle().from() } else { self.0.puzzle().to() };
        (self.0.state(end), self.0.stacks(end))
    }

    /// A position as a state and as stacks.
    fn read(&self, position: &Bound<'_, PyAny>) -> PyResult<(String, Vec<Vec<u32>>)> {
        self.position(position).map(|position| (self.0.state(&position), self.0.stacks(&position)))
    }

    fn starting_at(&self, position: &Bound<'_, PyAny>) -> PyResult<Setup> {
        self.0.between(self.position(position)?, self.0.puzzle().to().clone()).map(Setup).map_err(errors::input)
    }

    fn draw(&self, position: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.0.draw(&self.position(position)?))
    }

    fn position_svg(&self, position: &Bound<'_, PyAny>) -> PyResult<String> {
        benares::position_svg(&self.0, &self.position(position)?).map_err(errors::limit)
    }

    /// The move is its disk, and the places of its pegs from 0.
    fn step_svg(&self, step: Int, made: Option<(u32, u8, u8)>, position: &Bound<'_, PyAny>) -> PyResult<String> {
        let made = made.map(|(disk, from, to)| Move { disk: Disk(disk), from: Peg(from), to: Peg(to) });
        benares::step_svg(&self.0, &step.0, made, &self.position(position)?).map_err(errors::limit)
    }

    /// The fewest moves, and the number of solutions if the keywords ask for it.
    fn count<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<(Length<'py>, Option<Int>)> {
        let (py, keywords, puzzle) = (keywords.py(), Keywords(keywords), self.0.puzzle());
        let (solutions, search) = (keywords.flag("solutions")?, keywords.flag("search")?);
        let options = CountOptions { modulus: keywords.count("mod")?, search, solutions };
        let work = Work::new(&keywords)?;
        let solver = Solver::new(cluster::limits(&work, &keywords)?);
        let count = || solver.count(puzzle, &options).map_err(|error| errors::solving(error, &work.resources, false));
        let mut distance = work.run(py, count)?;
        let solutions = distance.solutions.take().map(Int);
        Ok((length(py, distance)?, solutions))
    }

    fn hint<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<(Length<'py>, Vec<NamedMove<'_>>)> {
        let hint = Work::new(&Keywords(keywords))?.ask(keywords.py(), |solver| solver.hint(self.0.puzzle()))?;
        Ok((length(keywords.py(), hint.remaining)?, hint.moves.into_iter().map(|step| self.named(step)).collect()))
    }

    /// The fields of `benares explore`.
    fn explore<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
        let (py, keywords, puzzle) = (keywords.py(), Keywords(keywords), self.0.puzzle());
        let (work, farthest) = (Work::new(&keywords)?, keywords.flag("farthest")?);
        let solver = Solver::new(cluster::limits(&work, &keywords)?);
        let found = work.run(py, || {
            let found = solver.explore(puzzle.rules(), puzzle.from(), farthest);
            found.map_err(|error| errors::solving(error, &work.resources, true))
        })?;
        let (answer, fields) = (ExploreAnswer::new(&self.0, &found), PyDict::new(py));
        fields.set_item("states", Int(answer.states))?;
        fields.set_item("eccentricity", answer.eccentricity)?;
        fields.set_item("width", Int(answer.width))?;
        fields.set_item("layers", answer.layers)?;
        fields.set_item("farthest", answer.farthest)?;
        fields.set_item("stats", stats(py, &found.stats)?)?;
        Ok(fields)
    }
}

/// A chart of the sizes of a search's layers.
#[pyfunction]
pub fn layers_svg(layers: Vec<u64>) -> String {
    benares::layers_svg(&layers)
}

fn length(py: Python<'_>, distance: Distance) -> PyResult<Length<'_>> {
    let stats = distance.stats.map(|found| stats(py, &found)).transpose()?;
    Ok((distance.moves.map(Int), distance.optimality.to_string(), stats))
}

pub fn stats<'py>(py: Python<'py>, stats: &Stats) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("method", &stats.method)?;
    fields.set_item("reason", stats.reason)?;
    let common = [(&"states", &stats.states), (&"effort", &stats.effort), (&"memory", &stats.memory)];
    for (name, figure) in common.into_iter().chain(&stats.details) {
        fields.set_item(name, Int(figure.clone()))?;
    }
    Ok(fields)
}
