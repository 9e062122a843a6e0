// HR-DICE-1, HR-DICE-2
fn harvest(seat) {
    roll_dice(game.harvest);
    log(`${seat} rolls ${faces_of(game.harvest)}.`);
    for used in 0..seat.rerolls {
        let settings = #{ topic: "keep", pass: "Reroll any that are not kept" };
        let kept = choose_kept(seat, keeping_words(seat, seat.rerolls - used), game.harvest, settings);
        if kept.len() == game.harvest.len() { break; }
        roll_again(game.harvest);
        narrate(|| tell_reroll(seat, kept));
    }
    gather(seat);
}

// HR-DICE-3
fn gather(seat) {
    let goods = tally(game.harvest, "face");
    let crows = goods.remove("crow") ?? 0;
    gain(seat, goods);
    log(`${seat} harvests ${amounts(goods)}, and has ${amounts(seat.goods)}.`);
    emit("harvested", #{ seat: seat, crows: crows });
}

fn produce(tile, goods) {
    gain(tile.owner, goods);
    log(`${tile.owner}'s ${tile.name} gives ${amounts(goods)}.`);
}
