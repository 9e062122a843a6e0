// MT-SET-1
fn deal_hands() {
    for seat in seats { draw_cards(seat, constants.hand_size); }
}

// MT-WORK-1
fn work(seat) {
    while can_work(seat) {
        let text = `Put somebody to work? You have ${counted(seat.hours_left, "hour")} left.`;
        let folk = seat.hand.filter(|card| is_folk(card));
        let choices = folk.map(|card| #{ value: card, forbidden: too_slow(seat, card) });
        let card = choose(seat, text, choices, #{ topic: "work", pass: "Go to market" });
        if card == () { return; }
        put_to_work(seat, card);
    }
}

// MT-WORK-4: not being asked gives nothing away, since the hand is laid out next.
fn can_work(seat) {
    openly(|| seat.hand.some(|card| is_folk(card) && too_slow(seat, card) == ()))
}

// MT-WORK-2
fn too_slow(seat, card) {
    if card.hours > seat.hours_left { `it takes ${counted(card.hours, "hour")}` }
}

// MT-WORK-3
fn put_to_work(seat, card) {
    move(card, seat.at_work);
    let coins = card.coins ?? 0;
    seat.coins += coins;
    log(`${seat} puts ${card} to work${if coins > 0 { `, for ${counted(coins, "coin")}` } else { "" }}.`);
    draw_cards(seat, card.draws ?? 0);
    play(card, seat);
}
