use crate::language::Update;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::PropertyName;
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::properties;
use crate::value::{HandleKind, Holder, List, Seat, Text, Value};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Its place in `seats`, from 0.
        #[script(property, Reads)]
        fn index(_: &mut Play, seat: Seat) -> Fallible<usize> {
            Ok(seat.index())
        }

        /// The seat to its left, going round.
        #[script(property, Reads)]
        fn next(play: &mut Play, seat: Seat) -> Fallible<Seat> {
            Ok(after(play, seat, 1))
        }

        /// The seat to its right.
        #[script(property, Reads)]
        fn previous(play: &mut Play, seat: Seat) -> Fallible<Seat> {
            Ok(after(play, seat, play.game().players() - 1))
        }

        /// Every other seat, starting on its left.
        #[script(property, Reads, items = HandleKind::Seat)]
        fn others(play: &mut Play, seat: Seat) -> Fallible<List> {
            Ok((1..play.game().players()).map(|places| after(play, seat, places)).collect())
        }

        /// The other seat of a two-player game.
        #[script(property, Reads)]
        fn rival(play: &mut Play, seat: Seat) -> Fallible<Seat> {
            match play.game().players() {
                2 => Ok(after(play, seat, 1)),
                _ => Err("`rival` needs exactly two players: use `others` or `next`".into()),
            }
        }

        /// Reads a declared value, field, zone or link whose name is worked out.
        #[script(function, Reads)]
        fn value_of(play: &mut Play, holder: Holder, name: PropertyName) -> Fallible<Value> {
            properties::get(play, holder, properties::find(play, holder, name.0)?)
        }

        /// Writes such a value.
        #[script(function, Writes)]
        fn set_value(play: &mut Play, holder: Holder, name: PropertyName, value: &Value) -> Fallible<()> {
            properties::set(play, holder, properties::find(play, holder, name.0)?, name.0, Update::Whole(value.clone()))
        }

        /// The stable name of a seat, card, piece, cell or zone, as saves and tests write it.
        #[script(function, Reads)]
        fn id_of(play: &mut Play, thing: &Value) -> Fallible<Text> {
            play.meter.pay(4 + 4 * thing.weight())?;
            thing.check_storable()?;
            super::queries::id(play.book(), play.reader(), thing)
        }
    )
}

#[inline(always)]
fn after(play: &Play, seat: Seat, places: usize) -> Seat {
    let (place, players) = (seat.index() + places, play.game().players());
    Seat::at(if place < players { place } else { place - players })
}
