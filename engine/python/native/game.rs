//! A game in progress.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};
use turnwright::{QuickGame, Save, Viewer};

use crate::bots::{ask, find};
use crate::convert::{data, failed, mistake, refused, seat_in};
use crate::prompt::{Choice, Prompt};
use crate::rules::Rules;
use crate::waiting::interruptibly;

const MOST_SAMPLES: usize = 10_000;

/// One game, stopped at its next questions or at its end.
#[pyclass(module = "turnwright")]
#[derive(Clone)]
pub struct Game(pub QuickGame);

#[derive(FromPyObject)]
enum Eyes {
    #[pyo3(annotation = "int")]
    Seat(i64),
    #[pyo3(annotation = "str")]
    Named(String),
}

/// Short enough to type after `--seed`.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::process::id()) >> 32
}

#[pyfunction]
pub fn read_save(py: Python, text: &str) -> PyResult<Game> {
    Ok(Game(py.detach(|| Save::from_json("the save", text)?.resume()).map_err(failed)?.into()))
}

#[pyfunction]
pub fn open_save(py: Python, path: PathBuf) -> PyResult<Game> {
    Ok(Game(py.detach(|| Save::open(&path)?.resume()).map_err(failed)?.into()))
}

impl Game {
    pub fn whole(&mut self) -> PyResult<&mut turnwright::Game> {
        self.0.game().map_err(failed)
    }

    fn viewer(&self, eyes: Option<Eyes>) -> PyResult<Viewer> {
        match eyes {
            None => Ok(Viewer::Spectator),
            Some(Eyes::Seat(seat)) => Ok(Viewer::Seat(seat_in(self.0.rules(), seat)?)),
            Some(Eyes::Named(name)) if name == "referee" => Ok(Viewer::Referee),
            Some(Eyes::Named(name)) => Err(PyValueError::new_err(format!(
                "{name:?} cannot look at a game: give a seat's number, None for a spectator, or \"referee\""
            ))),
        }
    }
}

#[pymethods]
impl Game {
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("turnwright")?.getattr("Rules")?.call1((Rules(self.0.rules().clone()),))
    }

    #[getter]
    fn prompts<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let prompts = PyList::empty(this.py());
        this.try_borrow()?.0.glimpses().try_for_each(|glimpse| prompts.append(Prompt::new(glimpse, this)?))?;
        Ok(prompts)
    }

    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        static OUTCOME: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let fields = (&outcome.winners, &outcome.reason, &outcome.sentence, outcome.capped, outcome.lost);
        OUTCOME.import(py, "turnwright._outcome", "outcome_of")?.call1(fields).map(Some)
    }

    /// Answers a seat's question with a choice or its name, and plays on to the next questions.
    fn answer(&mut self, seat: i64, choice: &Bound<PyAny>) -> PyResult<()> {
        let name = match choice.cast::<PyString>() {
            Ok(name) => name.to_str()?,
            _ if let Ok(choice) = choice.cast_exact::<Choice>() => choice.get().name.to_str(choice.py())?,
            _ => {
                return Err(PyTypeError::new_err(format!("answer with a choice or its name as a str, not {choice:?}")));
            }
        };
        self.0.answer(seat_in(self.0.rules(), seat)?, name).map_err(refused)
    }

    /// What a seat sees. With None it is what is public, and with "referee" everything.
    #[pyo3(signature = (seat=None))]
    fn view<'py>(&mut self, py: Python<'py>, seat: Option<Eyes>) -> PyResult<Bound<'py, PyAny>> {
        let viewer = self.viewer(seat)?;
        data(py, &self.whole()?.view(viewer).map_err(failed)?)
    }

    /// The lines of the log that a seat has seen.
    #[pyo3(signature = (seat=None))]
    fn log<'py>(&mut self, py: Python<'py>, seat: Option<Eyes>) -> PyResult<Bound<'py, PyAny>> {
        let viewer = self.viewer(seat)?;
        data(py, &self.whole()?.log(viewer))
    }

    /// Each seat's `score`, or else 1 for a win, -1 for a loss and 0 for a draw.
    fn scores(&mut self) -> PyResult<Vec<i64>> {
        self.whole()?.scores().map_err(failed)
    }

    /// The name of the choice that a bot would make. The game does not move on.
    #[pyo3(signature = (seat, bot=None))]
    fn ask_bot(&mut self, py: Python, seat: i64, bot: Option<PathBuf>) -> PyResult<String> {
        let seat = seat_in(self.0.rules(), seat)?;
        let game = self.whole()?;
        let (bot, replayed) = find(game, bot)?;
        if let Some(replayed) = replayed {
            *game = replayed;
        }
        ask(py, &bot, game, seat)
    }

    /// Games that a seat which is being asked could not tell from this one.
    #[pyo3(signature = (seat, count=1, *, seed=None))]
    fn samples(&mut self, py: Python, seat: i64, count: usize, seed: Option<u64>) -> PyResult<Vec<Self>> {
        if count > MOST_SAMPLES {
            return Err(mistake(format!("ask for at most {MOST_SAMPLES} samples at a time")));
        }
        let (seat, seed) = (seat_in(self.0.rules(), seat)?, seed.unwrap_or_else(fresh_seed));
        let game = &*self.whole()?;
        let games = interruptibly(py, || game.imagine(seat, count, seed))?;
        Ok(games.into_iter().map(|game| Self(game.into())).collect())
    }

    /// The text of a save, which holds the rules too.
    fn save(&mut self) -> PyResult<String> {
        let game = self.whole()?;
        if game.is_imagined() {
            return Err(mistake(
                "a sample cannot be saved or pickled: send the real game, and the seed to sample it with",
            ));
        }
        Ok(game.save().to_json())
    }

    /// A game that goes its own way from here, with the same luck to come.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&mut self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("turnwright")?.getattr("resume")?, (self.save()?,)))
    }

    fn __repr__(&self) -> String {
        let seats: Vec<_> = self.0.glimpses().map(|glimpse| glimpse.seat()).collect();
        let standing = if seats.is_empty() { "over".to_owned() } else { format!("waiting for {seats:?}") };
        format!("<Game of {}, {standing}>", self.0.rules().id())
    }
}
