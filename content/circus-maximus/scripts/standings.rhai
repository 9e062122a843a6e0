// Who is ahead. No rule depends on this: it is for the table's display and for bots.

// Counted along lane 1, so that lanes compare: the square there that the horses' noses have reached.
fn progress_of(team) {
    let square = team.cell;
    if square == () { return 0; }
    let inside = walk(square, "inward_behind", square.lane - 1);
    while inside.front < square.front { inside = inside.ahead; }
    (team.chariot.lap - 1) * lap_length() + inside.index
}

fn lap_length() { cell_named("1-0").behind.index + 1 }

// A team with no driver cannot finish, so it has no place.
fn racing_chariots() { chariots().filter(|chariot| chariot.team?.cell != () && has_driver(chariot)) }

// Finishers come first. Chariots that are dead level share a place.
fn place_of(chariot) {
    let finishers = finishing_order().map(|finisher| finisher.chariot);
    if chariot in finishers { return finishers.index_of(chariot) + 1; }
    let racing = racing_chariots();
    if chariot in racing { finishers.len() + racing.filter(|other| is_further_round(other.team, chariot.team)).len() + 1 }
}

// One square of lane 1 can lie beside several of an outer lane.
fn is_further_round(team, other) {
    let lead = team.progress - other.progress;
    lead > 0 || lead == 0 && team.cell.front > other.cell.front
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
