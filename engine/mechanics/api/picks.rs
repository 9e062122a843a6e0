//! Picking one of some things at random.

use crate::definition::Definition;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::Offered;
use crate::mechanics::play::{Fallible, Play};
use crate::state::{Lots, State, Stream};
use crate::value::{Card, Text, Value};
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Chance picks one of a list or range, silently. `label` names the pick in saves and to a referee.
        #[script(function, Writes, gives = "thing")]
        fn pick(play: &mut Play, things: Offered, label: Text) -> Fallible<Value> {
            let Offered(things) = things;
            play.meter.pay(things.iter().map(|thing| 4 + 4 * thing.weight()).sum())?;
            play.meter.pay(label.as_value().weight())?;
            things.iter().try_for_each(Value::check_storable)?;
            let place = match things.len() {
                0 => return Err("there is nothing to pick from".into()),
                1 => 0,
                _ => {
                    let lots = Pickable::among(play, &things)?;
                    play.writer()?.chance(Stream::Picks, label.to_name(), &lots)?
                }
            };
            Ok(things[place].clone())
        }
    )
}

/// The things that `pick` is given. A card is numbered if others of its kind come before it.
struct Pickable<'v> {
    things: &'v [Value],
    earlier_copies: FxHashMap<Card, usize>,
}

impl<'v> Pickable<'v> {
    fn among(play: &Play, things: &'v [Value]) -> Fallible<Self> {
        let (mut earlier_copies, mut by_kind) = (FxHashMap::default(), FxHashMap::<usize, usize>::default());
        for thing in things {
            if let Value::Card(card) = thing {
                let copies = by_kind.entry(play.reader().kind_of(*card)?).or_default();
                earlier_copies.entry(*card).or_insert(*copies);
                *copies += 1;
            }
        }
        Ok(Self { things, earlier_copies })
    }
}

impl Lots for Pickable<'_> {
    fn count(&self) -> usize {
        self.things.len()
    }

    fn thing(&self, _: &State, slot: usize) -> Value {
        self.things[slot].clone()
    }

    fn name(&self, game: &Definition, state: &State, slot: usize) -> SmolStr {
        let id = state.id(game, &self.things[slot]);
        match &self.things[slot] {
            Value::Card(card) if self.earlier_copies[card] > 0 => {
                format_smolstr!("{id}#{}", self.earlier_copies[card] + 1)
            }
            _ => id,
        }
    }
}
