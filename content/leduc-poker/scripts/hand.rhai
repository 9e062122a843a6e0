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
    let action = choose(seat, `You owe ${owed}, and a raise is ${raise} more.`, actions, #{ topic: "bet", announce: true });
    switch action {
        "call" => pay(seat, owed),
        "raise" => pay(seat, owed + raise),
        "fold" => share_pot([seat.rival], "a fold"),
    }
    action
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
    for seat in winners {
        seat.chips += game.pot / winners.len();
    }
    game.pot = 0;
    end_game(if winners.len() == 1 { winners } else { [] }, reason);
}
