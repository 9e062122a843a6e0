// What both bots do with property, and when attacked.

fn cards_offered(question) {
    question.choices.map(|choice| choice.value).filter(|card| card != ())
}

// The deck is only counted: its owner knows what it holds, but may not look at a card of it.
fn zones_of(seat) {
    [seat.deck, seat.hand, seat.discards, seat.at_work, seat.stall, seat.basket]
}

fn own_total(seat, field) {
    let sum = 0;
    for zone in zones_of(seat) { sum += total(zone, field); }
    sum
}

fn own_count(seat, field, wanted) {
    let sum = 0;
    for zone in zones_of(seat) { sum += count(zone, field, wanted); }
    sum
}

fn own_size(seat) {
    let sum = 0;
    for zone in zones_of(seat) { sum += zone.count; }
    max(sum, 1)
}

// The property to buy now, or ().
fn property_wanted(seat, cards) {
    let spare = manors_left() - seats.len();
    let is_closing = game.supply.empty_piles.len() + 1 >= options.piles_to_end;
    let property = having(cards, "kind", "property");
    let due = property.filter(|card| is_closing || spare <= (constants.bot.buy_from.get(card.id) ?? 0));
    highest(due.filter(|card| points_from(seat, card) > 1), |card| points_from(seat, card)).get(0)
}

fn points_from(seat, card) {
    if card.folk_per_point == () { return card.points ?? 0; }
    own_count(seat, "kind", ["worker", "attack", "reaction"]) / card.folk_per_point
}

fn least_useful(cards) {
    lowest(cards, |card| if card.kind in ["property", "pest"] { -1 } else { card.cost })[0]
}
