// AM-ROCK-1, AM-ROCK-2
fn cross_rocks(seat, rating) {
    let paid = if options.forced_payment { openly(|| reins_owed(seat, rating)) } else { reins_offered(seat, rating) };
    pay(seat, paid);
    let short = rating - paid.len();
    tell_passage(`${seat} pays ${some_or_no(paid.len(), "Rein")} for Rocks ${rating}`, short, "AM-ROCK-2");
    hurt(seat, short, "the rocks");
}

// Reins must be paid, and Magic may be. The cards are shown at once, so the payer is asked only if there is a choice.
fn reins_owed(seat, rating) {
    let cards = playable_as(seat, "rein");
    if cards.len() <= rating && count(cards, "kind", "magic") == 0 {
        return cards;
    }
    let paid = [];
    while paid.len() < rating && !cards.is_empty() {
        let settings = #{ topic: "rocks", skip_if_forced: true };
        if count(cards, "kind", "rein") == 0 {
            settings.pass = "Take the damage";
        }
        let text = `Rocks ${rating}: pay ${counted(rating - paid.len(), "Rein")}, or take 1 damage for each that you lack.`;
        let card = choose(seat, text, cards, settings);
        if card == () {
            break;
        }
        paid.push(card);
        cards = without(cards, card);
    }
    paid
}

fn reins_offered(seat, rating) {
    choose_some(
        seat, `Rocks ${rating}: pay a Rein? Each one short is 1 damage.`,
        playable_as(seat, "rein"), 0..=min(rating, seat.hand.count), #{ topic: "rocks", pass: "Take the damage" }
    )
}

// AM-JUMP-1, AM-JUMP-2
fn take_jump(seat, rating) {
    let speed = run_up(seat);
    let pace = if options.jumps_count == "cards" { counted(speed, "pool card") } else { `speed ${speed}` };
    tell_passage(`${seat} takes Jump ${rating} with ${pace}`, rating - speed, "AM-JUMP-2");
    hurt(seat, rating - speed, "the jump");
}

fn run_up(seat) {
    if options.jumps_count == "cards" { seat.pool.count } else { seat.speed }
}

// AM-HAZ-1 to AM-HAZ-3
fn face_hazard(seat, icons) {
    let colours = without(icons, seat.colour);
    if colours.len() < icons.len() {
        footnote("AM-HAZ-3");
        log(`${seat} owes no ${seat.colour} card, as the chariot is ${seat.colour}`);
    }
    if colours.is_empty() {
        return;
    }
    let ask = || hazard_payment(seat, colours);
    let paid = if options.forced_payment { openly(ask) } else { ask.call() };
    pay(seat, paid);
    let short = colours.len() - paid.len();
    tell_passage(`${seat} pays ${some_or_no(paid.len(), "card")} for the ${listed(colours)} hazard`, short, "AM-HAZ-2");
    hurt(seat, short, "the hazard");
}

fn hazard_payment(seat, colours) {
    let hand = seat.hand;
    let wilds = if options.magic_pays_hazards { magic_in_hand(seat) } else { [] };
    let needs = colours.map(|colour| need(`a ${colour} card`, matching(hand, "colour", colour, wilds)));
    let settings = #{ topic: "hazard", pass: "Take the damage" };
    settings.skip_if_forced = options.forced_payment || most_met(needs) > 0;
    choose_part(seat, "Hazard: each colour unpaid is 1 damage.", needs, options.forced_payment, hand.count, settings)
}

// Only a passage that hurts stands out.
fn tell_passage(deed, short, rule) {
    footnote(rule);
    if short > 0 {
        moment(`${deed}: ${short} short, so ${harm(short)}`);
    } else {
        log(`${deed}: no damage`);
    }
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
