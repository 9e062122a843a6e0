fn store_of(seat) { seat.index * 7 + 6 }

fn pits_of(seat) { (store_of(seat) - 6)..store_of(seat) }

fn full_pits(seat) { pits_of(seat).filter(|pit| game.holes[pit] > 0) }

fn take_turn(seat) {
    let last;
    do {
        last = sow(seat, choose(seat, "Which pit do you sow from?", full_pits(seat)));
        capture(seat, last);
        if seats.some(|either| full_pits(either).is_empty()) { count_seeds(); }
    } while last == store_of(seat);
}

// Gives the hole in which the last seed falls.
fn sow(seat, hole) {
    let in_hand = game.holes[hole];
    game.holes[hole] = 0;
    while in_hand > 0 {
        hole = (hole + 1) % 14;
        if hole == store_of(seat.rival) { continue; }
        game.holes[hole] += 1;
        in_hand -= 1;
    }
    hole
}

fn capture(seat, last) {
    if last !in pits_of(seat) || game.holes[last] != 1 { return; }
    let opposite = 12 - last;
    if game.holes[opposite] == 0 { return; }
    game.holes[store_of(seat)] += game.holes[opposite] + 1;
    game.holes[opposite] = 0;
    game.holes[last] = 0;
}

fn seeds_of(seat) {
    let seeds = game.holes[store_of(seat)];
    for pit in pits_of(seat) { seeds += game.holes[pit]; }
    seeds
}

fn count_seeds() {
    let leaders = highest(seats, |seat| seeds_of(seat));
    end_game(if leaders.len() == 1 { leaders } else { [] }, "one side is empty");
}
