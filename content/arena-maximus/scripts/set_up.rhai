fn set_up() {
    lay_track();
    for seat in seats {
        take_chariot(seat);
        refill(seat);
    }
    let first = pick(seats, "first player");
    line_up(first);
}

// AM-SETUP-5 to AM-SETUP-12
fn lay_track() {
    for cell in game.cells {
        draw(value_of(game, `${cell.section}_tiles`), cell.tile);
    }
    let start = game.cells[0];
    reveal(start.tile);
    expose_ahead(start, max(constants.tiles_shown_at_start, options.tiles_ahead));
}

// AM-SETUP-1 to AM-SETUP-3
fn take_chariot(seat) {
    let chariot = draw(game.garage, seat.chariot);
    log(`${seat} drives the ${chariot}: Beast ${seat.beast}, Driver ${seat.driver}, Chariot ${seat.chariot_score}`);
}

// AM-SETUP-14 to AM-SETUP-17
fn line_up(first) {
    for seat in [first] + first.others {
        seat.marker = create("marker", seat);
        place(seat.marker, game.cells[0]);
    }
}
