fn moves(seat) {
    game.empty_cells.filter(|cell| !flanked(cell, seat).is_empty())
}

fn take_turn(seat) {
    let cells = moves(seat);
    if cells.is_empty() {
        if moves(seat.rival).is_empty() { count_discs(); }
        return log(`${seat} cannot move, and passes.`);
    }
    let cell = choose(seat, "Place a disc where it flanks the other colour.", cells);
    let taken = flanked(cell, seat);
    place(create("disc", seat), cell);
    set_owner(taken, seat);
    log(`${seat} plays ${cell}, and turns ${counted(taken.len(), "disc")}.`);
}

fn count_discs() {
    let most = highest(seats, |seat| pieces("disc", seat).len());
    if most.len() > 1 { end_game([], "as many discs each"); }
    let counts = `${pieces("disc", most[0]).len()} discs to ${pieces("disc", most[0].rival).len()}`;
    end_game(most, "more discs", `${most[0]} wins by ${counts}`);
}
