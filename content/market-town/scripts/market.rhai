// MT-BUY-1
fn open_stall(seat) {
    move(seat.hand, seat.stall);
    let money = having(seat.stall, "kind", "money");
    let takings = total(money, "coins");
    seat.coins += takings;
    narrate(|| log(`${seat} lays out ${grouped(seat.stall.cards)}, for ${counted(takings, "coin")}.`));
    play(seat.stall.filter(|card| !is_folk(card)), seat);   // so that `sim` counts them, and a mod can give them effects
    emit("market_opens", #{ buyer: seat });
}

// MT-BUY-2, MT-BUY-3
fn shop(seat) {
    loop {
        let wares = for_sale().filter(|card| price(seat, card) <= seat.coins && pile(seat.basket, card.id).is_empty());
        if wares.is_empty() { return; }
        let text = `Buy a card? You have ${counted(seat.coins, "coin")}.`;
        if seat.discount > 0 { text += ` Each costs ${seat.discount} less than it says.`; }
        let card = choose(seat, text, wares, #{ topic: "buy", pass: going_home(seat) });
        if card == () { return; }
        buy(seat, card);
    }
}

fn going_home(seat) {
    `Go home, keeping ${counted(min(seat.coins, seat.purse), "coin")}`
}

// MT-BUY-4
fn for_sale() {
    game.supply.piles.filter(|card| card.kind != "pest")
}

fn price(seat, card) {
    max(card.cost - seat.discount, constants.least_price)
}

fn buy(seat, card) {
    let paid = price(seat, card);
    seat.coins -= paid;
    move(card, seat.basket);
    let text = `${seat} buys ${card} for ${counted(paid, "coin")}`;
    if card.kind == "property" {
        narrate(|| moment(`${text}, and has ${counted(seat.points, "point")}.`));
    } else {
        log(`${text}.`);
    }
    tell_if_sold_out(card);
}

fn take_from_supply(card, to) {
    move(card, to);
    tell_if_sold_out(card);
}

fn tell_if_sold_out(card) {
    if !pile(game.supply, card.id).is_empty() { return; }
    let empty = counted(game.supply.empty_piles.len(), "pile is", "piles are");
    let outlook = if why_over() == () { `${options.piles_to_end} end the game` } else { "this is the last week" };
    moment(`That was the last ${card}. Now ${empty} empty: ${outlook}.`);
}

// MT-HOME-1, MT-HOME-2
fn go_home(seat) {
    let kept = min(seat.coins, seat.purse);
    let of_all = if kept < seat.coins { ` of ${seat.coins}` } else { "" };
    if seat.coins > 0 { log(`${seat} keeps ${counted(kept, "coin")}${of_all}.`); }
    seat.coins = kept;
    for zone in [seat.at_work, seat.stall, seat.basket] { move(zone, seat.discards); }
    draw_cards(seat, constants.hand_size);
}
