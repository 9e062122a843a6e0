// Builds greedily with an eye to combos, spends its draws when they look useful, and feeds its partner once dead.
fn bot_scripted(seat, question) {
    if question.topic == "action" {
        return next_action(seat, question.choices.map(|choice| choice.name)) ?? named(question, "ready");
    }
    let values = without(question.choices.map(|choice| choice.value), ());
    switch question.topic {
        "place" => best_part(seat, question.context, values) ?? named(question, "pass"),
        "make-room" | "discard" | "payment" => least_wanted(without(values, seat.touching), combo_parts(seat)),
        "claim" => highest(values.filter(|card| is_worth_claiming(seat, card)), |card| worth(card)).get(0) ?? named(question, "pass"),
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

// That choice, if it is offered.
fn named(question, name) {
    question.choices.find(|choice| choice.name == name)
}

fn next_action(seat, actions) {
    for action in actions {
        let is_wanted = switch action {
            "answer" | "survival" | "mutate" => true,
            "place" => best_part(seat, bench(seat).cards, having(seat.hand, "kind", constants.part_kinds)) != (),
            "claim" => claimable(seat, game.display).some(|card| is_worth_claiming(seat, card)),
            "draw-mutation" => game.round > 1,
            "draw-extinction" => is_losing(seat),
            "offer" => !seat.alive,
            _ => false,
        };
        if is_wanted {
            return action;
        }
    }
}

fn worth(card) {
    5 * (card.strength ?? 0) + 3 * (card.vitality ?? 0) + 2 * (card.speed ?? 0) + if card.poison { 4 } else { 0 }
}

fn worth_in(card, plan) {
    if card in plan { worth(card) + 4 } else { worth(card) }
}

fn least_wanted(cards, plan) {
    lowest(cards, |card| worth_in(card, plan)).get(0)
}

// The parts, built or in hand, of a hybrid that the seat can make and of an animal that it has three of.
// Placing parts does not change this plan, so the bot never goes round in circles.
fn combo_parts(seat) {
    let owned = bench(seat).cards + having(seat.hand, "kind", constants.part_kinds);
    let plan = having(owned, "id", best_combo(hybrids_among(owned))?.needs ?? []);
    if most_alike(owned, "animal") >= 3 {
        let animals = tally(owned, "animal");
        plan += having(owned, "animal", highest(animals.keys(), |animal| animals[animal])[0]);
    }
    plan
}

// The part that adds most, if any adds anything.
fn best_part(seat, built, parts) {
    let plan = combo_parts(seat);
    let costs = #{};
    for kind in tally(parts, "kind").keys() {
        costs[kind] = cost_of_room(seat, built, kind, plan);
    }
    let best = highest(parts, |part| worth_in(part, plan) - costs[part.kind])[0];
    if worth_in(best, plan) > costs[best.kind] { best }
}

// The part that would be displaced, or the speed that would be lost.
fn cost_of_room(seat, built, kind, plan) {
    if !has_room(seat, built, kind) {
        worth_in(least_wanted(having(built, "kind", kind), plan), plan)
    } else if built.len() >= constants.free_parts {
        2
    } else {
        0
    }
}

// Only a swap for the better is made, so no card is ever wanted twice.
fn is_worth_claiming(seat, card) {
    is_part(card) && payments_for(seat, card).some(|held| worth(held) < worth(card))
}

fn is_losing(seat) {
    let reserve = seat.hearts + seat.vitality;
    seat.hearts > 2 && living().some(|other| other != seat && other.strength >= reserve)
}

// The dead hand over everything; the living part with their worst card.
fn offered_card(seat, question, cards) {
    if seat.alive && named(question, "pass") != () { "pass" } else { lowest(cards, |card| worth(card))[0] }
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
