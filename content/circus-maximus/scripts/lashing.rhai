// The whip as a weapon, and the driver's wounds.

// CM-LASHT-1 to CM-LASHT-5
fn lash_team(defender, blow) {
    let team = part_name(defender.team);
    if defender.endurance == 0 { return log(`${team} is too tired to notice`); }
    footnote("CM-LASHT-1");
    let lead = margin(options.team_lash_dice, defender, blow, `The lash falls on ${team}`);
    if lead > 0 { moment(`${striker_name(blow)} wins by ${lead}, and ${team} bolts`); } else { log(`${team} is held in check`); }
    lose_endurance(defender, max(lead, 1));
    if lead > 0 || confirm(defender, `Let ${team} take 1 more MF in its next phase?`, #{ topic: "urge", context: defender }) {
        defender.urged += max(lead, 1);
        log(`${racer_name(defender)} will have ${defender.urged} more MF in its next phase`);
    }
}

// CM-LASHD-1, CM-LASHD-2
fn lash_driver(defender, blow) {
    footnote("CM-LASHD-1");
    land_lash(defender, blow, margin(2, defender, blow, `The lash falls on ${driver_name(defender)}`));
}

// CM-LASHD-3
fn land_lash(defender, blow, factor) {
    let roll = roll_chart_quietly("driver-lash", #{ factor: factor });
    let outcome = if roll.result == "-" { roll.meaning } else { `${racer_name(defender)} ${roll.meaning}` };
    log_result(roll.result != "-", `At lash factor ${factor}, ${roll_text(striker_name(blow), roll, "")}, ${outcome}`);
    suffer_lash(defender, blow, factor, roll.result);
}

fn suffer_lash(defender, blow, factor, result) {
    switch result {
        "B" => force_brake(defender, blow, factor),
        "W" => wound(defender, blow, factor),
        "S" => swerve(defender, other_side(blow.side)),
        "M" => lose_speed(defender),
        "G" => grab_whip(defender, blow.attacker),
    }
}

// CM-RES-13, CM-RES-14
fn force_brake(defender, blow, factor) {
    let is_free = options.free_forced_brake;
    if has_dead_horse(defender) {
        log(`${racer_name(defender)} is held in place by its dead horse`);
        if !is_free { lose_endurance(defender, constants.defensive_brake_cost); }
    } else if is_free && can_drop_back(defender) {
        drop_back(defender);
    } else if can_brake_back(defender) {
        brake_back(defender);
    } else {
        log(`${racer_name(defender)} cannot brake, so the lash wounds its driver`);
        wound(defender, blow, factor);
    }
}

// CM-RES-6: a swerve is judged by the speed of the last move made.
fn swerve(chariot, side) {
    let from = chariot.team.cell;
    slide(chariot, side, 1);
    let is_checked = side == "left" || options.slide_check == "always";
    if is_checked && chariot.team.cell != from { recheck_corner(chariot, chariot.speed); }
}

// CM-RES-11, CM-RES-16
fn lose_speed(chariot) {
    let lost = roll_quietly("1d6").total;
    footnote("CM-RES-11");
    log(`${racer_name(chariot)} rolls ${lost}, which comes off its maximum speed in its next phase`);
    chariot.slowed += lost;
}

// CM-RES-12
fn grab_whip(defender, attacker) {
    lose_whip(attacker);
    defender.whip = true;
}

fn lose_whip(chariot) {
    log(`${driver_name(chariot)} loses his whip`);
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
    let roll = roll_chart_quietly("critical-hit");
    log_result(roll.result != "-", `For the wound, ${roll_text(racer_name(defender), roll, "")}, ${roll.meaning}`);
    switch roll.result {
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
    let attacking = tug_at_whip(attacker);
    let defending = tug_at_whip(defender);
    lose_whip(attacker);
    if attacking > defending { pull_out(defender); }
    if attacking < defending { pull_out(attacker); }
}

fn tug_at_whip(chariot) {
    let roll = roll_quietly("2d6 + hits", #{ hits: chariot.hits });
    footnote("CM-RES-19");
    log(`Tugging at the whip, ${roll_text(racer_name(chariot), roll, adjusted(chariot.hits, "the driver's hits"))}`);
    roll.total
}

// CM-RES-17, CM-RES-18
fn hurt_driver(chariot, hits) {
    let before = chariot.hits;
    chariot.hits = max(before - hits, 0);
    for share in constants.wound_shares {
        if before * share > chariot.full_hits && chariot.hits * share <= chariot.full_hits {
            if is_driven(chariot) && chariot.hits > 0 { log(`${driver_name(chariot)} is weakened by his wounds`); }
            lower_driver_modifier(chariot);
        }
    }
    if chariot.hits > 0 { return; }
    if is_driven(chariot) { flip(chariot, "its driver collapses"); }
    kill_driver(chariot);
}

fn kill_driver(chariot) {
    moment(`${driver_name(chariot)} is dead`);
    chariot.driver = "dead";
    chariot.hits = 0;
    lift(chariot.body);
    for runner in having(runners(), "chariot", chariot) { destroy(runner); }
}
