// MT-CARD-1
fn is_folk(card) {
    card.hours != ()
}

fn cards_of(seat) {
    seat.deck.cards + seat.hand.cards + seat.discards.cards + seat.at_work.cards + seat.stall.cards + seat.basket.cards
}

// MT-CARD-2
fn draw_cards(seat, count) {
    draw_reshuffling(count, seat.hand, seat.deck, seat.discards);
}

fn discard(seat, cards) {
    if cards.is_empty() { return; }
    move(cards, seat.discards);
    log(`${seat} discards ${grouped(cards)}.`);
}

// MT-CARD-3
fn scrap(seat, cards) {
    if cards.is_empty() { return; }
    move(cards, game.scrapheap);
    log(`${seat} scraps ${grouped(cards)}.`);
}

// Such as "Penny ×3 and Shilling".
fn grouped(cards) {
    let numbers = tally(cards, "id");
    listed(numbers.keys().map(|id| {
        let card = cards.find(|card| card.id == id);
        if numbers[id] == 1 { `${card}` } else { `${card} ×${numbers[id]}` }
    }))
}
