// AT-PLACE-1, AT-PLACE-3, AT-PLACE-4
fn choose_line_up(seat) {
    let athlete = choose(seat, "Which athlete competes?", athletes_in_hand(seat), #{ topic: "athlete" });
    let spare = without(seat.hand, athlete);
    let supports = choose_some(
        seat, `Put a support face down behind ${athlete}?`, spare, 0..=min(constants.most_supports, spare.len()),
        #{ topic: "support", pass: "No more supports" }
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
    if chosen.is_empty() {
        log("Nobody reveals a support");
        return;
    }
    for card in chosen {
        reveal(card);
        card.step = round_of("support");
    }
    for card in chosen {
        play(card, card.owner);
        emit("support_revealed", #{ support: card });
    }
}

// AT-SUP-4, AT-SUP-5. A player who has only bluffs is asked too, or not being asked would expose them.
fn choose_support(seat) {
    let shown = seat.supports.shown;
    let choices = [];
    for card in without(seat.supports, shown) {
        choices.push(#{ value: card, forbidden: why_not_reveal(card, shown) });
    }
    if !choices.is_empty() {
        choose(seat, "Reveal a support?", choices, #{ topic: "reveal", pass: "Reveal nothing" })
    }
}

fn face_down(seat) {
    without(seat.supports, seat.supports.shown)
}

fn face_down_count(seat) {
    seat.supports.count - seat.supports.shown.len()
}

// AT-SUP-6, AT-SUP-7
fn why_not_reveal(card, shown) {
    if card.kind == "athlete" {
        "an athlete behind another is only a bluff"
    } else if shown.is_empty() {
        ()
    } else if options.different_by == "kind" && count(shown, "kind", card.kind) > 0 {
        `you have already revealed one ${card.kind} card`
    } else if count(shown, "id", card.id) > 0 {
        "you have already revealed this card"
    }
}
