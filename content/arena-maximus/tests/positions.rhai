// A face-up track of clear tiles, with an empty-handed test chariot for each seat on the start tile.
fn practice_track() {
    for cell in game.cells {
        lay(cell.index, "plain");
    }
    for seat in seats {
        ride(seat, "steady");
    }
    line_up(seats[0]);
}

fn replace(zone, id) {
    move(zone, game.spares);
    create_card(id, zone)
}

fn lay(index, id) {
    let tile = replace(game.cells[index].tile, id);
    reveal(tile);
}

fn hide_from(index) {
    for cell in game.cells.extract(index) {
        conceal(cell.tile);
    }
}

fn ride(seat, id) {
    replace(seat.chariot, id);
}

fn stand(seat, progress) {
    seat.progress = progress;
    place(seat.marker, game.cells[progress % lap_length()]);
}

fn gallop(seat, speed) {
    for card in 0..speed {
        create_card("whip-green", seat.pool);
    }
}

fn wreck(seat) {
    seat.damage = seat.chariot_score;
    seat.wheel = "broken";
    seat.status = "wrecked";
}

// `W` is a red Whip, `R` a red Rein and `M` a red Magic card.
fn hold(seat, letters) {
    let ids = #{ W: "whip-red", R: "rein-red", M: "magic-red" };
    for letter in letters.chars() {
        create_card(ids[`${letter}`], seat.hand);
    }
}

fn tile_at(index) {
    game.cells[index].tile.top.id
}

fn exposed() {
    game.cells.filter(|cell| is_exposed(cell)).map(|cell| cell.index)
}

fn shapes(from, to) {
    tally(game.cells.extract(from..=to).map(|cell| cell.tile.top), "shape")
}

fn spell_named(id) {
    game.spellbook.find(|card| card.id == id)
}
