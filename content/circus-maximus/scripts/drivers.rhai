// Drivers out of their cars: dragged and underfoot.

fn pull_out(chariot) {
    moment(`${driver_name(chariot)} is pulled from his car`);
    throw_driver(chariot);
}

// CM-FLIP-2
fn throw_driver(chariot) {
    if !options.dragging {
        chariot.driver = "safe";
        return leave_track(chariot);
    }
    chariot.driver = "dragged";
    chariot.crossing = [];
    place(chariot.body, tow_square(chariot));
    chariot.trail = [chariot.body.cell];
    game.thrown += [chariot];
    if has_dead_horse(chariot) { pile_up(chariot); }
}

fn tow_square(chariot) { (chariot.car.cell ?? chariot.team.cell).behind }

fn drag_behind(chariot) {
    let from = chariot.body.cell;
    let to = tow_square(chariot);
    let path = if from.lane == to.lane { ray(from, "ahead", distance(from, to, "ahead")) } else { [to] };
    place(chariot.body, to);
    chariot.trail += path;
    for square in path {
        if square.is_empty { continue; }
        let obstacles = obstacles_in(square).filter(|obstacle| obstacle != chariot.own_wreck);
        if obstacles.is_empty() { continue; }
        log(`${driver_name(chariot)} is hauled over ${obstacles[0]}`);
        return kill_driver(chariot);
    }
}

// CM-FLIP-4 to CM-FLIP-6
fn try_to_cut_loose(chariot) {
    if chariot.driver != "dragged" || !is_on_track(chariot) || !wants_to_cut_loose(chariot) { return; }
    let roll = roll_quietly("2d6 - cdm", #{ cdm: chariot.cdm });
    let is_free = roll.total <= chariot.hits;
    let rolled = roll_text(racer_name(chariot), roll, for_driver(-chariot.cdm));
    let outcome = if is_free { "and cuts the reins" } else { "and is still caught in the reins" };
    footnote("CM-FLIP-4");
    log_result(is_free, `${rolled} against ${counted(chariot.hits, "hit")}, ${outcome}`);
    if is_free { drag_and_release(chariot, max(roll.total, 0)); }
}

fn wants_to_cut_loose(chariot) {
    let gets_free = chance("2d6 - cdm <= hits", #{ cdm: chariot.cdm, hits: chariot.hits });
    let plight = `${driver_name(chariot)} is being dragged, with ${counted(chariot.hits, "hit")} left`;
    if gets_free.percent == 0 {
        log(`${plight}, and is too weak to cut the reins`);
        return false;
    }
    let cut = #{ id: "cut", label: "Cut the reins", risks: #{ "to get free": gets_free } };
    let hang_on = #{ id: "hang-on", label: "Hang on", about: "he can still win" };
    choose(chariot, plight, [cut, hang_on], #{ topic: "reins", context: chariot }) == "cut"
}

// CM-FLIP-6. If the team has not yet dragged him that far, it bolts the rest of the way.
fn drag_and_release(chariot, squares) {
    let so_far = min(squares, chariot.trail.len() - 1);
    let further = if options.drag_on_cutting { room_to_bolt(chariot, squares - so_far) } else { 0 };
    log(`${driver_name(chariot)} is dragged ${squares_text(so_far + further)} before he is free`);
    stand_up(chariot, walk(chariot.trail[so_far], "ahead", further));
    for square in ray(chariot.team.cell, "ahead", further) { put(chariot, square); }
}

fn room_to_bolt(chariot, most) {
    for (square, passed) in ray(chariot.team.cell, "ahead", most) {
        if is_blocked(chariot, square) || is_past_finish(chariot, square) { return passed; }
    }
    most
}

// CM-FLIP-7: a driver who fell in a rival's phase is dragged in it only if he cuts the reins.
fn cut_loose_out_of_turn(chariot) {
    if chariot.driver != "dragged" { return; }
    try_to_cut_loose(chariot);
    if options.drag_on_cutting && chariot.driver != "dragged" { suffer_dragging(chariot); }
}

fn stand_up(chariot, square) {
    log(`${driver_name(chariot)} gets to his feet in ${square_text(square)}`);
    lift(chariot.body);
    chariot.driver = if options.running { "on foot" } else { "safe" };
    if !options.running { return; }
    let runner = create("runner", chariot.owner);
    runner.chariot = chariot;
    runner.freed_in = game.round;
    place(runner, square);
}

// CM-FLIP-7
fn suffer_dragging(chariot) {
    let die = roll_quietly("1d6").total;
    footnote("CM-FLIP-7");
    log(`${driver_name(chariot)} rolls ${die} for being dragged, and loses half: ${counted(half_up(die), "hit")}`);
    hurt_driver(chariot, half_up(die));
}

// A team comes onto a square.
fn trample(chariot, square) {
    if square.is_empty { return; }
    for body in square.pieces {
        if body.kind == "body" && body.chariot != chariot { trample_dragged(chariot, body.chariot); }
    }
    trample_runners(chariot, square);
}

// CM-FLIP-9 to CM-FLIP-11
fn trample_dragged(chariot, victim) {
    let roll = roll_chart_quietly("car-damage", #{ attacker: skill(chariot), defender: 0 });
    let is_hit = roll.result in ["defender", "both"];
    let rolled = roll_text(racer_name(chariot), roll, for_driver(skill(chariot)));
    log(`Trampling ${driver_name(victim)}, ${rolled}, ${if is_hit { "a hit" } else { "a miss" }}`);
    if !is_hit { return; }
    let harm = roll_chart_quietly("wheel-damage", #{ car: 0 });
    let hits = 2 * harm.result;
    moment(`${roll_text(racer_name(victim), harm, "")}, and its driver loses ${counted(hits, "hit")}`, "CM-FLIP-10");
    hurt_driver(victim, hits);
}

// CM-RUN-3, CM-RUN-4
fn trample_runners(chariot, square) {
    for runner in square.pieces {
        if runner.kind != "runner" { continue; }
        let lost = roll_quietly("1d6").total;
        footnote("CM-RUN-4");
        log(`${racer_name(chariot)} runs down ${driver_name(runner.chariot)}, and rolls ${lost} for the MF that it loses`);
        kill_driver(runner.chariot);
        lose_mf_to_trample(chariot, lost);
    }
}

// A chariot that has yet to move has no MF in hand, so its maximum speed suffers.
fn lose_mf_to_trample(chariot, lost) {
    if chariot.waiting || options.trample_carries_over && lost > chariot.mf {
        chariot.slowed += lost;
    } else {
        chariot.mf = max(chariot.mf - lost, 0);
    }
}
