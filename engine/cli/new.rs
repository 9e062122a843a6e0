//! `new`: a starter game, one around a sheet, a copy of a game, or a starter mod.

use super::args::{NewArgs, Variant};
use super::{CommandFailure, Done, output, usage};
use crate::disk::writing::write_within;
use crate::hosting::terminal::sheets_read;
use crate::{Problem, Starter};

/// Whether anything but an empty folder is there.
pub(super) fn is_taken(dir: &std::path::Path) -> bool {
    dir.is_file() || dir.read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

/// For the game or mod in a folder.
pub(super) fn id_of(dir: &std::path::Path) -> String {
    let name = dir.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.is_empty() { "untitled".into() } else { name.replace(|letter: char| !letter.is_alphanumeric(), "-") }
}

pub(super) fn new(arguments: &NewArgs, json: bool) -> Done {
    let dir = &arguments.dir;
    if is_taken(dir) {
        return Err(usage(
            Problem::new("this already exists, and is left as it is")
                .in_file(dir.display())
                .hint("name a new or empty folder"),
        ));
    }
    let id = id_of(dir);
    let starter = match (&arguments.from, &arguments.cards, &arguments.mod_of, &arguments.card) {
        (Some(game), ..) => Starter::copy_of(&Variant::default().content(game)?)?,
        (_, Some(sheet), ..) => {
            let (mut starter, rules) = Starter::around_sheet(&id, sheet, &mut |warning| output::report([warning]))?;
            starter.remarks.splice(0..0, sheets_read(output::style(), &rules));
            starter
        }
        (.., Some(game), Some(card)) => {
            Starter::mod_of_card(&id, &Variant::default().load(game)?, card).map_err(CommandFailure::Usage)?
        }
        (.., Some(game), None) => Starter::mod_of(&id, &Variant::default().load(game)?)?,
        _ => Starter::game(&id)?,
    };
    for (path, bytes) in &starter.files {
        write_within(&dir.join(path), bytes)?;
    }
    if json {
        let files: Vec<_> = starter.files.keys().collect();
        output::json(&serde_json::json!({ "dir": dir.to_string_lossy(), "files": files, "remarks": starter.remarks }));
        return Ok(());
    }
    let next = match (&arguments.mod_of, dir.display().to_string()) {
        (Some(game), dir) if Variant::default().content(game)?.mod_ids().contains(&dir) => {
            format!("{game} --mod ./{dir}")
        }
        (Some(game), dir) => format!("{game} --mod {dir}"),
        (None, dir) if crate::built_in_games().contains(&dir.as_str()) => format!("./{dir}"),
        (None, dir) => dir,
    };
    starter.remarks.iter().for_each(|remark| say!("{remark}"));
    say!(
        "Wrote {} files in {}. Next:\n  turnwright play {next}\n  turnwright test {next}",
        starter.files.len(),
        dir.display()
    );
    Ok(())
}
