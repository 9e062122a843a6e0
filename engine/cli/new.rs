//! `new`: a starter game, a copy of a game, or a starter mod.

use include_dir::{Dir, include_dir};

use super::args::{New, Variant};
use super::{Done, output, usage};
use crate::definition::{Folder, Problem, readable};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/cli/starters");

pub(super) fn new(arguments: &New, json: bool) -> Done {
    let dir = &arguments.dir;
    if dir.is_file() || dir.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(usage(
            Problem::new("this already exists, and is left as it is")
                .in_file(dir.display())
                .hint("name a new or empty folder"),
        ));
    }
    let name = dir.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let id = Some(name.replace(|letter: char| !letter.is_alphanumeric(), "-"))
        .filter(|id| !id.is_empty())
        .unwrap_or_else(|| "untitled".into());
    let starter = |kind: &str, game: &str| {
        let mut folder = Folder::embedded(kind, STARTERS.get_dir(kind).expect("the starter is built in"));
        folder.files.values_mut().for_each(|text| {
            *text = text.replace("$ID", &id).replace("$NAME", &readable(&id)).replace("$GAME", game).into()
        });
        folder
    };
    let (folder, next) = match (&arguments.from, &arguments.mod_of) {
        (Some(game), _) => (Variant::default().content(game)?.game, dir.display().to_string()),
        (_, Some(game)) => {
            (starter("mod", Variant::default().load(game)?.id()), format!("{game} --mod {}", dir.display()))
        }
        _ => (starter("game", ""), dir.display().to_string()),
    };
    for (path, text) in &folder.files {
        crate::disk::write_within(&dir.join(path), text)?;
    }
    if json {
        output::json(
            &serde_json::json!({ "dir": dir.to_string_lossy(), "files": folder.files.keys().collect::<Vec<_>>() }),
        );
    } else {
        let next = if crate::built_in_games().contains(&next.as_str()) { format!("./{next}") } else { next };
        say!(
            "Wrote {} files in {}. Next:\n  turnwright play {next}\n  turnwright test {next}",
            folder.files.len(),
            dir.display()
        );
    }
    Ok(())
}
