// Buys only money and points: the mark that any plan with folk should beat.
// As `money(card=baker, copies=3)`, it also buys that many of one card.
fn bot_money(seat, question) {
    let cards = cards_offered(question);
    switch question.topic {
        "buy" => property_wanted(seat, cards) ?? favourite(seat, cards) ?? best_money(cards) ?? "pass",
        "discard" => least_useful(cards),
        _ => bot_scripted(seat, question),
    }
}

fn favourite(seat, cards) {
    let id = parameter("card", ());
    if id == () || pile(game.supply, id).is_empty() { return; }
    if own_count(seat, "id", id) < parameter("copies", constants.bot.favourite_copies) { cards.find(|card| card.id == id) }
}

fn best_money(cards) {
    highest(having(cards, "kind", "money"), |card| card.coins).get(0)
}
