// Who is ahead. No rule depends on this: it is for the table's display and for bots.

// Counted along lane 1, so that lanes compare.
fn progress_of(team) {
    let square = team.cell;
    if square == () { return 0; }
    (team.chariot.lap - 1) * lap_length() + walk(square, "inward_behind", square.lane - 1).index
}

fn lap_length() { cell_named("1-0").behind.index + 1 }

fn place_of(chariot) {
    if chariot.team == () || !is_on_track(chariot) { return; }
    let racing = pieces("team").filter(|team| team.cell != ());
    game.finishers.len() + foremost_first(racing, "progress").index_of(chariot.team) + 1
}

fn standing_of(seat) {
    let prospects = pieces("chariot", seat).map(|chariot| prospects_of(chariot));
    highest(prospects, |prospect| prospect)[0]
}

// Less the longer it needs to finish, at 100 for a turn.
fn prospects_of(chariot) {
    let weights = constants.prospects;
    if has_finished(chariot) { return weights.turn; }
    if chariot.horses.is_empty() || !can_still_win(chariot) { return weights.hopeless; }
    let squares = max(options.laps * lap_length() - chariot.team.progress, 0);
    let whipped = min(chariot.endurance / 2, squares / 6);
    let time = (squares - whipped + chariot.slowed) * weights.turn / max(chariot.team_speed + chariot.pdm, 1);
    if chariot.waiting { time -= weights.turn; }
    if chariot.endurance == 0 { time += time / 3; }
    if has_dead_horse(chariot) { time += weights.turn; }
    if !is_driven(chariot) { time += time * weights.dragged_factor; }
    max(-time - weights.wheel_damage * (chariot.wheels[0] + chariot.wheels[1]), weights.hopeless)
}
