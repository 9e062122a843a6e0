// CB-BUILD-7: one pattern counts, and one hybrid.
fn best_pattern(seat) {
    let built = seat.chimera.count;
    let made = [];
    for combo in having(game.combos, "kind", "pattern") {
        if built >= combo.parts && is_made_by(combo, seat) {
            made.push(combo);
        }
    }
    best_combo(made)
}

fn best_hybrid(seat) {
    best_combo(hybrids_among(seat.chimera))
}

fn hybrids_among(parts) {
    let ids = tally(parts, "id").keys();
    having(game.combos, "needs", ids).filter(|combo| without(combo.needs, ids).is_empty())
}

// The most icons; among equals, the first listed.
fn best_combo(made) {
    if made.len() < 2 { made.get(0) } else { highest(made, |combo| (combo.strength ?? 0) + (combo.speed ?? 0) + (combo.vitality ?? 0))[0] }
}

fn declare_combos() {
    for seat in living() {
        for combo in without([seat.pattern, seat.hybrid], ()) {
            log(`${seat} has the combo ${combo}`);
            play(combo, seat);
        }
    }
}

// The rest are for the patterns' `is_made_by`.

fn most_alike(parts, field) {
    let counts = tally(parts, field).values();
    counts.sort();
    counts.pop() ?? 0
}

fn has_size_run(parts, length) {
    if tally(parts, "size").len() < length {
        return false;
    }
    parts.some(|part| (1..length).all(|step| count(parts, "size", part.size + step) > 0))
}
