// For the search bot. A trick is worth a point; cards in hand count as the tricks that they may yet take.
fn evaluate(seat) {
    prospects(seat) + prospects(partner(seat)) - prospects(seat.next) - prospects(seat.previous)
}

fn prospects(seat) {
    let sum = 25 * seat.points + 40 * seat.tricks;
    for card in seat.hand.cards + seat.played.cards {
        sum += 8 * max(card.rank - 10, 0);
        if card.suit == game.trumps { sum += 18; }
    }
    sum
}
