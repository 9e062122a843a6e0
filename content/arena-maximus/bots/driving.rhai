// The scripted bot's speed, and how it reads the track.

fn damage_to_spare(seat) {
    seat.chariot_score - seat.damage
}

fn is_fragile(seat) {
    damage_to_spare(seat) <= constants.bot.fragile_margin
}

fn steps_left(seat) {
    if seat.stage == "done" { 0 } else { max(0, seat.speed - seat.steps_taken) }
}

// It is over the line, or will be by the end of the move that it is making.
fn is_finishing(seat) {
    seat.progress + (if seat.stage == "moving" { steps_left(seat) } else { 0 }) >= finish_line()
}

fn is_on_last_stretch(seat) {
    finish_line() - seat.progress <= seat.pool.count + constants.bot.last_stretch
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

fn needs_stable(seat) {
    !should_sprint(seat) && !is_finishing(seat) && seat.damage > 0 && (is_fragile(seat) || seat.wheel == "broken")
}

// The damage that a face-up tile deals if nothing is paid.
fn danger(seat, cell) {
    let tile = cell.tile.top;
    let cleared = if is_jump(tile) { run_up(seat) } else { 0 };
    max(0, (tile.rating ?? 0) - cleared) + without(tile.icons, seat.colour).len()
}

fn is_jump(tile) {
    tile.id.contains("jump")
}

// How many cards the rest of this move may ask for. A face-down tile counts as one.
fn cards_needed(seat) {
    let needed = 0;
    for cell in ray(seat.marker.cell, "ahead", steps_left(seat)) {
        if !is_exposed(cell) {
            needed += 1;
        } else if !is_jump(cell.tile.top) {
            needed += danger(seat, cell);
        }
    }
    needed
}

fn is_ahead(seat, cell) {
    distance(seat.marker.cell, cell, "ahead") <= constants.spell_range
}

fn danger_ahead(seat, cell) {
    if is_ahead(seat, cell) { danger(seat, cell) } else { 0 }
}
