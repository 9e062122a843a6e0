// WH-PLAY-1
fn playing_order() {
    [game.leader] + game.leader.others
}

// () until the leader has played.
fn suit_led() {
    game.leader.played.top?.suit
}

fn play_card(seat) {
    if seat == game.dealer { move(game.turned, seat.hand); }   // WH-DEAL-3
    let choices = seat.hand.map(|card| #{ value: card, forbidden: why_not(seat, card) });
    let is_lead = seat == game.leader;
    let text = if is_lead { "Lead a card." } else { `Play a card: ${suit_led()} were led.` };
    let card = choose(seat, `${text} Trumps are ${game.trumps}.`, choices);
    move(card, seat.played);
    log(`${seat} ${if is_lead { "leads" } else { "plays" }} ${card}.`);
    play(card, seat);   // so that `sim` counts it, and a mod can give a card an effect
}

// WH-PLAY-2
fn why_not(seat, card) {
    let led = suit_led();
    if led != () && card.suit != led && count(seat.hand, "suit", led) > 0 {
        `you must follow suit with ${led}`
    }
}

// WH-PLAY-3: any trump beats the suit led, and the other suits cannot win.
fn strength(card) {
    if card.suit == game.trumps { 100 + card.rank } else if card.suit == suit_led() { card.rank } else { 0 }
}

fn winning_card() {
    let cards = seats.filter(|seat| !seat.played.is_empty).map(|seat| seat.played.top);
    highest(cards, |card| strength(card))[0]
}

// WH-PLAY-4
fn take_trick() {
    let card = winning_card();
    let winner = card.owner;
    winner.tricks += 1;
    narrate(|| tell_trick(winner, card));
    game.leader = winner;
    for seat in seats { move(seat.played, game.taken); }
}

fn tell_trick(winner, card) {
    let why = if card.suit == game.trumps { "the highest trump" } else { `the highest of the ${card.suit}` };
    let tricks = `${total(side(winner), "tricks")} to ${total(side(winner.next), "tricks")}`;
    moment(`${winner} takes the trick with ${card}, ${why}. Tricks for ${side_name(winner)}: ${tricks}.`);
}
