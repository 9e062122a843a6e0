// HR-BUY-1, HR-FORAGE-1
fn build_or_forage(seat) {
    let tile = choose_tile(seat);
    if tile == () { forage(seat); } else { build(seat, tile); }
}

fn choose_tile(seat) {
    let choices = offered_tiles().map(|tile| tile_choice(seat, tile));
    if choices.all(|choice| choice.forbidden != ()) {
        let why = if offered_tiles().some(|tile| can_pay(seat, tile.cost)) { "no tile that fits" } else { "no tile" };
        moment(`With ${amounts(seat.goods)}, ${seat} can afford ${why}, and so goes foraging.`, "HR-FORAGE-1");
        return;
    }
    let settings = #{ topic: "buy", pass: `Buy nothing, and forage for ${constants.foraged_goods} goods` };
    choose(seat, `Buy which tile? You have ${amounts(seat.goods)}.`, choices, settings)
}

fn tile_choice(seat, tile) {
    let label = `${tile.name}, for ${amounts(tile.cost)}`;
    #{ value: tile, label: label, about: tile_words(tile), forbidden: why_not(seat, tile) }
}

fn why_not(seat, tile) {
    if !can_pay(seat, tile.cost) {
        "you cannot pay for it"
    } else if !frontier(seat.farm).some(|cell| fits(tile, cell)) {
        "it fits nowhere on your farm"
    }
}

// HR-BUY-2
fn build(seat, tile) {
    let paid = choose_payment(seat, `Pay for ${tile.name} with what?`, tile.cost, #{ topic: "pay" });
    let before = breakdown(seat);
    lay(seat, tile);
    narrate(|| tell_building(tile, paid, before));
    fill_offer();
}

// HR-FORAGE-2, HR-TEAM-2
fn forage(seat) {
    let choices = game.resources.map(|good| #{ value: good, label: `${constants.foraged_goods} ${good}` });
    let good = choose(seat, `Forage for what? You have ${amounts(seat.goods)}.`, choices, #{ topic: "forage" });
    gain(seat, `${constants.foraged_goods} ${good}`);
    log(`${seat} forages ${constants.foraged_goods} ${good}.`);
    if seat.next in seat.teammates {
        gain(seat.next, `${constants.shared_goods} ${good}`);
        log(`${seat} finds ${constants.shared_goods} ${good} for ${seat.next} too.`);
    }
}
