fn bot_scripted(seat, question) {
    let cards = cards_offered(question);
    let answer = switch question.topic {
        "work" => next_to_work(seat, cards),
        "buy" => property_wanted(seat, cards) ?? best_buy(seat, cards),
        "take" => property_wanted(seat, cards) ?? best_buy(seat, cards) ?? highest(cards, |card| card.cost)[0],
        "sift" => cards.find(|card| is_idle(seat, card)),
        "scrap" => worst_junk(seat, cards, question.chosen),
        "trade-in" => to_trade_in(cards),
        "discard" => least_useful(cards),
        "react" => cards.find(|card| card.id == "watchdog") ?? cards[0],
        _ => return,
    };
    answer ?? "pass"
}

// Those who take no time go first, then those who draw, since they may find somebody better.
fn next_to_work(seat, cards) {
    cards.find(|card| card.hours == 0)
        ?? cards.find(|card| card.draws != () && card.hours < seat.hours_left)
        ?? highest(cards, |card| card.cost)[0]
}

fn is_idle(seat, card) {
    if is_folk(card) { card.hours > seat.hours_left } else { (card.coins ?? 0) <= 1 }
}

fn worst_junk(seat, cards, chosen) {
    if manors_left() <= seats.len() { return cards.find(|card| card.kind == "pest"); }
    let can_spare_penny = own_total(seat, "coins") - chosen.len() > constants.bot.least_coins_kept;
    first_junk(cards.filter(|card| card.id != "penny" || can_spare_penny))
}

fn to_trade_in(cards) {
    first_junk(cards) ?? cards.find(|card| card.id in ["sweep", "shilling", "inn"])
}

fn first_junk(cards) {
    lowest(cards.filter(|card| card.id in ["goose", "allotment", "penny"]), |card| card.coins ?? 0).get(0)
}
