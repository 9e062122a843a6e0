// Builds greedily, spends its draws when they look useful, and feeds its partner once dead.
fn bot_scripted(seat, question) {
    let values = without(question.choices.map(|choice| choice.value), ());
    switch question.topic {
        "action" => next_action(seat, question.choices.map(|choice| choice.name)),
        "place" => best_part(seat, question.context, values) ?? "pass",
        "make-room" | "discard" => lowest(values, |card| worth(card))[0],
        "payment" => lowest(values, |card| worth(card)).get(0),
        "claim" => highest(values.filter(|card| is_worth_claiming(seat, card)), |card| worth(card)).get(0) ?? "pass",
        "mutation" | "extinction" => "play",
        "offer-to" => if seat.partner != () && seat.partner in values { seat.partner },
        "offer-cards" => offered_card(seat, question, values),
        "answer" => answer_to(seat, question.context, values),
        "target" => highest(values, |other| [seat.strength >= other.hearts, other.strength - other.hearts])[0],
        "poison" => if seat.target.target == seat && seat.target.strength == seat.hearts { "strength" } else { "heart" },
        "partner" => highest(values, |leader| leader.hearts + leader.strength + leader.vitality)[0],
        _ => (),
    }
}

fn next_action(seat, actions) {
    for action in actions {
        let is_wanted = switch action {
            "answer" | "survival" | "mutate" => true,
            "place" => best_part(seat, bench(seat).cards, having(seat.hand, "kind", constants.part_kinds)) != (),
            "claim" => game.display.cards.some(|card| is_worth_claiming(seat, card)),
            "draw-mutation" => game.round > 1,
            "draw-extinction" => is_losing(seat),
            "offer" => !seat.alive,
            _ => false,
        };
        if is_wanted {
            return action;
        }
    }
    "ready"
}

fn worth(card) {
    5 * (card.strength ?? 0) + 3 * (card.vitality ?? 0) + 2 * (card.speed ?? 0) + if card.poison { 4 } else { 0 }
}

// The part that adds most, if any adds anything.
fn best_part(seat, built, parts) {
    let costs = #{};
    for kind in tally(parts, "kind").keys() {
        costs[kind] = cost_of_room(seat, built, kind);
    }
    let best = highest(parts, |part| worth(part) - costs[part.kind])[0];
    if worth(best) > costs[best.kind] { best }
}

// The part that would be displaced, or the speed that would be lost.
fn cost_of_room(seat, built, kind) {
    if !has_room(seat, built, kind) {
        worth(lowest(having(built, "kind", kind), |part| worth(part))[0])
    } else if built.len() >= constants.free_parts {
        2
    } else {
        0
    }
}

// Only a swap for the better is made, so no card is ever wanted twice.
fn is_worth_claiming(seat, card) {
    is_part(card) && matching(seat, card).some(|held| worth(held) < worth(card)) && why_not_claim(seat, card) == ()
}

fn is_losing(seat) {
    seat.hearts > 2 && living().some(|other| other.strength >= seat.hearts + seat.vitality && other != seat)
}

// The dead hand over everything; the living part with their worst card.
fn offered_card(seat, question, cards) {
    if seat.alive && question.choices.some(|choice| choice.name == "pass") { "pass" } else { lowest(cards, |card| worth(card))[0] }
}

fn answer_to(seat, offer, answers) {
    let gain = offer.gives.reduce(|sum, card| sum + worth(card), 0) - offer.takes.reduce(|sum, card| sum + worth(card), 0);
    if "accept" in answers && gain >= 0 {
        "accept"
    } else if "counter" in answers && offer.takes.is_empty() {
        "counter"
    } else {
        "decline"
    }
}
