// How fast the scripted driver goes.

// As fast as the next corner allows, or up to its edge. Now and then a good driver chances a point of strain.
fn pick_speed(chariot, luck) {
    let most = top_speed(chariot);
    if has_dead_horse(chariot) { return most; }
    let urged = chariot.urged;
    if has_bad_wheel(chariot) { most = min(most, max(options.wheel_check_speed - 1 - urged, 0)); }
    let corner = next_corner(chariot, most + urged);
    if corner == () { return most; }
    let daring = if luck % 2 == 0 && !is_by_outer_wall(corner) { daring_of(chariot) } else { 0 };
    min(most, max(max(corner.limit + daring, corner.squares - 1) - urged, 0))
}

// A slide there is a flip.
fn is_by_outer_wall(corner) { corner.square.outward_behind == () }

// The points of strain that he will take.
fn daring_of(chariot) {
    let is_fit = chariot.endurance > constants.scripted.reserve && may_strain(chariot) && !has_bad_wheel(chariot);
    if is_fit && chariot.cdm >= constants.scripted.daring_cdm { 1 } else { 0 }
}

fn worst_wheel(chariot) { max(chariot.wheels[0], chariot.wheels[1]) }

fn has_bad_wheel(chariot) { worst_wheel(chariot) >= constants.scripted.bad_wheel }

// Endurance is worth nothing after the finish, so he spends the last of it once no corner is left.
fn should_whip(chariot, speed) {
    let reach = speed + chariot.urged + constants.whip_reach;
    if has_bad_wheel(chariot) && reach >= options.wheel_check_speed { return false; }
    if chariot.endurance <= constants.scripted.reserve { return is_in_home_straight(chariot); }
    let corner = next_corner(chariot, reach);
    if corner == () { return true; }
    let gamble = if is_by_outer_wall(corner) { 0 } else { constants.scripted.whip_gamble };
    reach - gamble <= max(corner.limit, corner.squares - 1)
}

fn is_in_home_straight(chariot) { chariot.lap >= options.laps && next_corner(chariot, constants.scripted.sight) == () }
