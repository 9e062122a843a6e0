// AT-PLACE-1, AT-PLACE-3, AT-PLACE-4
fn choose_line_up(seat) {
    let athlete = choose(seat, "Which athlete competes?", athletes_in_hand(seat), #{ topic: "athlete" });
    let line_up = #{ athlete: athlete, supports: [] };
    let spare = without(seat.hand, athlete);
    while line_up.supports.len() < constants.most_supports && !spare.is_empty() {
        let settings = #{ topic: "support", context: line_up, pass: "No more supports" };
        let card = choose(seat, `Put support ${line_up.supports.len() + 1} face down behind ${athlete}?`, spare, settings);
        if card == () {
            break;
        }
        line_up.supports.push(card);
        spare = without(spare, card);
    }
    line_up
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
    if face_down_count(seat) == 0 {
        return;
    }
    let choices = face_down(seat).map(|card| #{ value: card, forbidden: why_not_reveal(seat, card) });
    choose(seat, "Reveal a support?", choices, #{ topic: "reveal", pass: "Reveal nothing" })
}

fn face_down(seat) {
    without(seat.supports, seat.supports.shown)
}

fn face_down_count(seat) {
    seat.supports.count - seat.supports.shown.len()
}

// AT-SUP-6, AT-SUP-7
fn why_not_reveal(seat, card) {
    if card.kind == "athlete" {
        "an athlete behind another is only a bluff"
    } else if options.different_by == "kind" && count(seat.supports.shown, "kind", card.kind) > 0 {
        `you have already revealed one ${card.kind} card`
    } else if count(seat.supports.shown, "id", card.id) > 0 {
        "you have already revealed this card"
    }
}
