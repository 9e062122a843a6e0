fn take_turn(seat) {
    let sides = if seat.index == 0 { ["top", "bottom"] } else { ["left", "right"] };
    let cell = choose(seat, `Place a stone, to join ${sides[0]} and ${sides[1]}.`, game.empty_cells);
    place(create("stone", seat), cell);
    let chain = connected(cell);
    if touches(chain, sides[0]) && touches(chain, sides[1]) {
        end_game(seat, "a chain across the board", || `${seat} wins by joining ${sides[0]} and ${sides[1]}`);
    }
}
