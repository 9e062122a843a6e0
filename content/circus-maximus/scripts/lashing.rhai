// The whip as a weapon, and the driver's wounds.

// CM-LASHT-1 to CM-LASHT-5
fn lash_team(defender, blow) {
    if defender.endurance == 0 { return log(`${defender.team} is too tired to notice`); }
    let lead = margin(options.team_lash_dice, defender, blow, "lashing the horses [CM-LASHT-1]");
    lose_endurance(defender, max(lead, 1));
    if lead > 0 || confirm(defender, "Take 1 more MF in the next phase?", #{ topic: "urge", context: defender }) {
        defender.urged += max(lead, 1);
        log(`${defender} will have ${defender.urged} more MF in its next phase`);
    }
}

// CM-LASHD-1, CM-LASHD-2
fn lash_driver(defender, blow) {
    land_lash(defender, blow, margin(2, defender, blow, "lashing the driver [CM-LASHD-1]"));
}

// CM-LASHD-3
fn land_lash(defender, blow, factor) {
    suffer_lash(defender, blow, factor, roll_chart("driver-lash", #{ factor: factor }));
}

fn suffer_lash(defender, blow, factor, result) {
    switch result {
        "B" if has_dead_horse(defender) => lose_endurance(defender, constants.defensive_brake_cost),
        "B" if can_brake_back(defender) => brake_back(defender),  // CM-RES-13
        "B" | "W" => wound(defender, blow, factor),  // CM-RES-14
        "S" => swerve(defender, other_side(blow.side)),
        "M" => lose_speed(defender),
        "G" => grab_whip(defender, blow.attacker),
    }
}

// CM-RES-6: a swerve inward is judged by the speed of the last move made.
fn swerve(chariot, side) {
    let from = chariot.team.cell;
    slide(chariot, side, 1);
    if side == "left" && chariot.team.cell != from { recheck_corner(chariot, chariot.speed); }
}

// CM-RES-11, CM-RES-16
fn lose_speed(chariot) {
    chariot.slowed += roll("1d6", `Off the next maximum speed of ${chariot} [CM-RES-11]`);
}

// CM-RES-12
fn grab_whip(defender, attacker) {
    lose_whip(attacker);
    defender.whip = true;
}

fn lose_whip(chariot) {
    log(`The driver of ${chariot} loses his whip`);
    chariot.whip = false;
}

// CM-RES-15, CM-RES-19
fn wound(defender, blow, factor) {
    hurt_driver(defender, 1);
    if !is_driven(defender) { return; }
    lose_speed(defender);
    if options.critical_hits { suffer_critical_hit(defender, blow, factor); }
}

fn suffer_critical_hit(defender, blow, factor) {
    switch roll_chart("critical-hit") {
        "pulled" => {
            lose_whip(blow.attacker);
            pull_out(defender);
        }
        "dazed" => lower_driver_modifier(defender),
        "arm" => defender.hurt_arm = true,
        "eye" if blow.side !in defender.blind_sides => defender.blind_sides += [blow.side],
        "again" => land_lash(defender, blow, factor - 1),
        "deep" => hurt_driver(defender, 1),
        "tangle" => tug_of_war(defender, blow.attacker),
    }
}

// That a tie leaves both aboard is a stand-in.
fn tug_of_war(defender, attacker) {
    let attacking = roll("2d6 + hits", #{ hits: attacker.hits }, "Attacker, tugging [CM-RES-19]");
    let defending = roll("2d6 + hits", #{ hits: defender.hits }, "Defender, tugging [CM-RES-19]");
    lose_whip(attacker);
    if attacking > defending { pull_out(defender); }
    if attacking < defending { pull_out(attacker); }
}

// CM-RES-17, CM-RES-18
fn hurt_driver(chariot, hits) {
    let before = chariot.hits;
    chariot.hits = max(before - hits, 0);
    for share in constants.wound_shares {
        if before * share > chariot.full_hits && chariot.hits * share <= chariot.full_hits { lower_driver_modifier(chariot); }
    }
    if chariot.hits > 0 { return; }
    if is_driven(chariot) { flip(chariot, "its driver collapses"); }
    kill_driver(chariot);
}

fn kill_driver(chariot) {
    log(`The driver of ${chariot} is dead`);
    chariot.driver = "dead";
    chariot.hits = 0;
    lift(chariot.body);
    for runner in having(runners(), "chariot", chariot) { destroy(runner); }
}
