// Worth is in tenths of a point.
fn tile_worth(seat, tile) {
    let best = 0;
    for cell in places_for(seat, tile) { best = max(best, place_worth(tile, cell)); }
    own_worth(tile) + best
}

// Without a look at the farm, which is too slow to take for each die.
fn rough_worth(tile) {
    own_worth(tile) + constants.bot.joining * constants.features.filter(|feature| feature in tile.edges).len()
}

fn own_worth(tile) {
    10 * tile.points + if tile.text == "" { 0 } else { constants.bot.effect * rounds_left() }
}

fn place_worth(tile, cell) {
    let gains = gains_at(cell);
    let turn = highest(fitting_turns(tile, cell), |turns| turn_worth(tile, cell, turns))[0];
    10 * (gains.hedge + gains.stream) + turn_worth(tile, cell, turn)
}

// Hedges and streams should stay open, and best of all run into a cell where a second one ends.
fn turn_worth(tile, cell, turns) {
    let worth = 0;
    for (edge, side) in edges_after(tile, turns) {
        let next = walk(cell, constants.sides[side], 1);
        if edge == "grass" || next == () || !next.is_empty { continue; }
        worth += constants.bot.open_end + constants.bot.meeting * features_into(next);
    }
    worth * min(rounds_left(), 2) / 2
}

fn features_into(cell) {
    occupied(neighbours(cell)).filter(|other| edge_of(other.piece, cell) != "grass").len()
}

fn rounds_left() {
    options.rounds - game.round
}
