// CB-VIT-1
fn gain_vitality() {
    for seat in living() {
        let vitality = seat.vitality;
        let gain = if options.vitality_gain == "above-best" { vitality - seat.best_vitality } else { vitality };
        seat.best_vitality = max(seat.best_vitality, vitality);
        if gain > 0 {
            gain_hearts(seat, gain, "VIT");
        }
    }
}

// CB-SPD-3
fn set_order() {
    let waiting = living();
    let keys = seats.map(|seat| if seat.alive { order_key(seat) });
    let order = [];
    while !waiting.is_empty() {
        let first = by_lot(lowest(waiting, |seat| keys[seat.index]), "order");
        order.push(first);
        waiting = without(waiting, first);
    }
    announce_order(order);
    narrate(|| explain_ties(order, keys));
}

fn explain_ties(order, keys) {
    for place in 1..order.len() {
        explain_tie(order[place - 1], order[place], keys);
    }
}

fn explain_tie(first, second, keys) {
    let own = keys[first.index];
    let other = keys[second.index];
    if own[0] == other[0] {
        let why = if own == other { "by lot" } else if own[1] == other[1] { "for having fewer hearts" } else { "for having fewer parts" };
        log(`${first} is as fast as ${second}, and goes first ${why}`);
    }
}

fn order_key(seat) {
    if options.speed_ties == "chance" { [lateness(seat)] } else { [lateness(seat), seat.chimera.count, seat.hearts] }
}

fn lateness(seat) {
    if game.slowest_first { seat.speed } else { -seat.speed }
}

fn announce_order(order) {
    moment(`Battle order: ${listed(order.map(|seat| `${seat} (SPD ${seat.speed})`))}`, "CB-SPD-3");
    game.order = order;
}

// CB-BONUS-1 to CB-BONUS-3
fn award_bonuses() {
    log(`${game.order[0]} has First Strike: +${constants.first_strike} STR`);
    modify(game.order[0], "strength", #{ add: constants.first_strike, lasts: "battle", label: "First Strike" });
    gain_hearts(game.order[1], constants.first_blood, "First Blood");
}

// CB-ATK-4
fn can_attack(seat) {
    count(seat.chimera, "kind", constants.attacking_kinds) > 0
}

// CB-ATK-1 to CB-ATK-3, CB-ATK-5
fn choose_targets() {
    let waiting = game.order.filter(|seat| can_attack(seat));
    let free = living();
    for seat in game.order {
        waiting = without(waiting, seat);
        if can_attack(seat) {
            choose_target(seat, free, waiting);
            free = without(free, seat.target);
        } else {
            log(`${seat} has no Head or Body, and cannot attack`);
        }
    }
}

fn choose_target(seat, free, waiting) {
    let choices = without(free, seat).map(|other| #{ value: other, forbidden: why_not_target(other, free, waiting) });
    if choices.is_empty() {
        log(`${seat} has nobody left to attack`);
        return;
    }
    let pass = if options.may_pass { "Attack nobody" };
    seat.target = choose(seat, `Attack whom, with STR ${seat.strength}?`, choices, #{ topic: "target", pass: pass, skip_if_forced: true });
    log(`${seat} targets ${seat.target ?? "nobody"}`);
}

fn why_not_target(target, free, waiting) {
    if options.no_stranding && waiting.len() == 1 && without(free, target) == waiting {
        `${waiting[0]} would have nobody to attack`
    }
}

fn attackers() {
    game.order.filter(|seat| seat.target != ())
}

// CB-DMG-1, CB-DMG-2
fn deal_damage() {
    for seat in attackers() {
        if seat.alive && seat.target.alive {
            attack(seat, seat.target);
        }
        if options.damage == "in-order" {
            bury_the_dead();
        }
    }
    if options.sudden_death && game.round >= constants.sudden_death_round {
        for seat in living() {
            lose_hearts(seat, game.round - constants.sudden_death_round + 1, "sudden death");
        }
    }
    settle_deaths();
}

fn attack(seat, victim) {
    emit("damage", #{ attacker: seat, victim: victim, amount: seat.strength });
    if seat.poison_damage > 0 {
        lose_hearts(victim, seat.poison_damage, `${seat}'s Poison`);
    }
}

fn take_damage(event) {
    record("damage of an attack", event.amount);
    lose_hearts(event.victim, event.amount, `${event.attacker}'s attack (STR: ${explain(event.attacker, "strength")})`);
}

// CB-ZONE-2
fn close_battle() {
    for seat in seats {
        seat.target = ();
        seat.poison_damage = 0;
    }
    game.order = [];
    discard(game.disasters.cards);
    turn_up_zone();
}
