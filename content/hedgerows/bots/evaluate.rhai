// For the search bot, which takes a lead of 100 as three to one on. With no rival, the lead is over the target.
fn evaluate(seat) {
    if game.target == () { return prospects(seat); }
    let lead = -constants.bot.point * game.target;
    for member in seats { lead += prospects(member); }
    lead
}

// Turns to come count too, or a playout would favour whoever had just laid a tile when it stopped.
fn prospects(seat) {
    let turns = turns_left(seat);
    let goods = if turns > 0 { goods_left(seat) } else { 0 };
    constants.bot.point * seat.points + constants.bot.turn * turns + constants.bot.good * goods
}

fn turns_left(seat) {
    let is_yet_to_lay = game.actor != () && seat.index >= game.actor.index;
    rounds_left() + if is_yet_to_lay { 1 } else { 0 }
}
