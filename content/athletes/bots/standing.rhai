// How well a seat stands, for the search bot: its wins, and the best line-up that it has in hand or on the table.
fn standing(seat) {
    let worth = constants.worth;
    let cards = seat.hand.cards + seat.arena.cards + seat.supports.cards;
    let athletes = having(cards, "kind", "athlete");
    let best = highest(athletes.map(|athlete| athlete_worth(athlete)), |points| points).get(0) ?? 0;
    let supports = min(constants.most_supports, cards.len() - athletes.len());
    worth.win * seat.wins + worth.athlete_point * best + worth.support * supports
}
