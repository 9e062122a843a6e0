// WH-SIDE-1
fn partner(seat) {
    seat.next.next
}

fn side(seat) {
    [seat, partner(seat)]
}

fn side_name(seat) {
    listed(sorted_by(side(seat), |member| member.index))
}

// WH-DEAL-1
fn cut_for_deal() {
    game.dealer = pick(seats, "dealer");
}

// WH-DEAL-2, WH-DEAL-3
fn deal_cards() {
    move(game.taken, game.deck);
    shuffle(game.deck);
    for seat in game.dealer.others { draw(game.deck, seat.hand, 13); }
    draw(game.deck, game.dealer.hand, 12);
    game.trumps = draw(game.deck, game.turned).suit;
    log(`${game.dealer} deals, and turns up ${game.turned.top}: ${game.trumps} are trumps.`);
    game.leader = game.dealer.next;
}

// WH-SCORE-1
fn score_deal() {
    let seat = seats.find(|seat| odd_tricks(seat) > 0);
    log(`${side_name(seat)} took ${total(side(seat), "tricks")} tricks, and each over ${constants.book} scores.`);
    award(seat, odd_tricks(seat), "tricks");
}

// Negative while the side is short of its book.
fn odd_tricks(seat) {
    total(side(seat), "tricks") - constants.book
}

// WH-WIN-1
fn award(seat, points, reason) {
    for member in side(seat) { member.points += points; }
    let score = `${counted(seat.points, "point")} to ${seat.next.points}`;
    moment(`${side_name(seat)} score ${points} for ${reason}, and have ${score}.`);
    if seat.points >= options.points_to_win {
        end_game(side(seat), `game by ${reason}`, `${side_name(seat)} win by ${score}`);
    }
}

// WH-DEAL-1
fn pass_deal() {
    for seat in seats { seat.tricks = 0; }
    game.dealer = game.dealer.next;
}
