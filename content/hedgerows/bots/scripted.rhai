fn bot_scripted(seat, question) {
    let choices = question.choices.filter(|choice| choice.name != "pass");
    switch question.topic {
        "keep" => keep_die(seat, choices),
        "buy" => highest(choices, |choice| tile_worth(seat, choice.value))[0],
        "pay" => highest(choices, |choice| stock_worth(seat, choice.value))[0],
        "place" => highest(choices, |choice| place_worth(question.context, choice.value))[0],
        "turn" => highest(choices, |choice| turn_worth(question.context.tile, question.context.cell, choice.value))[0],
        "forage" => lowest(choices, |choice| seat.goods[choice.value])[0],
    }
}

// Keep what the best tile in reach still needs. Once that is paid for, keep anything but a crow.
fn keep_die(seat, choices) {
    let wanted = wanted_goods(seat);
    let dice = choices.filter(|choice| choice.name != "keep-all");
    let useful = dice.filter(|choice| !choice.value.kept && choice.value.face != "crow");
    useful.find(|choice| wanted.is_empty() || choice.value.face in wanted) ?? "pass"
}

fn wanted_goods(seat) {
    let loose = count(game.harvest, "kept", false);
    let in_reach = offered_tiles().filter(|tile| lacking(seat, tile).len() <= loose);
    if in_reach.is_empty() { [] } else { lacking(seat, highest(in_reach, |tile| rough_worth(tile))[0]) }
}

// One item for each good that the cost names, and that neither the stock nor a kept die gives.
fn lacking(seat, tile) {
    let kept = having(game.harvest, "kept", true);
    let goods = [];
    for good in game.resources {
        let short = (tile.cost.get(good) ?? 0) - seat.goods[good] - count(kept, "face", good);
        goods.pad(goods.len() + max(short, 0), good);
    }
    goods
}

// What a payment leaves: a spread of goods buys more than a heap of one.
fn stock_worth(seat, payment) {
    let worth = 0;
    for good in game.resources {
        let left = seat.goods[good] - (payment.get(good) ?? 0);
        worth += constants.bot.goods[good] * (min(left, 2) + left);
    }
    worth
}
