// How the scripted driver spends his MF.

fn pick_move(chariot, offered, luck) {
    let blow = if luck % 2 == 0 { pick_attack(chariot, offered) };
    if blow != () { return blow; }
    let square = chariot.team.cell;
    let mf = chariot.mf;
    let room = free_run(square, "ahead");
    let escape = avoid_strain(chariot, offered, room);
    if escape != () { return escape; }
    for side in ["left", "right"] {
        if side in offered && is_better_lane(chariot, lane_change_square(square, side), side, room, mf) { return side; }
    }
    if luck % 3 == 0 && "alongside" in offered && !favoured_attacks(chariot).is_empty() { return "alongside"; }
    if room < mf && room > 1 { return "step"; }
    if room == 0 && "brake" in offered && is_better_to_brake(chariot, offered) { return "brake"; }
    first_offered(offered, ["ahead", "slip-right", "slip-left", "brake", "crash"])
}

// Blocked, he would sooner brake than sideslip inward into heavy strain, or end his move on an obstacle.
fn is_better_to_brake(chariot, offered) {
    if chariot.mf < constants.sideslip_cost { return chariot.crossing.is_empty(); }
    if "ahead" in offered || "slip-right" in offered || "slip-left" !in offered { return false; }
    let points = strain_points(slip_square(chariot.team.cell, "left"), chariot.speed);
    points > constants.scripted.forced_strain && chariot.mf < chariot.endurance
}

// Blocked, he brakes all that he must at once. Otherwise a single MF, and then he looks again.
fn pick_braking(chariot, choices) {
    if is_blocked(chariot, chariot.team.cell.ahead) { choices[-1] } else { choices[0] }
}

// Too fast for the corner in this lane, he goes wider, looks for a gap, or brakes short of it.
fn avoid_strain(chariot, offered, room) {
    let corner = next_corner(chariot, chariot.mf);
    if corner == () || corner.squares == 0 || !has_car(chariot) { return; }
    let points = chariot.speed - corner.limit;
    if points <= daring_of(chariot) { return; }
    if "right" in offered && corner.squares > 1 { return "right"; }
    if corner.squares > 1 && room > 1 && !is_by_outer_wall(corner) { return first_offered(offered, ["step"]); }
    let excess = chariot.mf - corner.squares + 1;
    if "brake" in offered && excess < chariot.endurance && excess <= constants.scripted.braking * points { return "brake"; }
    first_offered(offered, ["right"])
}

fn favoured_attacks(chariot) {
    let attacks = if chariot.cdm > 0 { ["lash-driver"] } else { [] };
    if chariot.weight != "light" { attacks.push("ram-team"); }
    if ram_modifier(chariot) + 2 * chariot.cdm > 2 { attacks.push("ram-car"); }
    attacks
}

// Attacks come last among the choices, with names such as "ram-car-left".
fn pick_attack(chariot, offered) {
    if !offered[-1].starts_with("ram") && !offered[-1].starts_with("lash") { return; }
    let attacks = favoured_attacks(chariot);
    offered.find(|name| attacks.some(|kind| name.starts_with(kind)))
}

// To get round something, or towards the lane whose corner costs least.
fn is_better_lane(chariot, to, side, room, mf) {
    if room >= mf && safe_speed(to) != () { return false; }
    let mf_there = mf - constants.lane_change_cost[side];
    let room_there = free_run(to, "ahead");
    if room >= mf && room_there < mf_there { return false; }
    let corner = corner_within(to, constants.scripted.sight);
    let is_last = corner == () || is_past_finish(chariot, corner.square);
    if !is_last && side == "left" && corner.squares <= mf_there && chariot.speed > corner.limit { return false; }
    if room < mf { return room_there >= min(mf_there, room + 1) || side == "right" && room <= 2 && room_there > 0; }
    let own = next_corner(chariot, constants.scripted.sight);
    if is_last || own == () || own.squares == 0 { return false; }
    let speed = top_speed(chariot);
    let gain = corner_cost(own.square, speed) - corner_cost(corner.square, speed);
    gain > 10 * (constants.lane_change_cost[side] - 1)
}

// In tenths of an MF: the lane's length, and the speed given up in the turns that touch it. `entry` is its first square.
fn corner_cost(entry, speed) {
    let length = 10 * (entry.rest + 1);
    let limit = max(entry.limit, 1);
    length + max(speed - limit, 0) * (length / limit + constants.scripted.entry_tenths)
}
