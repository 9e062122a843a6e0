//! The files that a game's picture names lead to. Rules need none of them, so they are looked for apart from loading.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::{PictureMap, PictureName};
use crate::definition::Definition;
use crate::files::{
    Content, Flaw, Folder, Inspected, LARGEST_PICTURE, LONGEST_SIDE, Omission, PictureFile, Problem, did_you_mean,
    is_picture_name, plain_path,
};

/// In bytes, for the pictures of a game and its mods together.
const LARGEST_GALLERY: u64 = 200 << 20;
const MOST_NAMED_UNUSED: usize = 5;
/// Each looks through every file for the nearest name.
const MOST_SUGGESTIONS: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Picture {
    pub file: PictureFile,
    pub media_type: &'static str,
    pub size: [f64; 2],
    /// Tells nothing of it, and changes when it does.
    pub stamp: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Gallery {
    /// Each file once, in an order that depends on the rule files alone.
    pub pictures: Vec<Picture>,
    /// How many of them come before those that only cards name.
    pub common: usize,
    /// By the source file that a name stands in, and the name.
    places: HashMap<(usize, String), Option<usize>>,
    /// All are warnings, since a game plays without its pictures.
    pub problems: Vec<Problem>,
    /// One more, if the folder has pictures that nothing shows.
    pub unused: Option<Problem>,
}

/// One folder's pictures, under each way in which people write their names.
struct Index<'a> {
    folder: &'a Folder,
    by_spelling: HashMap<String, Vec<&'a str>>,
}

struct PictureSearch<'a> {
    game: &'a Definition,
    /// The game's, then each mod's.
    indexes: Vec<Index<'a>>,
    /// How the rules that were loaded name those mods, which may since have moved.
    mod_names: Vec<&'a str>,
    /// By folder and path, each file that has been opened.
    opened: IndexMap<(usize, &'a str), Option<usize>>,
    bytes: u64,
    gallery: Gallery,
}

/// Windows and macOS take no notice of case, and macOS spells accents its own way.
fn folded(path: &str) -> String {
    plain_path(path.trim()).nfc().flat_map(char::to_lowercase).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn without_ending(path: &str) -> &str {
    path.rsplit_once('.').filter(|_| is_picture_name(path)).map_or(path, |(stem, _)| stem)
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", (bytes as f64 / f64::from(1 << 20) * 10.0).ceil() / 10.0).replace(".0 ", " ")
}

impl<'a> Index<'a> {
    fn of(folder: &'a Folder) -> Self {
        let mut by_spelling: HashMap<String, Vec<&str>> = HashMap::new();
        for path in folder.own_pictures() {
            let spellings = [path, file_name(path)].into_iter().flat_map(|name| [name, without_ending(name)]);
            for spelling in spellings.map(folded).collect::<HashSet<_>>() {
                by_spelling.entry(spelling).or_default().push(path);
            }
        }
        Self { folder, by_spelling }
    }

    fn find(&self, name: &str) -> Vec<&'a str> {
        let alike = self.by_spelling.get(&folded(name)).cloned().unwrap_or_default();
        alike.iter().find(|path| **path == plain_path(name.trim())).map_or(alike.clone(), |exact| vec![exact])
    }
}

impl Gallery {
    /// `played` is what the game was loaded from, and `files` the same folders as they are now.
    pub fn of(game: &Definition, played: &Content, files: &Content) -> Self {
        let mut search = PictureSearch {
            game,
            indexes: [&files.game].into_iter().chain(&files.mods).map(Index::of).collect(),
            mod_names: played.mods.iter().map(|folder| folder.name.as_str()).collect(),
            opened: IndexMap::new(),
            bytes: 0,
            gallery: Self::default(),
        };
        game.common_pictures().for_each(|name| search.look_for(name));
        search.gallery.common = search.gallery.pictures.len();
        game.cards.kinds.values().filter_map(|card| game.picture_of(card)).for_each(|name| search.look_for(&name));
        game.look.maps.values().for_each(|map| search.warn_of_cells_beyond(map));
        search.warn_of_unused();
        search.gallery
    }

