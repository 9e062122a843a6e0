// Building the chariots and lining them up.

fn start_squares(row) {
    having(game.cells, "index", constants.start_rows[row])
}

fn check_room_at_start() {
    let room = start_squares(0).len() * constants.start_rows.len();
    if seats.len() * options.chariots_each > room { throw `the start has room for ${room} chariots: lower chariots_each`; }
}

fn create_chariots() {
    for number in 0..options.chariots_each {
        for seat in seats { create_chariot(seat); }
    }
}

fn create_chariot(seat) {
    let chariot = create("chariot", seat);
    for part in ["team", "car", "body"] {
        let counter = create(part, seat);
        counter.chariot = chariot;
        set_value(chariot, part, counter);
    }
    chariot
}

// Points for driver, car, team speed and endurance.
fn legal_builds() {
    let builds = [];
    let allowed = 0..=constants.most_per_category;
    for driver in allowed {
        for car in allowed {
            for team in allowed {
                let endurance = constants.build_points - driver - car - team;
                if endurance in allowed { builds.push([driver, car, team, endurance]); }
            }
        }
    }
    builds
}

fn build_name(build) { `${build[0]}-${build[1]}-${build[2]}-${build[3]}` }

fn build_text(build) {
    let team = constants.team_words.get(build[2]) ?? `${build[2]}-point`;
    let endurance = constants.endurance_words.get(build[3]) ?? `${build[3]}-point`;
    `driver +${build[0]}, ${constants.cars[build[1]]} car, ${team} team, ${endurance} endurance`
}

fn choose_build(chariot) {
    let question = `Spend ${constants.build_points} points on ${racer_name(chariot)}'s driver, car, speed and endurance`;
    choose(chariot, question, legal_builds().map(|build| build_choice(build)), #{ topic: "build" })
}

fn build_choice(build) { #{ id: build_name(build), value: build, label: `${build_name(build)}: ${build_text(build)}` } }

fn reveal_build(chariot, build) {
    log(`${racer_name(chariot)} builds ${build_name(build)}: ${build_text(build)}`);
    chariot.build = build;
    chariot.pdm = build[0];
    chariot.cdm = build[0];
    chariot.weight = constants.cars[build[1]];
}

// By which `sim` splits win rates.
fn builds_of(seat) {
    listed(pieces("chariot", seat).map(|chariot| build_name(chariot.build)))
}

fn roll_up_chariots() {
    for chariot in chariots() {
        roll_up_driver(chariot);
        roll_up_team(chariot);
    }
}

fn roll_up_driver(chariot) {
    let hits = roll_chart_quietly("driver-hits", #{ pdm: chariot.pdm });
    let rolled = `${racer_name(chariot)} rolls ${hits.faces} for hits${for_driver(chariot.pdm)}`;
    log(`${rolled}: he can take ${counted(hits.result, "hit")}`);
    chariot.full_hits = hits.result;
    chariot.hits = hits.result;
}

fn roll_up_team(chariot) {
    let team = roll_chart_quietly("team-speed", #{ points: chariot.build[2] });
    let digits = team.result;
    chariot.horses = [digits / 1000, digits / 100 % 10, digits / 10 % 10, digits % 10];
    let horses = `${listed(chariot.horses)}, a team speed of ${chariot.team_speed}`;
    log(`${racer_name(chariot)} rolls ${team.faces} for horses: ${horses}`);
    let endurance = roll_chart_quietly("endurance", #{ points: chariot.build[3] });
    log(`${racer_name(chariot)} rolls ${endurance.faces} for endurance: ${endurance.result} END`);
    chariot.endurance = endurance.result;
}

fn draw_start_lanes() {
    let free = start_squares(0);
    for chariot in chariots() {
        if free.is_empty() { free = start_squares(1); }
        let square = pick(free, "start square");
        free = without(free, square);
        place(chariot.team, square);
        place(chariot.car, square.behind);
        log(`${racer_name(chariot)} starts in lane ${square.lane}`);
    }
}
