fn take_turn(seat) {
    let at_stake = 0;
    while rolls_on(seat, at_stake) {
        let face = roll_quietly("d6").total;
        if face == 1 {
            moment(`${seat} rolls a 1: bust, with ${at_stake} lost and ${seat.points} safe in the bank`);
            return;
        }
        at_stake += face;
        log(`${seat} rolls a ${face}: ${at_stake} at stake`);
    }
    seat.points += at_stake;
    log(`${seat} holds, banks ${at_stake} and has ${seat.points}`);
    if seat.points >= options.target {
        end_game(seat, "reaching the target", `${seat} is first to ${options.target}, and wins with ${seat.points}`);
    }
}

fn rolls_on(seat, at_stake) {
    let text = `You have ${at_stake} at stake. Roll and risk a 1, or hold and bank it?`;
    choose(seat, text, ["roll", "hold"], #{ topic: "roll", context: at_stake }) == "roll"
}
