// Blue keeps a secret in every place that can hold one.

fn secret_number() { choose(seats[1], "A number?", 1..=3) }

fn hide_things() {
    let blue = seats[1];
    draw(game.deck, blue.hand, 6);
    move(choose_some(blue, "Which go to the vault?", blue.hand, 2), blue.vault);
    create_card(choose(blue, "Forge which card?", ["ace", "king", "queen"]), blue.vault);
    for cells in [["a1", "b1"], ["a2", "b2"]] {
        let agent = create(choose(blue, "Which agent?", ["spy", "bomb"]), blue);
        place(agent, cell_named(choose(blue, "Where?", cells)));
        game.agents.push(agent);
    }
    place(create("pawn", seats[0]), cell_named("c1"));
    let ship = create(choose(blue, "Which ship?", ["raft", "yacht"]), blue);
    place(ship, choose(blue, "Where?", blue.sea));
    game.agents.push(ship);
    move(choose(blue, "Which goes to the library?", blue.hand), blue.library);
    blue.team = choose(blue, "Which side?", ["spies", "loyal"]);
    blue.goods.wood += secret_number();
    let die = blue.cup[0];
    die.face = secret_number();
    blue.code = secret_number();
    game.memo = secret_number();
}

fn cast_curse() {
    attach(seats[1], "curse", "game", [secret_number()]);
}

fn hold_auction(event) {
    sealed([seats[1], seats[0]], |seat| {
        let bid = choose(seat, `The pot is ${event.pot}. Your bid?`, 1..=3);
        try { event.pot += bid; } catch {}
    });
}

// Only Blue learns what came of a call.
fn keep(result) {
    try { seats[1].results.push(result); } catch {}
}
