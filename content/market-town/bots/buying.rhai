// How the scripted bot judges a card: by what it would add to the deck that it has.

fn best_buy(seat, cards) {
    let deck = survey(seat);
    let wares = cards.filter(|card| card.kind != "property");
    let best = highest(wares, |card| worth(seat, card, deck) - constants.bot.price_weight * card.cost).get(0);
    if best != () && worth(seat, best, deck) >= deck.average + constants.bot.least_gain { best }
}

// `average` is the worth of a card drawn. `load` is the percentage of a morning that a turn's folk would fill.
fn survey(seat) {
    let size = own_size(seat);
    let hours = own_total(seat, "hours") - own_count(seat, "id", "lamplighter");
    #{
        average: 100 * own_total(seat, "coins") / max(size - own_total(seat, "draws") / 2, 1),
        load: 100 * hours * constants.bot.cards_seen / (size * options.hours),
    }
}

fn worth(seat, card, deck) {
    let worth = 100 * (card.coins ?? 0) + deck.average * (card.draws ?? 0) + text_worth(seat, card);
    if !is_folk(card) { return worth; }
    let hours = if card.id == "lamplighter" { -1 } else { card.hours };
    worth - hours * constants.bot.hour_worth * deck.load * deck.load / (100 * 100)
}

// Each further copy adds less.
fn text_worth(seat, card) {
    if card.id in ["sweep", "tinker"] && game.round > constants.bot.thinning_weeks { return 0; }
    if card.id == "drover" && pile(game.supply, "goose").is_empty() { return 0; }
    (constants.bot.text_worth.get(card.id) ?? 0) / (1 + own_count(seat, "id", card.id))
}
