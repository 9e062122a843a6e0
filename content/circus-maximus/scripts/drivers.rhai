// Drivers out of their cars: dragged, on foot and underfoot.

fn pull_out(chariot) {
    log(`The driver of ${chariot} is pulled from his car`);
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
        if square.is_empty || obstacles_in(square).is_empty() { continue; }
        log(`${chariot.body} is hauled over ${obstacles_in(square)[0]}`);
        return kill_driver(chariot);
    }
}

// CM-FLIP-4 to CM-FLIP-6
fn try_to_cut_loose(chariot) {
    if chariot.driver != "dragged" || !is_on_track(chariot) { return; }
    let risks = #{ "to get free": chance("2d6 - cdm <= hits", #{ cdm: chariot.cdm, hits: chariot.hits }) };
    let choices = [#{ id: "cut", label: "Cut the reins", risks: risks }, #{ id: "hang-on", label: "Hang on", about: "he can still win" }];
    if choose(chariot, `${chariot.body} has ${chariot.hits} hits left`, choices, #{ topic: "reins", context: chariot }) != "cut" { return; }
    let squares = roll("2d6 - cdm", #{ cdm: chariot.cdm }, `Cutting loose, against ${chariot.hits} hits [CM-FLIP-4]`);
    if squares > chariot.hits { return log("He is still caught in the reins"); }
    stand_up(chariot, chariot.trail[min(max(squares, 0), chariot.trail.len() - 1)]);
}

fn stand_up(chariot, square) {
    log(`The driver of ${chariot} gets to his feet at ${square}`);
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
    hurt_driver(chariot, half_up(roll("1d6", `The driver of ${chariot} is dragged, and loses half this in hits [CM-FLIP-7]`)));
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
    let damaged = roll_chart("car-damage", #{ attacker: skill(chariot), defender: 0 }, `${chariot} tramples ${victim.body}`);
    if damaged in ["defender", "both"] { hurt_driver(victim, 2 * roll_chart("wheel-damage", #{ car: 0 }, "Doubled, as hits [CM-FLIP-10]")); }
}

// CM-RUN-3, CM-RUN-4
fn trample_runners(chariot, square) {
    for runner in square.pieces {
        if runner.kind != "runner" { continue; }
        let lost = roll("1d6", `${chariot} runs down ${runner}, and loses MF [CM-RUN-4]`);
        kill_driver(runner.chariot);
        if lost <= chariot.mf { chariot.mf -= lost; } else { chariot.slowed += lost; }
    }
}

fn runners() { pieces("runner") }

// CM-RUN-1, CM-RUN-2, CM-SEQ-13
fn run_for_the_wall(runner) {
    if runner.freed_in == game.round { return; }
    let path = [runner.cell];
    for left in range(half_up(runner.chariot.hits), 0, -1) {
        let from = runner.cell;
        let settings = #{ topic: "run", context: runner, pass: "Stand still", skip_if_forced: true };
        let to = choose(runner, `${runner} can run ${squares_text(left)}, from lane ${from.lane}`, running_choices(runner, path), settings);
        if to == () { return; }
        log(`${runner} runs to ${to}`);
        place(runner, to);
        path.push(to);
        if to.lane == from.lane && is_by_wall(to) && roll("1d6", "Looking for a way out, on an even roll [CM-RUN-1]") % 2 == 0 {
            return escape(runner);
        }
    }
}

fn running_choices(runner, path) {
    let from = runner.cell;
    let choices = [];
    for step in [["ahead", from.ahead], ["back", from.behind], ["inward", from.inward_behind], ["outward", from.outward_behind]] {
        let to = step[1];
        if to == () || to in path || is_blocked(runner, to) { continue; }
        choices.push(#{ id: step[0], value: to, label: `Run ${step[0]}`, at: to });
    }
    choices
}

fn is_by_wall(square) { square.inward_behind == () || square.outward_behind == () }

fn escape(runner) {
    log(`${runner} climbs to safety`);
    let chariot = runner.chariot;
    chariot.driver = "safe";
    destroy(runner);
}
