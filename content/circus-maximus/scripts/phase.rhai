// One chariot's phase, from its chit to the dust settling.

// CM-SEQ-11
fn take_phase(chariot) {
    begin_phase(chariot);
    if is_driven(chariot) { set_speed(chariot); } else { run_away(chariot); }
    if chariot.allowance >= options.wheel_check_speed { check_wheels(chariot); }  // CM-WHEEL-1, CM-WHEEL-4
    if chariot.mf > 0 { set_off(chariot); }
    while chariot.mf > 0 { act(chariot); }  // CM-SEQ-10
    end_phase(chariot);
}

fn begin_phase(chariot) {
    chariot.waiting = false;
    chariot.strained = 0;
    chariot.whipped = 0;
    chariot.attacked_from = [];
}

fn run_away(chariot) {
    log(`Chit drawn: ${chariot}, running away`);
    if chariot.driver == "dragged" { chariot.trail = [chariot.body.cell]; }
    let speed = top_speed(chariot);
    allow_mf(chariot, speed, mf_for(chariot, speed), chariot.urged);
}

fn set_speed(chariot) {
    disclose(`Chit drawn: ${chariot}, at speed ${chariot.written}`);
    let speed = turn_speed(chariot);
    let start_roll = if game.round == 1 { options.start_roll } else { "none" };
    if start_roll == "2d6" { speed = slow_start(chariot, speed); }
    let whips = wants_to_whip(chariot, speed);
    if start_roll == "1d6" { speed = slow_start(chariot, speed); }
    let mf = mf_for(chariot, speed);
    if has_dead_horse(chariot) {
        mf = cut_horse_free(chariot, mf);
        return allow_mf(chariot, mf, mf, if has_dead_horse(chariot) { 0 } else { chariot.urged });
    }
    if whips { whip_team(chariot); }
    allow_mf(chariot, speed, mf, chariot.whipped + chariot.urged);
}

fn allow_mf(chariot, speed, mf, bonus) {
    let allowance = mf + bonus;
    chariot.bonus = bonus;
    chariot.speed = counted_speed(speed, bonus);
    chariot.allowance = allowance;
    chariot.mf = allowance;
    chariot.slowed = 0;
    chariot.urged = 0;
    if !is_driven(chariot) || allowance != chariot.written { log(`${chariot} has ${allowance} MF`); }
}

// CM-DEF-10, CM-RES-11: MF lost in this way still count in a corner.
fn mf_for(chariot, speed) {
    if chariot.slowed == 0 { speed } else { max(min(speed, top_speed(chariot) - chariot.slowed), 0) }
}

// CM-SEQ-14, CM-SEQ-15
fn slow_start(chariot, speed) {
    let why = "Lost at the start [CM-SEQ-14]";
    let lost = if options.start_roll == "1d6" { roll("1d6", why) } else { roll("2d6 - cdm", #{ cdm: chariot.cdm }, why) };
    max(speed - lost, 0)
}

// CM-VS-2, CM-VS-5 to CM-VS-8
fn can_whip(chariot) {
    may_strain(chariot) && chariot.whip && chariot.cdm >= 0 && has_free_hands(chariot)
}

// CM-VS-1
fn wants_to_whip(chariot, speed) {
    if !can_whip(chariot) { return false; }
    let corner = next_corner(chariot, speed + chariot.urged + constants.whip_reach);
    let whip = #{ id: "yes", label: "Whip", about: "1d6 more MF, for as much END", risks: whip_risks(chariot, corner, speed) };
    let settings = #{ topic: "whip", context: #{ chariot: chariot, speed: speed } };
    choose(chariot, `Whip ${chariot.team}, at speed ${speed}${corner_note(corner)}?`, [#{ id: "no", label: "No" }, whip], settings) == "yes"
}

// CM-VS-3, CM-VS-4
fn whip_team(chariot) {
    let gain = roll("1d6", `${chariot.owner} whips the team [CM-VS-3]`);
    if chariot.hurt_arm { gain = half_up(gain); }
    chariot.whipped = min(gain, chariot.endurance);
    lose_endurance(chariot, chariot.whipped);
}

fn half_up(number) { (number + 1) / 2 }

// The phase may begin in a corner, or on top of a wreck.
fn set_off(chariot) {
    if options.braking_slows && can_brake(chariot) && strain_points(chariot.team.cell, chariot.speed) > 0 {
        brake(chariot, 0);
        if chariot.mf == 0 { return; }
    }
    check_corner(chariot);
    cross_obstacles(chariot);
}

fn end_phase(chariot) {
    if is_stuck_on_obstacle(chariot) { flip(chariot, "it cannot get clear [CM-WRECK-3]"); }
    let square = chariot.team.cell;
    if square != () { log(`${chariot} ends its move at ${square}`); }
    land_wrecks();
    if !game.thrown.is_empty() {
        for other in without(game.thrown, chariot) { try_to_cut_loose(other); }  // CM-FLIP-3
        game.thrown = [];
    }
    if chariot.driver == "dragged" {
        try_to_cut_loose(chariot);
        suffer_dragging(chariot);  // CM-FLIP-8
    }
}
