// MY-TURN-1
fn take_turn(seat) {
    draw_up_to(constants.hand_size, seat.hand, game.deck, game.discards);
    if !seat.hand.is_empty {
        move(choose(seat, "Which card do you play?", seat.hand), seat.played);
    }
}

// What a card adds to its player's roll. `?? 0` stands in for a blank cell.
fn strength_of(card) {
    $STRENGTH
}

fn total_of(seat) {
    let total = roll("d6", `${seat}`);
    for card in seat.played {
        total += strength_of(card);
    }
    move(seat.played, game.discards);
    total
}

// MY-SCORE-1
fn score() {
    for seat in highest(seats, |seat| total_of(seat)) {
        seat.points += 1;
    }
    let winners = seats.filter(|seat| seat.points >= constants.points_to_win);
    if !winners.is_empty() {
        end_game(winners, "enough points");
    }
}
