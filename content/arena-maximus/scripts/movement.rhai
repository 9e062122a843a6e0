// AM-MOVE-1, AM-BLOCK-6, AM-TELE-2
fn move_chariot(actor) {
    offer_spells(actor, "before-moving");
    actor.stage = "moving";
    while actor.steps_taken < actor.speed && advance(actor, 1, 1) {
        if options.teleport_any_step && actor.steps_taken < actor.speed {
            offer_spells(actor, "before-moving");
        }
    }
    actor.stage = "done";
}

// AM-MOVE-3, AM-MOVE-4: enters the cell `tiles` ahead, using up `steps` of movement. Gives false if a block stands.
fn advance(mover, tiles, steps) {
    let cell = walk(mover.marker.cell, "ahead", tiles);
    let is_safe = options.safe_past_line && mover.progress + tiles >= finish_line();
    let is_contested = !is_safe && !cell.is_empty;
    if is_contested {
        let rivals = fair_game(owners_of(cell.pieces));
        offer_rams(mover, cell, rivals);
        if is_blocked(mover, fair_game(rivals)) {
            return false;
        }
    }
    mover.steps_taken += steps;
    arrive(mover, cell, tiles);
    if !is_safe {
        play(cell.tile.top, mover);
    }
    if is_contested {
        // A mod's tile may have moved the chariot on.
        let here = mover.marker.cell;
        offer_attacks(mover, here, fair_game(without(owners_of(here.pieces), mover)));
    }
    true
}

// AM-MOVE-2
fn arrive(mover, cell, tiles) {
    let marker = mover.marker;
    let origin = marker.cell;
    place(marker, cell);
    mover.progress += tiles;
    mover.pending_reach = 0;
    let index = cell.index;
    log(`${mover} enters tile ${index}: ${cell.tile.top}`);
    if index < tiles && mover.progress >= finish_line() {
        moment(`${mover} crosses the finish line. The farthest beyond it when this round ends will win`, "AM-GOAL-2");
    }
    if tiles > 1 {
        expose_ahead(origin, tiles);
    }
    expose_ahead(cell, options.tiles_ahead);
}

fn expose_ahead(from, tiles) {
    for cell in ray(from, "ahead", tiles) {
        let tile = cell.tile.top;
        if !tile.face_up {
            reveal(tile);
            log(`Tile ${cell.index} is turned up: ${tile}`);
        }
    }
}

fn is_exposed(cell) {
    !cell.tile.shown.is_empty()
}

// Those whose chariots can be hit, and can block.
fn fair_game(rivals) {
    let racing = having(rivals, "status", "racing");
    if options.safe_past_line { racing.filter(|seat| seat.progress < finish_line()) } else { racing }
}
