// Writing a speed.

// CM-SEQ-6, CM-SEQ-7. Speeds with odds take a row each, so the most useful of them are offered first.
fn choose_speed(chariot) {
    let most = top_speed(chariot);
    let corner = next_corner(chariot, most + chariot.urged);
    let first_risky = if has_dead_horse(chariot) { most + 1 } else { first_risky_speed(chariot, corner) - chariot.urged };
    let question = speed_question(chariot, corner);
    let settings = #{ topic: "speed", context: chariot, skip_if_forced: true };
    if first_risky > most { return choose(chariot, question, 0..=most, settings); }
    if options.speed_menu == "short" && most > constants.longest_speed_menu {
        let speed = choose(chariot, question, useful_speeds(chariot, corner, first_risky), settings);
        if speed != () { return speed; }
    }
    let speeds = (0..=most).map(|speed| if speed < first_risky { speed } else { speed_choice(chariot, corner, speed, ()) });
    choose(chariot, question, speeds, settings)
}

fn speed_question(chariot, corner) {
    let reach = top_speed(chariot) + chariot.urged + constants.whip_reach;
    let note = if corner == () { finish_note(chariot, reach) } else { corner_note(corner) };
    let lane = if options.chariots_each > 1 { `, in ${square_text(chariot.team.cell)}` } else { "" };
    `Write a speed for ${racer_name(chariot)}${lane}${note}${loss_note(chariot)}`
}

// The dice that will come off whatever is written.
fn loss_note(chariot) {
    let less_cdm = adjusted(-chariot.cdm, "the driver");
    if has_dead_horse(chariot) {
        return `. Cutting the dead horse free will take off ${living_horses(chariot).len()}d6${less_cdm}`;
    }
    switch start_dice() {
        "2d6" => `. The start roll will take off 2d6${less_cdm}`,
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
    let notes = #{};
    notes[`${first_risky}`] = ();
    notes[`${first_risky + 1}`] = ();
    notes[`${most}`] = "full speed";
    notes[`${first_risky - 1}`] = "no risk in this lane";
    for square in nearby_lanes(corner) { notes[`${safe_speed(square) - chariot.urged}`] = `safe in lane ${square.lane}`; }
    let speeds = (0..=most).filter(|speed| `${speed}` in notes);
    let choices = speeds.map(|speed| speed_choice(chariot, corner, speed, notes[`${speed}`]));
    choices + [#{ id: "other", value: (), label: "Another speed", about: `any from 0 to ${most}` }]
}

// A square of the corner in the chariot's own lane, in the next one inward, and in the next two outward.
fn nearby_lanes(corner) {
    if corner == () { return []; }
    let square = corner.square;
    (ray(square, "outward_behind", 2) + ray(square, "inward_behind", 1) + [square]).filter(|near| safe_speed(near) != ())
}

fn speed_choice(chariot, corner, speed, about) {
    #{ value: speed, label: `Speed ${speed}`, about: about, risks: speed_risks(chariot, corner, speed) }
}

fn write_speed(chariot, speed) {
    chariot.written = speed;
}
