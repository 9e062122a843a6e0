// Buys only money and points: the mark that any plan with folk should beat.
fn bot_money(seat, question) {
    let cards = cards_offered(question);
    switch question.topic {
        "buy" => property_wanted(seat, cards) ?? best_money(cards) ?? "pass",
        "discard" => least_useful(cards),
        _ => bot_scripted(seat, question),
    }
}

fn best_money(cards) {
    highest(having(cards, "kind", "money"), |card| card.coins).get(0)
}
