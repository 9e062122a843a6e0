// The warnings and exact odds that prompts carry.

// The corner past the finish is no danger.
fn next_corner(chariot, reach) {
    let corner = corner_within(chariot.team.cell, reach);
    if corner != () && !is_past_finish(chariot, corner.square) { corner }
}

fn corner_note(corner) {
    if corner == () { return ""; }
    let position = if corner.squares == 0 { "in the corner" } else { `${squares_text(corner.squares)} to the corner` };
    ` (${position}, safe speed ${corner.limit} in lane ${corner.square.lane})`
}

fn finish_note(chariot, reach) {
    let corner = if chariot.lap >= options.laps { corner_within(chariot.team.cell, reach) };
    if corner != () && is_past_finish(chariot, corner.square) { ` (${corner.squares} MF to cross the line)` } else { "" }
}

fn certainty() { chance("1", #{}) }

fn strain_risks(chariot, square, speed) {
    let points = strain_points(square, speed);
    if points == 0 || !has_car(chariot) || is_past_finish(chariot, square) { return #{}; }
    if !may_strain(chariot) { return #{ "to flip": certainty() }; }
    let outside = square.outward_behind;
    let flips = if outside == () { ["F", "SS", "S"] } else if outside.outward_behind == () { ["F", "SS"] } else { ["F"] };
    let inputs = #{ cdm: skill(chariot), points: points };
    let risks = wheel_risks(chariot);
    risks["to flip"] = chart_chance("corner-strain", inputs, flips);
    risks["to hold the line"] = chart_chance("corner-strain", inputs, "-");
    risks
}

fn lane_risks(chariot, square, side) {
    let limit = safe_speed(square);
    if limit != () && chariot.speed > limit && (side == "left" || chariot.strained == 0) { strain_risks(chariot, square, chariot.speed) }
}

fn wheel_risks(chariot) {
    let wheels = chariot.wheels;
    if wheels[0] + wheels[1] == 0 { return #{}; }
    let left = chance("2d6 < damage", #{ damage: wheels[0] });
    #{ "to fail each wheel check": either(left, chance("2d6 < damage", #{ damage: wheels[1] })) }
}

fn speed_risks(chariot, corner, speed) {
    let urged = chariot.urged;
    let mf = mf_for(chariot, speed) + urged;
    let risks = if corner != () && mf >= corner.squares { strain_risks(chariot, corner.square, counted_speed(speed, urged)) } else { #{} };
    if mf >= options.wheel_check_speed { risks += wheel_risks(chariot); }
    risks
}

// That the whip alone takes the chariot into the corner too fast.
fn whip_risks(chariot, corner, speed) {
    if corner == () || options.corner_speed == "written" { return; }
    let needed = max(corner.limit + 1 - speed, corner.squares - mf_for(chariot, speed)) - chariot.urged;
    if needed !in 1..=chariot.endurance { return; }
    #{ "to strain in the corner": chance("1d6 >= face", #{ face: if chariot.hurt_arm { 2 * needed - 1 } else { needed } }) }
}

fn dodge_risks(chariot, blow) {
    #{ "to get away": chance("2d6 + defender >= 2d6 + attacker", #{ defender: defending_skill(chariot), attacker: blow.cdm }) }
}

fn attack_risks(chariot, kind, defender) {
    if kind != "ram-car" { return; }
    let inputs = #{ attacker: chariot.cdm, defender: defending_skill(defender) };
    #{
        "to damage theirs": chart_chance("car-damage", inputs, ["defender", "both"]),
        "to damage yours": chart_chance("car-damage", inputs, ["attacker", "both"]),
    }
}
