//! Games by numbered actions, for `turnwright.pettingzoo` and `turnwright.openspiel`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use turnwright::{Refusal, Reward, Turn};

use crate::bots::{ask, find};
use crate::convert::{failed, floats, refused, seat_in};
use crate::game::Game;
use crate::rules::Rules;
use crate::waiting::interruptibly;

/// OpenSpiel's numbers for these players.
const CHANCE: i64 = -1;
const TERMINAL: i64 = -4;

fn reward(is_scored: bool) -> Reward {
    if is_scored { Reward::Score } else { Reward::Win }
}

fn action_number(action: i64) -> PyResult<usize> {
    action.try_into().map_err(|_| refused(Refusal::Illegal(format!("there is no action {action}"))))
}

#[pyclass(frozen, module = "turnwright._native")]
pub struct Encoding(turnwright::Encoding);

#[pymethods]
impl Encoding {
    #[classattr]
    const LARGEST: f32 = turnwright::Encoding::LARGEST;

    #[new]
    fn new(py: Python, rules: &Rules) -> PyResult<Self> {
        interruptibly(py, || turnwright::Encoding::new(&rules.0)).map(Self)
    }

    fn action_names(&self) -> Vec<String> {
        self.0.action_names()
    }

    fn feature_names(&self) -> Vec<String> {
        self.0.feature_names()
    }

    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    #[getter]
    fn is_scored(&self) -> bool {
        self.0.usual_reward() == Reward::Score
    }

    #[getter]
    fn has_chance(&self) -> bool {
        self.0.habits().has_chance
    }

    #[getter]
    fn has_secrets(&self) -> bool {
        self.0.habits().has_secrets
    }

    fn is_zero_sum(&self, is_scored: bool) -> bool {
        if is_scored { self.0.habits().scores_cancel_out } else { self.0.habits().wins_cancel_out }
    }

    fn start(&self, seed: u64) -> PyResult<Episode> {
        let episode = turnwright::Episode::new(&self.0, seed).map_err(failed)?;
        Ok(Episode { episode, actions: self.0.action_count() })
    }

    fn resume(&self, game: &mut Game) -> PyResult<Episode> {
        let episode = turnwright::Episode::resume(&self.0, game.whole()?.clone()).map_err(failed)?;
        Ok(Episode { episode, actions: self.0.action_count() })
    }

    fn root(&self) -> PyResult<Node> {
        turnwright::Node::root(&self.0).map(Node).map_err(failed)
    }
}

#[pyclass(module = "turnwright._native")]
pub struct Episode {
    episode: turnwright::Episode,
    actions: usize,
}

#[pymethods]
impl Episode {
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.episode.seat()
    }

    #[getter]
    fn page(&self) -> usize {
        self.episode.page()
    }

    #[getter]
    fn is_capped(&self) -> bool {
        self.episode.game().outcome().is_some_and(|outcome| outcome.capped)
    }

    /// A copy.
    fn game(&self) -> Game {
        Game(self.episode.game().clone().into())
    }

    fn legal(&self) -> Vec<(usize, &str)> {
        self.episode.legal().collect()
    }

    /// Gives the seat that is to act next.
    fn act(&mut self, action: i64) -> PyResult<Option<usize>> {
        self.episode.act(action_number(action)?).map_err(refused)?;
        Ok(self.seat())
    }

    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyByteArray>> {
        floats(py, &self.episode.observe(seat).map_err(failed)?)
    }

    /// All 0 for a seat that is not to act.
    fn mask<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.actions, |mask| {
            if self.seat() == Some(seat) {
                self.episode.legal().for_each(|(action, _)| mask[action] = 1);
            }
            Ok(())
        })
    }

    fn rewards(&self, is_scored: bool) -> PyResult<Vec<i64>> {
        self.episode.rewards(reward(is_scored)).map_err(failed)
    }

    fn ask_bot(&mut self, py: Python, bot: Option<PathBuf>) -> PyResult<String> {
        let seat = self.seat().ok_or_else(|| refused(Refusal::Illegal("the game is over".into())))?;
        let (bot, replayed) = find(self.episode.game(), bot)?;
        if let Some(replayed) = replayed {
            self.episode.replace_game(replayed).map_err(failed)?;
        }
        ask(py, &bot, self.episode.game(), seat)
    }
}

#[pyclass(frozen, module = "turnwright._native")]
pub struct Node(turnwright::Node);

#[pymethods]
impl Node {
    #[classattr]
    const MOST_OUTCOMES: usize = turnwright::Node::MOST_OUTCOMES;
    #[classattr]
    const MOST_ACTIONS: usize = turnwright::Node::MOST_ACTIONS;

    #[getter]
    fn player(&self) -> i64 {
        match self.0.turn() {
            Turn::Seat(seat) => seat as i64,
            Turn::Chance => CHANCE,
            Turn::Over => TERMINAL,
        }
    }

    fn legal(&self) -> Vec<usize> {
        self.0.legal()
    }

    fn chances(&self) -> Vec<(usize, f64)> {
        self.0.chances().into_iter().enumerate().collect()
    }

    fn name_of(&self, action: i64) -> Option<String> {
        self.0.name_of(action.try_into().ok()?)
    }

    fn after(&self, action: i64) -> PyResult<Self> {
        self.0.after(action_number(action)?).map(Self).map_err(refused)
    }

    fn information(&self, seat: i64) -> PyResult<String> {
        self.0.information(seat_in(self.0.rules(), seat)?).map_err(failed)
    }

    fn sight(&self, seat: i64) -> PyResult<String> {
        self.0.sight(seat_in(self.0.rules(), seat)?).map_err(failed)
    }

    fn observe<'py>(&self, py: Python<'py>, seat: i64) -> PyResult<Bound<'py, PyByteArray>> {
        floats(py, &self.0.observe(seat_in(self.0.rules(), seat)?).map_err(failed)?)
    }

    fn account(&self) -> String {
        self.0.account()
    }

    fn rewards(&self, is_scored: bool) -> PyResult<Vec<i64>> {
        self.0.rewards(reward(is_scored)).map_err(failed)
    }
}
