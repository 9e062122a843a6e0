//! Who is in which team, and who knows it.

use super::{Audience, Level, Random, State, World};
use crate::definition::{Definition, SeenBy};
use crate::value::{Holder, Seat, Value, text};

impl State {
    /// Its team's place.
    pub fn team_of(&self, game: &Definition, seat: Seat) -> Option<usize> {
        game.teams.named(self.value(game, Holder::Seat(seat), game.teams.slot?))
    }

    pub fn members(&self, game: &Definition, team: usize) -> Audience {
        game.seats().filter(|seat| self.team_of(game, *seat) == Some(team)).collect()
    }

    /// The best of the seat's team less the best of the rest, if there are any. `numbers` are by seat.
    pub fn lead(&self, game: &Definition, seat: Seat, numbers: &[i64]) -> f64 {
        let team = self.team_of(game, seat);
        let is_ally = |other: Seat| other == seat || team.is_some() && self.team_of(game, other) == team;
        let best = |of_allies: bool| {
            game.seats().filter(|other| is_ally(*other) == of_allies).map(|other| numbers[other.index()]).max()
        };
        best(true).unwrap_or(0) as f64 - best(false).unwrap_or(0) as f64
    }

    pub(super) fn start_teams(&mut self, game: &Definition) {
        let Some(slot) = game.teams.slot else { return };
        for team in game.teams.list.values() {
            team.seats.iter().for_each(|seat| *self.value_mut(game, Holder::Seat(*seat), slot) = team.word.clone());
        }
    }

    /// The seat, and the others in its team if they know each other. To share sight would tell them.
    pub(super) fn with_teammates(&self, game: &Definition, seat: Seat) -> Audience {
        let team = self.team_of(game, seat).filter(|team| game.teams.list[*team].seen_by != SeenBy::Owner);
        team.map_or(Audience::only(seat), |team| self.members(game, team))
    }

    /// Who knows which team a seat is in.
    pub(super) fn membership_audience(&self, game: &Definition, seat: Seat) -> Audience {
        match self.team_of(game, seat).map(|team| game.teams.list[team].seen_by) {
            Some(SeenBy::All) => Audience::ALL,
            _ => self.with_teammates(game, seat),
        }
    }

    /// Puts each seat whose team the observer does not know in one that it would not know of, and that has room. So it
    /// comes to see nothing that it did not.
    pub(super) fn guess_teams(&mut self, game: &Definition, observer: Seat, luck: &mut Random) {
        let Some(slot) = game.teams.slot else { return };
        let is_dealt = self.team_of(game, observer).is_some();
        let mut unknown: Vec<Seat> = game.seats().collect();
        unknown.retain(|seat| !self.membership_audience(game, *seat).has(observer));
        unknown
            .iter()
            .for_each(|seat| *self.value_mut(game, Holder::Seat(*seat), slot) = game.seat_values[slot].start.clone());
        while is_dealt && !unknown.is_empty() {
            let seat = unknown.swap_remove(luck.below(unknown.len()));
            let mut teams: Vec<_> = game.teams.list.values().enumerate().collect();
            luck.shuffle(&mut teams);
            let members = |team: usize| game.seats().filter(|seat| self.team_of(game, *seat) == Some(team)).count();
            teams.sort_by_key(|(place, team)| team.size.map_or(1, |size| if members(*place) < size { 0 } else { 2 }));
            for word in teams.iter().map(|(_, team)| &team.word).chain([&game.seat_values[slot].start]) {
                *self.value_mut(game, Holder::Seat(seat), slot) = word.clone();
                if !self.membership_audience(game, seat).has(observer) {
                    break;
                }
            }
        }
    }
}

impl Definition {
    /// A seat's value `team`, as players read it.
    pub fn team_label(&self, word: &Value) -> Value {
        self.teams.named(word).map_or_else(|| word.clone(), |team| self.teams.list[team].label.as_str().into())
    }
}

impl World {
    /// A seat that joins a team may learn who else is in it.
    #[cold]
    pub(super) fn change_team(&mut self, seat: Seat, slot: usize, word: Value) {
        let game = self.game.clone();
        let known = |state: &State| -> Vec<bool> {
            game.seats().map(|other| state.membership_audience(&game, other).has(seat)).collect()
        };
        let before = known(&self.state);
        *self.state.value_mut(&game, Holder::Seat(seat), slot) = word;
        self.state.news += 1;
        let after = known(&self.state);
        let newly_known = game.seats().filter(|other| after[other.index()] && !before[other.index()]);
        let own = (seat, self.state.membership_audience(&game, seat));
        for (member, audience) in [own].into_iter().chain(newly_known.map(|other| (other, Audience::only(seat)))) {
            let team = game.team_label(self.state.value(&game, Holder::Seat(member), slot));
            self.note(Level::Normal, audience, |_| text![member, "'s team: ", team]);
        }
    }
}
