//! The library's data and problems, as Python objects and exceptions.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyByteArray;
use serde::Serialize;
use turnwright::{Problem, Problems, Refusal};

const PROBLEMS: &str = "turnwright._problems";

/// Just what `json.loads` makes of a command's output.
pub fn data<'py>(py: Python<'py>, data: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((serde_json::to_string(data).expect("plain data"),))
}

/// For `numpy.frombuffer`.
pub fn floats<'py>(py: Python<'py>, numbers: &[f32]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(numbers), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(numbers).for_each(|(place, number)| *place = number.to_ne_bytes());
        Ok(())
    })
}

pub fn problems<'py, 'p>(
    py: Python<'py>,
    problems: impl IntoIterator<Item = &'p Problem>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let read = py.import(PROBLEMS)?.getattr("read_problem")?;
    problems.into_iter().map(|problem| read.call1((data(py, problem)?, problem.to_string()))).collect()
}

fn exception(class: &str, text: String, found: Option<&Problems>) -> PyErr {
    let make = |py: Python| {
        let found = problems(py, found.into_iter().flat_map(Problems::iter))?;
        Ok(PyErr::from_value(py.import(PROBLEMS)?.getattr(class)?.call1((text, found))?))
    };
    Python::attach(make).unwrap_or_else(|error| error)
}

pub fn failed(found: Problems) -> PyErr {
    exception("Error", found.to_string(), Some(&found))
}

/// A fault that lies in no file.
pub fn mistake(text: impl Into<String>) -> PyErr {
    exception("Error", text.into(), None)
}

pub fn refused(refusal: Refusal) -> PyErr {
    match refusal {
        Refusal::Illegal(reason) => exception("IllegalChoice", reason, None),
        other => failed(other.into()),
    }
}

/// Checks that there is such a seat.
pub fn seat_in(rules: &turnwright::Rules, seat: i64) -> PyResult<usize> {
    let seats = rules.seat_names().len();
    let missing = || refused(Refusal::Illegal(format!("there is no seat {seat}: they go from 0 to {}", seats - 1)));
    usize::try_from(seat).ok().filter(|seat| *seat < seats).ok_or_else(missing)
}
