// Writing a speed.

// CM-SEQ-6, CM-SEQ-7. Speeds with odds take a row each, so the most useful of them are offered first.
fn choose_speed(chariot) {
    let most = top_speed(chariot);
    let corner = next_corner(chariot, most + chariot.urged);
    let first_risky = if has_dead_horse(chariot) { most + 1 } else { first_risky_speed(chariot, corner) - chariot.urged };
    let question = speed_question(chariot, corner, most + chariot.urged);
    let settings = #{ topic: "speed", context: chariot, skip_if_forced: true };
    if first_risky > most { return choose(chariot, question, 0..=most, settings); }
    if options.speed_menu == "short" && most > constants.longest_speed_menu {
        let speed = choose(chariot, question, useful_speeds(chariot, corner, first_risky), settings);
        if speed != () { return speed; }
    }
    choose(chariot, question, all_speeds(chariot, corner, first_risky), settings)
}

fn speed_question(chariot, corner, reach) {
    let note = if corner == () { finish_note(chariot, reach + constants.whip_reach) } else { corner_note(corner) };
    let lane = if options.chariots_each > 1 { `, in ${square_text(chariot.team.cell)}` } else { "" };
    `Write a speed for ${racer_name(chariot)}${lane}${note}${loss_note(chariot)}`
}

// The dice that will come off whatever is written.
fn loss_note(chariot) {
    if has_dead_horse(chariot) {
        return `. Cutting the dead horse free will take off ${living_horses(chariot).len()}d6${for_driver(-chariot.cdm)}`;
    }
    switch start_dice() {
        "2d6" => `. The start roll will take off 2d6${for_driver(-chariot.cdm)}`,
        "1d6" => ". The start roll will take off 1d6",
        _ => "",
    }
}

fn first_risky_speed(chariot, corner) {
    let for_wheels = if chariot.wheels == [0, 0] { constants.top_written_speed } else { options.wheel_check_speed };
    if corner == () { return for_wheels; }
    let least_lost = if start_dice() == "none" { 0 } else { start_losses(chariot)[0].lost };
    min(for_wheels, max(corner.squares, corner.limit + 1) + least_lost)
}

fn useful_speeds(chariot, corner, first_risky) {
    let most = top_speed(chariot);
    let lanes = nearby_lanes(corner);
    let lane_speeds = lanes.map(|square| safe_speed(square) - chariot.urged);
    let useful = lane_speeds + [first_risky - 1, first_risky, first_risky + 1, most];
    let choices = [];
    for speed in 0..=most {
        if speed !in useful { continue; }
        let about = if speed in lane_speeds {
            `safe in lane ${lanes[lane_speeds.index_of(speed)].lane}`
        } else if speed < first_risky {
            "no risk in this lane"
        } else if speed == most {
            "full speed"
        };
        choices.push(speed_choice(speed, about, if speed >= first_risky { speed_risks(chariot, corner, speed) }));
    }
    choices + [#{ id: "other", value: (), label: "Another speed", about: `any from 0 to ${most}` }]
}

fn all_speeds(chariot, corner, first_risky) {
    let speeds = 0..=top_speed(chariot);
    speeds.map(|speed| speed_choice(speed, (), if speed >= first_risky { speed_risks(chariot, corner, speed) }))
}

// A square of the corner in the chariot's own lane, in the next one inward, and in the next two outward.
fn nearby_lanes(corner) {
    if corner == () { return []; }
    let square = corner.square;
    ([square] + ray(square, "inward_behind", 1) + ray(square, "outward_behind", 2)).filter(|near| safe_speed(near) != ())
}

fn speed_choice(speed, about, risks) { #{ value: speed, label: `Speed ${speed}`, about: about, risks: risks } }

fn write_speed(chariot, speed) {
    chariot.written = speed;
}
