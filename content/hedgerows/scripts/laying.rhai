// HR-LAY-1, HR-LAY-2, HR-LAY-3
fn lay(seat, tile) {
    let cell = choose_cell(seat, tile);
    rotate(tile, choose_turn(seat, tile, cell));
    set_owner(tile, seat);
    place(tile, cell);
}

fn choose_cell(seat, tile) {
    let choices = places_for(seat, tile).map(|cell| #{
        id: short_name(cell), value: cell, at: cell, label: place_words(tile, cell),
    });
    choose(seat, `Lay ${tile.name} where?`, choices, #{ topic: "place", context: tile, skip_if_forced: true })
}

fn choose_turn(seat, tile, cell) {
    let choices = fitting_turns(tile, cell).map(|turns| #{
        id: `turn-${turns}`, value: turns, at: cell, label: edge_words(turned(tile, turns)),
    });
    let settings = #{ topic: "turn", context: #{ tile: tile, cell: cell }, skip_if_forced: true };
    choose(seat, `Which way round does ${tile.name} lie at ${short_name(cell)}?`, choices, settings)
}

fn places_for(seat, tile) {
    frontier(seat.farm).filter(|cell| fits(tile, cell))
}

fn fits(tile, cell) {
    !fitting_turns(tile, cell).is_empty()
}

// The edges that a tile would have, clockwise from the north.
fn turned(tile, turns) {
    let edges = tile.edges;
    edges.extract(edges.len() - turns) + edges.extract(0, edges.len() - turns)
}

fn matches_neighbours(cell) {
    occupied(neighbours(cell)).all(|other| edge_of(cell.piece, other) == edge_of(other.piece, cell))
}
