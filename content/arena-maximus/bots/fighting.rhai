// Whom the scripted bot fights. A fight helps the bystanders too, so it must be cheap or decisive.

// No other rival is farther on.
fn is_chief_rival(seat, rival) {
    without(in_race(), seat).all(|other| other.progress <= rival.progress)
}

fn weakened_rival(rivals, damage) {
    rivals.find(|rival| damage_to_spare(rival) <= damage) ?? "pass"
}

// It rams to wreck: a rival with too few cards to answer, or the chief rival.
fn ram_target(seat, rivals) {
    let sets = if is_finishing(seat) {
        sets_in(seat, seat.driver)
    } else {
        min(seat.driver, min(spare_cards(seat, "whip").len(), spare_cards(seat, "rein").len()))
    };
    if cards_needed(seat) >= damage_to_spare(seat) {
        return "pass";
    }
    let open = rivals.filter(|rival| sets_in(rival, sets) == 0 || is_chief_rival(seat, rival));
    weakened_rival(open, sets * constants.ram_damage)
}

// It attacks to wreck, or with Whips that the track will not need.
fn attack_target(seat, rivals) {
    let whips = if is_finishing(seat) { playable_as(seat, "whip") } else { spare_cards(seat, "whip") };
    if whips.is_empty() {
        return "pass";
    }
    let needed = cards_needed(seat);
    if needed <= constants.bot.clear_run {
        lowest(rivals, |rival| damage_to_spare(rival))[0]
    } else if needed < damage_to_spare(seat) {
        weakened_rival(rivals, min(seat.driver, whips.len()))
    } else {
        "pass"
    }
}

// Whips are wanted for speed and for parries, so it strikes back only to wreck.
fn can_wreck(seat, attacker) {
    damage_to_spare(attacker) <= min(seat.driver, spare_cards(seat, "whip").len())
}

// A hand is filled again before its next move, so a Rein costs little. Anybody with tiles to lose is blocked.
fn is_worth_blocking(seat, mover) {
    steps_left(mover) > 0
}

// One Rein more than the mover's whole hand is enough.
fn block_card(seat, question, cards) {
    let mover = question.context;
    if is_worth_blocking(seat, mover) && question.chosen.len() <= mover.hand.count {
        thrifty_card(question, cards, is_finishing(seat))
    } else {
        "pass"
    }
}
