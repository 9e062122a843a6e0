// GS-SET-1
fn set_up() {
    let numbers = [];
    for number in 1..=options.size {
        numbers.push(number);
    }
    game.prizes = numbers;
    for seat in seats {
        seat.bids = numbers;
    }
}

// GS-ROUND-1
fn turn_up_a_prize() {
    game.prize = pick(game.prizes, "prize");
    game.prizes = without(game.prizes, game.prize);
    log(`The prize is ${game.prize}`);
}

// GS-ROUND-2 to GS-ROUND-4
fn bid_for_it() {
    let question = `The prize is ${game.prize}. What do you bid?`;
    let bids = sealed(seats, |seat| choose(seat, question, seat.bids, #{ topic: "bid", skip_if_forced: true }));
    for (seat, index) in seats {
        log(`${seat} bids ${bids[index]}`);
        seat.bids = without(seat.bids, bids[index]);
    }
    if bids[0] == bids[1] {
        moment(`Both bid ${bids[0]}, so nobody scores the prize of ${game.prize}`);
    } else {
        let winner = if bids[0] > bids[1] { seats[0] } else { seats[1] };
        narrate(|| moment(`${winner} takes the prize of ${game.prize}: ${bids[winner.index]} beats ${bids[winner.rival.index]}`));
        winner.points += game.prize;
    }
}

// GS-END-1
fn judge() {
    let leaders = highest(seats, |seat| seat.points);
    let seat = leaders[0];
    if leaders.len() == 1 {
        end_game(seat, "more points", || `${seat} wins by ${counted(seat.points, "point")} to ${seat.rival.points}`);
    } else {
        end_game([], "equal points", || `The game is drawn, with ${counted(seat.points, "point")} each`);
    }
}
