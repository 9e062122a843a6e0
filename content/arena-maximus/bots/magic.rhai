// The scripted bot's spells.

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
        "fireball" => if is_worth_a_fireball(seat) { 5 } else { 0 },
        "heal" => if seat.damage >= constants.bot.heal_at { 4 } else { 0 },
        "hasten" => if can_risk_haste(seat) { 3 } else { 0 },
        "alter-terrain" => if can_clear_the_way(seat) { 2 } else { 0 },
        "teleport" => 2,
        _ => if magic_in_hand(seat).len() > 1 { 1 } else { 0 },
    }
}

// It must wreck somebody who stands in the way of a win.
fn is_worth_a_fireball(seat) {
    let victims = victims_in_range(seat).filter(|rival| is_chief_rival(seat, rival));
    type_of(weakened_rival(victims, constants.fireball_damage)) != "string"
}

fn can_risk_haste(seat) {
    let margin = if seat.wheel == "intact" { constants.bot.haste_margin } else { constants.bot.careful_haste_margin };
    damage_to_spare(seat) > margin || should_sprint(seat)
}

fn can_clear_the_way(seat) {
    let cells = alterable_cells(seat);
    cells.some(|cell| !is_ahead(seat, cell)) && cells.some(|cell| danger_ahead(seat, cell) >= 2)
}

// Two Magic cards are a spell of one's own, so they go on a counterspell only once its own race is run.
fn counter_card(seat, question, cards) {
    if must_pay(question) || question.context.reach > 0 && is_finishing(seat) { cheapest(cards) } else { "pass" }
}
