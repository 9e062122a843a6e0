// Clears the board, and puts each colour on the cells that are named.
fn lay(black, white) {
    for disc in pieces("disc") { destroy(disc); }
    for name in black { place(create("disc", seats[0]), cell_named(name)); }
    for name in white { place(create("disc", seats[1]), cell_named(name)); }
}
