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
    let is_spent = points - chariot.strained >= chariot.endurance;  // Exhaustion costs the driver 1 before he rolls.
    let inputs = #{ cdm: if is_spent && is_driven(chariot) { chariot.cdm - 1 } else { skill(chariot) }, points: points };
    let results = strain_results(square, speed, is_spent);
    let risks = wheel_risks(chariot);
    risks["to flip"] = chart_chance("corner-strain", inputs, results.flips);
    risks["to hold the line"] = chart_chance("corner-strain", inputs, "-");
    if !results.again.is_empty() { risks["to slide and roll again"] = chart_chance("corner-strain", inputs, results.again); }
    risks
}

// The results on the chart that end in a flip, and those that call for another roll. A slide may end in the wall, or still
// over the safe speed.
fn strain_results(square, speed, is_spent) {
    let flips = ["F"];
    let again = [];
    for slide in ["S", "SS"] {
        square = square?.outward_behind;
        if square == () {
            flips.push(slide);
        } else if options.slide_check == "always" && speed > (safe_speed(square) ?? speed) {
            if is_spent { flips.push(slide); } else { again.push(slide); }
        }
    }
    #{ flips: flips, again: again }
}

fn lane_risks(chariot, square, side) {
    let limit = safe_speed(square);
    let is_checked = side == "left" || chariot.strained == 0;
    if limit != () && chariot.speed > limit && is_checked { strain_risks(chariot, square, chariot.speed) }
}

fn wheel_risks(chariot) {
    let wheels = chariot.wheels;
    if wheels[0] + wheels[1] == 0 { return #{}; }
    let left = chance("2d6 < damage", #{ damage: wheels[0] });
    #{ "to fail each wheel check": either(left, chance("2d6 < damage", #{ damage: wheels[1] })) }
}

fn speed_risks(chariot, corner, speed) {
    if start_dice() != "none" && corner != () { return start_risks(chariot, corner, speed); }
    let urged = chariot.urged;
    let mf = mf_for(chariot, speed) + urged;
    let is_reached = corner != () && mf >= corner.squares;
    let risks = if is_reached { strain_risks(chariot, corner.square, counted_speed(speed, urged)) } else { #{} };
    if mf >= options.wheel_check_speed { risks += wheel_risks(chariot); }
    risks
}

fn whip_risks(chariot, corner, speed) {
    let risks = #{};
    let gain = if chariot.hurt_arm { "ceil(1d6 / 2)" } else { "1d6" };
    let most = if chariot.hurt_arm { half_up(constants.whip_reach) } else { constants.whip_reach };
    if chariot.endurance <= most { risks["to exhaust the team"] = chance(`${gain} >= left`, #{ left: chariot.endurance }); }
    if corner == () { return risks; }
    let needed = whip_to_strain(chariot, corner, speed);
    if options.whip_capped { gain = `min(${gain}, ${chariot.endurance})`; }
    if start_dice() == "1d6" { gain = `${gain} - min(1d6, ${speed})`; }
    if needed in 1..=most || start_dice() == "1d6" && needed < 1 {
        risks["to strain in the corner"] = chance(`${gain} >= needed`, #{ needed: needed });
    }
    risks
}

// The least MF from the whip that would take the chariot into the corner too fast.
fn whip_to_strain(chariot, corner, speed) {
    let to_reach = corner.squares - mf_for(chariot, speed) - chariot.urged;
    if options.corner_speed == "total" { return max(corner.limit + 1 - speed - chariot.urged, to_reach); }
    if speed > corner.limit && start_dice() != "1d6" { to_reach } else { constants.whip_reach + 1 }
}

fn dodge_risks(chariot, blow) {
    let drivers = #{ defender: defending_skill(chariot), attacker: blow.cdm };
    #{ "to get away": chance("2d6 + defender >= 2d6 + attacker", drivers) }
}

fn attack_risks(chariot, kind, defender) {
    if kind != "ram-car" { return; }
    let inputs = #{ attacker: chariot.cdm, defender: defending_skill(defender) };
    #{
        "to damage theirs": chart_chance("car-damage", inputs, ["defender", "both"]),
        "to damage yours": chart_chance("car-damage", inputs, ["attacker", "both"]),
    }
}
