// What a chariot's record sheet says, and the losses that every kind of mishap shares.

fn chariots() { pieces("chariot") }

fn driven_chariots() { having(chariots(), "driver", "aboard").filter(|chariot| is_on_track(chariot)) }

fn is_on_track(chariot) { chariot.team.cell != () }

fn has_car(chariot) { chariot.car.cell != () }

fn is_driven(chariot) { chariot.driver == "aboard" && chariot.team.cell != () }

fn has_driver(chariot) { chariot.driver == "aboard" || chariot.driver == "dragged" }

fn has_dead_horse(chariot) { !chariot.fallen.is_empty() }

// A dead horse, or cutting one free, takes the driver's whole attention.
fn has_free_hands(chariot) { is_driven(chariot) && !chariot.cutting && chariot.fallen.is_empty() }

fn team_speed_of(chariot) {
    let speed = -chariot.fatigue;
    for horse in chariot.horses { speed += horse; }
    speed
}

// The driver modifier that counts in a roll.
fn skill(chariot) { if chariot.driver == "aboard" { chariot.cdm } else { 0 } }

fn defending_skill(chariot) { if has_dead_horse(chariot) { min(skill(chariot), 0) } else { skill(chariot) } }

// CM-SEQ-7
fn top_speed(chariot) { max(chariot.team_speed + skill(chariot), 0) }

// CM-RAMT-5: the team may have been hurt since the speed was written.
fn turn_speed(chariot) {
    if !is_driven(chariot) { return top_speed(chariot); }
    let speed = min(chariot.written, top_speed(chariot));
    if chariot.team_was_rammed && options.rammed_speed == "team" { min(speed, chariot.team_speed) } else { speed }
}

fn lose_endurance(chariot, points) {
    if chariot.endurance == 0 { return; }
    chariot.endurance = max(chariot.endurance - points, 0);
    if chariot.endurance == 0 {
        moment(`${part_name(chariot.team)} is exhausted: it can no longer be whipped, brake or strain`);
        lower_driver_modifier(chariot);
    }
}

fn lower_driver_modifier(chariot) {
    chariot.pdm -= 1;
    chariot.cdm -= 1;
}

// Cuts the phase in progress to this many MF in all.
fn cap_allowance(chariot, most) {
    let excess = min(chariot.allowance - most, chariot.mf);
    if excess <= 0 { return; }
    chariot.allowance -= excess;
    chariot.mf -= excess;
    chariot.speed = min(chariot.speed, most);
    log(`${racer_name(chariot)} cannot keep up its speed, and loses ${excess} MF`);
}

fn leave_track(chariot) {
    for counter in [chariot.team, chariot.car, chariot.body] { lift(counter); }
    chariot.mf = 0;
    chariot.waiting = false;
}

fn lap_text(chariot) { `${chariot.lap} of ${options.laps}` }

// What the table shows after the numbers: nothing, if all is well.
fn condition_of(chariot) {
    if chariot.team == () || chariot.horses.is_empty() { return (); }
    if has_finished(chariot) && chariot.driver != "dead" { return "finished"; }
    if !is_on_track(chariot) { return "out of the race"; }
    if !is_driven(chariot) { return `runaway, driver ${chariot.driver}`; }
    let notes = [];
    if !chariot.whip { notes.push("no whip"); }
    if has_dead_horse(chariot) { notes.push("dead horse"); }
    if !may_strain(chariot) { notes.push("cannot strain"); }
    if chariot.hurt_arm { notes.push("hurt arm"); }
    for side in chariot.blind_sides { notes.push(`${side} eye blind`); }
    if chariot.slowed > 0 { notes.push(`slowed ${chariot.slowed}`); }
    if chariot.urged > 0 { notes.push(`urged ${chariot.urged}`); }
    notes.reduce(|text, note| if text == () { note } else { `${text}, ${note}` })
}
