//! Keeps a game safe: in its file after every answer if it has one, and in a new file if play is cut short.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::cli::args::Play;
use crate::cli::replay::read_save;
use crate::cli::{Done, output, usage};
use crate::definition::Problem;
use crate::flow::{Game, Save};

/// What a signal handler should write, and where.
static LATEST: Mutex<Option<(PathBuf, Save)>> = Mutex::new(None);

pub(super) struct Keeper {
    file: Option<PathBuf>,
    seats: Vec<String>,
    game_id: String,
}

impl Keeper {
    pub fn new(arguments: &Play, seats: Vec<String>, game_id: &str) -> Done<Self> {
        arguments.save.as_deref().map_or(Ok(()), check_replaceable)?;
        Ok(Self {
            file: arguments.save.clone().or_else(|| arguments.resume.clone()),
            seats,
            game_id: game_id.to_owned(),
        })
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn guard_against_interrupt(&self) {
        let _ = ctrlc::set_handler(|| {
            if let Ok(latest) = LATEST.lock()
                && let Some((path, save)) = &*latest
            {
                match output::write_atomically(path, &save.to_json()) {
                    Ok(()) => output::warn(&format!(
                        "\nThe game is saved. To carry on: turnwright play --resume {}",
                        path.display()
                    )),
                    Err(problem) => output::report([&problem]),
                }
            }
            std::process::exit(130);
        });
    }

    /// The game's file, or a name that no file has.
    fn path(&self) -> PathBuf {
        let names = (1..).map(|number| {
            PathBuf::from(if number == 1 {
                format!("{}.save.json", self.game_id)
            } else {
                format!("{}-{number}.save.json", self.game_id)
            })
        });
        self.file.clone().or_else(|| names.into_iter().find(|path| !path.exists())).unwrap_or_default()
    }

    fn seated(&self, game: &Game) -> Save {
        let mut save = game.save();
        save.seats.clone_from(&self.seats);
        save
    }

    /// Called before each wait for a person.
    pub fn keep(&mut self, game: &Game) -> Done {
        if let Ok(mut latest) = LATEST.lock() {
            *latest = Some((self.path(), self.seated(game)));
        }
        if self.has_file() {
            self.save(game, None)?;
        }
        Ok(())
    }

    /// Writes the game, and from now on keeps it in that file.
    pub fn save(&mut self, game: &Game, path: Option<&Path>) -> Done<PathBuf> {
        path.map_or(Ok(()), check_replaceable)?;
        let path = path.map_or_else(|| self.path(), Path::to_owned);
        output::write_atomically(&path, &self.seated(game).to_json())?;
        Ok(self.file.insert(path).clone())
    }
}

/// Only a save may be written over.
fn check_replaceable(path: &Path) -> Done {
    if path.metadata().is_ok_and(|file| file.len() > 0) && read_save(path).is_err() {
        return Err(usage(
            Problem::new("this exists and is not a save, so it is left as it is")
                .in_file(path.display())
                .hint("choose another name"),
        ));
    }
    Ok(())
}
