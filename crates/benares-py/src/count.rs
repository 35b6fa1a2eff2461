//! Counts as Python's integers. They cross as bytes, since Python limits the digits of a decimal.

use std::convert::Infallible;

use benares::{Count, parse_number};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyInt, PyString, PyType};

use crate::errors;
use crate::values::{self, Keywords, magnitude};

/// Python prints an integer of this many bytes whatever its limit on digits, which is at least 640.
const PRINTABLE_BYTES: usize = 256;

/// A count on its way to or from Python.
pub struct Int(pub Count);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static LONG: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        if let Some(small) = self.0.to_u64() {
            let Ok::<_, Infallible>(small) = small.into_pyobject(py);
            return Ok(small.into_any());
        }
        let bytes = self.0.to_le_bytes();
        let class = match bytes.len() {
            ..=PRINTABLE_BYTES => py.get_type::<PyInt>(),
            _ => LONG.import(py, "benares._answer", "LongInt")?.clone(),
        };
        class.call_method1("from_bytes", (PyBytes::new(py, &bytes), "little"))
    }
}

/// Takes an integer, or a number as the command reads it: `"2^64-1"`.
impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Int> {
        if value.is_instance_of::<PyInt>() && !value.is_instance_of::<PyBool>() && !value.lt(0)? {
            return value.extract::<u64>().map(Count::from).or_else(|_| magnitude(&value)).map(Int);
        }
        parse_number(&values::word(&value)?).map(Int).map_err(errors::input)
    }
}

impl Keywords<'_, '_> {
    pub fn count(&self, name: &str) -> PyResult<Option<Count>> {
        self.get(name)?.map(|value| value.extract().map(|Int(count)| count)).transpose()
    }
}

/// A number as the command reads it.
#[pyfunction]
pub fn number(value: Int) -> Int {
    value
}

/// Every digit of a count.
#[pyfunction]
pub fn decimal(py: Python<'_>, count: Int) -> Bound<'_, PyString> {
    PyString::new(py, &py.detach(|| count.0.to_string()))
}

/// A count in full up to 40 digits, and then roughly.
#[pyfunction]
pub fn brief(count: Int) -> String {
    count.0.brief()
}
