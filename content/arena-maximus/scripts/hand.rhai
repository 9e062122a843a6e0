fn magic_in_hand(seat) {
    having(seat.hand, "kind", "magic")
}

// The hand cards that can be played as a "whip" or as a "rein".
fn playable_as(seat, kind) {
    having(seat.hand, "kind", if options.wild_magic { [kind, "magic"] } else { kind })
}

fn spend(cards) {
    move(cards, game.discards);
}

// Unlike cards that are only thrown away, these count as played.
fn pay(seat, cards) {
    if !cards.is_empty() {
        play(cards, seat);
        move(cards, game.discards);
    }
}

// All of a price or none. One who cannot pay is asked all the same; one who has begun is asked only what has a choice.
fn choose_price(seat, text, cards, price, settings) {
    settings.skip_if_forced = cards.len() >= price;
    choose_all_or_none(seat, text, cards, price, settings)
}

fn discard_up_to(seat, most) {
    let hand = seat.hand;
    let settings = #{ topic: "discard", pass: "Keep the rest" };
    spend(choose_some(seat, "Discard a card?", hand, 0..=min(most, hand.count), settings));
}

// AM-DRAW-1, AM-DRAW-2
fn refill(actor) {
    draw_up_to(constants.hand_size - actor.pool.count, actor.hand, game.deck, game.discards);
}
