// Builds greedily, spends its draws when they look useful, and feeds its partner once dead.
fn bot_scripted(seat, question) {
    let values = without(question.choices.map(|choice| choice.value), ());
    switch question.topic {
        "action" => next_action(seat, question.choices.map(|choice| choice.name)),
        "place" => highest(values, |part| improvement(seat, part))[0],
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
            "place" => having(seat.hand, "kind", constants.part_kinds).some(|part| improvement(seat, part) > 0),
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
    4 * (card.strength ?? 0) + 4 * (card.vitality ?? 0) + 2 * (card.speed ?? 0) + if card.poison { 3 } else { 0 }
}

// What placing a part would add, less the part that it would displace or the speed that it would cost.
fn improvement(seat, part) {
    let crowd = in_the_way(seat, part.kind);
    if !crowd.is_empty() {
        return worth(part) - worth(lowest(crowd, |old| worth(old))[0]);
    }
    worth(part) - if bench(seat).count >= constants.free_parts { 2 } else { 0 }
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
