fn earn(seat, coins, card) {
    if coins == 0 { return; }
    seat.coins += coins;
    log(`${card} brings ${seat} ${counted(coins, "coin")}.`);
}

fn sift(seat, most) {
    if seat.hand.is_empty { return; }
    let text = `Discard up to ${counted(most, "card")}, to draw as many.`;
    let cards = choose_some(seat, text, seat.hand, 0..=most, #{ topic: "sift" });
    discard(seat, cards);
    draw_cards(seat, cards.len());
}

fn scrap_some(seat, most) {
    if seat.hand.is_empty { return; }
    let text = `Scrap up to ${counted(most, "card")}, out of the game for good.`;
    scrap(seat, choose_some(seat, text, seat.hand, 0..=most, #{ topic: "scrap" }));
}

// MT-CARD-3
fn trade_up(seat, more) {
    if seat.hand.is_empty { return; }
    let text = `Scrap a card, to take one that costs up to ${more} more?`;
    let old = choose(seat, text, seat.hand, #{ topic: "trade-in", context: more, pass: "Keep them all" });
    if old == () { return; }
    scrap(seat, [old]);
    let most = old.cost + more;
    let wares = for_sale().filter(|card| card.cost <= most);
    if wares.is_empty() { return; }
    let card = choose(seat, `Take a card that costs up to ${most}.`, wares, #{ topic: "take", skip_if_forced: true });
    log(`${seat} takes ${card} in exchange.`);
    take_from_supply(card, seat.discards);
}
