use rhai::{Dynamic, ImmutableString as Text};

use super::count;
use crate::definition::{Card, Holder, Piece, Seat, Value, Zone, suggest};
use crate::script::convert::{ToScript, handle, to_value};
use crate::script::host::{Call, Outcome};

use crate::script::table::Api;
use crate::state::{Audience, End};

pub(super) fn add(api: &mut Api) {
    api.section("Cards and zones");
    api.add(
        "card.id -> text",
        "As in the card list. To name a card in the log write `${card}`, which keeps secrets.",
        |call: Call, card: Card| Ok(call.face(card)?.id.to_string()),
    );
    api.add("card.name -> text", "", |call: Call, card: Card| Ok(call.face(card)?.name.clone()));
    api.add("card.text -> text", "", |call: Call, card: Card| Ok(call.face(card)?.text.clone()));
    api.add("card.zone -> zone", "Where it is.", |call: Call, card: Card| {
        call.face(card).map(|_| call.state().zone_of(card))
    });
    api.add("card.owner -> seat", "Whose zone it is in, or `()`.", |call: Call, card: Card| {
        call.face(card).map(|_| call.state().owner(call.game(), Holder::Card(card)))
    });
    api.add("card.face_up -> flag", "Whether everybody sees it.", |call: Call, card: Card| {
        Ok(call.state().card_audience(call.game(), card) == Audience::ALL)
    });
    api.add(
        "zone.cards -> list",
        "Its cards, bottom first. `for card in zone` loops over them.",
        |call: Call, zone: Zone| call.cards_of(zone),
    );
    api.add("zone.shown -> list", "Its face-up cards.", |call: Call, zone: Zone| {
        let state = call.state();
        Ok(state
            .cards_in(zone)
            .iter()
            .copied()
            .filter(|card| state.card_audience(call.game(), *card) == Audience::ALL)
            .collect::<Vec<_>>())
    });
    api.add("zone.count -> number", "How many cards it holds.", |call: Call, zone: Zone| {
        Ok(call.state().cards_in(zone).len())
    });
    api.add("zone.is_empty -> flag", "", |call: Call, zone: Zone| Ok(call.state().cards_in(zone).is_empty()));
    api.add(
        "zone.top -> card",
        "Its top card, or `()`. In a shuffled zone, chance decides it now.",
        |call: Call, zone: Zone| Ok(call.world().top_card(zone)?),
    );
    api.add("zone.owner -> seat or cell", "Whose it is, or `()`.", |call: Call, zone: Zone| {
        Ok(Value::from(call.game().zones.holder(zone)).to_script())
    });
    api.add("contains(zone, card) -> flag", "Also written `card in zone`.", |call: Call, zone: Zone, card: Card| {
        call.face(card).map(|_| call.state().zone_of(card) == zone)
    });
    api.add(
        "having(things, name, wanted) -> list",
        "The cards, seats, pieces or cells whose field or value is `wanted`, or is any of a list. A list field need only contain it.",
        having,
    );
    api.add(
        "count(things, name, wanted) -> number",
        "How many `having` would give.",
        |call: Call, things: Dynamic, name: Text, wanted: Dynamic| Ok(having(call, things, name, wanted)?.len()),
    );
    api.add(
        "total(things, name) -> number",
        "The sum of a field or value; a blank counts as 0.",
        |call: Call, things: Dynamic, name: Text| {
            let mut sum = 0i64;
            each_value(call, things, &name, |_, value| {
                let number = if *value == Value::Nothing { Some(0) } else { value.as_number() };
                sum = number
                    .and_then(|number| sum.checked_add(number))
                    .ok_or_else(|| format!("`{name}` cannot be added up"))?;
                Ok(())
            })?;
            Ok(sum)
        },
    );
    api.add(
        "tally(things, name) -> map",
        "How many have each value of a field, by that value as text.",
        |call: Call, things: Dynamic, name: Text| {
            let mut counts = rhai::Map::new();
            each_value(call, things, &name, |_, value| {
                let count = counts.entry(call.state().id(call.game(), value).as_str().into()).or_insert(0.into());
                *count = (count.as_int().unwrap_or(0) + 1).into();
                Ok(())
            })?;
            Ok(counts)
        },
    );
    api.add("draw(from, to) -> card", "Moves the top card, or gives `()` if there is none. From a sorted zone, such as a hand, it takes one at random.", |call: Call, from: Zone, to: Zone| {
        Ok(call.world().draw(from, to)?)
    });
    api.add(
        "draw(from, to, count) -> list",
        "Draws that many, or as many as there are.",
        |call: Call, from: Zone, to: Zone, wanted: i64| {
            let mut world = call.world();
            let available = count(wanted)?.min(world.state.cards_in(from).len());
            Ok((0..available).filter_map(|_| world.draw(from, to).transpose()).collect::<Result<Vec<_>, _>>()?)
        },
    );
    api.add(
        "move(cards, to)",
        "Moves a card, a list or a whole zone to the top of a zone.",
        |call: Call, cards: Dynamic, to: Zone| move_cards(call, cards, to, End::Top),
    );
    api.add("move_under(cards, to)", "The same, to the bottom.", |call: Call, cards: Dynamic, to: Zone| {
        move_cards(call, cards, to, End::Bottom)
    });
    api.add("swap(card, other)", "Each takes the other's place.", |call: Call, a: Card, b: Card| {
        Ok(call.world().swap_cards(a, b)?)
    });
    api.add("shuffle(zone)", "Shuffles, turning its cards face down.", |call: Call, zone: Zone| {
        Ok(call.world().shuffle(zone)?)
    });
    api.add(
        "reveal(cards)",
        "Turns a card, a list or a zone's cards face up until they move.",
        |call: Call, cards: Dynamic| show(call, cards, Audience::ALL),
    );
    api.add(
        "show(things, seats)",
        "Lets a seat or seats see cards until they move, or see a piece.",
        |call: Call, things: Dynamic, seats: Dynamic| show(call, things, call.audience(seats)?),
    );
    api.add("conceal(cards)", "Undoes `reveal` and `show`.", |call: Call, cards: Dynamic| {
        let cards: Vec<Card> = call.handles(cards, "a card")?;
        let mut world = call.world();
        world.write()?;
        cards.iter().for_each(|card| world.state.cards[card.index()].shown = Audience::NOBODY);
        Ok(())
    });
    api.add(
        "sees(seat, thing) -> flag",
        "Whether a seat can see a card or a piece.",
        |call: Call, seat: Seat, thing: Holder| Ok(call.state().audience(call.game(), thing).has(seat)),
    );
    api.add(
        "create_card(id, zone) -> card",
        "Adds a new copy of a card to the game.",
        |call: Call, id: Text, zone: Zone| {
            let kinds = &call.game().cards.kinds;
            let kind = kinds
                .get_index_of(id.as_str())
                .ok_or_else(|| format!("there is no card `{id}`: {}", suggest(&id, kinds.keys())))?;
            Ok(call.world().create_card(kind, zone)?)
        },
    );
}

