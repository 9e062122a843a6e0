// For the search bot, which always plays the deal out, so only the score is left to judge.
fn evaluate(seat) {
    prospects(seat) - prospects(seat.next)
}

fn prospects(seat) {
    constants.worth_of_point * seat.points
}
