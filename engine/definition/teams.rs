//! Teams. Which one a seat is in is a value of the seat's, so it is kept secret, guessed and tested as any value is.

use indexmap::IndexMap;

use super::seen_by::{AUDIENCES, OWNERS_TEAM, SeenBy};
use super::shape::{Shape, Type};
use super::values::{ValueDef, Values};
use crate::files::{DataNode, DataReader, keys};
use crate::value::{Seat, Value};

const MOST_TEAMS: usize = 32;
/// The name of the seat's value.
const TEAM: &str = "team";

#[derive(Debug)]
pub(crate) struct Team {
    pub label: String,
    /// Its name, as its members' value holds it.
    pub word: Value,
    /// Those that start in it.
    pub seats: Vec<Seat>,
    /// How many are dealt into it; without one, it takes the rest.
    pub size: Option<usize>,
    /// Who knows that a seat is in it.
    pub seen_by: SeenBy,
}

#[derive(Debug, Default)]
pub(crate) struct Teams {
    pub list: IndexMap<String, Team>,
    /// The place of `team` among the seats' values, if there are teams.
    pub slot: Option<usize>,
}

impl Teams {
    pub(super) fn read(reader: &DataReader, section: Option<&DataNode>, players: usize, most_players: usize) -> Self {
        let mut teams = Self::default();
        for (name, node) in reader.entries(section) {
            reader.check_id(name, node.key);
            if AUDIENCES.iter().chain([&OWNERS_TEAM]).any(|(word, _)| *word == name) {
                reader.complain(
                    node.key,
                    format!("`{name}` means something else in a `seen_by`"),
                    "choose another name",
                );
            }
            if teams.list.len() == MOST_TEAMS {
                reader.complain(node.key, format!("a game may have at most {MOST_TEAMS} teams"), "declare fewer");
                break;
            }
            let table = reader.table(node, &keys("team"));
            let mut seats = Vec::new();
            for item in table.items("seats") {
                let Some(seat) = reader.formula(item, 0..=most_players as i64 - 1) else { continue };
                let seat = Seat::at(seat as usize);
                if let Some((other, _)) = teams.list.iter().find(|(_, team)| team.seats.contains(&seat)) {
                    reader.complain(item.span, format!("this seat is in `{other}` already"), "a seat has one team");
                }
                seats.extend(Some(seat).filter(|seat| seat.index() < players));
            }
            let team = Team {
                label: table.label(name),
                word: Value::text(name),
                seats,
                size: table.formula("size", 0..=players as i64).map(|size| size as usize),
                seen_by: table.one_of("seen_by", &[AUDIENCES[0], AUDIENCES[1], OWNERS_TEAM]).unwrap_or(SeenBy::All),
            };
            teams.list.insert(name.to_owned(), team);
        }
        teams
    }

    /// Gives every seat its value `team`.
    pub(super) fn add_value(&mut self, reader: &DataReader, section: Option<&DataNode>, values: &mut Values) {
        let Some(section) = section.filter(|_| !self.list.is_empty()) else { return };
        let shape = Shape { one_of: self.list.keys().cloned().collect(), ..Shape::of(Type::Text) };
        let is_open = self.list.values().all(|team| team.seen_by == SeenBy::All);
        let seen_by = if is_open { SeenBy::All } else { SeenBy::Membership };
        let declared = ValueDef { seen_by, ..ValueDef::plain(TEAM, shape, Value::text(""), section.key) };
        let (slot, own) = values.insert_full(TEAM.into(), declared);
        if let Some(own) = own {
            reader.complain(own.key, "[teams] gives every seat its `team`", "remove this line");
        }
        self.slot = Some(slot);
    }

    /// The place of the team that a seat's value names.
    pub fn named(&self, word: &Value) -> Option<usize> {
        self.list.values().position(|team| team.word == *word)
    }
}