    /// Its place among the pictures, if it can be shown.
    pub fn place(&self, name: &PictureName) -> Option<usize> {
        *self.places.get(&(name.span.file, name.text.clone()))?
    }
}

impl<'a> PictureSearch<'a> {
    fn warn(&mut self, name: &PictureName, message: String, hint: impl Into<String>) {
        self.gallery.problems.push(self.game.sources.problem(name.span, message).hint(hint).warning());
    }

    fn look_for(&mut self, name: &PictureName) {
        let key = (name.span.file, name.text.clone());
        if !self.gallery.places.contains_key(&key) {
            let place = self.find(name).and_then(|(folder, path)| self.open(name, folder, path));
            self.gallery.places.insert(key, place);
        }
    }

    /// A mod's own folder comes first for the names that it gives. Otherwise the last mod's does, and the game's last.
    fn folders_for(&self, name: &PictureName) -> Vec<usize> {
        let source = &self.game.sources.get(name.span.file).name;
        let is_home = |folder: &&str| source.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        let home = self.mod_names.iter().rposition(is_home).map(|place| place + 1);
        home.into_iter().chain((0..self.indexes.len()).rev()).filter(|place| *place < self.indexes.len()).collect()
    }

    fn find(&mut self, name: &PictureName) -> Option<(usize, &'a str)> {
        let folders = self.folders_for(name);
        let found = folders.iter().map(|folder| (*folder, self.indexes[*folder].find(&name.text)));
        match found.into_iter().find(|(_, paths)| !paths.is_empty()) {
            Some((folder, paths)) if paths.len() == 1 => return Some((folder, paths[0])),
            Some((_, paths)) => {
                let hint = format!("write one of them in full: {}", paths.join(", "));
                self.warn(name, format!("`{}` could be more than one picture", name.text), hint);
            }
            None => self.warn(name, format!("there is no picture `{}`", name.text), self.way_to_mend(name)),
        }
        None
    }

    fn way_to_mend(&self, name: &PictureName) -> String {
        let own = folded(file_name(&name.text));
        let distance = |path: &&str| {
            let other = folded(file_name(path));
            let between = strsim::damerau_levenshtein;
            (between(without_ending(&own), without_ending(&other)), between(&own, &other))
        };
        let paths = self.indexes.iter().flat_map(|index| index.folder.own_pictures());
        let is_worth_it = self.gallery.problems.len() < MOST_SUGGESTIONS && own.len() < 100;
        let nearest = paths.filter(|_| is_worth_it).min_by_key(distance);
        let is_elsewhere =
            name.text.contains(':') || name.text.starts_with(['/', '\\', '~']) || name.text.contains("..");
        let advice = "put the file in the game's or the mod's folder, and give its path from there";
        match nearest {
            Some(path) if distance(&path).0 <= without_ending(&own).chars().count().div_ceil(4) => did_you_mean(path),
            Some(path) if !is_elsewhere => format!("the nearest is `{path}`"),
            _ => advice.to_owned(),
        }
    }

    fn open(&mut self, name: &PictureName, folder: usize, path: &'a str) -> Option<usize> {
        if let Some(place) = self.opened.get(&(folder, path)) {
            return *place;
        }
        let file = &self.indexes[folder].folder.pictures[path];
        let place = match file.inspect() {
            Ok(inspected) => self.add(name, path, file, inspected),
            Err(flaw) => {
                let (cause, hint) = words_for(&flaw);
                self.warn(name, format!("the picture `{path}` is left out: {cause}"), hint);
                None
            }
        };
        self.opened.insert((folder, path), place);
        place
    }

