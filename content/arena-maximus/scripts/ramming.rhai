// AM-RAM-1, AM-RAM-3, AM-RAM-8
fn offer_rams(mover, cell, targets) {
    let allowance = mover.driver;
    while !targets.is_empty() && sets_in(mover, allowance) > 0 {
        let barred = if !can_meet(ram_set(mover)) { "you need a Whip and a Rein" };
        let text = `Ram a chariot on tile ${cell.index}? Each set of a Whip and a Rein deals ${constants.ram_damage} damage.`;
        let target = choose_target(mover, "ram", text, targets, barred);
        if target == () {
            return;
        }
        targets = without(targets, target);
        let sets = ram(mover, target, allowance);
        if options.driver_cap == "per-tile" {
            allowance -= sets;
        }
    }
}

// AM-RAM-2
fn ram_set(seat) {
    [need("a Whip", playable_as(seat, "whip")), need("a Rein", playable_as(seat, "rein"))]
}

// The most sets that a hand of this size could hold, within a cap.
fn sets_in(seat, cap) {
    min(cap, seat.hand.count / 2)
}

// One who cannot pay is asked all the same; one who can is asked only what has a choice.
fn pay_sets(seat, text, fewest, cap, topic) {
    let most = sets_in(seat, cap);
    if most == 0 {
        return 0;
    }
    let needs = ram_set(seat);
    let settings = #{ topic: topic, pass: "Keep your cards", skip_if_forced: can_meet(needs) };
    let sets = choose_sets(seat, text, needs, fewest, most, settings);
    for cards in sets {
        pay(seat, cards);
    }
    sets.len()
}

// AM-RAM-4 to AM-RAM-7. Both chariots are damaged before either crash can end the turn or the race.
fn ram(rammer, target, allowance) {
    let sets = pay_sets(rammer, `Ram ${target}.`, 1, allowance, "ram-set");
    let force = counted(sets, "set");
    log(`${rammer} rams ${target} with ${force}`);
    let text = `${rammer} rams you with ${force}. Each set of yours cancels one, and hurts them.`;
    let answered = pay_sets(target, text, 0, defence_cap(target, sets), "ram-answer");
    let recoil = if options.ram_answer == "once" { min(answered, 1) } else { answered };
    let dealt = (sets - answered) * constants.ram_damage;
    let returned = recoil * constants.ram_answer_damage;
    let result = `${harm(dealt)} to ${target}` + if returned > 0 { `, and ${returned} to ${rammer}` } else { "" };
    let answer = `${target} answers with ${some_or_no(answered, "set")} against ${rammer}'s ${sets}`;
    moment(`${answer}: ${result}`, "AM-RAM-4 to AM-RAM-6");
    deal_damage(target, dealt, "the ram");
    deal_damage(rammer, returned, "the answer");
    settle_crashes();
    sets
}
