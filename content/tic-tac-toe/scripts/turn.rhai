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
    let column = id_of(cell).sub_string(0, 1);
    if count(marked, "row", cell.row) == 3 {
        `along row ${cell.row}, ${between_ends("a" + cell.row, "c" + cell.row)}`
    } else if count(marked, "column", cell.column) == 3 {
        `up column ${column}, ${between_ends(column + 1, column + 3)}`
    } else if cell_named("a1") in marked && cell_named("c3") in marked {
        `on a diagonal, ${between_ends("a1", "c3")}`
    } else {
        `on a diagonal, ${between_ends("a3", "c1")}`
    }
}

// The page draws a line between two cells that an ending names.
fn between_ends(first, last) { `from ${cell_named(first)} to ${cell_named(last)}` }
