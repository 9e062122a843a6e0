//! Asking a bot about a game that is already under way.

use std::path::PathBuf;

use pyo3::prelude::*;
use turnwright::{Bot, Game, Refusal, Rules};

use crate::convert::{failed, mistake, refused};
use crate::waiting::interruptibly;

/// A bot by its name. If it is in a file that the game does not hold yet, there is also the same game with that file.
pub fn find(game: &Game, name: Option<PathBuf>) -> PyResult<(Bot, Option<Game>)> {
    let Some(name) = name.map(|name| name.to_string_lossy().into_owned()) else {
        return Ok((Bot::usual(game.rules()), None));
    };
    if let Ok(bot) = Bot::named(game.rules(), &name) {
        return Ok((bot, None));
    }
    let content = game.rules().content().clone().with_bots(std::slice::from_ref(&name));
    let rules = content.and_then(Rules::load).map_err(failed)?;
    let bot = Bot::named(&rules, &name).map_err(failed)?;
    if game.is_imagined() {
        return Err(mistake(format!("a sample cannot take in a bot's file: give `load` bots=[{name:?}]")));
    }
    Ok((bot, Some(game.save().replay(&rules).map_err(failed)?)))
}

pub fn ask(py: Python, bot: &Bot, game: &Game, seat: usize) -> PyResult<String> {
    let choice = match bot.searches() {
        true => interruptibly(py, || bot.choose(game, seat))?,
        false => bot.choose(game, seat).map_err(failed)?,
    };
    choice.ok_or_else(|| refused(Refusal::Illegal(format!("seat {seat} is not being asked anything"))))
}
