fn take_turn(seat) {
    let cell = choose(seat, "Mark which cell?", game.empty_cells);
    place(create("mark", seat), cell);
    if longest_line(cell) == 3 {
        end_game(seat, "three in a row");
    } else if game.board_is_full {
        end_game([], "a full board");
    }
}
