// How well a seat stands, for the search bot. The dead stand as well as their partner.
fn standing(seat) {
    let leader = seat.partner ?? seat;
    if !leader.alive {
        return 0;
    }
    let weights = constants.standing;
    let points = 0;
    for value in weights.keys() {
        points += weights[value] * value_of(leader, value);
    }
    points
}
