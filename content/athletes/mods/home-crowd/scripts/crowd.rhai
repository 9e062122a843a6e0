// HC-CHEER-1
fn cheer() {
    for seat in seats {
        if is_cheered(seat) {
            log(`The crowd gets behind ${seat}`);
            modify(seat, "stamina", #{ add: constants.cheer_stamina, lasts: "round", label: "The crowd" });
        }
    }
}

fn is_cheered(seat) {
    seat.rival.wins - seat.wins >= constants.cheering_gap
}

// Gives the `if` effect one more condition.
fn is_met(condition, card, owner) {
    if condition == "cheered" { is_cheered(owner) } else { base::is_met(condition, card, owner) }
}
