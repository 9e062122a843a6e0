fn lay_out() {
    for name in ["d5", "e4"] { place(create("disc", seats[0]), cell_named(name)); }
    for name in ["d4", "e5"] { place(create("disc", seats[1]), cell_named(name)); }
}

// The other seat's discs that a new one would trap in one direction.
fn trapped(seat, cell, direction) {
    let line = [];
    for other in ray(cell, direction, 7) {
        if other.is_empty { break; }
        if other.piece.owner == seat { return line; }
        line.push(other);
    }
    []
}

fn open_cells(seat) {
    game.empty_cells.filter(|cell| constants.directions.some(|direction| trapped(seat, cell, direction).len() > 0))
}

fn take_turn(seat) {
    let cells = open_cells(seat);
    if cells.is_empty() {
        if open_cells(seat.rival).is_empty() { count_discs(); }
        choose(seat, "You cannot trap anything.", ["pass"]);
        return;
    }
    let cell = choose(seat, "Where does your disc go?", cells);
    for direction in constants.directions {
        for other in trapped(seat, cell, direction) {
            destroy(other.piece);
            place(create("disc", seat), other);
        }
    }
    place(create("disc", seat), cell);
}

fn count_discs() {
    let leaders = highest(seats, |seat| pieces("disc", seat).len());
    end_game(if leaders.len() == 1 { leaders } else { [] }, "neither can move");
}
