// Cruises at a speed that leaves cards for the track, saves Magic for spells, and fights only to wreck or to win.
fn bot_scripted(seat, question) {
    let choices = without(question.choices.map(|choice| choice.value), ());
    switch question.topic {
        "spell" => best_spell(seat, choices),
        "speed" => opening_play(seat, choices),
        "wild" => if seat.pool.count < cruising_speed(seat) { "whip" } else { "rein" },
        "discard" => spare_card(seat, choices),
        "stable" => if needs_stable(seat) { "yes" } else { "no" },
        "ram" => weakened_rival(choices, constants.ram_damage),
        "attack" => weakened_rival(choices, 1),
        "victim" => lowest(choices, |rival| damage_to_spare(rival))[0],
        "alter" => highest(choices, |cell| danger_ahead(seat, cell))[0],
        "alter-with" => lowest(choices, |cell| [is_ahead(seat, cell), danger(seat, cell)])[0],
        "block" => if is_worth_blocking(seat, question.context) { cheapest(choices) } else { "pass" },
        "counter" => if question.context.reach > 0 || must_pay(question) { cheapest(choices) } else { "pass" },
        "rocks" | "hazard" | "break" | "parry" | "ram-answer" => cheapest(choices),
        "ram-set" | "whip" | "counterattack" | "spell-cost" => cheapest(choices),
        _ => (),
    }
}

fn must_pay(question) {
    question.choices.all(|choice| choice.name != "pass")
}

fn damage_to_spare(seat) {
    seat.chariot_score - seat.damage
}

fn is_on_last_stretch(seat) {
    finish_line() - seat.progress <= seat.pool.count + 2
}

// A sprint leaves no cards for the track, and a second crash is the end.
fn should_sprint(seat) {
    is_on_last_stretch(seat) && (seat.wheel == "intact" || damage_to_spare(seat) > constants.bot.sprint_margin)
}

fn cruising_speed(seat) {
    if should_sprint(seat) {
        constants.hand_size
    } else if seat.wheel == "broken" {
        constants.bot.careful_speed
    } else {
        constants.bot.cruising_speed
    }
}

// Anything before Magic.
fn cheapest(cards) {
    if cards.is_empty() { "pass" } else { cards.find(|card| card.kind != "magic") ?? cards[0] }
}

fn best_spell(seat, spells) {
    let best = "pass";
    let most = 0;
    for spell in spells {
        let worth = spell_worth(seat, spell);
        if worth > most {
            best = spell;
            most = worth;
        }
    }
    best
}

// A spell that a mod adds is cast with Magic to spare.
fn spell_worth(seat, spell) {
    switch spell.id {
        "fireball" => if victims_in_range(seat).some(|rival| damage_to_spare(rival) <= constants.fireball_damage) { 5 } else { 0 },
        "heal" => if seat.damage >= 2 { 4 } else { 0 },
        "hasten" => if seat.wheel == "intact" && damage_to_spare(seat) > 2 || should_sprint(seat) { 3 } else { 0 },
        "alter-terrain" => if can_clear_the_way(seat) { 2 } else { 0 },
        "teleport" => 2,
        _ => if magic_in_hand(seat).len() > 1 { 1 } else { 0 },
    }
}

// The damage that a face-up tile deals if nothing is paid.
fn danger(seat, cell) {
    let tile = cell.tile.top;
    let cleared = if tile.id.contains("jump") { seat.speed } else { 0 };
    max(0, (tile.rating ?? 0) - cleared) + without(tile.icons, seat.colour).len()
}

fn is_ahead(seat, cell) {
    distance(seat.marker.cell, cell, "ahead") <= constants.spell_range
}

fn danger_ahead(seat, cell) {
    if is_ahead(seat, cell) { danger(seat, cell) } else { 0 }
}

fn can_clear_the_way(seat) {
    let cells = alterable_cells(seat);
    cells.some(|cell| !is_ahead(seat, cell)) && cells.some(|cell| danger_ahead(seat, cell) >= 2)
}

fn opening_play(seat, choices) {
    let spell = best_spell(seat, having(choices, "kind", "spell"));
    if type_of(spell) == "string" { speed_card(seat, choices) } else { spell }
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
    !should_sprint(seat) && seat.damage > 0 && damage_to_spare(seat) <= if seat.wheel == "broken" { 4 } else { 2 }
}

fn weakened_rival(rivals, damage) {
    rivals.find(|rival| damage_to_spare(rival) <= damage) ?? "pass"
}

fn is_worth_blocking(seat, mover) {
    mover.speed >= constants.bot.cruising_speed || is_on_last_stretch(mover)
}
