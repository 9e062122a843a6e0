// For the search bot: points, the strength that is left, and how far Karst has still to go.
fn evaluate(seat) {
    let lead = standing(seats[0]) - standing(seats[1]) - constants.worth.hex_to_go * hexes_to_go(seats[0]);
    if seat == seats[0] { lead } else { -lead }
}

fn standing(seat) {
    let units = pieces("unit", seat);
    constants.worth.point * seat.points + constants.worth.strength * (total(units, "attack") + total(units, "defence"))
}

fn hexes_to_go(seat) {
    let sum = 0;
    for town in towns_of(seat.rival) {
        let nearest = lowest(positions(seat), |cell| distance(cell, town));
        if !nearest.is_empty() { sum += distance(nearest[0], town); }
    }
    sum
}
