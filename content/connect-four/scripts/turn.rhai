fn take_turn(seat) {
    let cell = choose(seat, "Drop a disc down a column. Where does it land?", open_ends("south"));
    place(create("disc", seat), cell);
    if longest_line(cell) >= 4 {
        end_game(seat, "four in a row", || `${seat} wins with ${line_words(cell)}`);
    } else if game.board_is_full {
        end_game([], "a full board", "A draw: the board is full, and nobody has four in a line");
    }
}

fn line_words(cell) {
    for way in constants.ways {
        let first = end_of_run(cell, way.back);
        let last = end_of_run(cell, way.on);
        let length = distance(first, last, way.on) + 1;
        if length >= 4 {
            return `${length} discs ${way.words}, from ${first} to ${last}`;
        }
    }
}

// The furthest cell along a link that its owner's discs reach without a gap.
fn end_of_run(cell, link) {
    let next = walk(cell, link, 1);
    if next?.piece?.owner == cell.piece.owner { end_of_run(next, link) } else { cell }
}
