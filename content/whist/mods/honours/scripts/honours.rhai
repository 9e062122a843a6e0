// WH-HON-1: honours are counted as they fall, so the count gives no hand away.
fn take_trick() {
    for seat in seats {
        let card = seat.played.top;
        if card.suit == game.trumps && card.rank >= constants.lowest_honour { seat.honours += 1; }
    }
    base::take_trick();
}

// WH-HON-2, WH-HON-3
fn score_honours() {
    for seat in [seats[0], seats[1]] {   // one of each side
        let points = constants.honour_points[total(side(seat), "honours")];
        if points > 0 && !began_one_short(seat) { award(seat, points, "honours"); }
    }
    for seat in seats { seat.honours = 0; }
}

fn began_one_short(seat) {
    seat.points - max(odd_tricks(seat), 0) == options.points_to_win - 1
}
