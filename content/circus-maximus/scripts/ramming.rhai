// Rams, meant or not, and the wheels that suffer them.

// CM-RAMT-2, CM-RAMT-3, CM-RAMC-3, CM-RAMC-4
fn ram_modifier(chariot) { constants.ram_modifier[chariot.weight] }

// CM-RAMT-1
fn ram_team(defender, blow) { injure_side(defender, blow.side, blow.weight); }

// CM-RAMC-1, CM-RAMC-2
fn ram_car(defender, blow) {
    let damaged = roll_chart("car-damage", #{ attacker: blow.cdm, defender: defending_skill(defender) });
    if damaged in ["defender", "both"] { ram_wheel(defender, blow.side, blow.weight); }
    if damaged in ["attacker", "both"] && blow.attacker != () { ram_wheel(blow.attacker, other_side(blow.side), ram_modifier(defender)); }
}

// CM-RAMC-5
fn ram_wheel(chariot, side, weight) {
    let points = roll_chart("wheel-damage", #{ car: weight }, `${chariot}`);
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
    log(`The ${side} wheel of ${chariot} now has ${damage} damage`);
    if damage == constants.wheel_boxes { flip(chariot, "the wheel is gone"); }
}

// CM-WHEEL-5 to CM-WHEEL-8
fn check_wheels(chariot) {
    if chariot.wheels == [0, 0] { return; }
    for side in ["left", "right"] {
        let damage = chariot.wheels[wheel_on(side)];
        if damage == 0 || !has_car(chariot) { continue; }
        let rolled = roll("2d6", `${chariot} checks its ${side} wheel against ${damage} damage [CM-WHEEL-5]`);
        if rolled == damage { damage_wheel(chariot, side, 1); }
        if rolled < damage { flip(chariot, "the wheel gives way [CM-WHEEL-8]"); }
    }
}

// An involuntary ram: the slide into `square` is blocked, and the chariot stays in its lane whatever follows.
fn collide(chariot, square, side, penalty) {
    let blow = blow_from(chariot, side, penalty);
    let by_car = if has_car(chariot) { blocker(chariot, square.behind) };
    let by_team = blocker(chariot, square);
    chariot.slowed += 1;
    if by_car != () { strike(by_car, blow, `${chariot} slides into ${by_car}`); }
    if by_team?.kind == "car" && by_team.cell == square {
        let threat = `${chariot.team} slides into ${by_team}`;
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
