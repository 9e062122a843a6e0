// Fields its best athlete with its best two supports, and keeps supports back from a round that is won or hopeless.
// It judges a card by the words on it, so it can play cards that it has never met.

fn bot_scripted(seat, question) {
    switch question.topic {
        "qualify" => if qualifies(seat) { "keep" } else { "exchange" },
        "discard" => any_of(lowest(question.choices, |choice| support_worth(seat, choice.value)), question),
        "mark" => any_of(lowest(question.choices, |choice| athlete_worth(choice.value)), question),
        "athlete" => any_of(highest(question.choices, |choice| athlete_worth(choice.value)), question),
        "support" => any_of(highest(question.choices, |choice| placing_worth(seat, choice.value, question.chosen)), question),
        "reveal" => if holds_back(seat) { "pass" } else { best_reveal(seat, question) },
        _ => (),
    }
}

fn any_of(choices, question) {
    choices[question.luck % choices.len()]
}

fn athlete_worth(athlete) {
    printed_total(athlete) + if athlete.text == "" { 0 } else { constants.bot.ability_worth }
}

// Roughly the points that revealing it adds.
fn support_worth(seat, card) {
    let kind = card.kind;
    if kind == "athlete" {
        return 0;
    }
    let text = card.text;
    if text.contains("you are behind") && text.contains(if seat.wins < seat.rival.wins { "unless you are behind" } else { "if you are behind" }) {
        0
    } else if kind == "tactic" || text.contains("higher printed total") {
        constants.bot.support_worth - 1
    } else {
        constants.bot.support_worth
    }
}

// An unplayable card is still placed, as a bluff, since it comes back to hand.
fn placing_worth(seat, card, placed) {
    if card == () {
        -1
    } else if options.different_by == "kind" && count(placed, "kind", card.kind) > 0 {
        0
    } else {
        support_worth(seat, card)
    }
}

fn holds_back(seat) {
    let rival = seat.rival;
    let is_winning = is_defeated(rival) && !is_defeated(seat);
    let shortfall = rival.power - seat.stamina;
    (is_winning && face_down_count(rival) == 0) || shortfall >= constants.bot.hopeless_shortfall
}

fn best_reveal(seat, question) {
    highest(question.choices, |choice| if choice.value == () { 0 } else { reveal_worth(seat, choice.value) })[0]
}

// Below 0, revealing nothing is better.
fn reveal_worth(seat, card) {
    let step = round_of("support");
    let worth = support_worth(seat, card);
    if card.text.contains("if revealed in step") {
        if card.text.contains(`step ${step}`) { 2 * worth } else { -1 }
    } else if card.text.contains("higher printed total") && !is_met("outclassed", card, seat) {
        -1
    } else if card.text.contains("swap") && !swap_helps(seat, card) {
        -1
    } else if worth == 0 || (step == 2 && gains_from_bluffs(seat)) {
        -1
    } else {
        worth
    }
}

fn swap_helps(seat, card) {
    let rival = seat.rival;
    if card.text.contains("rival") {
        seat.power >= rival.power - 1 && seat.stamina > rival.stamina
    } else {
        seat.stamina + 1 >= rival.stamina && seat.power > rival.power
    }
}

fn gains_from_bluffs(seat) {
    (seat.arena.shown + seat.supports.shown).some(|card| card.text.contains("your supports left face down"))
}
