// A plain chariot: four horses of speed 5, 40 END, 8 hits, a normal car and no driver modifier.
fn enter(seat, square) {
    let chariot = create_chariot(seat);
    chariot.horses = [5, 5, 5, 5];
    chariot.endurance = 40;
    chariot.full_hits = 8;
    chariot.hits = 8;
    at(chariot, square);
    chariot
}

fn at(chariot, square) {
    place(chariot.team, cell_named(square));
    place(chariot.car, cell_named(square).behind);
}

fn clear_track() {
    for chariot in chariots() {
        for piece in [chariot.team, chariot.car, chariot.body, chariot] { destroy(piece); }
    }
}

fn skilled(chariot, modifier) {
    chariot.pdm = modifier;
    chariot.cdm = modifier;
}

fn drive(chariot, speed) {
    chariot.written = speed;
    take_phase(chariot);
}

fn litter(kind, square) {
    let obstacle = create(kind);
    place(obstacle, cell_named(square));
}

fn squares_of(kind) { pieces(kind).map(|piece| piece.cell) }

// As after a flip in an earlier turn.
fn dragged(chariot) {
    lift(chariot.car);
    throw_driver(chariot);
    game.thrown = [];
}

// As after cutting loose in an earlier turn, with the team gone.
fn on_foot(chariot, square) {
    leave_track(chariot);
    stand_up(chariot, cell_named(square));
}

fn kill_horse(chariot, horse) { hurt_horse(chariot, horse, chariot.horses[horse]); }

fn offered_moves(chariot) { move_choices(chariot, chariot.team.cell, free_run(chariot.team.cell, "ahead"), chariot.mf) }
