//! A table on disk: its links in one file, and its game in an ordinary save beside it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::folder::make_folder;
use crate::disk::write_atomically;
use crate::files::{Problem, Problems, read_text};
use crate::flow::{Game, LARGEST_SAVE, Save};

const FORMAT: u64 = 1;
const ENDING: &str = ".table.json";
pub const HUMAN: &str = "human";

/// What a link lets its holder do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// Watches, hands out the links, and decides about edited rules.
    Host,
    Seat(usize),
    /// Takes every human seat, one at a time.
    HotSeat,
    Spectator,
}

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
    pub host_key: String,
    spectator_key: String,
    hot_seat_key: Option<String>,
    seat_keys: Vec<Option<String>>,
    /// The files' path, without their endings.
    #[serde(skip)]
    pub stem: PathBuf,
}

fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

impl Record {
    pub fn new(folder: &Path, game: &str, seats: Vec<String>, is_hot_seat: bool) -> Self {
        Self {
            turnwright_table: FORMAT,
            names: Vec::new(),
            pace: 0,
            is_seed_chosen: false,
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
        let read = |path: PathBuf| {
            let stem = PathBuf::from(path.to_str()?.strip_suffix(ENDING)?);
            let unreadable = |cause: String| {
                Problem::new(format!("this table is left out: {cause}")).in_file(path.display()).warning()
            };
            let record = read_text(&path, LARGEST_SAVE)
                .and_then(|text| serde_json::from_str::<Self>(&text).map_err(|error| unreadable(error.to_string())));
            let record = record.and_then(|record| {
                if record.turnwright_table == FORMAT {
                    Ok(record)
                } else {
                    Err(unreadable("it is in a newer format".into()))
                }
            });
            Some(Self { stem, ..record.map_err(super::report).ok()? })
        };
        folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| read(entry.path())).collect()
    }

    fn path(&self, ending: &str) -> PathBuf {
        PathBuf::from(format!("{}{ending}", self.stem.display()))
    }

    pub fn keys(&self) -> impl Iterator<Item = (&String, Role)> {
        let seats = self.seat_keys.iter().enumerate().filter_map(|(seat, key)| Some((key.as_ref()?, Role::Seat(seat))));
        [(&self.host_key, Role::Host), (&self.spectator_key, Role::Spectator)]
            .into_iter()
            .chain(self.hot_seat_key.iter().map(|key| (key, Role::HotSeat)))
            .chain(seats)
    }

    pub fn links(&self) -> Json {
        let link = |key: &String| format!("/t/{key}");
        json!({
            "host": link(&self.host_key), "spectator": link(&self.spectator_key), "hot_seat": self.hot_seat_key.as_ref().map(link),
            "seats": self.seat_keys.iter().map(|key| key.as_ref().map(link)).collect::<Json>(),
        })
    }

    pub fn humans(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|seat| self.seats[*seat] == HUMAN)
    }

    pub fn create(&self, game: &Game) -> Result<(), Problem> {
        make_folder(self.stem.parent().unwrap_or(&self.stem))?;
        self.keep(game)?;
        write_atomically(&self.path(ENDING), format!("{:#}\n", json!(self)))
    }

    pub fn keep(&self, game: &Game) -> Result<(), Problem> {
        let mut save = game.save();
        save.seats.clone_from(&self.seats);
        write_atomically(&self.path(".save.json"), save.to_json())
    }

    pub fn save(&self) -> Result<Save, Problems> {
        let path = self.path(".save.json");
        Save::from_json(&path.to_string_lossy(), &read_text(&path, LARGEST_SAVE)?)
    }
}
