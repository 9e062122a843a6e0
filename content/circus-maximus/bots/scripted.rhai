// A steady driver: he takes the lane that suits his team, spends spare endurance on the straights, and attacks when the odds favour him.
// He takes any build, so that `sim` can compare them all.

fn bot_scripted(seat, question) {
    let chariot = question.context;
    switch question.topic {
        "speed" => first_offered(names_of(question.choices), [`${pick_speed(chariot, question.luck)}`, "other"]),
        "whip" => if should_whip(chariot.chariot, chariot.speed) { "yes" } else { "no" },
        "move" => pick_move(chariot, names_of(question.choices), question.luck),
        "brake" => question.choices[0],
        "defence" => first_offered(names_of(question.choices), if chariot.endurance > 10 { ["evade", "brake", "hold"] } else { ["evade", "hold"] }),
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

// As fast as the next corner allows, or up to its edge. Now and then a good driver chances a point of strain.
fn pick_speed(chariot, luck) {
    let most = top_speed(chariot);
    if has_dead_horse(chariot) { return most; }
    let urged = chariot.urged;
    if worst_wheel(chariot) > 3 { most = min(most, max(options.wheel_check_speed - 1 - urged, 0)); }
    let corner = next_corner(chariot, most + urged);
    if corner == () { return most; }
    let daring = if chariot.cdm > 0 && chariot.endurance > 8 && may_strain(chariot) { luck % (chariot.cdm + 1) } else { 0 };
    min(most, max(max(corner.limit + daring, corner.squares - 1) - urged, 0))
}

fn worst_wheel(chariot) { max(chariot.wheels[0], chariot.wheels[1]) }

fn should_whip(chariot, speed) {
    let reserve = if chariot.lap == options.laps { 8 } else { 16 };
    chariot.endurance > reserve && next_corner(chariot, speed + chariot.urged + constants.whip_reach) == () && worst_wheel(chariot) < 3
}

fn favoured_attacks(chariot) {
    let attacks = if chariot.cdm > 0 { ["lash-driver"] } else { [] };
    if chariot.weight != "light" { attacks.push("ram-team"); }
    if ram_modifier(chariot) + 2 * chariot.cdm > 2 { attacks.push("ram-car"); }
    attacks
}

fn pick_move(chariot, offered, luck) {
    let blow = if luck % 2 == 0 { pick_attack(chariot, offered) };
    if blow != () { return blow; }
    let square = chariot.team.cell;
    let mf = chariot.mf;
    let room = free_run(square, "ahead");
    for side in ["left", "right"] {
        if side in offered && is_better_lane(chariot, lane_change_square(square, side), side, room, mf) { return side; }
    }
    let corner = corner_within(square, mf);
    if corner != () && corner.squares > 0 && chariot.speed > corner.limit + 2 && !is_past_finish(chariot, corner.square) {
        if "right" in offered { return "right"; }
        if mf - corner.squares < 4 && "brake" in offered { return "brake"; }
    }
    if luck % 3 == 0 && "alongside" in offered && !favoured_attacks(chariot).is_empty() { return "alongside"; }
    if room < mf && room > 1 { return "step"; }
    if room == 0 && mf < constants.sideslip_cost && "brake" in offered { return "brake"; }
    first_offered(offered, ["ahead", "slip-right", "slip-left", "brake", "crash"])
}

// Attacks come last among the choices, with names such as "ram-car-left".
fn pick_attack(chariot, offered) {
    if !offered[-1].starts_with("ram") && !offered[-1].starts_with("lash") { return; }
    let attacks = favoured_attacks(chariot);
    offered.find(|name| attacks.some(|kind| name.starts_with(kind)))
}

// To get round something, or towards the innermost lane whose corner the team can take at nearly full speed.
fn is_better_lane(chariot, to, side, room, mf) {
    if room >= mf && safe_speed(to) != () { return false; }
    let mf_there = mf - constants.lane_change_cost[side];
    let room_there = free_run(to, "ahead");
    if room >= mf && room_there < mf_there { return false; }
    let corner = corner_within(to, 60);
    let is_rash = side == "left" && corner != () && corner.squares <= mf_there && chariot.speed > corner.limit;
    if is_rash && !is_past_finish(chariot, corner.square) { return false; }
    if room < mf { return room_there >= min(mf_there, room + 1) || side == "right" && room <= 2 && room_there > 0; }
    let limit = corner?.limit ?? 0;
    if side == "left" { limit >= top_speed(chariot) } else { limit < top_speed(chariot) - 1 }
}
