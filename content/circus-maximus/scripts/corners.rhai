// Straining in corners, and what comes of it.

// CM-CORNER-3
fn counted_speed(speed, bonus) { if options.corner_speed == "total" { speed + bonus } else { speed } }

// CM-CORNER-2
fn strain_points(square, speed) { max(speed - (safe_speed(square) ?? speed), 0) }

// CM-RES-8
fn may_strain(chariot) { chariot.endurance > 0 && !chariot.jostled && game.round > chariot.shaken_until }

// One check covers a corner for the phase, unless the chariot moves inward, slides or evades.
fn check_corner(chariot) {
    let square = chariot.car.cell;
    if square == () { return; }
    let limit = square.ahead.limit ?? square.limit;
    if limit == () {
        chariot.strained = 0;
    } else if chariot.speed > limit && chariot.strained == 0 {
        recheck_corner(chariot, chariot.speed);
    }
}

fn recheck_corner(chariot, speed) {
    if !has_car(chariot) { return; }
    let points = strain_points(chariot.team.cell, speed);
    if points == 0 { return; }
    let paid = chariot.strained;
    chariot.strained = max(paid, points);
    chariot.speed = speed;  // For the check after a slide.
    strain(chariot, points, paid);
}

// CM-CORNER-4, CM-CORNER-5
fn strain(chariot, points, paid) {
    if points == 0 { return; }
    if !may_strain(chariot) { return flip(chariot, `it is ${points} over the safe speed, and cannot strain`); }
    footnote("CM-CORNER-3");
    log(`${racer_name(chariot)} strains, ${points} over the safe speed`);
    lose_endurance(chariot, max(points - paid, 0));
    let roll = roll_chart_quietly("corner-strain", #{ cdm: skill(chariot), points: points });
    log_result(roll.result != "-", `${roll_text(racer_name(chariot), roll, for_driver(-skill(chariot)))}, ${roll.meaning}`);
    suffer_strain(chariot, roll.result);
    check_wheels(chariot);  // CM-WHEEL-2
}

fn suffer_strain(chariot, result) {
    switch result {
        "S" => skid(chariot, 1),
        "SS" => {
            skid(chariot, 2);
            chariot.shaken_until = game.round + 1;
        }
        "J" => jostle(chariot),
        "LH" => injure_side(chariot, "left", 0),
        "RH" => injure_side(chariot, "right", 0),
        "F" => flip(chariot, "the strain is too much"),
    }
}

// CM-RES-6
fn skid(chariot, lanes) {
    let from = chariot.team.cell;
    chariot.slid = true;
    slide(chariot, "right", lanes);
    if options.slide_check == "always" && chariot.team.cell != from { recheck_corner(chariot, chariot.speed); }
}

// CM-RES-1 to CM-RES-5, CM-SLIP-1
fn slide(chariot, side, lanes) {
    for done in 0..lanes {
        if !is_on_track(chariot) || has_dead_horse(chariot) { return; }
        let to = slip_square(chariot.team.cell, side);
        if to == () { return flip(chariot, "it slides into the wall"); }
        if !has_room(chariot, to) { return collide(chariot, to, side, slide_penalty(lanes, done)); }
        log(`${racer_name(chariot)} slides ${way(side)} to lane ${to.lane}`);
        move_across(chariot, to);
    }
}

// CM-RES-4, CM-RES-5
fn slide_penalty(lanes, done) { constants.slide_penalty * if options.slide_ram == "full" { lanes } else { lanes - done } }

// CM-RES-7
fn jostle(chariot) {
    if !is_driven(chariot) { return; }
    chariot.cdm -= constants.jostle_penalty;
    chariot.jostled = true;
    cap_allowance(chariot, min(chariot.allowance - chariot.whipped, top_speed(chariot)));
    chariot.whipped = 0;
}
