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
    log(`Chit drawn: ${racer_name(chariot)}, running away`);
    if chariot.driver == "dragged" { chariot.trail = [chariot.body.cell]; }
    let speed = top_speed(chariot);
    allow_mf(chariot, speed, mf_for(chariot, speed), chariot.urged);
}

fn set_speed(chariot) {
    disclose(`Chit drawn: ${racer_name(chariot)}, at speed ${chariot.written}`);
    let speed = turn_speed(chariot);
    if speed < chariot.written { log(`${racer_name(chariot)} can no longer manage more than ${speed}`); }
    if start_dice() == "2d6" { speed = slow_start(chariot, speed); }
    let whips = wants_to_whip(chariot, speed);
    if start_dice() == "1d6" { speed = slow_start(chariot, speed); }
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
    if is_driven(chariot) && allowance == chariot.written && bonus == 0 { return; }
    let whipped = chariot.whipped;
    let gains = `${adjusted(whipped, "the whip")}${adjusted(bonus - whipped, "lashes")}`;
    let changes = `${adjusted(mf - speed, "being slowed")}${gains}`;
    log(`${racer_name(chariot)} has ${allowance} MF${if changes == "" { "" } else { `: speed ${speed}${changes}` }}`);
}

// CM-DEF-10, CM-RES-11: MF lost in this way still count in a corner.
fn mf_for(chariot, speed) {
    if chariot.slowed == 0 { speed } else { max(min(speed, top_speed(chariot) - chariot.slowed), 0) }
}

// CM-VS-2, CM-VS-5 to CM-VS-8
fn can_whip(chariot) {
    may_strain(chariot) && chariot.whip && chariot.cdm >= 0 && has_free_hands(chariot)
}

// CM-VS-1
fn wants_to_whip(chariot, speed) {
    if !can_whip(chariot) { return false; }
    let reach = speed + chariot.urged + constants.whip_reach;
    let corner = next_corner(chariot, reach);
    let note = if corner == () { finish_note(chariot, reach) } else { corner_note(corner) };
    let before_start = if start_dice() == "1d6" { ", before the start roll" } else { "" };
    let whip = #{ id: "yes", label: "Whip", about: "1d6 more MF, for as much END", risks: whip_risks(chariot, corner, speed) };
    let question = `Whip ${part_name(chariot.team)}, at speed ${speed}${before_start}${note}?`;
    let settings = #{ topic: "whip", context: #{ chariot: chariot, speed: speed } };
    choose(chariot, question, [#{ id: "no", label: "No" }, whip], settings) == "yes"
}

// CM-VS-3, CM-VS-4
fn whip_team(chariot) {
    let die = roll_quietly("1d6").total;
    let gain = if chariot.hurt_arm { half_up(die) } else { die };
    chariot.whipped = if options.whip_capped { min(gain, chariot.endurance) } else { gain };
    let cuts = `${adjusted(gain - die, "a hurt arm")}${adjusted(chariot.whipped - gain, "want of END")}`;
    footnote("CM-VS-3");
    log(`${racer_name(chariot)} whips the team and rolls ${die}${cuts}: ${chariot.whipped} more MF`);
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
    if is_stuck_on_obstacle(chariot) {
        footnote("CM-WRECK-3");
        flip(chariot, "its move ends on top of an obstacle");
    }
    let square = chariot.team.cell;
    if square != () { log(`${racer_name(chariot)} ends its move in ${square_text(square)}`); }
    land_wrecks();
    if !game.thrown.is_empty() {
        for other in without(game.thrown, chariot) { cut_loose_out_of_turn(other); }  // CM-FLIP-3
        game.thrown = [];
    }
    if chariot.driver == "dragged" {
        try_to_cut_loose(chariot);
        suffer_dragging(chariot);  // CM-FLIP-8
    }
}
