// KP-DEAL-2
fn deal(seat) {
    pay_a_chip(seat);
    draw(game.deck, seat.hand);
}

// KP-BET-1, KP-BET-2
fn open_betting(opener) {
    if !bets(opener, "Bet a chip, or pass?") {
        return;
    }
    let bettors = [opener];
    for seat in opener.others {
        if bets(seat, `${opener} has bet. Bet a chip to call, or pass to fold?`) {
            bettors.push(seat);
        }
    }
    if bettors.len() == 1 {
        take_pot(opener, "everybody else folding");
    } else {
        show_down(bettors);
    }
}

fn bets(seat, question) {
    let has_bet = choose(seat, question, ["pass", "bet"], #{ topic: "bet", announce: true }) == "bet";
    if has_bet {
        pay_a_chip(seat);
    }
    has_bet
}

fn pay_a_chip(seat) {
    seat.chips -= 1;
    game.pot += 1;
}

// KP-END-1
fn show_down(contenders) {
    for seat in contenders {
        reveal(seat.hand);
    }
    take_pot(highest(contenders, |seat| seat.hand.top.rank)[0], "the highest card");
}

fn take_pot(winner, reason) {
    let pot = game.pot;
    winner.chips += pot;
    game.pot = 0;
    end_game(winner, reason, || `${winner} wins the pot of ${pot} chips, a gain of ${winner.chips}: ${why_won(winner)}`);
}

fn why_won(winner) {
    let card = winner.hand.top;
    if card.face_up { `the ${card} is the highest card shown` } else { "nobody calls the bet" }
}
