fn wipe(field, doomed) {
    for seat in living() {
        let parts = having(bench(seat), field, doomed);
        if !parts.is_empty() {
            discard(parts);
            log(`${seat} loses ${listed(parts)}`);
        }
    }
}

// All are picked out before any moves, so that none travels twice.
fn pass_left(kind) {
    let passed = seats.map(|seat| having(bench(seat), "kind", kind));
    for seat in living() {
        let receiver = having(seat.others, "alive", true)[0];
        for part in passed[seat.index] {
            move(part, bench(receiver));
            log(`${part} passes from ${seat} to ${receiver}`);
        }
    }
}
