//! The properties that a game declares: values, zones, card fields, links, event fields, options and constants.

use std::any::TypeId;
use std::collections::HashMap;
use std::rc::Rc;

use rhai::Dynamic;

use super::convert::{ConstantsHandle, GameHandle, OptionsHandle, ToScript, handle, to_holder, to_value};
use super::effects::EventHandle;
use super::host::{Call, Outcome};
use super::table::Api;
use crate::definition::{
    Card, Cell, Class, Definition, Holder, Piece, Problem, Seat, Span, Value, Zone, name_at, suggest,
};
use crate::state::Audience;

/// What a name after a holder's dot stands for.
#[derive(Clone, Copy)]
pub(super) enum Property {
    Value(usize),
    Zone(usize),
    CardField(usize),
    CellField(usize),
    Link(usize),
}

fn properties(game: &Definition, class: Class) -> impl Iterator<Item = (&String, Property, Span)> {
    let values =
        game.values(class).iter().enumerate().map(|(slot, (name, value))| (name, Property::Value(slot), value.key));
    let zones = game
        .zones
        .kinds
        .iter()
        .filter(move |(_, zone)| zone.per == class)
        .map(|(name, zone)| (name, Property::Zone(zone.first), zone.key));
    let fields = game
        .cards
        .fields
        .iter()
        .enumerate()
        .map(|(place, (name, field))| (name, Property::CardField(place), field.key));
    let board = &game.board;
    let links = board.links.keys().enumerate().map(|(link, name)| (name, Property::Link(link), board.key));
    let cell_fields =
        board.fields.keys().enumerate().map(|(field, name)| (name, Property::CellField(field), board.key));
    values
        .chain(zones)
        .chain(fields.filter(move |_| class == Class::Card))
        .chain(links.chain(cell_fields).filter(move |_| class == Class::Cell))
}

fn type_of(class: Class) -> TypeId {
    match class {
        Class::Table => TypeId::of::<GameHandle>(),
        Class::Seat => TypeId::of::<Seat>(),
        Class::Card => TypeId::of::<Card>(),
        Class::Cell => TypeId::of::<Cell>(),
        Class::Piece(_) => TypeId::of::<Piece>(),
    }
}

pub(super) fn declare(api: &mut Api, game: &Definition, problems: &mut Vec<Problem>) {
    let built_in: Vec<(String, TypeId)> = api
        .entries
        .iter()
        .filter_map(|entry| Some((entry.name.strip_prefix("get$")?.to_owned(), entry.types[0])))
        .collect();
    let mut piece_slots: HashMap<&String, Vec<Option<usize>>> = HashMap::new();
    for class in game.classes() {
        let mut taken: Vec<&String> =
            built_in.iter().filter(|(_, holder)| *holder == type_of(class)).map(|(name, _)| name).collect();
        for (name, property, key) in properties(game, class) {
            if taken.contains(&name) {
                problems.push(
                    game.sources
                        .problem(key, format!("the name `{name}` is already taken here"))
                        .hint("choose another name"),
                );
            }
            taken.push(name);
            match (class, property) {
                (Class::Piece(kind), Property::Value(slot)) => {
                    piece_slots.entry(name).or_insert_with(|| vec![None; game.pieces.len()])[kind] = Some(slot)
                }
                _ => declare_property(api, name, type_of(class), move |_, _| Ok(property)),
            }
        }
    }
    for (name, slots) in piece_slots {
        let own_name = name.clone();
        declare_property(api, name, TypeId::of::<Piece>(), move |call, holder| match call.state().class(holder) {
            Class::Piece(kind) if slots[kind].is_some() => Ok(Property::Value(slots[kind].unwrap_or_default())),
            _ => call.property(holder, &own_name),
        });
    }
    for (name, option) in &game.options {
        let value = option.value.to_script();
        api.unlisted(format!("get${name}"), move |_: Call, _: OptionsHandle| Ok(value.clone()));
    }
    for (name, constant) in &game.constants {
        let value = constant.to_script();
        api.unlisted(format!("get${name}"), move |_: Call, _: ConstantsHandle| Ok(value.clone()));
    }
    for name in game.events.values().flat_map(|event| &event.fields) {
        let (read, written) = (name.clone(), name.clone());
        api.unlisted(format!("get${name}"), move |call: Call, event: EventHandle| call.event_field(event, &read, None));
        api.unlisted(format!("set${name}"), move |call: Call, event: EventHandle, value: Dynamic| {
            call.event_field(event, &written, Some(value))
        });
    }
    for (field, (name, script)) in game.cards.scripts.iter().enumerate() {
        let types =
            [TypeId::of::<Card>()].into_iter().chain(script.params.iter().map(|_| TypeId::of::<Dynamic>())).collect();
        if api.entries.iter().any(|entry| entry.name == *name) {
            problems.push(
                game.sources
                    .problem(script.key, format!("`{name}` is one of Turnwright's own functions"))
                    .hint("choose another name"),
            );
        }
        api.raw(
            name,
            types,
            Rc::new(move |call, arguments| {
                let card = handle(arguments[0]).expect("Rhai matched the type");
                let Some(code) = call.face(card)?.scripts[field] else { return Ok(Dynamic::UNIT) };
                call.code(code, arguments.iter().map(|argument| argument.flatten_clone()))
            }),
        );
    }
}

