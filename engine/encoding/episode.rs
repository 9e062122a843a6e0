//! A seeded game that is played by numbered actions.

use smol_str::SmolStr;

use super::actions::ActionMeaning;
use super::{Encoding, Reward, rewards};
use crate::files::{Problem, Problems};
use crate::flow::{Game, Refusal, Rules, Setup};

/// A game in which one seat acts at a time, and chance comes from a seed.
#[derive(Debug, Clone)]
pub struct Episode {
    encoding: Encoding,
    game: Game,
    page: usize,
}

impl Episode {
    /// Starts a game of the encoding's rules.
    pub fn new(encoding: &Encoding, seed: u64) -> Result<Self, Problems> {
        Ok(Self { encoding: encoding.clone(), game: Game::new(&encoding.0.rules, Setup::seeded(seed))?, page: 0 })
    }

    /// Carries on from wherever a game of the same rules stands.
    pub fn resume(encoding: &Encoding, game: Game) -> Result<Self, Problems> {
        let plain = |rules: &Rules| (rules.game.players(), rules.content.without_bots().fingerprint());
        if plain(&encoding.0.rules) != plain(game.rules()) {
            return Err(Problem::new("this game has other files, mods, settings or players").into());
        }
        Ok(Self { encoding: encoding.clone(), game, page: 0 })
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Carries on under the same rules with more bots, which can then be asked about its game.
    pub fn replace_game(&mut self, game: Game) -> Result<(), Problems> {
        *self = Self { page: self.page, ..Self::resume(&self.encoding, game)? };
        Ok(())
    }

    /// The seat that is to act, until the game is over.
    pub fn seat(&self) -> Option<usize> {
        self.game.prompts().first().map(|prompt| prompt.seat)
    }

    /// How often that seat has turned the page of its choices.
    pub fn page(&self) -> usize {
        self.page
    }

    /// Its legal actions in order, each with the name of its choice.
    pub fn legal(&self) -> impl Iterator<Item = (usize, &str)> {
        self.encoding.menu(&self.game, self.page).into_iter().map(|(action, meaning)| (action, meaning.name()))
    }

    /// Takes a legal action.
    pub fn act(&mut self, action: usize) -> Result<(), Refusal> {
        let Some(seat) = self.seat() else { return Err(Refusal::Illegal("the game is over".into())) };
        match ActionMeaning::of(action, &self.encoding.menu(&self.game, self.page))? {
            ActionMeaning::NextPage => self.page += 1,
            ActionMeaning::Answer(name) => {
                self.game.answer(seat, &SmolStr::new(name))?;
                self.page = 0;
            }
        }
        Ok(())
    }

    /// What a seat sees, in the order of [`Encoding::feature_names`].
    pub fn observe(&self, seat: usize) -> Result<Vec<f32>, Problems> {
        self.encoding.observe(&self.game, seat, if self.seat() == Some(seat) { self.page } else { 0 })
    }

    /// By seat. They are 0 until the game is over.
    pub fn rewards(&self, reward: Reward) -> Result<Vec<i64>, Problems> {
        rewards(&self.game, reward)
    }
}
