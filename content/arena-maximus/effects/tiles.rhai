// AM-ROCK-1, AM-ROCK-2
fn cross_rocks(seat, rating) {
    let reins = playable_as(seat, "rein");
    let fewest = if options.forced_payment { min(rating, reins.len()) } else { 0 };
    let paid = choose_some(
        seat, `Rocks ${rating}: pay a Rein? Each one short is 1 damage.`, reins, fewest..=min(rating, seat.hand.count),
        #{ topic: "rocks", pass: "Take the damage", always_ask: true }
    );
    pay(seat, paid);
    hurt(seat, rating - paid.len(), "the rocks");
}

// AM-JUMP-1, AM-JUMP-2
fn take_jump(seat, rating) {
    let speed = if options.jumps_count == "cards" { seat.pool.count } else { seat.speed };
    hurt(seat, rating - speed, "the jump");
}

// AM-HAZ-1 to AM-HAZ-3
fn face_hazard(seat, icons) {
    let hand = seat.hand;
    let wilds = if options.magic_pays_hazards { magic_in_hand(seat) } else { [] };
    let needs = [];
    for icon in without(icons, seat.colour) {
        needs.push(need(`a ${icon} card`, matching(hand, "colour", icon, wilds)));
    }
    let paid = choose_part(
        seat, "Hazard: each colour unpaid is 1 damage.", needs, options.forced_payment, hand.count,
        #{ topic: "hazard", pass: "Take the damage" }
    );
    pay(seat, paid);
    hurt(seat, needs.len() - paid.len(), "the hazard");
}

// AM-STAB-1 to AM-STAB-7
fn offer_stable(seat) {
    if !confirm(seat, "Stop at the stable? You lose your damage and your speed, and may redraw.", #{ topic: "stable" }) {
        return;
    }
    log(`${seat} pulls into the stable`);
    repair(seat, seat.damage);
    spend(seat.pool);
    discard_up_to(seat, seat.hand.count);
    refill(seat);
    end_turn(seat);
}
