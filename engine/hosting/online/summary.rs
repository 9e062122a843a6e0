//! A table in a few public words, for the list of one's tables.

use serde::Serialize;

use crate::files::Problems;
use crate::flow::Game;
use crate::state::Viewer;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Summary {
    game: String,
    /// What each seat is called.
    names: Vec<String>,
    /// `human`, or a bot's name, for each seat.
    players: Vec<String>,
    phases: Vec<String>,
    waiting_for: Vec<usize>,
    /// The last line of the log, once the game is over.
    result: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Whereabouts {
    Found(Summary),
    /// Its save cannot be opened.
    Damaged,
    Gone,
}

impl Summary {
    pub fn of(game: &Game, players: &[String]) -> Result<Self, Problems> {
        let (view, about) = (game.view(Viewer::Spectator)?, &game.rules.game.about);
        let last_heading = || game.log(Viewer::Spectator).into_iter().rfind(|line| line.heading).map(|line| line.text);
        Ok(Self {
            game: about.name.clone(),
            names: game.rules.wording().called.to_vec(),
            players: players.to_vec(),
            phases: view.phases,
            waiting_for: view.waiting_for.into_iter().filter(|seat| !game.is_resting(*seat)).collect(),
            result: view.outcome.map(|outcome| last_heading().unwrap_or(outcome.reason)),
        })
    }
}
