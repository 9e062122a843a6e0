//! The game that `play` begins with: a new one, a save, or the position of a test.

use crate::cli::args::{DiceSource, PlayArgs};
use crate::cli::saves::with_rules_of;
use crate::cli::{Done, load};
use crate::hosting::replay;
use crate::hosting::start::Beginning;
use crate::{Game, Save, Setup};

pub(super) struct Opening {
    pub game: Game,
    /// Who sat where, if it is resumed.
    pub names: Vec<String>,
    pub beginning: Beginning,
}

pub(super) fn resume(arguments: &PlayArgs, save: &Save) -> Done<Opening> {
    let content = match &arguments.rules {
        Some(game) => with_rules_of(game, save.content())?,
        None => save.content().clone(),
    };
    let rules = load::load(load::with_bots(content, &arguments.seats)?)?;
    let game = replay::resume(save, &rules, arguments.dice == DiceSource::Ask)?;
    Ok(Opening { game, names: save.seats.clone(), beginning: Beginning::default() })
}

pub(super) fn open(arguments: &PlayArgs) -> Done<Opening> {
    let ask_chance = arguments.dice == DiceSource::Ask;
    let mut content =
        load::with_bots(arguments.variant.content(arguments.game.as_deref().unwrap_or_default())?, &arguments.seats)?;
    if arguments.variant.players.is_none() && arguments.seats.len() > 1 {
        content = content.players(arguments.seats.len());
    }
    let (rules, setup) =
        (load::load(content.clone())?, Setup { ask_chance, ..Setup::seeded(arguments.variant.any_seed()) });
    let (game, beginning) = match arguments.start.position(content)? {
        Some(position) => position.into_game(setup)?,
        None => {
            let again = format!("to see it again: turnwright play {} --seed {}", rules.arguments(), setup.seed);
            (Game::new(&rules, setup).map_err(|problems| problems.note(&again))?, Beginning::default())
        }
    };
    Ok(Opening { game, names: Vec::new(), beginning })
}
