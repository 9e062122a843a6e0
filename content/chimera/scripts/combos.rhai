// CB-BUILD-7: one pattern counts, and one hybrid.
fn best_pattern(seat) {
    best_combo(having(game.combos, "kind", "pattern").filter(|combo| is_made_by(combo, seat)))
}

fn best_hybrid(seat) {
    let built = tally(seat.chimera, "id").keys();
    best_combo(having(game.combos, "needs", built).filter(|combo| without(combo.needs, built).is_empty()))
}

// The most icons; among equals, the first listed.
fn best_combo(made) {
    highest(made, |combo| (combo.strength ?? 0) + (combo.speed ?? 0) + (combo.vitality ?? 0)).get(0)
}

// The rest are for the patterns' `is_made_by`.

fn most_alike(seat, field) {
    tally(seat.chimera, field).values().reduce(|most, alike| max(most, alike), 0)
}

fn kinds_of(seat, field) {
    tally(seat.chimera, field).len()
}

// A wild part makes up for one of the wrong class, but not for a missing one.
fn with_wild(seat, fitting) {
    min(fitting + seat.wild_parts, seat.chimera.count)
}

fn longest_size_run(seat) {
    let sizes = seat.chimera.cards.map(|part| part.size);
    let longest = 0;
    for lowest in sizes {
        let run = 1;
        while lowest + run in sizes {
            run += 1;
        }
        longest = max(longest, run);
    }
    longest
}
