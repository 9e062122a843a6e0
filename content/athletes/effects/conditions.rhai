// For the `if` effect.
fn is_met(condition, card, owner) {
    switch condition {
        "step-1" => card.step == 1,
        "step-2" => card.step == 2,
        "behind" => owner.wins < owner.rival.wins,
        "not-behind" => owner.wins >= owner.rival.wins,
        "outclassed" => printed_total(owner.athlete) < printed_total(owner.rival.athlete),
        "no-supports" => owner.supports.is_empty,
        _ => throw `there is no condition "${condition}"`,
    }
}

// For the `for-each` effect.
fn number_of(counted, owner) {
    switch counted {
        "revealed" => owner.supports.shown.len(),
        "face-down" => face_down_count(owner),
        "rival-revealed" => owner.rival.supports.shown.len(),
        "rival-face-down" => face_down_count(owner.rival),
        _ => throw `there is nothing called "${counted}" to count`,
    }
}

fn printed_total(athlete) {
    athlete.power + athlete.stamina
}
