// A steady driver: he takes the lane that suits his team, whips while he has endurance to spare, and attacks when the
// odds favour him. He takes any build, so that `sim` can compare them all.

fn bot_scripted(seat, question) {
    let chariot = question.context;
    switch question.topic {
        "speed" => first_offered(names_of(question.choices), [`${pick_speed(chariot, question.luck)}`, "other"]),
        "whip" => if should_whip(chariot.chariot, chariot.speed) { "yes" } else { "no" },
        "move" => pick_move(chariot, names_of(question.choices), question.luck),
        "brake" => pick_braking(chariot, question.choices),
        "defence" => pick_defence(chariot, names_of(question.choices)),
        "urge" => next_corner(chariot, top_speed(chariot) + 1) == (),
        "steady" => question.choices[min(chariot.endurance / 3, question.choices.len() - 1)],
        "horse" => highest(question.choices, |choice| chariot.horses[choice.value])[0],
        "reins" => if chariot.lap == options.laps && chariot.hits > 3 { "hang-on" } else { "cut" },
        "run" => first_offered(names_of(question.choices), ways_to_safety(question.context.cell)),
        _ => (),
    }
}

fn names_of(choices) {
    let names = [];
    for choice in choices { names.push(choice.name); }
    names
}

fn first_offered(offered, names) {
    for name in names {
        if name in offered { return name; }
    }
}

fn ways_to_safety(square) {
    if is_by_wall(square) { return ["ahead", "back"]; }
    if ray(square, "outward_behind", 20).len() < square.lane - 1 { ["outward"] } else { ["inward"] }
}

// Either way, an evasion in a corner may bring on a strain check.
fn pick_defence(chariot, offered) {
    let landing = chariot.team.cell.ahead;
    let is_rash = strain_points(landing.inward_behind ?? landing, evading_speed(chariot)) > constants.scripted.forced_strain;
    let wishes = if is_rash { [] } else { ["evade"] };
    if chariot.endurance > constants.scripted.reserve { wishes.push("brake"); }
    first_offered(offered, wishes + ["hold"])
}
