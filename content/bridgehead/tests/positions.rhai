fn unit(id) {
    pieces(id)[0]
}

// Puts units in hexes, as in `#{ pikes: "0402" }`, and takes all others out of the game.
fn deploy(hexes) {
    for piece in pieces("unit") {
        if piece.id in hexes { place(piece, cell_named(hexes[piece.id])); } else { destroy(piece); }
    }
}
