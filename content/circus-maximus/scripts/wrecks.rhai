// Flips, and driving over what they leave behind.

// CM-FLIP-1, CM-FLIP-2
fn flip(chariot, why) {
    if !has_car(chariot) { return; }
    moment(`${racer_name(chariot)} FLIPS: ${why}`);
    game.flips += 1;
    if options.wrecks { throw_car(chariot); }
    lift(chariot.car);
    if chariot.driver == "dragged" { place(chariot.body, chariot.team.cell.behind); }
    if chariot.driver == "aboard" { throw_driver(chariot); }
    if options.wreck_lands == "at-once" { land_wrecks(); }
}

fn throw_car(chariot) {
    let roll = roll_chart_quietly("wreck-location");
    let flight = roll.result;
    let side = if flight.lanes < 0 { "left" } else { "right" };
    let across = if flight.lanes == 0 { "" } else { ` and ${counted(abs(flight.lanes), "lane")} ${way(side)}` };
    log(`${roll_text(racer_name(chariot), roll, "")}, and the car is thrown ${squares_text(flight.squares)} forward${across}`);
    let square = chariot.car.cell;
    for lane in 0..abs(flight.lanes) { square = slip_square(square, side) ?? square; }
    game.falling += [#{ chariot: chariot, square: walk(square, "ahead", flight.squares), side: other_side(side) }];
}

// One landing can flip another car. That a falling wreck weighs as a normal car is a stand-in.
fn land_wrecks() {
    while !game.falling.is_empty() {
        let fall = game.falling[0];
        game.falling = game.falling.extract(1);
        log(`${racer_name(fall.chariot)}'s wreck lands in ${square_text(fall.square)}`);
        let victim = blocker(fall.chariot, fall.square);
        let blow = #{ attacker: (), side: fall.side, cdm: 0, weight: 0 };
        if victim != () { strike(victim, blow, `The wreck falls on ${part_name(victim)}`); }
        let wreck = create("wreck");
        place(wreck, fall.square);
        if options.wreck_lands == "at-once" { fall.chariot.own_wreck = wreck; }
    }
}

// CM-WRECK-1. Notes the obstacles that the chariot has come onto, and rolls for those that it has left behind.
fn cross_obstacles(chariot) {
    if !is_driven(chariot) { return; }
    let known = chariot.crossing;
    let square = chariot.car.cell;
    let is_alone = square.pieces.len() == 1 && square.ahead.pieces.len() == 1;
    if is_alone && known.is_empty() { return; }
    let beneath = obstacles_in(square.ahead) + obstacles_in(square);
    chariot.crossing = known.filter(|crossing| crossing.obstacle in beneath);
    for obstacle in without(beneath, known.map(|crossing| crossing.obstacle)) { drive_onto(chariot, obstacle); }
    for crossing in known {
        if crossing.obstacle !in beneath && !crossing.is_exempt && is_driven(chariot) { drive_clear(chariot, crossing); }
    }
}

fn crossing_inputs(chariot, obstacle, unpaid) {
    #{ cdm: chariot.cdm, unpaid: unpaid, obstacle: constants.obstacle_modifier[obstacle.kind] }  // CM-WRECK-5, CM-WRECK-6
}

// CM-WRECK-2
fn drive_onto(chariot, obstacle) {
    let cost = roll_quietly("1d6").total;
    footnote("CM-WRECK-2");
    log(`${racer_name(chariot)} drives onto ${obstacle} and rolls ${cost}: it takes that much END to steady the team fully`);
    let choices = [];
    for paid in 0..=min(cost, chariot.endurance) {
        let inputs = crossing_inputs(chariot, obstacle, cost - paid);
        let flips = chart_chance("running-over", inputs, "F");
        choices.push(#{ value: paid, risks: #{ "to flip": flips, "to pass unharmed": chart_chance("running-over", inputs, "-") } });
    }
    let settings = #{ topic: "steady", context: chariot, skip_if_forced: true };
    let paid = choose(chariot, `Spend how much END to steady ${part_name(chariot.team)}?`, choices, settings);
    lose_endurance(chariot, paid);
    chariot.crossing += [#{ obstacle: obstacle, unpaid: cost - paid, is_exempt: false }];
}

// CM-WRECK-3
fn is_stuck_on_obstacle(chariot) {
    let known = chariot.crossing;
    !known.is_empty() && is_driven(chariot) && known.some(|crossing| !crossing.is_exempt)
}

// CM-WRECK-4
fn drive_clear(chariot, crossing) {
    let inputs = crossing_inputs(chariot, crossing.obstacle, crossing.unpaid);
    let roll = roll_chart_quietly("running-over", inputs);
    let hazards = `${adjusted(inputs.unpaid, "END not spent")}${adjusted(inputs.obstacle, `${crossing.obstacle}`)}`;
    let rolled = roll_text(racer_name(chariot), roll, `${for_driver(-inputs.cdm)}${hazards}`);
    log_result(roll.result != "-", `Driving over ${crossing.obstacle}, ${rolled}, ${roll.meaning}`);
    switch roll.result {
        "J" => jostle(chariot),
        "wheels" => jolt_wheels(chariot),
        "graze" => trip_horses(chariot, "1d6 - 3"),
        "maim" => trip_horses(chariot, "1d6"),
        "strain" => strain(chariot, max(chariot.speed - constants.wreck_safe_speed, 0), 0),
        "F" => flip(chariot, "the obstacle throws it over"),
    }
}

fn jolt_wheels(chariot) {
    for side in ["left", "right"] {
        if has_car(chariot) { damage_wheel(chariot, side, roll_harm("1d6 - 3", `${racer_name(chariot)}'s ${side} wheel`)); }
    }
}

fn trip_horses(chariot, dice) {
    for horse in living_horses(chariot) {
        if is_on_track(chariot) { injure(chariot, horse, roll_harm(dice, horse_name(chariot, horse))); }
    }
}

fn roll_harm(dice, victim) {
    let roll = roll_quietly(dice);
    log(`On a roll of ${roll.faces}, ${victim} takes ${if roll.total > 0 { roll.total } else { "no" }} damage`);
    roll.total
}
