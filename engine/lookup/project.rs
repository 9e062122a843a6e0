//! Which game or mod a file belongs to, and which game a mod is for.

use std::path::{Path, PathBuf};

use crate::files::{Content, Folder, LARGEST_FILE, Problem, Unsaved, built_in_games, read_text};

/// In a mod's folder, the built-in id or the folder of its game, as `turnwright editor` was told it.
pub(super) const GAME_NOTE: &str = ".editor/game";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Project {
    Game(PathBuf),
    Mod(PathBuf),
    /// A script in no game's folder, such as one for `run`.
    Script(PathBuf),
}

impl Project {
    /// Other programs' TOML files and sheets have none.
    pub fn of(file: &Path, unsaved: &Unsaved) -> Option<Self> {
        let around = file.ancestors().skip(1).find_map(|folder| Self::in_folder(folder, unsaved));
        around
            .or_else(|| file.extension().is_some_and(|ending| ending == "rhai").then(|| Self::Script(file.to_owned())))
    }

    fn in_folder(folder: &Path, unsaved: &Unsaved) -> Option<Self> {
        let has = |manifest| unsaved.contains_key(&folder.join(manifest)) || folder.join(manifest).is_file();
        let project = match (has("game.toml"), has("mod.toml")) {
            (true, _) => Self::Game(folder.to_owned()),
            (_, true) => Self::Mod(folder.to_owned()),
            _ => return None,
        };
        // A game's `tests/game.toml` is one of its tests.
        let is_a_part = ["tests", "cards", "charts", "effects"].iter().any(|part| folder.ends_with(part))
            && folder.parent().is_some_and(|outer| Self::in_folder(outer, unsaved).is_some());
        (!is_a_part).then_some(project)
    }

    pub fn path(&self) -> &Path {
        let (Self::Game(path) | Self::Mod(path) | Self::Script(path)) = self;
        path
    }

    /// The file that is told of the problems that have none of their own on disk.
    pub fn manifest(&self) -> PathBuf {
        match self {
            Self::Game(folder) => folder.join("game.toml"),
            Self::Mod(folder) => folder.join("mod.toml"),
            Self::Script(file) => file.clone(),
        }
    }
}

/// A mod with its game, after the mods that it requires.
pub(super) fn content_of_mod(folder: &Path, unsaved: &Unsaved) -> Result<Content, Problem> {
    let own = Folder::being_edited(folder, unsaved)?;
    let mut content = Content::of(game_of(folder, &own, unsaved)?);
    add_mod(&mut content, own, unsaved, &mut Vec::new());
    Ok(content)
}

fn game_of(folder: &Path, own: &Folder, unsaved: &Unsaved) -> Result<Folder, Problem> {
    let is_game = |folder: &Path| matches!(Project::in_folder(folder, unsaved), Some(Project::Game(_)));
    let id = listed(own.files.get("mod.toml").map_or("", |text| text), "mod", "game").into_iter().next();
    let noted = read_text(&folder.join(GAME_NOTE), LARGEST_FILE).ok().map(|note| note.trim().to_owned());
    let around = folder.ancestors().find(|outer| is_game(outer)).map(Path::to_owned);
    let on_disk = match &noted {
        Some(id) if built_in_games().contains(&id.as_str()) => None,
        Some(path) if is_game(&folder.join(path)) => Some(folder.join(path)),
        _ => around.or_else(|| neighbour(folder, "game", id.as_deref()?)),
    };
    if let Some(game) = on_disk {
        return Folder::being_edited(&game, unsaved);
    }
    noted.iter().chain(&id).find_map(|id| Folder::built_in(id)).ok_or_else(|| {
        let game = id.map_or_else(|| "its game".to_owned(), |id| format!("the game `{id}`"));
        Problem::new(format!("this mod is checked only for syntax, since {game} was not found"))
            .hint("give the game's id as `game` under [mod], or run `turnwright editor MOD --game GAME`")
    })
}

/// One that is not found is left for the loading to complain of.
fn add_mod(content: &mut Content, own: Folder, unsaved: &Unsaved, sought: &mut Vec<String>) {
    for id in listed(own.files.get("mod.toml").map_or("", |text| text), "mod", "requires") {
        if sought.contains(&id) {
            continue;
        }
        sought.push(id.clone());
        let shipped = Some(content.game.subfolder(&format!("mods/{id}"))).filter(|folder| !folder.files.is_empty());
        let beside = || Folder::being_edited(&neighbour(Path::new(&own.name), "mod", &id)?, unsaved).ok();
        if let Some(needed) = shipped.or_else(beside) {
            add_mod(content, needed, unsaved, sought);
        }
    }
    content.mods.push(own);
}

/// The game or mod of this id that is beside a folder, or beside the folder that holds it.
fn neighbour(folder: &Path, kind: &str, id: &str) -> Option<PathBuf> {
    let has_id = |other: &PathBuf| {
        let manifest = read_text(&other.join(format!("{kind}.toml")), LARGEST_FILE);
        manifest.is_ok_and(|text| listed(&text, kind, "id") == [id])
    };
    folder.ancestors().skip(1).take(2).find_map(|outer| {
        let found = outer.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(has_id);
        found.min_by_key(|other| (!other.ends_with(id), other.clone()))
    })
}

/// The texts under a key of a manifest, which may be half typed.
fn listed(manifest: &str, section: &str, key: &str) -> Vec<String> {
    let mended = super::mend::mend(".toml", manifest);
    let table = mended.as_ref().map_or(manifest, |mended| &mended.text).parse::<toml::Table>().unwrap_or_default();
    let Some(value) = table.get(section).and_then(|section| section.get(key)) else { return Vec::new() };
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(toml::Value::as_str).map(str::to_owned).collect()
}
