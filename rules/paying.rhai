// Paying with cards. These choose a payment and give its cards, which the game then moves. `settings` are those of `choose`,
// and need a `pass` label where the payer may decline. One who cannot pay is asked all the same, so that no hand is given
// away: work out `most` from public facts, such as the size of the hand.

// The cards whose field is as wanted, followed by the wild cards.
fn matching(cards, field, wanted, wilds) {
    let natural = having(cards, field, wanted);
    natural + without(wilds, natural)
}

// One part of a cost: its name in a question, and the cards of which any one would pay it.
fn need(name, cards) {
    #{ name: name, cards: cards }
}

// The needs as they stand once a card, or a list of cards, is spent.
fn needs_without(needs, spent) {
    for part in 0..needs.len() {
        needs[part].cards = without(needs[part].cards, spent);
    }
    needs
}

// Whether every need can be paid, each with a card of its own.
fn can_meet(needs) {
    let first = needs.shift();
    if needs.len() > 1 {
        first.cards.some(|card| can_meet(needs_without(needs, card)))
    } else {
        first == () || !spendable(first.cards, needs).is_empty()
    }
}

// Those of the cards of which any one could be spent, and leave the needs payable.
fn spendable(cards, needs) {
    switch needs.len() {
        0 => cards,
        1 => switch needs[0].cards.len() {
            0 => [],
            1 => without(cards, needs[0].cards),
            _ => cards,
        },
        _ => cards.filter(|card| can_meet(needs_without(needs, card))),
    }
}

// How many of the needs can be paid at best.
fn most_met(needs) {
    if needs.is_empty() {
        return 0;
    }
    let first = needs.shift();
    let best = most_met(needs);
    for card in first.cards {
        best = max(best, 1 + most_met(needs_without(needs, card)));
    }
    best
}

// The same settings, with no way to pass.
fn without_pass(settings) {
    settings.remove("pass");
    settings
}

// Exactly `price` of the cards, or none.
fn choose_all_or_none(who, text, cards, price, settings) {
    let first = choose(who, text, if cards.len() >= price { cards } else { [] }, settings);
    if first == () {
        return [];
    }
    [first] + choose_some(who, `${text} Pay the rest.`, without(cards, first), price - 1, settings)
}

// A card for every need, or none if the payer passes on the first. Only cards that leave the rest payable are offered.
fn choose_cost(who, text, needs, settings) {
    let chosen = [];
    while !needs.is_empty() {
        let part = needs.shift();
        let card = choose(who, `${text} Pay ${part.name}.`, spendable(part.cards, needs), settings);
        if card == () {
            break;
        }
        chosen.push(card);
        needs = needs_without(needs, card);
        settings.remove("pass");
    }
    chosen
}

// The same cost from `fewest` to `most` times over; gives a list of cards for each time.
fn choose_sets(who, text, needs, fewest, most, settings) {
    let sets = [];
    while sets.len() < most {
        let asked = if most > 1 { `${text} Set ${sets.len() + 1} of up to ${most}.` } else { text };
        let cards = choose_cost(who, asked, needs, if sets.len() < fewest { without_pass(settings) } else { settings });
        if cards.is_empty() {
            break;
        }
        sets.push(cards);
        if sets.len() < most {
            needs = needs_without(needs, cards);
        }
    }
    sets
}

// A card for any of the needs, `most` in all. If `is_forced`, as many needs must be paid as can be.
fn choose_part(who, text, needs, is_forced, most, settings) {
    let chosen = [];
    while !needs.is_empty() && chosen.len() < most {
        let owed = if is_forced { most_met(needs) } else { 0 };
        let part = needs.shift();
        let cards = if owed == 0 { part.cards } else { part.cards.filter(|card| 1 + most_met(needs_without(needs, card)) == owed) };
        let may_pass = owed == 0 || most_met(needs) == owed;
        let card = choose(who, `${text} Pay ${part.name}?`, cards, if may_pass { settings } else { without_pass(settings) });
        if card != () {
            chosen.push(card);
            needs = needs_without(needs, card);
        }
    }
    chosen
}
