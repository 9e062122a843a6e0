// BH-SETUP-1
fn garrison_towns() {
    for town in region("towns") { town.holder = seats[1]; }
}

fn points(seat) {
    seat.points
}

fn towns_of(seat) {
    having(region("towns"), "holder", seat)
}

fn town_points(seat) {
    total(towns_of(seat), "worth")
}

fn kill_points(seat) {
    seat.kills * constants.kill_points
}

// BH-WIN-1
fn judge() {
    let winner = if seats[0].points > seats[1].points { seats[0] } else { seats[1] };
    let reason = if winner.points == winner.rival.points { "a tie, to the defender" } else { "more points" };
    end_game(winner, reason, || verdict(winner));
}
