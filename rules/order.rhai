// The running order of pieces on a track. `progress` names the pieces' value that says how far each has come.

// A piece's place among those in its cell, from 0 for the earliest arrival.
fn arrival_place(piece) {
    piece.cell.pieces.index_of(piece)
}

// From last place to first; of level pieces, the earlier arrival comes first.
fn hindmost_first(racers, progress) {
    sorted_by(racers, |piece| [value_of(piece, progress), arrival_place(piece)])
}

// From first place to last; of level pieces, the earlier arrival comes first.
fn foremost_first(racers, progress) {
    sorted_by(racers, |piece| [-value_of(piece, progress), arrival_place(piece)])
}

// The owners of pieces, in the same order.
fn owners_of(racers) {
    racers.map(|piece| piece.owner)
}
