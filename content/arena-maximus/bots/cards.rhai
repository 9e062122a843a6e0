// Which cards the scripted bot parts with.

fn must_pay(question) {
    question.choices.all(|choice| choice.name != "pass")
}

// Magic, and a card that would make a wanted spell with it.
fn is_precious(card) {
    if card.kind == "magic" {
        return true;
    }
    let seat = card.owner;
    let is_wanted = switch card.colour {
        "yellow" => true,
        "blue" => seat.stage == "ready",
        "red" => seat.damage >= constants.bot.heal_at,
        _ => false,
    };
    is_wanted && count(seat.hand, "kind", "magic") > 0
        && having(having(seat.hand, "colour", card.colour), "kind", ["whip", "rein"])[0] == card
}

fn spare_cards(seat, kind) {
    having(seat.hand, "kind", kind).filter(|card| !is_precious(card))
}

// Whips go before Reins, which block, and Magic goes last.
fn cheapest(cards) {
    if cards.is_empty() {
        "pass"
    } else {
        lowest(cards, |card| [card.kind == "magic", is_precious(card), card.kind == "rein"])[0]
    }
}

fn thrifty_card(question, cards, is_urgent) {
    let card = cheapest(cards);
    if cards.is_empty() || is_urgent || must_pay(question) || !is_precious(card) { card } else { "pass" }
}

// Keeps Whips while gathering speed, and Reins for rocks and blocks once at it.
fn spare_card(seat, cards) {
    let is_slow = seat.pool.count + 1 < cruising_speed(seat);
    having(cards, "kind", if is_slow { "rein" } else { "whip" }).find(|card| !is_precious(card)) ?? "pass"
}
