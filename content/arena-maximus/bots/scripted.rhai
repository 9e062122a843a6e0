// Cruises at a speed that leaves cards for the track, saves Magic for spells, and fights only to wreck or to win.
fn bot_scripted(seat, question) {
    let choices = without(question.choices.map(|choice| choice.value), ());
    switch question.topic {
        "spell" => best_spell(seat, choices),
        "speed" => speed_card(seat, choices),
        "wild" => if seat.pool.count < cruising_speed(seat) { "whip" } else { "rein" },
        "discard" => spare_card(seat, choices),
        "stable" => if needs_stable(seat) { "yes" } else { "no" },
        "ram" => weakened_rival(choices, constants.ram_damage),
        "attack" => weakened_rival(choices, 1),
        "victim" => lowest(choices, |rival| damage_to_spare(rival))[0],
        "block" => if is_worth_blocking(seat, question.context) { cheapest(choices) } else { "pass" },
        "counter" => if question.context.reach > 0 { cheapest(choices) } else { "pass" },
        "rocks" | "hazard" | "break" | "parry" | "ram-answer" => cheapest(choices),
        "ram-set" | "whip" | "counterattack" | "spell-cost" => cheapest(choices),
        _ => (),
    }
}

fn damage_to_spare(seat) {
    seat.chariot_score - seat.damage
}

fn is_on_last_stretch(seat) {
    finish_line() - seat.progress <= seat.pool.count + 2
}

fn cruising_speed(seat) {
    if is_on_last_stretch(seat) { constants.hand_size } else { 3 }
}

// Anything before Magic.
fn cheapest(cards) {
    if cards.is_empty() { "pass" } else { lowest(cards, |card| card.kind == "magic")[0] }
}

fn best_spell(seat, spells) {
    let wanted = if seat.damage >= 2 { ["heal"] } else { [] };
    if seat.wheel == "intact" && damage_to_spare(seat) > 2 || is_on_last_stretch(seat) {
        wanted.push("hasten");
    }
    wanted.push("teleport");
    wanted.find(|id| count(spells, "id", id) > 0) ?? "pass"
}

fn speed_card(seat, cards) {
    let cruising = cruising_speed(seat);
    if seat.pool.count < cruising {
        cheapest(having(cards, "kind", ["whip", "magic"]))
    } else if seat.pool.count > cruising {
        cheapest(having(cards, "kind", "rein"))
    } else {
        "pass"
    }
}

// Keeps Whips while gathering speed, and Reins for the rocks once at it.
fn spare_card(seat, cards) {
    let is_slow = seat.pool.count + 1 < cruising_speed(seat);
    cheapest(having(cards, "kind", if is_slow { "rein" } else { "whip" }))
}

fn needs_stable(seat) {
    !is_on_last_stretch(seat) && seat.damage > 0 && damage_to_spare(seat) <= if seat.wheel == "broken" { 4 } else { 2 }
}

fn weakened_rival(rivals, damage) {
    rivals.find(|rival| damage_to_spare(rival) <= damage) ?? "pass"
}

fn is_worth_blocking(seat, mover) {
    mover.speed >= 3 || is_on_last_stretch(mover)
}
