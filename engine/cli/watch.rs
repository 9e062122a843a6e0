//! `--watch`: a command again whenever a game's or a mod's files change.

use std::time::Duration;

use super::args::GameArgs;
use super::{CommandFailure, Done, output};

/// Reading the files again sees through editors that replace them, and works on every kind of disk.
const PAUSE: Duration = Duration::from_millis(200);

pub(super) fn repeat(is_watching: bool, game: &GameArgs, command: impl Fn() -> Done) -> Done {
    let files = || game.variant.content(&game.game).ok();
    loop {
        let before = is_watching.then(files);
        match command() {
            outcome if output::is_closed() => return outcome,
            Err(CommandFailure::Content(problems) | CommandFailure::Usage(problems)) if is_watching => {
                output::report(problems.iter())
            }
            _ if is_watching => {}
            outcome => return outcome,
        }
        output::warn("Watching for changes; Ctrl-C leaves.\n");
        while Some(files()) == before {
            std::thread::sleep(PAUSE);
        }
    }
}
