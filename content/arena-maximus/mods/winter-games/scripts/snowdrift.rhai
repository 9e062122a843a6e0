// The lost speed shortens the move under way.
fn plough_through(seat) {
    if seat.pool.count > 1 {
        log(`The snow slows ${seat}`);
        spend(seat.pool.top);
    }
}
