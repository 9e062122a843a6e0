//! `new`: a starter game, one around a sheet, a copy of a game, or a starter mod.

mod from_card;
mod from_sheet;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::args::{New, Variant};
use super::{Done, Failure, output, usage};
use crate::files::{Folder, Problem, readable};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/cli/starters");

/// What is to be written.
struct Draft {
    files: BTreeMap<String, Vec<u8>>,
    remarks: Vec<String>,
}

impl Draft {
    fn of(folder: &Folder) -> Done<Self> {
        let files = folder.copies()?.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).collect();
        Ok(Self { files, remarks: Vec::new() })
    }
}

/// Fills each `$WORD` of a starter's files. What it is filled with is not searched again.
fn starter(kind: &str, id: &str, blanks: &[(&str, &str)]) -> Folder {
    let name = readable(id);
    let blanks = [&[("ID", id), ("NAME", &name)], blanks].concat();
    let fill = |piece: &str| {
        let filled = blanks.iter().find_map(|(word, text)| Some(format!("{text}{}", piece.strip_prefix(word)?)));
        filled.unwrap_or_else(|| format!("${piece}"))
    };
    let mut folder = Folder::embedded(kind, STARTERS.get_dir(kind).expect("the starter is built in"));
    for text in folder.files.values_mut() {
        let mut pieces = text.split('$');
        *text = pieces.next().map(str::to_owned).into_iter().chain(pieces.map(fill)).collect::<String>().into();
    }
    folder
}

/// Whether anything but an empty folder is there.
pub(super) fn is_taken(dir: &std::path::Path) -> bool {
    dir.is_file() || dir.read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

/// For the game or mod in a folder.
pub(super) fn id_of(dir: &std::path::Path) -> String {
    let name = dir.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.is_empty() { "untitled".into() } else { name.replace(|letter: char| !letter.is_alphanumeric(), "-") }
}

pub(super) fn new(arguments: &New, json: bool) -> Done {
    let dir = &arguments.dir;
    if is_taken(dir) {
        return Err(usage(
            Problem::new("this already exists, and is left as it is")
                .in_file(dir.display())
                .hint("name a new or empty folder"),
        ));
    }
    let id = id_of(dir);
    let draft = match (&arguments.from, &arguments.cards, &arguments.mod_of, &arguments.card) {
        (Some(game), ..) => Draft::of(&Variant::default().content(game)?.game)?,
        (_, Some(sheet), ..) => from_sheet::draft(&id, sheet)?,
        (.., Some(game), Some(card)) => from_card::draft(&id, &Variant::default().load(game)?, card)?,
        (.., Some(game), None) => Draft::of(&starter("mod", &id, &[("GAME", Variant::default().load(game)?.id())]))?,
        _ => Draft::of(&starter("game", &id, &[]))?,
    };
    for (path, bytes) in &draft.files {
        crate::disk::write_within(&dir.join(path), bytes)?;
    }
    if json {
        let files: Vec<_> = draft.files.keys().collect();
        output::json(&serde_json::json!({ "dir": dir.to_string_lossy(), "files": files, "remarks": draft.remarks }));
        return Ok(());
    }
    let next = match (&arguments.mod_of, dir.display().to_string()) {
        (Some(game), dir) if Variant::default().content(game)?.game.mod_ids().contains(&dir) => {
            format!("{game} --mod ./{dir}")
        }
        (Some(game), dir) => format!("{game} --mod {dir}"),
        (None, dir) if crate::built_in_games().contains(&dir.as_str()) => format!("./{dir}"),
        (None, dir) => dir,
    };
    draft.remarks.iter().for_each(|remark| say!("{remark}"));
    say!(
        "Wrote {} files in {}. Next:\n  turnwright play {next}\n  turnwright test {next}",
        draft.files.len(),
        dir.display()
    );
    Ok(())
}
