// Response windows. A window is an event with the fields `responder`, `against`, `so_far` and `answer`, and any of the game's own.
// Its `run` asks the responder and sets `answer` to a number, 0 for a pass. Choose who is eligible on public facts alone.

// The eligible seats other than this one, starting on its left.
fn clockwise_after(seat, eligible) {
    without(seat.others, without(seats, eligible))
}

// Opens the window to one seat, and gives its answer.
fn ask_response(window, responder, against, so_far, fields) {
    emit(window, fields + #{ responder: responder, against: against, so_far: so_far, answer: 0 }).answer
}

// Asks every eligible seat in turn, each knowing the sum so far, and gives the sum of their answers.
fn poll_all(window, against, eligible, fields) {
    let sum = 0;
    for responder in clockwise_after(against, eligible) {
        sum += ask_response(window, responder, against, sum, fields);
    }
    sum
}

// Asks the eligible seats in turn until one responds, and gives that seat, or () if all pass.
fn poll_first(window, against, eligible, so_far, fields) {
    for responder in clockwise_after(against, eligible) {
        if ask_response(window, responder, against, so_far, fields) > 0 {
            return responder;
        }
    }
}

// Lets each response be responded to until all pass, and gives how many were made: an odd number undoes the first act.
fn poll_chain(window, against, eligible, fields) {
    let responses = 0;
    let latest = poll_first(window, against, eligible, responses, fields);
    while latest != () {
        responses += 1;
        latest = poll_first(window, latest, eligible, responses, fields);
    }
    responses
}
