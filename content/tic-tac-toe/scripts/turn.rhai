fn take_turn(seat) {
    let cell = choose(seat, "Mark which cell?", game.empty_cells);
    place(create("mark", seat), cell);
    if longest_line(cell) == 3 {
        end_game(seat, "three in a row", || `${seat} wins with three ${line_words(seat, cell)}`);
    } else if game.board_is_full {
        end_game([], "a full board", "A draw: the board is full, and nobody has three in a line");
    }
}

fn line_words(seat, cell) {
    let marked = pieces("mark", seat).map(|mark| mark.cell);
    if count(marked, "row", cell.row) == 3 {
        `along row ${cell.row}`
    } else if count(marked, "column", cell.column) == 3 {
        `up column ${id_of(cell).sub_string(0, 1)}`
    } else {
        `on a diagonal, completed at ${cell}`
    }
}
