fn bot_scripted(seat, question) {
    let cards = sorted_by(question.choices.map(|choice| choice.value), |card| worth(card));
    if seat == game.leader { lead(cards) } else { follow(seat, cards) }
}

// Cash a sure winner; failing that, lead low from the longest suit to set it up.
fn lead(cards) {
    cards.find(|card| is_master(card)) ?? highest(cards, |card| count(cards, "suit", card.suit))[0]
}

// `cards` is cheapest first, so the first that will do wastes least.
fn follow(seat, cards) {
    let best = winning_card();
    let is_last = seat.next == game.leader;
    if best.owner == partner(seat) && (is_last || is_master(best) || best.suit != suit_led()) { return cards[0]; }
    let winners = cards.filter(|card| strength(card) > strength(best));
    if winners.is_empty() { return cards[0]; }
    if is_last || winners[0].suit != suit_led() { return winners[0]; }
    // Short of a sure winner: second hand plays low, and third hand high.
    winners.find(|card| is_master(card)) ?? if seat.previous == game.leader { cards[0] } else { winners[-1] }
}

fn worth(card) {
    if card.suit == game.trumps { card.rank + 13 } else { card.rank }
}

// Whether every higher card of its suit has gone.
fn is_master(card) {
    having(game.taken, "suit", card.suit).filter(|gone| gone.rank > card.rank).len() == 14 - card.rank
}
