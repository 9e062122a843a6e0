// Rams, meant or not, and the wheels that suffer them.

// CM-RAMT-2, CM-RAMT-3, CM-RAMC-3, CM-RAMC-4
fn ram_modifier(chariot) { constants.ram_modifier[chariot.weight] }

// CM-RAMT-1
fn ram_team(defender, blow) {
    let before = defender.team_speed;
    injure_side(defender, blow.side, blow.weight);
    if defender.team_speed < before { defender.team_was_rammed = true; }  // CM-RAMT-5
}

// CM-RAMC-1, CM-RAMC-2
fn ram_car(defender, blow) {
    let roll = roll_chart_quietly("car-damage", #{ attacker: blow.cdm, defender: defending_skill(defender) });
    let damaged = roll.result;
    let adjustments = `${for_striker(blow)}${adjusted(-defending_skill(defender), driver_name(defender))}`;
    log(`${roll_text(striker_name(blow), roll, adjustments)}, ${damage_text(damaged, defender, blow.attacker)}`);
    if damaged in ["defender", "both"] { ram_wheel(defender, blow.side, blow.weight); }
    if damaged in ["attacker", "both"] && blow.attacker != () {
        ram_wheel(blow.attacker, other_side(blow.side), ram_modifier(defender));
    }
}

fn damage_text(damaged, defender, attacker) {
    switch damaged {
        "both" if attacker != () => "both cars are damaged",
        "both" | "defender" => `${part_name(defender.car)} is damaged`,
        "attacker" if attacker != () => `only ${part_name(attacker.car)} is damaged`,
        _ => "no damage",
    }
}

// CM-RAMC-5
fn ram_wheel(chariot, side, weight) {
    let roll = roll_chart_quietly("wheel-damage", #{ car: weight });
    let points = roll.result;
    moment(`${roll_text(racer_name(chariot), roll, for_weight(weight))}, so its ${side} wheel takes ${points} damage`);
    damage_wheel(chariot, side, points);
    if points >= options.wheel_check_damage { check_wheels(chariot); }
}

fn wheel_on(side) { if side == "left" { 0 } else { 1 } }

fn damage_wheel(chariot, side, points) {
    if points <= 0 || !has_car(chariot) { return; }
    let wheels = chariot.wheels;
    let damage = min(wheels[wheel_on(side)] + points, constants.wheel_boxes);
    wheels[wheel_on(side)] = damage;
    chariot.wheels = wheels;
    log(`${racer_name(chariot)}'s ${side} wheel has ${damage} damage, out of ${constants.wheel_boxes}`);
    if damage == constants.wheel_boxes { flip(chariot, "the wheel is gone"); }
}

// CM-WHEEL-5 to CM-WHEEL-8
fn check_wheels(chariot) {
    if chariot.wheels == [0, 0] { return; }
    for side in ["left", "right"] {
        let damage = chariot.wheels[wheel_on(side)];
        if damage == 0 || !has_car(chariot) { continue; }
        let roll = roll_quietly("2d6");
        let outcome = if roll.total > damage { "holds" } else if roll.total == damage { "cracks further" } else { "breaks" };
        footnote("CM-WHEEL-5");
        log(`${roll_text(racer_name(chariot), roll, "")} against ${damage} damage, and its ${side} wheel ${outcome}`);
        if roll.total == damage { damage_wheel(chariot, side, 1); }
        if roll.total < damage { flip(chariot, "the wheel gives way"); }
    }
}

// An involuntary ram: the slide into `square` is blocked, and the chariot stays in its lane whatever follows.
fn collide(chariot, square, side, penalty) {
    let blow = blow_from(chariot, side, penalty);
    let by_car = if has_car(chariot) { blocker(chariot, square.behind) };
    let by_team = blocker(chariot, square);
    chariot.slowed += 1;
    if by_car != () {
        let ram = blow;
        if by_car.kind == "team" && options.slide_ram == "full" { ram.weight -= penalty; }  // CM-RES-4
        strike(by_car, ram, `${racer_name(chariot)} slides into ${part_name(by_car)}, a ram at -${penalty}`);
    }
    if by_team?.kind == "car" && by_team.cell == square {
        let threat = `${part_name(chariot.team)} slides into ${part_name(by_team)}`;
        log(threat);
        if !gets_away(by_team.chariot, blow, threat) { injure_side(chariot, side, ram_modifier(by_team.chariot)); }
    }
}

// Something heavy hits a team or a car.
fn strike(piece, blow, threat) {
    log(threat);
    if gets_away(piece.chariot, blow, threat) { return; }
    if piece.kind == "team" { ram_team(piece.chariot, blow); } else { ram_car(piece.chariot, blow); }
}
