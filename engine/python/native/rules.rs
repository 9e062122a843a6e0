//! Loaded rules, and the studies of them. `turnwright.Rules` gives these their keywords.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use turnwright::{Aims, Bot, Change, Content, ExactOdds, Lab, Method, Plan, Problem, Problems, QuickGame};

use crate::convert::{data, failed, mistake, problems};
use crate::game::{Game, fresh_seed};
use crate::waiting::Venue;

type Pairs<T = String> = Vec<(String, T)>;
/// A result, and the warnings that came with it.
type Warned<'py> = PyResult<(Bound<'py, PyAny>, Vec<Bound<'py, PyAny>>)>;

#[pyclass(frozen, module = "turnwright._native")]
pub struct Rules(pub turnwright::Rules);

/// A `turnwright._arguments.Study`.
#[derive(FromPyObject)]
struct Study {
    games: u64,
    bots: Vec<String>,
    seed: u64,
    round_robin: bool,
    venue: Venue,
}

fn load(py: Python, content: impl FnOnce() -> Result<Content, Problems> + Send) -> PyResult<Rules> {
    py.detach(|| turnwright::Rules::load(content()?)).map(Rules).map_err(failed)
}

fn exact_odds<'py>(py: Python<'py>, found: Result<(ExactOdds, Vec<Problem>), Problems>) -> Warned<'py> {
    let (odds, warnings) = found.map_err(failed)?;
    let odds: Vec<_> = odds.iter().map(|(result, chance)| (result, turnwright::dice::fraction(chance))).collect();
    Ok((data(py, &odds)?, problems(py, &warnings)?))
}

#[pyfunction]
pub fn odds_of_roll<'py>(py: Python<'py>, notation: &str, inputs: Pairs) -> Warned<'py> {
    exact_odds(py, py.detach(|| turnwright::odds_of_roll(notation, &inputs)))
}

#[pyfunction]
pub fn sweep_values(text: &str) -> Vec<String> {
    turnwright::sweep_values(text)
}

/// Plays one order that a study has given its workers, on one thread.
#[pyfunction]
pub fn work(py: Python, order: &str) -> PyResult<String> {
    Venue::one_thread().run(py, |lab| lab.work(order))
}

impl Rules {
    fn study<'py, T: Serialize + Send>(
        &self,
        py: Python<'py>,
        study: Study,
        work: impl FnOnce(&Lab, Content, &Plan) -> Result<T, Problems> + Send,
    ) -> Warned<'py> {
        let mut plan = Plan::default();
        (plan.games, plan.bots, plan.seed, plan.is_round_robin) =
            (study.games, study.bots, study.seed, study.round_robin);
        let (result, warnings) = study.venue.run_with_warnings(py, |lab| work(lab, self.0.content().clone(), &plan))?;
        let is_new = |warning: &&Problem| !self.0.warnings().contains(warning);
        Ok((data(py, &result)?, problems(py, warnings.iter().filter(is_new))?))
    }
}

#[pymethods]
impl Rules {
    #[staticmethod]
    fn open(
        py: Python,
        game: &str,
        players: Option<usize>,
        mods: Vec<String>,
        settings: Pairs,
        bots: Vec<String>,
    ) -> PyResult<Self> {
        load(py, || {
            let content = players.into_iter().fold(Content::open(game)?, Content::players);
            let content = mods.iter().try_fold(content, |content, name| content.with_mod(name))?;
            settings.iter().fold(content, |content, (key, value)| content.set(key, value)).with_bots(&bots)
        })
    }

    /// From what `content` gave.
    #[new]
    fn new(py: Python, content: &str) -> PyResult<Self> {
        let content = serde_json::from_str(content).map_err(|error| mistake(format!("these are no rules: {error}")))?;
        load(py, || Ok(content))
    }

    #[staticmethod]
    fn built_in() -> Vec<&'static str> {
        turnwright::built_in_games()
    }

    /// The files, mods and settings, as JSON.
    fn content(&self) -> String {
        serde_json::to_string(self.0.content()).expect("plain data")
    }

    #[getter]
    fn id(&self) -> &str {
        self.0.id()
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn seat_names(&self) -> Vec<String> {
        self.0.seat_names().to_vec()
    }

    #[getter]
    fn bots(&self) -> Vec<String> {
        Bot::names(&self.0)
    }

    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data(py, &self.0.options())
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data(py, &self.0.cards())
    }

    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        problems(py, self.0.warnings())
    }

    fn new_game(&self, seed: Option<u64>) -> PyResult<Game> {
        QuickGame::new(&self.0, seed.unwrap_or_else(fresh_seed)).map(Game).map_err(failed)
    }

    fn odds<'py>(&self, py: Python<'py>, chart: &str, inputs: Pairs) -> Warned<'py> {
        exact_odds(py, py.detach(|| self.0.odds_of_chart(chart, &inputs)))
    }

    fn tree<'py>(&self, py: Python<'py>, depth: Option<usize>, most: u64, venue: Venue) -> PyResult<Bound<'py, PyAny>> {
        data(py, &venue.run(py, |lab| lab.tree(&self.0, depth, most))?)
    }

    fn simulate<'py>(&self, py: Python<'py>, study: Study) -> Warned<'py> {
        self.study(py, study, |lab, content, plan| lab.simulate(content, plan))
    }

    fn rows<'py>(&self, py: Python<'py>, study: Study) -> Warned<'py> {
        self.study(py, study, |lab, content, plan| lab.rows(content, plan))
    }

    fn compare<'py>(
        &self,
        py: Python<'py>,
        study: Study,
        game: Option<&Self>,
        mods: Vec<String>,
        settings: Pairs,
        sweeps: Pairs<Vec<String>>,
    ) -> Warned<'py> {
        let mut change = Change::default();
        change.game = game.map(|changed| changed.0.content().clone());
        (change.mods, change.settings, change.sweeps) = (mods, settings, sweeps);
        self.study(py, study, |lab, content, plan| lab.compare(content, plan, &change))
    }

    fn worth<'py>(&self, py: Python<'py>, study: Study, only: Vec<String>, by: Option<&str>) -> Warned<'py> {
        let by: Option<Method> = serde_json::from_value(by.into())
            .map_err(|_| PyValueError::new_err("`by` must be \"forbidding\", \"blanking\" or None"))?;
        self.study(py, study, |lab, content, plan| lab.worth(content, plan, &only, by))
    }

    fn tune<'py>(
        &self,
        py: Python<'py>,
        study: Study,
        vary: Pairs,
        even: Pairs<f64>,
        ranges: Pairs<[f64; 2]>,
        confirm_with: Vec<String>,
    ) -> Warned<'py> {
        let mut aims = Aims::default();
        (aims.vary, aims.even, aims.ranges, aims.confirm_with) = (vary, even, ranges, confirm_with);
        self.study(py, study, |lab, content, plan| lab.tune(content, plan, &aims))
    }
}
