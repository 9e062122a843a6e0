fn take_turn(seat) {
    let free = game.empty_cells;
    let cell = choose(seat, "Mark which cell?", free, #{ topic: "mark" });
    place(create("mark", seat), cell);
    if longest_line(cell) == 3 {
        end_game(seat, "three in a row");
    } else if free.len() == 1 {
        end_game([], "a full board");
    }
}
