// How well a seat stands, for the search bot.
fn standing(seat) {
    let worth = constants.worth;
    if seat.status == "out" {
        return worth.out;
    }
    let pace = worth.speed * min(seat.pool.count, worth.most_useful_speed) + worth.card * seat.hand.count;
    worth.tile * expected_progress(seat) + pace - wear(seat, worth)
}

// Counts the move still to come in this round, so that seats which have gone compare fairly with the rest.
fn expected_progress(seat) {
    if seat.stage == "done" { seat.progress } else { seat.progress + max(0, seat.speed - seat.steps_taken) }
}

fn wear(seat, worth) {
    if seat.wheel == "intact" {
        worth.damage * seat.damage
    } else if seat.status == "wrecked" {
        worth.broken_wheel + worth.lost_turn
    } else {
        worth.broken_wheel + worth.damage_when_broken * seat.damage
    }
}
