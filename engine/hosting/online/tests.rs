//! A room's bots, with the time and the disk played by the test.

use std::cell::Cell;
use std::time::Duration;

use super::{Keeper, Links, Pictures, Role, Room};
use crate::files::{Content, Problem, Problems};
use crate::flow::{Game, Rules, Setup};
use crate::hosting::{Seating, Table};

struct PretendDisk<'a> {
    is_full: &'a Cell<bool>,
}

impl Keeper for PretendDisk<'_> {
    fn keep(&mut self, _: &Table, _: &Table) -> Result<(), Problem> {
        if self.is_full.get() { Err(Problem::new("no room")) } else { Ok(()) }
    }

    fn load(&self, content: &Content) -> Result<Rules, Problems> {
        Rules::load(content.clone())
    }

    fn pictures(&self, rules: &Rules) -> Pictures {
        Pictures(rules.gallery())
    }

    fn report(&mut self, _: &Problems) {}
}

/// A bot is to move first, in a game that never ends, and somebody is watching.
fn room<'a>(bot: &str, is_full: &'a Cell<bool>) -> Room<PretendDisk<'a>> {
    let toml = r#"
        game = { id = "endless", players = 2 }
        phases.game = { repeat = true, steps = [{ kind = "in-turn", run = 'choose(actor, "Which?", 1..=9)' }] }"#;
    let rules = Rules::load(Content::from_files("endless", [("game.toml", toml)])).unwrap();
    let table =
        Table::new(Game::new(&rules, Setup::seeded(1)).unwrap(), Seating::kept(vec![bot.into(), "human".into()]));
    let links = Links { host: String::new(), spectator: String::new(), hot_seat: None, seats: Vec::new() };
    let mut room = Room::new(table, PretendDisk { is_full }, links, Duration::ZERO, false);
    room.arrive(0, Role::Spectator);
    room
}

#[test]
fn a_bot_stops_thinking_when_everybody_has_left() {
    let is_full = Cell::new(false);
    // Left to itself, this search would take many minutes.
    let mut room = room("search:1000000", &is_full);
    let job = room.next_job().unwrap();
    room.leave(0);
    assert!(room.next_job().is_none());
    room.arrive(1, Role::Spectator);
    room.take_thought(job.think());
    assert_eq!(room.game().inputs(), [], "an answer that was cut short is not given");
    assert!(room.next_job().is_some());
}

#[test]
fn bots_go_on_once_a_full_disk_has_room() {
    let is_full = Cell::new(true);
    let mut room = room("random", &is_full);
    let thought = room.next_job().unwrap().think();
    room.take_thought(thought);
    room.settle(room.next_alarm().unwrap());
    assert!(room.next_job().is_none() && room.game().inputs().is_empty());
    is_full.set(false);
    room.settle(room.next_alarm().unwrap());
    let thought = room.next_job().unwrap().think();
    room.take_thought(thought);
    assert_eq!(room.game().inputs().len(), 1);
}
