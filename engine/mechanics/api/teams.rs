use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::TeamName;
use crate::mechanics::play::{Fallible, Play};
use crate::state::{Stream, Words};
use crate::value::{HandleKind, Holder, List, Seat, Value};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// The seats of a [team](teams.md).
        #[script(function, Reads, since = 2, items = HandleKind::Seat)]
        fn team(play: &mut Play, team: TeamName) -> Fallible<List> {
            Ok(play.reader().members(team.place).collect())
        }

        /// The other seats of its team.
        #[script(property, Reads, since = 2, items = HandleKind::Seat)]
        fn teammates(play: &mut Play, seat: Seat) -> Fallible<List> {
            let (teams, reader) = (&play.game().teams, play.reader());
            let own = teams.slot.map(|slot| reader.stored(Holder::Seat(seat), slot)).transpose()?;
            let members = own.and_then(|word| teams.named(word)).into_iter().flat_map(|team| reader.members(team));
            Ok(members.filter(|member| *member != seat).collect())
        }

        /// Gives each team its `size` in seats, at random. The team that has no size takes the rest.
        #[script(function, Writes, since = 2)]
        fn deal_teams(play: &mut Play) -> Fallible<()> {
            let game = play.game();
            let (slot, mut places) = (game.teams.slot.ok_or("this game has no [teams]")?, places(play)?);
            for seat in game.seats() {
                let is_settled = places.iter().all(|word| *word == places[0]);
                let drawn = if is_settled {
                    0
                } else {
                    play.writer()?.chance(Stream::Picks, "team".into(), &Words(&places))?
                };
                play.writer()?.set_value(Holder::Seat(seat), slot, places.remove(drawn))?;
            }
            Ok(())
        }
    )
}

/// A team's name for each seat.
fn places(play: &Play) -> Fallible<Vec<Value>> {
    let (teams, players) = (&play.game().teams.list, play.game().players());
    let mut places: Vec<Value> =
        teams.values().flat_map(|team| std::iter::repeat_n(team.word.clone(), team.size.unwrap_or(0))).collect();
    match teams.values().filter(|team| team.size.is_none()).collect::<Vec<_>>()[..] {
        [] if places.len() == players => {}
        [rest] if places.len() <= players => places.resize(players, rest.word.clone()),
        [_, _, ..] => return Err("to deal teams, all but one must have a `size`".into()),
        _ => return Err(format!("the teams' sizes come to {}, and there are {players} seats", places.len()).into()),
    }
    Ok(places)
}
