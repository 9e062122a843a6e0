// AT-PLACE-1, AT-PLACE-3, AT-PLACE-4
fn choose_line_up(seat) {
    let athlete = choose(seat, "Which athlete competes?", athletes_in_hand(seat), #{ topic: "athlete" });
    let supports = choose_some(
        seat, `Put a support face down behind ${athlete}?`, without(seat.hand, athlete), 0..=constants.most_supports,
        #{ topic: "support", context: athlete, pass: "No more supports" }
    );
    #{ athlete: athlete, supports: supports }
}

// AT-PLACE-2
fn place_line_up(seat, line_up) {
    move(line_up.athlete, seat.arena);
    move(line_up.supports, seat.supports);
}

// AT-REVEAL-1
fn reveal_athletes() {
    game.contests += 1;
    for seat in seats {
        reveal(seat.arena);
    }
}

// AT-SUP-3: both are face up before either has any say in events.
fn reveal_supports() {
    let chosen = without(sealed(seats, |seat| choose_support(seat)), ());
    for card in chosen {
        reveal(card);
        card.step = round_of("support");
    }
    for card in chosen {
        play(card, card.owner);
        emit("support_revealed", #{ support: card });
    }
}

// AT-SUP-4, AT-SUP-5
fn choose_support(seat) {
    let choices = face_down(seat).map(|card| #{ value: card, forbidden: why_not_reveal(seat, card) });
    choose(seat, "Reveal a support?", choices, #{ topic: "reveal", pass: "Reveal nothing" })
}

fn face_down(seat) {
    without(seat.supports, seat.supports.shown)
}

// AT-SUP-6, AT-SUP-7
fn why_not_reveal(seat, card) {
    if card.kind == "athlete" {
        "an athlete behind another is only a bluff"
    } else if options.different_by == "kind" && count(seat.supports.shown, "kind", card.kind) > 0 {
        `you have already revealed a card of the kind ${card.kind}`
    } else if count(seat.supports.shown, "id", card.id) > 0 {
        "you have already revealed this card"
    }
}
