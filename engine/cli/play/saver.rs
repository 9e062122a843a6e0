//! Keeps a game safe: in its file after every answer if it has one, and in a new file if play is cut short.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::cli::args::PlayArgs;
use crate::cli::input::{LineReader, is_yes};
use crate::cli::saves::read_save;
use crate::cli::signals::{STOPPED, on_signal};
use crate::cli::{CommandFailure, Done, output, usage};
use crate::disk::writing::write_atomically;
use crate::hosting::Table;
use crate::hosting::start::Beginning;
use crate::hosting::terminal::game_of;
use crate::{Game, Problem, Save};

/// While answers are piped in faster than they can be saved, play gets so many times as long as saving does.
const PLAY_TO_SAVING: u32 = 10;

/// What a signal handler should keep.
static LATEST: Mutex<Option<(Saver, Table)>> = Mutex::new(None);

/// Changes the game without copying it. An interrupt waits until that is done.
pub(super) fn change<T>(table: &mut Table, change: impl FnOnce(&mut Table) -> T) -> T {
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let saver = latest.take().map(|(saver, _)| saver);
    let result = change(table);
    *latest = saver.map(|saver| (saver, table.clone()));
    result
}

#[derive(Clone)]
pub(super) struct Saver {
    file: Option<PathBuf>,
    /// What the file holds, if that may be this very game, which bots are about to play again.
    earlier_playing: Option<Arc<Save>>,
    next_hurried_save: Instant,
    /// A game that started from a test is kept as a test, and not as a save.
    pub beginning: Beginning,
}

impl Saver {
    pub fn new(arguments: &PlayArgs, beginning: Beginning) -> Self {
        Self { file: arguments.resume.clone(), earlier_playing: None, next_hurried_save: Instant::now(), beginning }
    }

    /// Takes up the file of `--save`.
    pub fn start(&mut self, arguments: &PlayArgs, table: &Table, is_watched: bool, lines: &mut LineReader) -> Done {
        let game = table.game();
        let Some(path) = &arguments.save else { return Ok(()) };
        match self.other_game_in(path, game)?.filter(|_| !arguments.replace) {
            Some(other) if !is_watched && other.seats == table.seating.players() && game.save().leads_to(&other) => {
                self.earlier_playing = Some(other.into());
            }
            Some(other) if arguments.jsonl || !is_replacing_agreed(path, &other, lines) => {
                return Err(taken(path, true));
            }
            _ => {}
        }
        self.file = Some(path.clone());
        Ok(())
    }

    pub fn guard_against_interrupt(&self) {
        on_signal(|| {
            output::warn("");
            if let Ok(mut latest) = LATEST.lock()
                && let Some((saver, table)) = &mut *latest
                && let Err(CommandFailure::Content(problems)) = saver.finish(table, true)
            {
                output::report(problems.iter());
            }
            std::process::exit(STOPPED.into());
        });
    }

    /// A name that no file has.
    fn new_path(&self, game_id: &str) -> PathBuf {
        let ending = if self.beginning.is_test() { "stretch.toml" } else { "save.json" };
        let name = |number| {
            if number == 1 { format!("{game_id}.{ending}") } else { format!("{game_id}-{number}.{ending}") }
        };
        (1..).map(name).map(PathBuf::from).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// Called before each question is put. `is_hurried` if its answer is there already.
    pub fn keep(&mut self, table: &Table, is_hurried: bool) -> Done {
        if let Ok(mut latest) = LATEST.lock() {
            *latest = Some((self.clone(), table.clone()));
        }
        let started = Instant::now();
        if self.file.is_some() && (!is_hurried || started >= self.next_hurried_save) {
            self.write(table, None)?;
            self.next_hurried_save = Instant::now() + started.elapsed() * PLAY_TO_SAVING;
        }
        Ok(())
    }

    /// Called on leaving. A game that people have left unfinished is kept even if it has no file yet.
    pub fn finish(&mut self, table: &Table, is_watched: bool) -> Done {
        let game = table.game();
        if let Some((path, earlier)) = self.file.as_ref().zip(self.earlier_playing.as_ref())
            && !earlier.leads_to(&game.save())
        {
            return Err(taken(path, true));
        }
        let is_unfinished = game.outcome().is_none();
        if self.file.is_some() || is_unfinished && is_watched {
            let path = self.write(table, None)?;
            let flags = if self.beginning.is_test() {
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

    /// The `save` command. From now on the game is kept in that file.
    pub fn save(&mut self, table: &Table, path: Option<&Path>, lines: &mut LineReader) -> Done<PathBuf> {
        if let Some(path) = path
            && self.other_game_in(path, table.game())?.is_some_and(|other| !is_replacing_agreed(path, &other, lines))
        {
            return Err(taken(path, false));
        }
        self.write(table, path)
    }

    fn write(&mut self, table: &Table, path: Option<&Path>) -> Done<PathBuf> {
        let game = table.game();
        let path =
            path.map(Path::to_owned).or_else(|| self.file.clone()).unwrap_or_else(|| self.new_path(game.rules().id()));
        let text = if self.beginning.is_test() {
            self.beginning.write_test(game, "a stretch of play")
        } else {
            table.save().to_json()
        };
        write_atomically(&path, &text)?;
        Ok(self.file.insert(path).clone())
    }

    /// The game that writing here would lose. A file that is no save is never written over.
    fn other_game_in(&self, path: &Path, game: &Game) -> Done<Option<Save>> {
        let is_own = self.file.as_ref().is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok());
        if is_own || !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let Ok(save) = read_save(path) else {
            let problem = Problem::new("this exists and is not a save, so it is left as it is");
            return Err(usage(problem.in_file(path.display()).hint("choose another name")));
        };
        Ok(Some(save).filter(|save| self.beginning.is_test() || !save.leads_to(&game.save())))
    }
}

/// Only a person at a terminal can be asked.
fn is_replacing_agreed(path: &Path, other: &Save, lines: &mut LineReader) -> bool {
    let game = game_of(other);
    let question = format!("{} holds another game, of {game}. Replace it? (yes/no) ", path.display());
    lines.is_interactive() && lines.read(&question).is_some_and(|line| is_yes(&line))
}

fn taken(path: &Path, is_flag: bool) -> CommandFailure {
    let hint = if is_flag {
        "carry on with it by --resume, choose another name, or add --replace"
    } else {
        "choose another name"
    };
    usage(Problem::new("this exists and holds another game, so it is left as it is").in_file(path.display()).hint(hint))
}
