fn take_turn(seat) {
    let landings = open_ends("south");
    let cell = choose(seat, "Drop a disc down a column. Where does it land?", landings, #{ topic: "drop" });
    place(create("disc", seat), cell);
    if longest_line(cell) >= 4 {
        end_game(seat, "four in a row");
    } else if landings.len() == 1 && cell.north == () {
        end_game([], "a full board");
    }
}
