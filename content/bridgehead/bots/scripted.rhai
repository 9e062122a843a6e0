fn bot_scripted(seat, question) {
    let choices = question.choices.filter(|choice| choice.name != "pass");
    switch question.topic {
        "move" => best_move(seat, choices),
        "attack" => best_attack(choices),
        "loss" => lowest(choices, |choice| [is_last_step(choice.value), choice.value.attack])[0],
        "retreat" => highest(choices, |choice| refuge_worth(seat, choice.value))[0],
        "advance" => best_advance(choices, question.context),
    }
}

fn best_attack(choices) {
    let best = highest(choices, |choice| edge(choice.value.odds))[0];
    if edge(best.value.odds) >= constants.bot.least_edge { best } else { "pass" }
}

fn edge(odds) {
    chart_chance("combat", odds, ["R", "D"]).percent - chart_chance("combat", odds, "A").percent
}

fn refuge_worth(seat, cell) {
    [cell.worth ?? 0, cell.shelter, -neighbours(cell).filter(|near| near.piece?.owner == seat.rival).len()]
}

// It takes a town with all that it can, and other ground with one unit; but never leaves a town for it.
fn best_advance(choices, cell) {
    let free = choices.filter(|choice| choice.value.cell.town == () || choice.value.cell.pieces.len() > 1);
    if free.is_empty() || cell.town == () && !cell.is_empty { return "pass"; }
    highest(free, |choice| choice.value.defence)[0]
}
