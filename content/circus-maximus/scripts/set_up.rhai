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

fn build_text(build) { `driver +${build[0]}, ${constants.cars[build[1]]} car, team speed ${build[2]}, endurance ${build[3]}` }

fn choose_build(chariot) {
    let builds = legal_builds().map(|build| #{ id: build_name(build), value: build, label: build_text(build) });
    choose(chariot, `Spend ${constants.build_points} points on ${chariot}`, builds, #{ topic: "build" })
}

fn reveal_build(chariot, build) {
    log(`${chariot}: ${build_text(build)}`);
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
        chariot.full_hits = roll_chart("driver-hits", #{ pdm: chariot.pdm }, `${chariot}`);
        chariot.hits = chariot.full_hits;
        let digits = roll_chart("team-speed", #{ points: chariot.build[2] }, `${chariot}`);
        chariot.horses = [digits / 1000, digits / 100 % 10, digits / 10 % 10, digits % 10];
        chariot.endurance = roll_chart("endurance", #{ points: chariot.build[3] }, `${chariot}`);
    }
}

fn draw_start_lanes() {
    let free = start_squares(0);
    for chariot in chariots() {
        if free.is_empty() { free = start_squares(1); }
        let square = pick(free, "start square");
        free = without(free, square);
        place(chariot.team, square);
        place(chariot.car, square.behind);
        log(`${chariot} starts in lane ${square.lane}`);
    }
}
