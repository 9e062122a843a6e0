// BH-MOVE-1
fn move_units(seat) {
    let reach = reach_of_units(seat);
    loop {
        let move = ask_for_move(seat, reach);
        if move == () { return; }
        narrate(|| tell_move(move));
        move.piece.moved = true;
        occupy(move.piece, move.to);
    }
}

// Friends never bar a path, so each unit's reach holds for the whole phase.
fn reach_of_units(seat) {
    let enemies = positions(seat.rival);
    let going = #{
        cost: "cost", crossing: constants.crossing, one_step: true,   // BH-MOVE-2, BH-MOVE-3, BH-MOVE-4
        avoid: enemies, stop_at: neighbours(enemies),                 // BH-ZONE-1
    };
    let reach = #{};
    for unit in pieces("unit", seat) { reach[id_of(unit)] = reachable(unit.cell, unit.move, going); }
    reach
}

// Gives () when the seat is done, or has no move left.
fn ask_for_move(seat, reach) {
    let full = positions(seat).filter(|cell| cell.pieces.len() >= constants.stacking);   // BH-STACK-1
    let movers = having(pieces("unit", seat), "moved", false);
    let text = `Move a unit (turn ${game.round} of ${options.turns}).`;
    let settings = #{ pass: "Finish moving", skip_if_forced: true, topic: "move" };
    choose_move(seat, text, movers, |unit| without(reach[id_of(unit)], full), settings)
}

// The hex of each of a seat's units.
fn positions(seat) {
    pieces("unit", seat).map(|unit| unit.cell)
}

// BH-TOWN-1
fn occupy(unit, cell) {
    place(unit, cell);
    if cell.town != () && cell.holder != unit.owner {
        cell.holder = unit.owner;
        moment(`${unit.owner} takes ${cell.town}, worth ${counted(cell.worth, "point")}.`, "BH-TOWN-1");
    }
}

fn rest(seat) {
    for unit in pieces("unit", seat) {
        unit.moved = false;
        unit.fought = false;
    }
    for cell in having(game.cells, "attacked", true) { cell.attacked = false; }
}