fn declare_property(
    api: &mut Api,
    name: &str,
    holder: TypeId,
    find: impl Fn(Call, Holder) -> Outcome<Property> + Clone + 'static,
) {
    let (find_to_write, own_name) = (find.clone(), name.to_owned());
    api.raw(
        format!("get${name}"),
        vec![holder],
        Rc::new(move |call, arguments| {
            let holder = to_holder(arguments[0]).expect("Rhai matched the type");
            call.get(holder, find(call, holder)?)
        }),
    );
    api.raw(
        format!("set${name}"),
        vec![holder, TypeId::of::<Dynamic>()],
        Rc::new(move |call, arguments| {
            let holder = to_holder(arguments[0]).expect("Rhai matched the type");
            call.set(holder, find_to_write(call, holder)?, &own_name, arguments[1]).map(ToScript::to_script)
        }),
    );
}

impl<'a> Call<'a> {
    pub(super) fn property(self, holder: Holder, name: &str) -> Outcome<Property> {
        let (game, class) = (self.game(), self.state().class(holder));
        properties(game, class).find(|(other, ..)| *other == name).map(|(_, property, _)| property).ok_or_else(|| {
            let what = match class {
                Class::Table => "the game".into(),
                Class::Piece(kind) => format!("a {}", name_at(&game.pieces, kind)),
                _ => Value::from(holder).kind().to_owned(),
            };
            format!("{what} has no `{name}`: {}", suggest(name, properties(game, class).map(|(name, ..)| name))).into()
        })
    }

    pub(super) fn get(self, holder: Holder, property: Property) -> Outcome<Dynamic> {
        let game = self.game();
        let index = match holder {
            Holder::Seat(seat) => seat.index(),
            Holder::Cell(cell) => cell.index(),
            Holder::Card(card) => card.index(),
            _ => 0,
        };
        Ok(match property {
            Property::Value(slot) => {
                self.bot_may_see(|| self.state().value_audience(game, holder, slot))?;
                self.value(holder, slot)?.to_script()
            }
            Property::Zone(first) => Zone::at(first + index).to_script(),
            Property::CardField(field) => self.face(Card::at(index))?.fields[field].to_script(),
            Property::CellField(field) => game.board.fields[field][index].to_script(),
            Property::Link(link) => game.board.links[link][index].to_script(),
        })
    }

    pub(super) fn set(self, holder: Holder, property: Property, name: &str, value: &Dynamic) -> Outcome<()> {
        let (value, class) = (to_value(value)?, self.state().class(holder));
        let reason = match property {
            Property::Value(slot) if !self.game().values(class)[slot].derived => {
                return Ok(self.world().set_value(holder, slot, value)?);
            }
            Property::Value(_) => "it is derived: change what its base reads, or use `modify`",
            Property::Zone(_) => "it is a zone: use `move` or `draw`",
            _ => "it is fixed: declare a value under [values] for what changes",
        };
        // Rhai writes back each link of a chain such as `seat.rival.wins += 1`.
        if to_value(&self.get(holder, property)?)? == value {
            Ok(())
        } else {
            Err(format!("`{name}` cannot be assigned, because {reason}").into())
        }
    }

    pub(super) fn bot_may_see(self, audience: impl FnOnce() -> Audience) -> Outcome<()> {
        match self.host.bot_seat.get() {
            Some(seat) if !audience().has(seat) => Err("a bot may not read what its seat cannot see".into()),
            _ => Ok(()),
        }
    }

    /// What is printed on a card.
    pub(super) fn face(self, card: Card) -> Outcome<&'a crate::definition::CardKind> {
        self.bot_may_see(|| self.state().card_audience(self.game(), card))?;
        Ok(self.state().card_kind(self.game(), card))
    }

    pub(super) fn cards_of(self, zone: Zone) -> Outcome<Vec<Card>> {
        let state = self.state();
        let cards = state.cards_in(zone);
        self.bot_may_see(|| {
            cards.iter().fold(Audience::ALL, |all, card| all.among(state.card_audience(self.game(), *card)))
        })?;
        Ok(cards.to_vec())
    }
}
