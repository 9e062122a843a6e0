// Cruises at a speed that leaves cards for the track, saves Magic for spells, and fights with the cards that it can spare.
fn bot_scripted(seat, question) {
    let choices = without(question.choices.map(|choice| choice.value), ());
    switch question.topic {
        "spell" => best_spell(seat, choices),
        "speed" => opening_play(seat, choices),
        "wild" => if seat.pool.count < cruising_speed(seat) { "whip" } else { "rein" },
        "discard" => spare_card(seat, choices),
        "stable" => if needs_stable(seat) { "yes" } else { "no" },
        "ram" => ram_target(seat, choices),
        "attack" => attack_target(seat, choices),
        "victim" => lowest(choices, |rival| damage_to_spare(rival))[0],
        "alter" => highest(choices, |cell| danger_ahead(seat, cell))[0],
        "alter-with" => lowest(choices, |cell| [is_ahead(seat, cell), danger(seat, cell)])[0],
        "block" => block_card(seat, question, choices),
        "counter" => counter_card(seat, question, choices),
        "break" | "spell-cost" | "ram-set" => cheapest(choices),
        "rocks" | "hazard" | "parry" | "ram-answer" => thrifty_card(question, choices, is_fragile(seat)),
        "whip" => thrifty_card(question, choices, is_finishing(seat)),
        "counterattack" => if can_wreck(seat, game.actor) { cheapest(choices) } else { "pass" },
        _ => (),
    }
}

// Plays as `scripted`, and defends itself, but starts no fight and aims no spell at a rival.
// It measures what fighting is worth.
fn bot_peaceful(seat, question) {
    switch question.topic {
        "ram" | "block" | "attack" | "counterattack" | "counter" => return "pass",
        "speed" | "spell" => question.choices = question.choices.filter(|choice| !is_hostile(choice)),
    }
    bot_scripted(seat, question)
}

// A spell that a mod adds might be.
fn is_hostile(choice) {
    choice.value?.kind == "spell" && choice.name !in constants.bot.friendly_spells
}
