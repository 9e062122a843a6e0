// Drivers on foot.

fn runners() { pieces("runner") }

// CM-RUN-1, CM-RUN-2, CM-SEQ-13
fn run_for_the_wall(runner) {
    if runner.freed_in == game.round && !options.runs_at_once { return; }
    let name = driver_name(runner.chariot);
    let path = [runner.cell];
    for left in range(half_up(runner.chariot.hits), 0, -1) {
        let from = runner.cell;
        let settings = #{ topic: "run", context: runner, pass: "Stand still", skip_if_forced: true };
        let question = `${name} can run ${squares_text(left)}, from lane ${from.lane}. The way out is along either wall`;
        let to = choose(runner, question, running_choices(runner, path), settings);
        if to == () { return; }
        log(`${name} runs a square, ${if to.lane == from.lane { "along" } else { "into" }} lane ${to.lane}`);
        place(runner, to);
        path.push(to);
        if to.lane == from.lane && is_by_wall(to) && finds_way_out(runner) { return escape(runner); }
    }
}

fn finds_way_out(runner) {
    let die = roll_quietly("1d6").total;
    let is_even = die % 2 == 0;
    footnote("CM-RUN-1");
    log(`${driver_name(runner.chariot)} rolls ${die}: ${if is_even { "even, a way out" } else { "odd, no way out" }}`);
    is_even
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
    moment(`${driver_name(runner.chariot)} climbs to safety`);
    let chariot = runner.chariot;
    chariot.driver = "safe";
    destroy(runner);
}
