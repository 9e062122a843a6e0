// The warnings and exact odds that prompts carry.

// The corner that the chariot is in, or would reach within that many squares of its lane.
fn next_corner(chariot, squares) {
    let square = chariot.team.cell;
    if safe_speed(square) != () { return #{ square: square, squares: 0 }; }
    let corner = corner_within(square, squares);
    if corner != () && !is_past_finish(chariot, corner) { #{ square: corner, squares: distance(square, corner, "ahead") } }
}

fn corner_note(corner) {
    if corner == () { return ""; }
    let position = if corner.squares == 0 { "in the corner" } else { `${squares_text(corner.squares)} to the corner` };
    ` (${position}, safe speed ${safe_speed(corner.square)} in lane ${corner.square.lane})`
}

fn certainty() { chance("1", #{}) }

fn strain_risks(chariot, square, speed) {
    let points = strain_points(square, speed);
    if points == 0 || !has_car(chariot) || is_past_finish(chariot, square) { return #{}; }
    if !may_strain(chariot) { return #{ "to flip": certainty() }; }
    let flips = ["F"];
    if square.outward_behind?.outward_behind == () { flips.push("SS"); }
    if square.outward_behind == () { flips.push("S"); }
    let inputs = #{ cdm: skill(chariot), points: points };
    let risks = #{ "to flip": chart_chance("corner-strain", inputs, flips), "to hold the line": chart_chance("corner-strain", inputs, "-") };
    risks + wheel_risks(chariot)
}

fn wheel_risks(chariot) {
    let wheels = chariot.wheels;
    if wheels == [0, 0] { return #{}; }
    let left = chance("2d6 < damage", #{ damage: wheels[0] });
    #{ "to fail each wheel check": either(left, chance("2d6 < damage", #{ damage: wheels[1] })) }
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
