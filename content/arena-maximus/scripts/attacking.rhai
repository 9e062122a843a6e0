// AM-ATK-1, AM-ATK-3, AM-ATK-9
fn offer_attacks(mover, cell, targets) {
    let allowance = mover.driver;
    while !targets.is_empty() && min(allowance, mover.hand.count) > 0 {
        let barred = if playable_as(mover, "whip").is_empty() { "you need a Whip" };
        let text = `Attack a chariot on tile ${cell.index}? Each Whip deals 1 damage.`;
        let target = choose_target(mover, "attack", text, targets, barred);
        if target == () {
            return;
        }
        targets = without(targets, target);
        let whips = attack(mover, target, allowance);
        if options.driver_cap == "per-tile" {
            allowance -= whips;
        }
    }
}

// `barred` is why the mover cannot pay, or ().
fn choose_target(mover, verb, text, targets, barred) {
    if is_barred(mover, verb, targets) {
        return;
    }
    let choices = [];
    for seat in targets {
        choices.push(#{ value: seat, forbidden: barred, about: damage_so_far(seat) });
    }
    choose(mover, text, choices, #{ topic: verb, verb: verb, pass: "Drive on" })
}

// AM-ATK-2, AM-ATK-7, AM-ATK-8
fn attack(attacker, defender, allowance) {
    let whips = pay_whips(attacker, `Attack ${defender} with a Whip.`, 1, allowance, #{ topic: "whip" });
    strike(attacker, defender, whips, "attacks");
    if defender.status == "racing" && !defender.hand.is_empty && !is_barred(defender, "attack", [attacker]) {
        let settings = #{ topic: "counterattack", verb: "attack", target: attacker };
        let returned = pay_whips(defender, `Strike back at ${attacker} with a Whip?`, 0, defender.driver, settings);
        if returned > 0 {
            strike(defender, attacker, returned, "strikes back at");
        }
    }
    whips
}

// AM-ATK-4 to AM-ATK-6
fn strike(attacker, defender, whips, deed) {
    let blows = counted(whips, "Whip");
    log(`${attacker} ${deed} ${defender} with ${blows}`);
    let text = `${attacker} ${deed} you with ${blows}. Parry with a Whip?`;
    let parried = pay_whips(defender, text, 0, defence_cap(defender, whips), #{ topic: "parry" });
    let parry = `${defender} parries ${some_or_no(parried, "Whip")} against ${attacker}'s ${whips}`;
    moment(`${parry}: ${harm(whips - parried)} to ${defender}`, "AM-ATK-6");
    hurt(defender, whips - parried, `${attacker}'s whip`);
}

fn pay_whips(seat, text, fewest, cap, settings) {
    settings.pass = "Keep your Whips";
    settings.skip_if_forced = fewest > 0;
    let whips = choose_some(seat, text, playable_as(seat, "whip"), fewest..=min(cap, seat.hand.count), settings);
    pay(seat, whips);
    whips.len()
}

// AM-RAM-7, AM-ATK-5
fn defence_cap(defender, played) {
    if options.capped_defence { min(played, defender.driver) } else { played }
}
