// AT-PLACE-1, AT-PLACE-3, AT-PLACE-4. The rival cannot count your questions, so skipping the first gives nothing away.
fn choose_line_up(seat) {
    let athletes = athletes_in_hand(seat);
    let settings = #{ topic: "athlete", skip_if_forced: !options.always_ask };
    let athlete = choose(seat, "Which athlete competes?", athletes, settings);
    let has_no_other = count(athletes, "id", athlete.id) == athletes.len();
    let news = if has_no_other { "is your only choice of athlete" } else { "competes" };
    let spare = without(seat.hand, athlete);
    let supports = choose_some(
        seat, `${athlete} ${news}. Put a support face down behind it?`, spare,
        0..=min(constants.most_supports, spare.len()), #{ topic: "support", pass: "No more supports" }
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
        narrate(|| tell_card_text(card));
    }
    narrate(|| tell_cancellations(chosen));
    for card in chosen {
        play(card, card.owner);
        emit("support_revealed", #{ support: card });
    }
}

// AT-SUP-4, AT-SUP-5. A player who has only bluffs is asked too, unless the rival has already seen them.
fn choose_support(seat) {
    let shown = seat.supports.shown;
    let choices = [];
    for card in without(seat.supports, shown) {
        choices.push(#{ value: card, forbidden: why_not_reveal(card, shown) });
    }
    if !choices.is_empty() {
        let is_known = !options.always_ask && choices.all(|choice| sees(seat.rival, choice.value));
        let settings = #{ topic: "reveal", pass: "Reveal nothing", skip_if_forced: is_known };
        choose(seat, "Reveal a support?", choices, settings)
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
