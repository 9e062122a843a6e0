//! Questions and their choices. They are put into words only if somebody reads more than their names.
//!
//! What every turn of a loop reads is kept as a Python object, which the interpreter fetches without a call.

use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyIterator, PyList, PyString};
use turnwright::Glimpse;

use crate::convert::{data, failed};
use crate::game::Game;

/// A question that a seat must answer.
#[pyclass(frozen, mapping, module = "turnwright")]
pub struct Prompt {
    #[pyo3(get)]
    seat: Py<PyInt>,
    #[pyo3(get)]
    choices: Py<Choices>,
}

/// A question's choices. It reads as a list does, but makes only those that are taken from it.
#[pyclass(frozen, sequence, module = "turnwright")]
pub struct Choices {
    glimpse: Glimpse,
    game: Py<Game>,
    question: OnceLock<Box<turnwright::Prompt>>,
}

/// One legal answer.
#[pyclass(frozen, mapping, module = "turnwright")]
pub struct Choice {
    #[pyo3(get)]
    pub name: Py<PyString>,
    among: Py<Choices>,
    place: usize,
}

/// So that code which reads the JSON of `play` reads these too.
fn field<'py>(record: &Bound<'py, PyAny>, key: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    record.getattr_opt(key)?.ok_or_else(|| PyKeyError::new_err(key.clone().unbind()))
}

impl Prompt {
    pub fn new(glimpse: Glimpse, game: &Bound<Game>) -> PyResult<Self> {
        let seat = PyInt::new(game.py(), glimpse.seat()).unbind();
        let choices = Choices { glimpse, game: game.clone().unbind(), question: OnceLock::new() };
        Ok(Self { seat, choices: Py::new(game.py(), choices)? })
    }

    fn worded(&self, py: Python) -> PyResult<&turnwright::Prompt> {
        self.choices.get().question(py)
    }
}

#[pymethods]
impl Prompt {
    #[getter]
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let glimpse = &self.choices.get().glimpse;
        PyList::new(py, (0..glimpse.count()).map(|place| glimpse.name(place)))
    }

    #[getter]
    fn text(&self, py: Python) -> PyResult<&str> {
        Ok(&self.worded(py)?.text)
    }

    #[getter]
    fn topic(&self, py: Python) -> PyResult<&str> {
        Ok(&self.worded(py)?.topic)
    }

    #[getter]
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data(py, &self.worded(py)?.forbidden)
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data(py, self.worded(py)?)
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, key: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        field(this.as_any(), key)
    }

    /// By what a seat is shown, and not by where in its step the question stands.
    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(serde_json::json!(self.worded(py)?) == serde_json::json!(other.worded(py)?))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let text = PyString::new(py, self.text(py)?).repr()?;
        Ok(format!("Prompt(seat={}, text={text}, names={})", self.seat, self.names(py)?.repr()?))
    }
}

impl Choices {
    fn question(&self, py: Python) -> PyResult<&turnwright::Prompt> {
        if let Some(question) = self.question.get() {
            return Ok(question);
        }
        let question = self.game.try_borrow_mut(py)?.0.prompt(&self.glimpse).map_err(failed)?;
        Ok(self.question.get_or_init(|| question.into()))
    }
}

fn choice_at(among: &Bound<Choices>, place: usize) -> Choice {
    let name = PyString::new(among.py(), among.get().glimpse.name(place)).unbind();
    Choice { name, among: among.clone().unbind(), place }
}

fn listed<'py>(choices: &Bound<'py, Choices>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(choices.py(), (0..choices.get().__len__()).map(|place| choice_at(choices, place)))
}

#[pymethods]
impl Choices {
    fn __len__(&self) -> usize {
        self.glimpse.count()
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match key.extract::<usize>() {
            Ok(place) if place < this.get().__len__() => choice_at(this, place).into_bound_py_any(this.py()),
            _ => listed(this)?.as_any().get_item(key),
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        listed(this)?.try_iter()
    }

    fn __eq__(this: &Bound<Self>, other: &Bound<PyAny>) -> PyResult<bool> {
        listed(this)?.eq(other)
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyString>> {
        listed(this)?.repr()
    }

    fn index<'py>(this: &Bound<'py, Self>, choice: &Bound<'py, PyAny>) -> PyResult<usize> {
        listed(this)?.index(choice)
    }

    fn count<'py>(this: &Bound<'py, Self>, choice: &Bound<'py, PyAny>) -> PyResult<usize> {
        listed(this)?.as_sequence().count(choice)
    }
}

impl Choice {
    fn worded(&self, py: Python) -> PyResult<&turnwright::Choice> {
        Ok(&self.among.get().question(py)?.choices[self.place])
    }
}

#[pymethods]
impl Choice {
    #[getter]
    fn label(&self, py: Python) -> PyResult<&str> {
        Ok(&self.worded(py)?.label)
    }

    #[getter]
    fn about(&self, py: Python) -> PyResult<&str> {
        Ok(&self.worded(py)?.about)
    }

    #[getter]
    fn cell(&self, py: Python) -> PyResult<Option<&str>> {
        Ok(self.worded(py)?.cell.as_deref())
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data(py, self.worded(py)?)
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, key: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        field(this.as_any(), key)
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.worded(py)? == other.worded(py)?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.name.bind(py).hash()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let label = PyString::new(py, self.label(py)?).repr()?;
        Ok(format!("Choice(name={}, label={label})", self.name.bind(py).repr()?))
    }
}