fn move_cards(call: Call, cards: Dynamic, to: Zone, end: End) -> Outcome<()> {
    let source = handle::<Zone>(&cards);
    let cards: Vec<Card> = call.handles(cards, "a card")?;
    let mut world = call.world();
    // A shuffled pile stays shuffled: its order is decided card by card.
    if let Some(from) = source.filter(|from| {
        *from != to && !world.state.zones[from.index()].unordered.is_empty() && !call.game().zones.kind(to).sorted
    }) {
        return cards
            .iter()
            .try_for_each(|_| Ok(world.top_card(from)?.map_or(Ok(()), |card| world.move_card(card, to, end))?));
    }
    Ok(cards.into_iter().try_for_each(|card| world.move_card(card, to, end))?)
}

fn show(call: Call, things: Dynamic, audience: Audience) -> Outcome<()> {
    if let Some(piece) = handle::<Piece>(&things) {
        let mut world = call.world();
        world.write()?;
        world.state.news += 1;
        let shown = &mut world.state.pieces[piece.index()].shown;
        *shown = *shown | audience;
        return Ok(());
    }
    Ok(call
        .handles::<Card>(things, "a card")?
        .into_iter()
        .try_for_each(|card| call.world().show_card(card, audience))?)
}

/// Gives `visit` each of the things, with its field or value of that name.
fn each_value(
    call: Call,
    things: Dynamic,
    name: &str,
    mut visit: impl FnMut(Holder, &Value) -> Outcome<()>,
) -> Outcome<()> {
    let holders: Vec<Holder> = match handle::<Zone>(&things) {
        Some(zone) => call.cards_of(zone)?.into_iter().map(Holder::Card).collect(),
        None => call.items(things)?.iter_mut().map(crate::script::convert::Param::take).collect::<Outcome<_>>()?,
    };
    let (card_field, mut found) = (call.game().cards.fields.keys().position(|field| field == name), None);
    for holder in holders {
        match (holder, card_field) {
            (Holder::Card(card), Some(field)) => visit(holder, &call.face(card)?.fields[field])?,
            (Holder::Card(card), _) if name == "id" => visit(holder, &Value::Text(call.face(card)?.id.clone()))?,
            _ => {
                let class = call.state().class(holder);
                let property = match found {
                    Some((known, property)) if known == class => property,
                    _ => found.insert((class, call.property(holder, name)?)).1,
                };
                visit(holder, &to_value(&call.get(holder, property)?)?)?;
            }
        }
    }
    Ok(())
}

fn having(call: Call, things: Dynamic, name: Text, wanted: Dynamic) -> Outcome<Vec<Holder>> {
    let wanted = to_value(&wanted)?;
    let wanted = if let Value::List(items) = &wanted { items } else { std::slice::from_ref(&wanted) };
    let (mut matching, mut is_cards) = (Vec::new(), false);
    each_value(call, things, &name, |holder, value| {
        let items = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
        call.charge(items.len() * wanted.len())?;
        is_cards |= matches!(holder, Holder::Card(_));
        matching.extend(items.iter().any(|item| wanted.contains(item)).then_some(holder));
        Ok(())
    })?;
    let field = call.game().cards.fields.iter().find(|(field, _)| is_cards && **field == name.as_str());
    let refusal = |value: &Value| if let Value::Text(word) = value { field?.1.shape.refuses_word(word) } else { None };
    wanted.iter().find_map(refusal).map_or(Ok(matching), |reason| Err(format!("`{name}` {reason}").into()))
}
