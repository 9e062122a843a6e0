// Upkeep, the chit draw and the slow start.

fn upkeep() {
    for chariot in chariots() {
        if !is_on_track(chariot) { continue; }
        if chariot.cdm < chariot.pdm { chariot.cdm += 1; }  // CM-SEQ-2, CM-SEQ-3
        if chariot.cdm >= 0 { chariot.jostled = false; }
        chariot.written = 0;
        chariot.strained = 0;
        chariot.slid = false;
        chariot.cutting = false;
        chariot.team_was_rammed = false;
        chariot.waiting = true;
        if chariot.endurance == 0 { tire(chariot); }
    }
}

// CM-SEQ-4
fn tire(chariot) {
    chariot.fatigue += 1;
    log(`${part_name(chariot.team)} tires, and its speed falls to ${chariot.team_speed}`);
    if chariot.team_speed == 0 {
        moment(`${racer_name(chariot)} can go no further, and is led off`);
        leave_track(chariot);
    }
}

// CM-SEQ-8, CM-SEQ-9
fn draw_chit() {
    let cup = having(chariots(), "waiting", true);
    if game.round == 1 {
        let front_row = cup.filter(|chariot| chariot.team.cell.index >= constants.start_rows[0]);
        if !front_row.is_empty() { cup = front_row; }
    }
    if !cup.is_empty() { pick(cup, "chit") }
}

fn start_dice() { if game.round == 1 { options.start_roll } else { "none" } }

// The driver's skill counts only against two dice.
fn start_cdm(chariot) { if options.start_roll == "1d6" { 0 } else { chariot.cdm } }

// CM-SEQ-14, CM-SEQ-15
fn slow_start(chariot, speed) {
    let cdm = start_cdm(chariot);
    let lost = if options.start_roll == "1d6" { roll_quietly("1d6") } else { roll_quietly("2d6 - cdm", #{ cdm: cdm }) };
    footnote("CM-SEQ-14");
    log(`${roll_text(racer_name(chariot), lost, for_driver(-cdm))} off its speed for the slow start`);
    max(speed - lost.total, 0)
}
