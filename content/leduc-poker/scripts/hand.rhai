// LP-DEAL-1
fn deal(seat) {
    pay(seat, constants.ante);
    draw(game.deck, seat.hand);
}

// LP-BET-1, LP-BET-4
fn betting_round(raise) {
    let seat = seats[0];
    if act(seat, 0, raise, ["check", "raise"]) == "check" {
        seat = seat.rival;
        if act(seat, 0, raise, ["check", "raise"]) == "check" {
            return;
        }
    }
    // LP-BET-2, LP-BET-3
    for raises in 1..=constants.most_raises {
        seat = seat.rival;
        let actions = if raises < constants.most_raises { ["fold", "call", "raise"] } else { ["fold", "call"] };
        if act(seat, raise, raise, actions) == "call" {
            return;
        }
    }
}

fn act(seat, owed, raise, actions) {
    let action = choose(seat, betting_question(owed, raise, actions), actions, #{ topic: "bet", announce: true });
    switch action {
        "call" => pay(seat, owed),
        "raise" => pay(seat, owed + raise),
        "fold" => share_pot([seat.rival], "a fold"),
    }
    action
}

fn betting_question(owed, raise, actions) {
    if owed == 0 {
        `Check, or raise by ${raise} chips?`
    } else if "raise" in actions {
        `Fold, call for ${owed} chips, or raise for ${owed + raise}?`
    } else {
        `Fold, or call for ${owed} chips?`
    }
}

fn pay(seat, chips) {
    seat.chips -= chips;
    game.pot += chips;
}

// LP-END-1
fn show_down() {
    for seat in seats {
        reveal(seat.hand);
    }
    share_pot(highest(seats, |seat| strength(seat.hand.top)), "the showdown");
}

fn strength(card) {
    [card.rank == game.community.top.rank, card.rank]
}

// LP-END-2
fn share_pot(winners, reason) {
    let pot = game.pot;
    for seat in winners {
        seat.chips += pot / winners.len();
    }
    game.pot = 0;
    let seat = winners[0];
    if winners.len() == 1 {
        end_game(seat, reason, || `${seat} wins the pot of ${pot} chips, a gain of ${seat.chips}: ${why_won(seat)}`);
    } else {
        end_game([], reason, || `The pot of ${pot} chips is split: the ${seat.hand.top} ties the ${seat.rival.hand.top}`);
    }
}

fn why_won(seat) {
    let card = seat.hand.top;
    if !card.face_up {
        `${seat.rival} folds`
    } else if card.rank == game.community.top.rank {
        `the ${card} makes a pair, which beats the ${seat.rival.hand.top}`
    } else {
        `with no pair, the ${card} beats the ${seat.rival.hand.top}`
    }
}