    fn add(&mut self, name: &PictureName, path: &str, file: &PictureFile, inspected: Inspected) -> Option<usize> {
        let had_room = self.bytes <= LARGEST_GALLERY;
        self.bytes += file.length();
        if self.bytes > LARGEST_GALLERY {
            let limit = megabytes(LARGEST_GALLERY);
            let message = format!("from `{path}` on, pictures are left out: together they pass {limit}");
            had_room.then(|| self.warn(name, message, "save them smaller, or as JPEG or WebP"));
            return None;
        }
        for omission in &inspected.omissions {
            let (message, hint) = match omission {
                Omission::Script => (format!("`{path}` has a script, which is never run"), "remove it"),
                Omission::OtherFile(address) => (
                    format!("`{path}` links to `{address}`, which is never loaded"),
                    "have the drawing program embed what it links to",
                ),
            };
            self.warn(name, message, hint);
        }
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        file.hash(&mut hasher);
        let Inspected { media_type, size, .. } = inspected;
        let stamp = format!("{:016x}", hasher.finish());
        self.gallery.pictures.push(Picture { file: file.clone(), media_type, size, stamp });
        Some(self.gallery.pictures.len() - 1)
    }

    fn warn_of_cells_beyond(&mut self, map: &PictureMap) {
        let Some(place) = self.gallery.place(&map.picture) else { return };
        let [width, height] = self.gallery.pictures[place].size;
        let is_beyond = |(x, y): &(f64, f64)| !(0.0..=width).contains(x) || !(0.0..=height).contains(y);
        if let Some((x, y)) = map.places.values().map(|place| place.at).find(is_beyond) {
            let message = format!("a cell is placed at {x}, {y}, which is off this picture");
            self.warn(&map.picture, message, format!("it is {width} across and {height} down"));
        }
    }

    /// Only of the last folder, since a mod may well do without what came before it.
    fn warn_of_unused(&mut self) {
        let last = self.indexes.len() - 1;
        let folder = self.indexes[last].folder;
        let set_aside = folder.pictures_set_aside();
        let is_unused = |path: &&str| !self.opened.contains_key(&(last, *path)) && !set_aside.contains(path);
        let unused: Vec<&str> = folder.own_pictures().filter(is_unused).collect();
        if unused.is_empty() {
            return;
        }
        let mut named = unused[..unused.len().min(MOST_NAMED_UNUSED)].join(", ");
        if unused.len() > MOST_NAMED_UNUSED {
            named += &format!(" and {} more", unused.len() - MOST_NAMED_UNUSED);
        }
        let hint =
            format!("name each in a `picture` column or under [look.pictures]; {}", folder.unused_hint(unused[0]));
        let problem = Problem::new(format!("nothing shows these pictures: {named}")).in_file(&folder.name);
        self.gallery.unused = Some(problem.hint(hint).warning());
    }
}

/// The cause, and a hint.
fn words_for(flaw: &Flaw) -> (String, &'static str) {
    match flaw {
        Flaw::Unreadable(error) => (error.to_string(), "put the file itself in the folder, where it can be read"),
        Flaw::TooLong { bytes } => (
            format!("it is {}, and the most is {}", megabytes(*bytes), megabytes(LARGEST_PICTURE)),
            "save it smaller, or as JPEG or WebP",
        ),
        Flaw::TooManyPixels { width, height } => (
            format!("it is {width} by {height} pixels, and the most is {LONGEST_SIDE} a side"),
            "scale it down; 750 by 1050 is enough for a whole card",
        ),
        Flaw::Empty => ("the file is empty".into(), "save or copy it again"),
        Flaw::NoPicture => ("it is not PNG, JPEG, WebP or SVG".into(), "export it as one of those"),
        Flaw::BrokenSvg(cause) => (format!("no browser would draw it, as {cause}"), "mend it, or export it again"),
    }
}

impl Definition {
    /// All but those that cards name themselves.
    fn common_pictures(&self) -> impl Iterator<Item = &PictureName> {
        let look = &self.look;
        let maps = look.maps.values().map(|map| &map.picture);
        let pieces = self.designs.values().flat_map(|design| &design.sides).filter_map(|side| side.picture.as_ref());
        look.icon_pictures.values().chain(maps).chain(look.pictures.values()).chain(pieces)
    }
}
