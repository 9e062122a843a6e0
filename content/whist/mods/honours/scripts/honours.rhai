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
        let held = total(side(seat), "honours");
        let points = constants.honour_points[held];
        if points == 0 { continue; }
        log(`${side_name(seat)} held ${held} of the four honours.`);
        if began_one_short(seat) {
            moment("They began the deal one point short of winning, so their honours score nothing.", "WH-HON-3");
        } else {
            award(seat, points, "honours");
        }
    }
    for seat in seats { seat.honours = 0; }
}

fn began_one_short(seat) {
    seat.points - max(odd_tricks(seat), 0) == options.points_to_win - 1
}
