//! Keeps a game safe: in its file after every answer if it has one, and in a new file if play is cut short.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::cli::args::Play;
use crate::cli::replay::read_save;
use crate::cli::{Done, output, usage};
use crate::definition::Problem;
use crate::disk::write_atomically;
use crate::flow::Game;
use crate::lab::write_scenario;

/// What a signal handler should keep.
static LATEST: Mutex<Option<(Keeper, Arc<Game>)>> = Mutex::new(None);

/// Changes the game without copying it. An interrupt waits until that is done.
pub(super) fn change<T>(game: &mut Arc<Game>, change: impl FnOnce(&mut Game) -> T) -> T {
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let keeper = latest.take().map(|(keeper, _)| keeper);
    let result = change(Arc::make_mut(game));
    *latest = keeper.map(|keeper| (keeper, game.clone()));
    result
}

#[derive(Clone)]
pub(super) struct Keeper {
    file: Option<PathBuf>,
    seats: Vec<String>,
    game_id: String,
    /// The keys of the test that the game started from. Such a game is kept as a test, and not as a save.
    pub position: Option<serde_json::Value>,
}

impl Keeper {
    pub fn new(arguments: &Play, seats: Vec<String>, game: &Game, position: Option<serde_json::Value>) -> Done<Self> {
        let keeper = Self {
            file: arguments.save.clone().or_else(|| arguments.resume.clone()),
            seats,
            game_id: game.rules().id().to_owned(),
            position,
        };
        arguments.save.iter().try_for_each(|path| keeper.check_replaceable(path))?;
        Ok(keeper)
    }

    pub fn guard_against_interrupt(&self) {
        let _ = ctrlc::set_handler(|| {
            output::warn("");
            if let Ok(mut latest) = LATEST.lock()
                && let Some((keeper, game)) = &mut *latest
                && let Err(crate::cli::Failure::Content(problems)) = keeper.finish(game, true)
            {
                output::report(problems.iter());
            }
            std::process::exit(130);
        });
    }

    /// A name that no file has.
    fn new_path(&self) -> PathBuf {
        let ending = if self.position.is_some() { "stretch.toml" } else { "save.json" };
        let name = |number| {
            if number == 1 {
                format!("{}.{ending}", self.game_id)
            } else {
                format!("{}-{number}.{ending}", self.game_id)
            }
        };
        (1..).map(name).map(PathBuf::from).find(|path| !path.exists()).unwrap_or_default()
    }

    /// Called before each wait for a person.
    pub fn keep(&mut self, game: &Arc<Game>) -> Done {
        if let Ok(mut latest) = LATEST.lock() {
            *latest = Some((self.clone(), game.clone()));
        }
        if self.file.is_some() {
            self.save(game, None)?;
        }
        Ok(())
    }

    /// Called on leaving. A game that people have left unfinished is kept even if it has no file yet.
    pub fn finish(&mut self, game: &Game, is_watched: bool) -> Done {
        let is_unfinished = game.outcome().is_none();
        if self.file.is_some() || is_unfinished && is_watched {
            let path = self.save(game, None)?;
            let flags = if self.position.is_some() {
                format!("{} --after", game.rules().arguments())
            } else {
                "--resume".into()
            };
            if is_unfinished {
                output::warn(&format!("The game is saved. To carry on: turnwright play {flags} {}", path.display()));
            }
        }
        Ok(())
    }

    /// Writes the game, and from now on keeps it in that file.
    pub fn save(&mut self, game: &Game, path: Option<&Path>) -> Done<PathBuf> {
        path.iter().try_for_each(|path| self.check_replaceable(path))?;
        let path = path.map(Path::to_owned).or_else(|| self.file.clone()).unwrap_or_else(|| self.new_path());
        let mut save = game.save();
        save.seats.clone_from(&self.seats);
        let text = self
            .position
            .as_ref()
            .map_or_else(|| save.to_json(), |position| write_scenario(game, "a stretch of play", Some(position)));
        write_atomically(&path, &text)?;
        Ok(self.file.insert(path).clone())
    }

    /// Only a save may be written over.
    fn check_replaceable(&self, path: &Path) -> Done {
        if path.metadata().is_ok_and(|file| file.len() > 0) && read_save(path).is_err() {
            let problem = Problem::new("this exists and is not a save, so it is left as it is");
            return Err(usage(problem.in_file(path.display()).hint("choose another name")));
        }
        Ok(())
    }
}
