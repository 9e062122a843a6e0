//! The commands for editors.

use std::path::Path;

use serde_json::json;

use super::args::{EditorArgs, Variant};
use super::{CommandFailure, Done, output, usage};
use crate::editor::SET_UPS;
use crate::{Problem, built_in_games, disk};

pub(super) fn editor(arguments: &EditorArgs, json: bool) -> Done {
    let dir = arguments.dir.to_string_lossy();
    let content = match &arguments.game {
        Some(game) => Variant { mods: vec![whole_path(&dir)], ..Variant::default() }.content(&game_for_note(game))?,
        None if !arguments.dir.join("game.toml").is_file() => {
            return Err(usage(
                Problem::new("this is not a game's folder").in_file(dir).hint("for a mod, name its game with --game"),
            ));
        }
        None => Variant::default().content(&whole_path(&dir))?,
    };
    let (mut files, mut kept) = (content.editor_files(), Vec::new());
    for (path, editor, text) in SET_UPS {
        let own = arguments.dir.join(path);
        if !own.exists() {
            files.push((path.to_owned(), text.to_owned()));
        } else if std::fs::read(own).ok().as_deref() != Some(text.as_bytes()) {
            kept.push((path, editor));
        }
    }
    files.iter().try_for_each(|(path, text)| disk::write_within(&arguments.dir.join(path), text))?;
    let paths: Vec<&str> = files.iter().map(|(path, _)| path.as_str()).collect();
    if json {
        output::json(&json!({ "files": paths, "kept": kept.iter().map(|(path, _)| path).collect::<Vec<_>>() }));
        return Ok(());
    }
    say!("Wrote {}.", paths.join(", "));
    kept.iter().for_each(|(path, editor)| say!("Your own {path}, for {editor}, is left as it is."));
    say!("Start Helix in {dir}, or Neovim with `exrc` set. Any other editor, such as VS Code, runs `turnwright lsp`:");
    say!("docs/editors.md says how.");
    Ok(())
}

/// The language server may be started in any folder.
fn game_for_note(game: &str) -> String {
    if built_in_games().contains(&game) { game.to_owned() } else { whole_path(game) }
}

/// One that does not exist is left as it is, for the message that says so.
fn whole_path(path: &str) -> String {
    let whole = Path::new(path).canonicalize().ok();
    whole.map_or_else(|| path.to_owned(), |whole| whole.to_string_lossy().into_owned())
}

pub(super) fn lsp() -> Done {
    match crate::editor::serve() {
        Ok(true) => Ok(()),
        Ok(false) => Err(CommandFailure::Reported),
        Err(error) => {
            output::warn(&format!("error: the language server has stopped: {error}"));
            Err(CommandFailure::Reported)
        }
    }
}

pub(super) fn print_schema(kind: &str, game: Option<&str>) -> Done {
    let rules = game.map(|game| Variant::default().load(game)).transpose()?;
    output::json(&crate::schema(kind, rules.as_ref()));
    Ok(())
}
