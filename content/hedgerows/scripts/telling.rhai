// "hedge north and east, stream south". Grass goes without saying.
fn edge_words(edges) {
    let phrases = [];
    for feature in constants.features {
        let sides = (0..edges.len()).filter(|side| edges[side] == feature).map(|side| constants.sides[side]);
        if !sides.is_empty() { phrases.push(`${feature} ${listed(sides)}`); }
    }
    if phrases.is_empty() { "grass all round" } else { joined(phrases, "; ") }
}

fn joined(phrases, mark) {
    phrases.reduce(|text, phrase, index| if index == 0 { phrase } else { `${text}${mark}${phrase}` })
}

fn tile_words(tile) {
    let words = `${counted(tile.points, "point")}; ${edge_words(tile.edges)}.`;
    if tile.text == "" { words } else { `${words} ${tile.text}` }
}

// Where there is one way to turn the tile, no other question follows, so this says how it will lie.
fn place_words(tile, cell) {
    let beside = occupied(neighbours(cell))[0];
    let words = `${cell.short_name}, ${direction(beside, cell)} of ${beside.piece.name}`;
    let turns = fitting_turns(tile, cell);
    if turns.len() == 1 { words += `: ${edge_words(edges_after(tile, turns[0]))}`; }
    let gains = gains_at(cell);
    if gains.hedge + gains.stream > 0 { words += ` (scores ${score_words(gains)})`; }
    words
}

fn score_words(parts) {
    let scoring = constants.score_parts.filter(|part| (parts.get(part.id) ?? 0) != 0);
    listed(scoring.map(|part| `${parts[part.id]} ${part.words}`))
}

fn keeping_words(seat, rerolls) {
    `Keep which dice? You have ${counted(rerolls, "reroll")} left, and ${amounts(seat.goods)} in store.`
}

fn faces_of(dice) {
    listed(dice.map(|die| die.face))
}

fn tell_reroll(seat, kept) {
    log(`${seat} keeps ${faces_of(kept)}, and rerolls: ${faces_of(without(game.harvest, kept))}.`);
}

fn tell_building(tile, paid, before) {
    let seat = tile.owner;
    log(`${seat} pays ${amounts(paid)}, and lays ${tile.name} at ${tile.cell.short_name}: ${edge_words(tile.edges)}.`);
    let gains = breakdown(seat);
    for part in gains.keys() { gains[part] -= before[part]; }
    if gains.values().all(|points| points == 0) { return; }
    moment(`${seat} scores ${score_words(gains)}, and has ${counted(seat.points, "point")}.`, "HR-SCORE-1");
}
