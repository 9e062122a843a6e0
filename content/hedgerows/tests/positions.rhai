// Sets up the game with just these tiles on offer.
fn offering(ids) {
    set_up();
    for tile in offered_tiles() { lift(tile); }
    for (id, index) in ids { place(create(id), game.offer[index]); }
}

fn put(seat, id, square) {
    put_turned(seat, id, square, 0)
}

fn put_turned(seat, id, square, turns) {
    let tile = create(id, seat);
    rotate(tile, turns);
    place(tile, cell_on(seat.farm, square));
}

fn tile_at(seat, square) {
    cell_on(seat.farm, square).piece
}

fn offered_ids() {
    offered_tiles().map(|tile| tile.id)
}

fn store(seat) {
    amounts(seat.goods)
}
