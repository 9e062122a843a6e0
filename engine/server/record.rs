//! A table on disk: its links in one file, and its game in an ordinary save beside it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::folder::make_folder;
use crate::disk::reading::read_long_file;
use crate::disk::writing::write_atomically;
use crate::hosting::online::{Ledger, Links, Role, Shelf, with_names};
use crate::hosting::{HUMAN, Table};
use crate::{Game, Problem, Problems, Save};

const FORMAT: u64 = 1;
const RECORD: &str = ".table.json";
pub(super) const SAVE: &str = ".save.json";
pub(super) const BEFORE_EDIT: &str = ".before-edit.json";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    turnwright_table: u64,
    /// `human`, or a bot's name.
    pub seats: Vec<String>,
    /// What each seat's player is called, or nothing.
    pub names: Vec<String>,
    /// How long a bot waits after something has happened, in milliseconds.
    pub pace: u64,
    /// Whoever chose the seed could know every card to come, so the players are told.
    pub is_seed_chosen: bool,
    #[serde(default)]
    pub take_backs: bool,
    /// Where the game's folder was when the table was made.
    #[serde(default)]
    pub game_folder: Option<PathBuf>,
    #[serde(default)]
    pub ledger: Ledger,
    pub host_key: String,
    spectator_key: String,
    hot_seat_key: Option<String>,
    seat_keys: Vec<Option<String>>,
    /// The files' path, without their endings.
    #[serde(skip)]
    stem: PathBuf,
}

fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

fn stems_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter_map(|path| Some(path.to_str()?.strip_suffix(RECORD)?.into()))
}

pub(crate) fn has_tables(folder: &Path) -> bool {
    stems_in(folder).next().is_some()
}

fn path_of(stem: &Path, ending: &str) -> PathBuf {
    PathBuf::from(format!("{}{ending}", stem.display()))
}

impl Record {
    pub fn new(folder: &Path, game: &str, seats: Vec<String>, is_hot_seat: bool) -> Self {
        Self {
            turnwright_table: FORMAT,
            names: Vec::new(),
            pace: 0,
            is_seed_chosen: false,
            take_backs: false,
            game_folder: None,
            ledger: Ledger::default(),
            host_key: new_key(),
            spectator_key: new_key(),
            hot_seat_key: is_hot_seat.then(new_key),
            seat_keys: seats.iter().map(|seat| (seat == HUMAN && !is_hot_seat).then(new_key)).collect(),
            stem: folder.join(format!("{game}-{}", &new_key()[..12])),
            seats,
        }
    }

    /// A file that cannot be read is reported and left as it is.
    pub fn read_all(folder: &Path) -> Vec<Self> {
        stems_in(folder).filter_map(|stem| Self::read(stem).map_err(super::report).ok()).collect()
    }

    fn read(stem: PathBuf) -> Result<Self, Problem> {
        let path = path_of(&stem, RECORD);
        let unreadable =
            |cause: String| Problem::new(format!("this table is left out: {cause}")).in_file(path.display()).warning();
        let record: Self =
            serde_json::from_str(&read_long_file(&path)?).map_err(|error| unreadable(error.to_string()))?;
        if record.turnwright_table != FORMAT {
            return Err(unreadable("it is in a newer format".into()));
        }
        Ok(Self { stem, ..record })
    }

    pub fn as_it_is_now(&self) -> Result<Self, Problem> {
        Self::read(self.stem.clone())
    }

    pub fn path(&self, ending: &str) -> PathBuf {
        path_of(&self.stem, ending)
    }

    pub fn keys(&self) -> impl Iterator<Item = (&String, Role)> {
        let seats = self.seat_keys.iter().enumerate().filter_map(|(seat, key)| Some((key.as_ref()?, Role::Seat(seat))));
        [(&self.host_key, Role::Host), (&self.spectator_key, Role::Spectator)]
            .into_iter()
            .chain(self.hot_seat_key.iter().map(|key| (key, Role::HotSeat)))
            .chain(seats)
    }

    pub fn links(&self) -> Links {
        let link = |key: &String| format!("/t/{key}");
        Links {
            host: link(&self.host_key),
            spectator: link(&self.spectator_key),
            hot_seat: self.hot_seat_key.as_ref().map(link),
            seats: self.seat_keys.iter().map(|key| key.as_ref().map(link)).collect(),
        }
    }

    pub fn create(&self, table: &Table) -> Result<(), Problem> {
        make_folder(self.stem.parent().unwrap_or(&self.stem))?;
        write_atomically(&self.path(SAVE), table.save().to_json())?;
        self.write()
    }

    pub fn write(&self) -> Result<(), Problem> {
        write_atomically(&self.path(RECORD), serde_json::to_string_pretty(self).expect("plain data") + "\n")
    }

    /// `None` if its save is gone.
    pub fn saved_at(&self) -> Option<SystemTime> {
        self.path(SAVE).metadata().and_then(|file| file.modified()).ok()
    }

    pub fn save(&self) -> Result<Save, Problems> {
        self.read_save(SAVE)
    }

    pub fn game(&self, shelf: &Shelf) -> Result<Game, Problems> {
        let save = self.save()?;
        save.replay(&shelf.load(save.content())?)
    }

    pub fn read_save(&self, ending: &str) -> Result<Save, Problems> {
        let path = self.path(ending);
        Ok(with_names(Save::open(&path)?, &self.names))
    }
}
