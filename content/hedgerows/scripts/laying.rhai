// HR-LAY-1, HR-LAY-2, HR-LAY-3
fn lay(seat, tile) {
    let cell = choose_cell(seat, tile);
    rotate(tile, choose_turn(seat, tile, cell));
    set_owner(tile, seat);
    place(tile, cell);
}

fn choose_cell(seat, tile) {
    let choices = places_for(seat, tile).map(|cell| #{
        id: cell.short_name, value: cell, from: tile, at: cell, label: place_words(tile, cell),
    });
    choose(seat, `Lay ${tile.name} where?`, choices, #{ topic: "place", context: tile, skip_if_forced: true })
}

fn choose_turn(seat, tile, cell) {
    let choices = fitting_turns(tile, cell).map(|turns| #{
        id: `turn-${turns}`, value: turns, from: tile, at: cell, turns: turns,
        label: edge_words(edges_after(tile, turns)),
    });
    let settings = #{ topic: "turn", context: #{ tile: tile, cell: cell }, skip_if_forced: true };
    choose(seat, `Which way round does ${tile.name} lie at ${cell.short_name}?`, choices, settings)
}

fn places_for(seat, tile) {
    frontier(seat.farm).filter(|cell| fits(tile, cell))
}

fn fits(tile, cell) {
    !fitting_turns(tile, cell).is_empty()
}

fn matches_neighbours(cell) {
    occupied(neighbours(cell)).all(|other| edge_of(cell.piece, other) == edge_of(other.piece, cell))
}
