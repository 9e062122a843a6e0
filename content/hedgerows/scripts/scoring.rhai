// HR-SCORE-1. The effects of tiles add to this.
fn farm_points(seat) {
    let cells = occupied(seat.farm);
    printed_points(cells) + hedge_points(cells) + stream_points(cells)
}

fn printed_points(cells) {
    total(cells.map(|cell| cell.piece), "points")
}

// HR-SCORE-2
fn hedge_points(cells) {
    let longest = 0;
    for hedgerow in groups(cells, |from, to| edge_between(from, to) == "hedge") {
        longest = max(longest, hedgerow.len());
    }
    constants.hedge_points * max(longest - 1, 0)
}

// HR-SCORE-3
fn stream_points(cells) {
    if cells.is_empty() { 0 } else { constants.stream_points * watered(cells).len() }
}

fn watered(cells) {
    let source = home(cells[0].owner);
    without(connected(source, |from, to| to in cells && edge_between(from, to) == "stream"), source)
}

// One of the two cells may be empty, to try it out: whatever is laid there will have to match the other.
fn edge_between(from, to) {
    if from.is_empty { edge_of(to.piece, from) } else { edge_of(from.piece, to) }
}

// What any tile that fits an empty cell would add there.
fn gains_at(cell) {
    let now = occupied(cell.owner.farm);
    let next = now + [cell];
    #{ hedge: hedge_points(next) - hedge_points(now), stream: stream_points(next) - stream_points(now) }
}

fn is_watered(tile) {
    tile.cell in watered(occupied(tile.owner.farm))
}

fn tiles_beside(cell) {
    occupied(neighbours(cell)).len()
}

fn breakdown(seat) {
    let cells = occupied(seat.farm);
    let parts = #{ printed: printed_points(cells), hedge: hedge_points(cells), stream: stream_points(cells) };
    parts.bonus = seat.points - parts.printed - parts.hedge - parts.stream;
    parts
}
