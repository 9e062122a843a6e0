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

fn choose_build(chariot) {
    let builds = [];
    let allowed = 0..=constants.most_per_category;
    for driver in allowed {
        for car in allowed {
            for team in allowed {
                let endurance = constants.build_points - driver - car - team;
                if endurance !in allowed { continue; }
                builds.push(#{
                    id: `${driver}-${car}-${team}-${endurance}`,
                    value: [driver, car, team, endurance],
                    label: `Driver +${driver}, ${constants.cars[car]} car, team speed ${team}, endurance ${endurance}`,
                });
            }
        }
    }
    choose(chariot, `Spend ${constants.build_points} points on ${chariot}`, builds, #{ topic: "build" })
}

fn reveal_build(chariot, build) {
    log(`${chariot}: driver +${build[0]}, ${constants.cars[build[1]]} car, team speed ${build[2]}, endurance ${build[3]}`);
    chariot.build = build;
    chariot.pdm = build[0];
    chariot.cdm = build[0];
    chariot.weight = constants.cars[build[1]];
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
