fn manors_left() {
    pile(game.supply, "manor").len()
}

// MT-END-1
fn squire_calls() {
    if game.round < options.squire_week || manors_left() == 0 { return; }
    let manor = pile(game.supply, "manor")[0];
    move(manor, game.scrapheap);
    moment(`The Squire takes a ${manor}, which leaves ${manors_left()}.`);
}

// MT-END-2
fn why_over() {
    if manors_left() == 0 { return "the Manors are gone"; }
    if game.supply.empty_piles.len() >= options.piles_to_end { return "the market is sold out"; }
}

// MT-END-3
fn points_of(seat) {
    let cards = cards_of(seat);
    let points = total(cards, "points");
    for card in having(cards, "kind", "property") {
        if card.folk_per_point != () { points += folk_among(cards) / card.folk_per_point; }
    }
    points
}

fn folk_among(cards) {
    cards.filter(|card| is_folk(card)).len()
}

// MT-END-4
fn check_for_end() {
    let reason = why_over();
    if reason == () { return; }
    let winners = highest(seats, |seat| [seat.points, seat.coins]);
    end_game(winners, reason, || ending(winners, reason));
}

fn ending(winners, reason) {
    let best = winners[0];
    let losers = sorted_by(without(seats, winners), |seat| [-seat.points, -seat.coins]);
    let verb = if winners.len() == 1 { "wins" } else { "share the win" };
    let text = `After ${counted(game.round, "week")}, ${reason}. `;
    text += `${listed(winners)} ${verb} with ${counted(best.points, "point")}`;
    if losers.is_empty() { return text; }
    text += ` to ${listed(losers.map(|seat| `${seat}'s ${seat.points}`))}`;
    if losers[0].points == best.points { text += `, by ${counted(best.coins, "coin")} kept to ${losers[0].coins}`; }
    text
}
