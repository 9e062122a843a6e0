// AM-MOVE-1, AM-BLOCK-6, AM-TELE-2
fn move_chariot(actor) {
    offer_spells(actor, "before-moving");
    while actor.steps_taken < actor.speed {
        actor.stage = "moving";
        if !advance(actor, 1, 1) {
            end_turn(actor);
        }
        if options.teleport_any_step && actor.steps_taken < actor.speed {
            offer_spells(actor, "before-moving");
        }
    }
}

// AM-MOVE-3, AM-MOVE-4: enters the cell `tiles` ahead, using up `steps` of movement. Gives false if a block stands.
fn advance(mover, tiles, steps) {
    let cell = walk(mover.marker.cell, "ahead", tiles);
    let is_safe = is_safe_at(mover.progress + tiles);
    let is_contested = !is_safe && !cell.is_empty;
    if is_contested {
        offer_rams(mover, cell);
        if is_blocked(mover, cell) {
            return false;
        }
    }
    mover.steps_taken += steps;
    arrive(mover, cell, tiles);
    if !is_safe {
        play(cell.tile.top, mover);
    }
    if is_contested {
        offer_attacks(mover, mover.marker.cell);
    }
    true
}

// AM-MOVE-2
fn arrive(mover, cell, tiles) {
    let origin = mover.marker.cell;
    place(mover.marker, cell);
    mover.progress += tiles;
    mover.pending_reach = 0;
    log(`${mover} enters tile ${cell.index}: ${cell.tile.top}`);
    if cell.index < tiles && mover.progress >= finish_line() {
        log(`${mover} crosses the finish line`);
    }
    expose_ahead(origin, tiles + options.tiles_ahead);
}

fn expose_ahead(from, tiles) {
    for cell in ray(from, "ahead", tiles) {
        if !is_exposed(cell) {
            reveal(cell.tile);
            log(`Tile ${cell.index} is turned up: ${cell.tile.top}`);
        }
    }
}

fn is_exposed(cell) {
    !cell.tile.shown.is_empty()
}

fn is_safe_at(progress) {
    options.safe_past_line && progress >= finish_line()
}

// Whether a chariot can be hit, and can block.
fn is_fair_game(seat) {
    seat.status == "racing" && !is_safe_at(seat.progress)
}

fn rivals_on(cell, mover) {
    owners_of(cell.pieces).filter(|seat| seat != mover && is_fair_game(seat))
}
