//! The first files of a new game or mod.

mod from_card;
mod from_sheet;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use crate::files::{Content, Folder, Problems, readable};
use crate::flow::Rules;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/starters/templates");

/// The files that `new` writes. It is for the caller to write them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Starter {
    /// By path, from the new folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What their author should know.
    pub remarks: Vec<String>,
}

impl Starter {
    /// A small game that plays and has tests.
    pub fn game(id: &str) -> Result<Self, Problems> {
        Self::of(&template("game", id, &[]))
    }

    /// A copy of a game.
    pub fn copy_of(content: &Content) -> Result<Self, Problems> {
        Self::of(&content.game)
    }

    /// A small mod of a game.
    pub fn mod_of(id: &str, rules: &Rules) -> Result<Self, Problems> {
        Self::of(&template("mod", id, &[("GAME", rules.id())]))
    }

    fn of(folder: &Folder) -> Result<Self, Problems> {
        let files = folder.copies()?.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).collect();
        Ok(Self { files, remarks: Vec::new() })
    }
}

/// Fills each `$WORD` of a template's files. What it is filled with is not searched again.
fn template(kind: &str, id: &str, blanks: &[(&str, &str)]) -> Folder {
    let name = readable(id);
    let blanks = [&[("ID", id), ("NAME", &name)], blanks].concat();
    let fill = |piece: &str| {
        let filled = blanks.iter().find_map(|(word, text)| Some(format!("{text}{}", piece.strip_prefix(word)?)));
        filled.unwrap_or_else(|| format!("${piece}"))
    };
    let mut folder = Folder::embedded(kind, TEMPLATES.get_dir(kind).expect("the template is built in"));
    for text in folder.files.values_mut() {
        let mut pieces = text.split('$');
        *text = pieces.next().map(str::to_owned).into_iter().chain(pieces.map(fill)).collect::<String>().into();
    }
    folder
}
