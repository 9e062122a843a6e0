//! Gives a thread's scripts the host functions, and everything that their game declares.

use super::names::NameKind;
use super::play::{Play, Tabletop};
use super::properties::{self, Declared, Meaning};
use super::rulebook::Rulebook;
use super::{api, events, snippets};
use crate::language::{self, Property, Update};
use crate::state::ValueColumn;
use crate::value::{Card, Class, EventId, HandleKind, Holder, Piece, Splice, Value, Word, Zone};

pub(super) type Bindings = language::Bindings<Tabletop>;

pub(super) fn bindings(book: &Rulebook) -> Bindings {
    let game = &book.game;
    let mut bindings = Bindings::new(game.seats().collect(), game.is_strict);
    // A card's script hides a host function that is newer than the game.
    bind_card_scripts(book, &mut bindings);
    api::declarations().for_each(|declaration| declaration.bind(&mut bindings));
    for class in game.classes() {
        for declared in properties::declared(game, class) {
            let property = bindings.property_mut(declared.name);
            match class {
                Class::Piece(_) => bind_for_pieces(book, declared.name, property),
                _ => bind_declared(book, class, &declared, property),
            }
        }
    }
    game.options.iter().for_each(|(name, option)| bindings.add_setting(HandleKind::Options, name, &option.value));
    game.constants.iter().for_each(|(name, constant)| bindings.add_setting(HandleKind::Constants, name, constant));
    book.event_fields.iter().flatten().for_each(|name| bind_event_field(*name, bindings.property_mut(name.as_str())));
    bindings
}

fn bind_declared(book: &Rulebook, class: Class, declared: &Declared, property: &mut Property<Tabletop>) {
    let (game, kind, meaning, name) = (&book.game, class.handle_kind(), declared.meaning, Value::text(declared.name));
    let fixed = |values: Vec<Value>| move |_: &mut Play, index: usize| Ok(values[index].clone());
    let any_way = move |play: &mut Play, index| {
        let value = properties::get(play, class.holder(index), meaning);
        play.flow(value)
    };
    property.read_by(
        kind,
        match meaning {
            Meaning::Stored { slot } => {
                let column = ValueColumn::of(game, class, slot);
                Box::new(move |play, index| match play.reader().unobserved(column, index) {
                    Some(value) => Ok(value.clone()),
                    None => any_way(play, index),
                })
            }
            Meaning::Derived { .. } | Meaning::PieceField(_) | Meaning::Dice { .. } => Box::new(any_way),
            Meaning::Board { first } => {
                let own = game.boards.list[first..].iter().take_while(|board| board.name == declared.name);
                Box::new(fixed(own.map(|board| board.handles().collect()).collect()))
            }
            Meaning::Zone { first } => Box::new(move |_, index| Ok(Zone::at(first + index).into())),
            Meaning::CardField(field) => {
                let by_kind: Vec<Value> = book.card_fields[field].by_kind.iter().map(Value::unshared).collect();
                Box::new(move |play, index| {
                    let kind = play.reader().kind_of(Card::at(index));
                    Ok(by_kind[play.flow(kind)?].clone())
                })
            }
            Meaning::CellField(field) => {
                Box::new(fixed(game.boards.fields[field].iter().map(Value::unshared).collect()))
            }
            Meaning::Link(link) => Box::new(fixed(game.boards.links[link].iter().map(|cell| (*cell).into()).collect())),
        },
    );
    let column = if let Meaning::Stored { slot } = meaning { Some(ValueColumn::of(game, class, slot)) } else { None };
    property.written_by(
        kind,
        Box::new(move |play, index, update| {
            let plain = match &update {
                Update::Whole(Value::Number(number)) => Some((None, *number)),
                Update::Part(Splice { start, removed: 1, added: [Value::Number(number)] }) => {
                    Some((Some(*start), *number))
                }
                _ => None,
            };
            if let (Some(column), Some((item, number))) = (&column, plain)
                && play.world().set_plainly(column, index, item, number)
            {
                return Ok(());
            }
            properties::set(play, class.holder(index), meaning, &name, update)
        }),
    );
}

/// What the name means depends on the kind of piece.
fn bind_for_pieces(book: &Rulebook, name: &str, property: &mut Property<Tabletop>) {
    let (place, name) =
        (book.names(NameKind::Property).place_of_spelled(name).expect("it is declared"), Value::text(name));
    let by_kind: Vec<_> =
        (0..book.game.pieces.len()).map(|kind| book.meanings.get(place, Class::Piece(kind))).collect();
    // A built-in property of this name still serves the kinds that do not declare it.
    let (own_name, built_in) = (name.clone(), property.take_getter(HandleKind::Piece));
    property.read_by(
        HandleKind::Piece,
        Box::new(move |play, index| {
            let piece = Piece::at(index);
            let kind = play.reader().piece_kind(piece);
            let value = match by_kind[play.flow(kind)?] {
                Some(Meaning::Stored { slot }) if let Some(value) = play.reader().unobserved_of(piece, slot) => {
                    return Ok(value.clone());
                }
                Some(meaning) => properties::get(play, Holder::Piece(piece), meaning),
                None if let Some(built_in) = &built_in => return built_in(play, index),
                None => properties::find(play, Holder::Piece(piece), &own_name).map(|_| Value::Nothing),
            };
            play.flow(value)
        }),
    );
    property.written_by(
        HandleKind::Piece,
        Box::new(move |play, index, update| {
            let piece = Holder::Piece(Piece::at(index));
            properties::set(play, piece, properties::find(play, piece, &name)?, &name, update)
        }),
    );
}

fn bind_event_field(name: Word, property: &mut Property<Tabletop>) {
    property.read_by(
        HandleKind::Event,
        Box::new(move |play, index| {
            let value = events::field(play, EventId::at(index), name).cloned();
            play.flow(value)
        }),
    );
    property.written_by(
        HandleKind::Event,
        Box::new(move |play, index, update| events::set_field(play, EventId::at(index), name, update)),
    );
}

fn bind_card_scripts(book: &Rulebook, bindings: &mut Bindings) {
    for (field, (name, script)) in book.game.cards.scripts.iter().enumerate() {
        bindings.add_function(name, 1 + script.params.len(), move |play, arguments| {
            let Value::Card(card) = arguments[0] else { return Ok(None) };
            let code = play.reader().face(card).map(|face| face.scripts[field]);
            let result = play.flow(code)?.map_or(Ok(Value::Nothing), |code| snippets::run(play, code, arguments));
            play.flow(result).map(Some)
        });
    }
}
