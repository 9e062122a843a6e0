// `2 Reins`, for the log and for questions.
fn counted(number, thing) {
    if number == 1 { `1 ${thing}` } else { `${number} ${thing}s` }
}

// `no Rein`, `1 Rein` or `2 Reins`.
fn some_or_no(number, thing) {
    if number == 0 { `no ${thing}` } else { counted(number, thing) }
}

fn harm(damage) {
    if damage > 0 { `${damage} damage` } else { "no damage" }
}

fn damage_so_far(seat) {
    `damage ${seat.damage} of ${seat.chariot_score}`
}

fn victory(winners) {
    if winners.len() == 1 { `${winners[0]} wins` } else { `${listed(winners)} share the win` }
}

// The winners' distance, against that of the best of the rest.
fn winning_margin(winners) {
    let best = winners[0].progress;
    let rest = sorted_by(without(in_race(), winners), |seat| [-seat.progress, arrival_place(seat.marker)]);
    if rest.is_empty() {
        `${distance_from_line(best)}, with nobody else left in the race`
    } else if rest[0].progress == best {
        `${distance_from_line(best)}, and there before ${rest[0]}`
    } else {
        `${distance_from_line(best)}, with ${rest[0]} ${counted(best - rest[0].progress, "tile")} behind`
    }
}

fn distance_from_line(progress) {
    let beyond = progress - finish_line();
    if beyond == 0 {
        "just over the line"
    } else if beyond > 0 {
        `${counted(beyond, "tile")} beyond the line`
    } else {
        `${counted(-beyond, "tile")} short of the line`
    }
}
