//! What a program asks of a [`Lab`](super::Lab). Each part means what its flag does on the command line.

use serde::{Deserialize, Serialize};

use super::compare::Naming;
use super::sim::Study;
use super::sweep;
use crate::bots::Bot;
use crate::files::{Content, Problem, Problems};
use crate::flow::Rules;

/// The games of a study.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// How many to play.
    pub games: u64,
    /// As [`Bot::named`] takes them; their files are read. With none, the game's usual bot plays.
    pub bots: Vec<String>,
    /// Each game's own seed comes from this.
    pub seed: u64,
    /// Each game is between two of the bots.
    pub is_round_robin: bool,
}

/// What `compare` changes.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Change {
    /// An edited copy of the game, in place of the game itself.
    pub game: Option<Content>,
    /// Ids or folders.
    pub mods: Vec<String>,
    /// Keys and values.
    pub settings: Vec<(String, String)>,
    /// Up to two keys, each with the values to try.
    pub sweeps: Vec<(String, Vec<String>)>,
}

/// What `tune` may change, and what for.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Aims {
    /// Paths, each with its values: `2..5`, `a,b,c` or `+-2`.
    pub vary: Vec<(String, String)>,
    /// Groups that should win equally often, each with how many points one may be from the average.
    pub even: Vec<(String, f64)>,
    /// Measures, each with the ends of its range.
    pub ranges: Vec<(String, [f64; 2])>,
    /// The bots that give a second opinion. With none, one learns the game for that.
    pub confirm_with: Vec<String>,
}

impl Plan {
    /// The most games that a study can have.
    pub const MOST_GAMES: u64 = 1_000_000_000_000;

    /// Sets the games up, under rules whose content holds the bots' files: see [`Content::with_bots`].
    pub fn study(&self, rules: &Rules) -> Result<Study, Problems> {
        self.check_length()?;
        let study = Study::new(rules, self.games).bots(Bot::all_named(rules, &self.bots)?).seed(self.seed);
        Ok(Study { is_round_robin: self.is_round_robin, ..study })
    }

    pub(super) fn load(&self, content: Content) -> Result<Study, Problems> {
        self.check_length()?;
        self.study(&Rules::load(content)?)
    }

    fn check_length(&self) -> Result<(), Problem> {
        if (1..=Self::MOST_GAMES).contains(&self.games) {
            return Ok(());
        }
        Err(Problem::new(format!("a study has from 1 to {} games, not {}", Self::MOST_GAMES, self.games)))
    }
}

/// One of the changes that a sweep makes, or the only one.
pub(crate) struct Variation {
    pub naming: Naming,
    pub settings: Vec<(String, String)>,
}

impl Change {
    /// `game` is what the report calls an edited copy.
    pub(crate) fn variations(&self, game: Option<&str>) -> Result<Vec<Variation>, Problem> {
        let variations = sweep::settings(&self.sweeps)?.into_iter().map(|swept| {
            let settings: Vec<_> = self.settings.iter().cloned().chain(swept.clone()).collect();
            Variation { naming: Naming::new(game, &self.mods, &settings, swept), settings }
        });
        Ok(variations.collect())
    }
}
