fn take_turn(seat) {
    let at_stake = 0;
    while rolls_on(seat, at_stake) {
        let face = roll("d6");
        if face == 1 {
            return;
        }
        at_stake += face;
    }
    seat.points += at_stake;
    if seat.points >= options.target {
        end_game(seat, "reaching the target");
    }
}

fn rolls_on(seat, at_stake) {
    choose(seat, `You have ${at_stake} at stake.`, ["roll", "hold"], #{ topic: "roll", context: at_stake, announce: true }) == "roll"
}
