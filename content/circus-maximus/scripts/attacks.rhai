// Declaring an attack, and getting out of its way.

fn can_attack(chariot) {
    has_free_hands(chariot) && chariot.car.cell !in chariot.attacked_from && !(game.round == 1 && chariot.car.cell.grid == true)
}

// CM-ATK-1, CM-ATK-3, CM-ATK-6
fn attack_choices(chariot) {
    let car = chariot.car.cell;
    if car == () { return []; }
    let left = pieces_in_reach(car, car.inward_behind, car.inward_ahead);
    let right = pieces_in_reach(car, car.outward_behind, car.outward_ahead);
    if left.is_empty() && right.is_empty() || !can_attack(chariot) { return []; }
    (attacks_by_id(chariot, left, "left") + attacks_by_id(chariot, right, "right")).values()
}

fn attacks_by_id(chariot, targets, side) {
    let choices = #{};
    for target in targets {
        if target.kind !in ["team", "car"] || target.owner == chariot.owner { continue; }
        for kind in attacks_on(chariot, target, side) { choices[`${kind}-${side}`] = attack_choice(chariot, kind, target, side); }
    }
    choices
}

fn attack_choice(chariot, kind, target, side) {
    #{
        id: `${kind}-${side}`,
        value: #{ act: "attack", kind: kind, target: target.chariot, side: side },
        label: `${attack_name(kind)} of ${racer_name(target.chariot)} (${constants.attack_cost} MF)`,
        at: target.cell,
        risks: attack_risks(chariot, kind, target.chariot),
    }
}

// CM-ATK-5
fn attacks_on(chariot, target, side) {
    if target.kind == "car" {
        if chariot.whip && is_driven(target.chariot) { ["ram-car", "lash-driver"] } else { ["ram-car"] }
    } else if has_fallen_on(target.chariot, other_side(side)) {
        []
    } else if chariot.whip {
        ["ram-team", "lash-team"]
    } else {
        ["ram-team"]
    }
}

fn attack_name(kind) {
    switch kind {
        "ram-team" => "Ram the horses",
        "ram-car" => "Ram the car",
        "lash-team" => "Lash the horses",
        "lash-driver" => "Lash the driver",
    }
}

// A blow as its victim meets it: `side` is the victim's own. A falling wreck deals one with no `attacker`.
fn blow_from(attacker, side, penalty) {
    #{ attacker: attacker, side: other_side(side), cdm: skill(attacker) - penalty, weight: ram_modifier(attacker) }
}

// CM-ATK-4
fn attack(chariot, kind, defender, side) {
    chariot.mf -= constants.attack_cost;
    chariot.attacked_from += [chariot.car.cell];
    game.attacks += 1;
    let threat = `${racer_name(chariot)} moves to ${attack_name(kind).to_lower()} of ${racer_name(defender)}`;
    log(threat);
    let blow = blow_from(chariot, side, 0);
    if gets_away(defender, blow, threat) { return; }
    switch kind {
        "ram-team" => ram_team(defender, blow),
        "ram-car" => ram_car(defender, blow),
        "lash-team" => lash_team(defender, blow),
        "lash-driver" => lash_driver(defender, blow),
    }
    if chariot.mf > 0 { cross_obstacles(chariot); }  // The defender's wreck may have come down on it.
}

// CM-DEF-1 to CM-DEF-5
fn gets_away(defender, blow, threat) {
    let away = other_side(blow.side);
    let defence = if is_driven(defender) { choose_defence(defender, blow, threat) } else { runaway_defence(defender, away) };
    if defence == "hold" { return false; }
    if is_driven(defender) && !is_quick_enough(defender, blow, defence) { return false; }
    if defence == "brake" { brake_back(defender); } else { evade(defender, away); }
    true
}

// CM-DEF-3
fn is_quick_enough(defender, blow, defence) {
    let name = racer_name(defender);
    footnote("CM-DEF-3");
    let lead = margin(2, defender, blow, `${name} tries to ${defence}`);
    if lead > 0 {
        log(`${name} is too slow by ${lead}, and must hold`);
    } else {
        moment(if lead == 0 { `${name} ties, which is enough to get away` } else { `${name} wins by ${-lead}, and gets away` });
    }
    lead <= 0
}

fn runaway_defence(defender, away) { if can_evade(defender, away) { "evade" } else { "hold" } }

fn choose_defence(defender, blow, threat) {
    let away = other_side(blow.side);
    let risks = dodge_risks(defender, blow);
    let choices = [#{ id: "hold", label: "Hold", about: "take the blow" }];
    if can_brake_back(defender) {
        let about = `back a square, for ${constants.defensive_brake_cost} END`;
        choices.push(#{ id: "brake", label: "Brake", about: about, at: defender.car.cell, risks: risks });
    }
    if can_evade(defender, away) && blow.side !in defender.blind_sides {
        let about = `${constants.lane_change_cost[away]} off the next phase's maximum speed`;
        let to = lane_change_square(defender.team.cell, away);
        if is_evasion_checked(away) { risks += strain_risks(defender, to, evading_speed(defender)); }
        choices.push(#{ id: "evade", label: `Evade ${way(away)}`, about: about, at: to, risks: risks });
    }
    choose(defender, threat, choices, #{ topic: "defence", context: defender, skip_if_forced: true })
}

// Each side rolls and adds its CDM. Gives the attacker's lead.
fn margin(dice, defender, blow, why) {
    let notation = `${dice}d6 + cdm`;
    let attacking = roll_quietly(notation, #{ cdm: blow.cdm });
    let defending = roll_quietly(notation, #{ cdm: defending_skill(defender) });
    let answer = roll_text(racer_name(defender), defending, for_driver(defending_skill(defender)));
    log(`${why}. ${roll_text(striker_name(blow), attacking, for_striker(blow))}. ${answer}`);
    attacking.total - defending.total
}

// CM-DEF-6, CM-DEF-8
fn can_brake_back(chariot) {
    can_drop_back(chariot) && (chariot.endurance >= constants.defensive_brake_cost || options.brake_on_one_end)
}

fn can_drop_back(chariot) { can_brake(chariot) && is_clear(chariot, chariot.car.cell.behind) }

// CM-DEF-6, CM-DEF-7
fn brake_back(chariot) {
    drop_back(chariot);
    lose_endurance(chariot, constants.defensive_brake_cost);
}

fn drop_back(chariot) {
    log(`${racer_name(chariot)} brakes back a square`);
    put(chariot, chariot.car.cell);
    trample_runners(chariot, chariot.car.cell);
}

fn can_evade(chariot, side) {
    let square = chariot.team.cell;
    (has_free_hands(chariot) || !is_driven(chariot)) && can_change_lane(chariot, square, lane_change_square(square, side))
}

// CM-DEF-9 to CM-DEF-12
fn evade(chariot, side) {
    chariot.slowed += constants.lane_change_cost[side];
    steer(chariot, side);
    if is_evasion_checked(side) { recheck_corner(chariot, evading_speed(chariot)); }
}

fn is_evasion_checked(side) { side == "left" || options.evade_check == "always" }

fn evading_speed(chariot) { if chariot.waiting { turn_speed(chariot) } else { chariot.speed } }
