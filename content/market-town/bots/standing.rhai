// For the search bot: the lead over the best rival.
fn standing(seat) {
    let weeks = weeks_left();
    let rivals = seat.others.map(|rival| prospects(rival, weeks));
    prospects(seat, weeks) - highest(rivals, |prospect| prospect)[0]
}

// Points, and what the deck should earn in the weeks that are left.
fn prospects(seat, weeks) {
    let cards = cards_of(seat);
    let earnings = 100 * total(cards, "coins");
    for card in cards { earnings += (constants.bot.text_worth.get(card.id) ?? 0) / 2; }
    let hand = earnings * constants.hand_size / max(cards.len() - total(cards, "draws"), constants.hand_size);
    let worth = constants.worth;
    worth.point * seat.points + worth.coin * seat.coins + worth.income * weeks * hand / 100
}

// Roughly: each seat takes a Manor every other week, but seldom long before the Squire does.
fn weeks_left() {
    if why_over() != () { return 0; }
    let growing = max(options.squire_week - constants.worth.rush_weeks - game.round, 0);
    growing + 2 * manors_left() / (seats.len() + 1)
}
