// A steady driver: he takes the lane that suits his team, spends spare endurance on the straights, and attacks when the odds favour him.
// He takes any build, so that `sim` can compare them all.

fn bot_scripted(seat, question) {
    let chariot = question.context;
    switch question.topic {
        "speed" => pick_speed(chariot, question.luck),
        "whip" => if should_whip(chariot.chariot, chariot.speed) { "yes" } else { "no" },
        "move" => pick_move(chariot, question),
        "brake" => question.choices[0],
        "defence" => first_offered(question, if chariot.endurance > 10 { ["evade", "brake", "hold"] } else { ["evade", "hold"] }),
        "urge" => next_corner(chariot, top_speed(chariot) + 1) == (),
        "steady" => question.choices[min(chariot.endurance / 3, question.choices.len() - 1)],
        "horse" => highest(question.choices, |choice| chariot.horses[choice.value])[0],
        "reins" => if chariot.lap == options.laps && chariot.hits > 3 { "hang-on" } else { "cut" },
        "run" => first_offered(question, ways_to_safety(question.context.cell)),
        _ => (),
    }
}

fn first_offered(question, names) {
    let offered = question.choices.map(|choice| choice.name);
    names.find(|name| name in offered)
}

fn ways_to_safety(square) {
    if is_by_wall(square) { return ["ahead", "back"]; }
    if ray(square, "outward_behind", 20).len() < square.lane - 1 { ["outward"] } else { ["inward"] }
}

// As fast as the next corner allows, or up to its edge. Now and then a good driver chances a point of strain.
fn pick_speed(chariot, luck) {
    let most = top_speed(chariot);
    if has_dead_horse(chariot) { return most; }
    if max(chariot.wheels[0], chariot.wheels[1]) > 3 { most = min(most, max(options.wheel_check_speed - 1 - chariot.urged, 0)); }
    let corner = next_corner(chariot, most + chariot.urged);
    if corner == () { return most; }
    let daring = if may_strain(chariot) && chariot.endurance > 8 && chariot.cdm > 0 { luck % (chariot.cdm + 1) } else { 0 };
    min(most, max(max(safe_speed(corner.square) + daring, corner.squares - 1) - chariot.urged, 0))
}

fn should_whip(chariot, speed) {
    let reserve = if chariot.lap == options.laps { 8 } else { 16 };
    let is_fit = chariot.endurance > reserve && max(chariot.wheels[0], chariot.wheels[1]) < 3;
    is_fit && next_corner(chariot, speed + chariot.urged + constants.whip_reach) == ()
}

fn favoured_attacks(chariot) {
    let attacks = if chariot.cdm > 0 { ["lash-driver"] } else { [] };
    if chariot.weight != "light" { attacks.push("ram-team"); }
    if ram_modifier(chariot) + 2 * chariot.cdm > 2 { attacks.push("ram-car"); }
    attacks
}

fn pick_move(chariot, question) {
    let attacks = favoured_attacks(chariot);
    let blow = question.choices.find(|choice| choice.value.act == "attack" && choice.value.kind in attacks);
    if blow != () && question.luck % 2 == 0 { return blow; }
    let square = chariot.team.cell;
    let room = free_run(square, "ahead");
    let wanted = ["left", "right"].filter(|side| is_better_lane(chariot, side, room));
    let corner = next_corner(chariot, chariot.mf);
    if corner != () && corner.squares > 0 && chariot.speed > safe_speed(corner.square) + 2 {
        wanted.push("right");
        if chariot.mf - corner.squares < 4 { wanted.push("brake"); }
    }
    if !attacks.is_empty() && question.luck % 3 == 0 { wanted.push("alongside"); }
    if room < chariot.mf && room > 1 { wanted.push("step"); }
    if room == 0 && chariot.mf < constants.sideslip_cost { wanted.push("brake"); }
    first_offered(question, wanted + ["ahead", "slip-right", "slip-left", "brake", "crash"])
}

// To get round something, or towards the innermost lane whose corner the team can take at nearly full speed.
fn is_better_lane(chariot, side, room) {
    let to = lane_change_square(chariot.team.cell, side);
    if to == () { return false; }
    let mf = chariot.mf - constants.lane_change_cost[side];
    let corner = corner_within(to, mf)?.square;
    if side == "left" && corner != () && chariot.speed > safe_speed(corner) && !is_past_finish(chariot, corner) { return false; }
    let room_there = free_run(to, "ahead");
    if room < chariot.mf { return room_there >= min(mf, room + 1) || side == "right" && room <= 2 && room_there > 0; }
    if room_there < mf || corner == to { return false; }
    let limit = corner_within(to, 60)?.square?.limit ?? 0;
    if side == "left" { limit >= top_speed(chariot) } else { limit < top_speed(chariot) - 1 }
}
