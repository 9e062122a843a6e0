//! Play that starts where a scenario test does, and is kept as another test.

use std::path::Path;

use crate::files::{Content, Problems};
use crate::flow::{Game, Setup};
use crate::lab::Workbench;
use crate::lab::scenario::Suite;
use crate::lab::scenario::start::Position;
use crate::lab::scenario::write::write_scenario;

/// The place at which a test starts, or ends.
pub(crate) struct TestPosition(Position);

/// Where a game began: by default at its start, and otherwise as these keys of a test say.
#[derive(Clone, Default)]
pub(crate) struct Beginning(Option<serde_json::Value>);

impl TestPosition {
    /// `wanted` is a test's name, part of it, or its place. If it is a file's name, `text` is what that file holds.
    pub fn find(mut content: Content, wanted: &str, text: Option<String>, is_played: bool) -> Result<Self, Problems> {
        if let Some(text) = text {
            let game = &mut content.game;
            let inside = game.files.keys().find(|path| Path::new(&game.path(path)) == Path::new(wanted)).cloned();
            game.files.insert(inside.unwrap_or_else(|| format!("tests/{wanted}")), text.into());
        }
        Ok(Self(Suite::read(content)?.position(wanted, is_played)?))
    }

    /// A game that plays on from here. It is live if the test is.
    pub fn into_game(self, setup: Setup) -> Result<(Game, Beginning), Problems> {
        let Position { game, keys, .. } = self.0;
        let game = game.restarted(Setup { live: game.setup.live, ..setup }, |director| director.pause_at = None)?;
        Ok((game, Beginning(Some(keys))))
    }

    /// Its scripts have the variables that the test's `setup` left.
    pub fn into_workbench(self, seed: u64, trace: bool) -> Workbench {
        let mut bench = Workbench::at(self.0.game, seed, trace);
        bench.variables = self.0.variables;
        bench
    }
}

impl Beginning {
    pub fn is_test(&self) -> bool {
        self.0.is_some()
    }

    /// The TOML of a test that plays the game from here, and expects what is so now.
    pub fn write_test(&self, game: &Game, name: &str) -> String {
        write_scenario(game, name, self.0.as_ref())
    }
}
