fn take_turn(seat) {
    let cell = choose(seat, "Drop a disc down a column. Where does it land?", open_ends("south"));
    place(create("disc", seat), cell);
    if longest_line(cell) >= 4 {
        end_game(seat, "four in a row");
    } else if game.board_is_full {
        end_game([], "a full board");
    }
}
