// Oldest first.
fn offered_tiles() {
    occupied(game.offer).map(|cell| cell.piece)
}

// HR-OFFER-1
fn fill_offer() {
    for (tile, index) in offered_tiles() { place(tile, game.offer[index]); }
    for cell in game.offer {
        if cell.is_empty && !off_board("tile").is_empty() { place(pick(off_board("tile"), "tile"), cell); }
    }
}

// HR-OFFER-2
fn retire_oldest() {
    let oldest = game.offer[0].piece;
    if oldest == () { return; }
    lift(oldest);
    log(`${oldest.name}, the oldest tile on offer, goes back in the bag.`);
    fill_offer();
}
