// What a chariot's record sheet says, and the losses that every kind of mishap shares.

fn chariots() { pieces("chariot") }

fn driven_chariots() { chariots().filter(|chariot| is_driven(chariot)) }

fn is_on_track(chariot) { chariot.team.cell != () }

fn has_car(chariot) { chariot.car.cell != () }

fn is_driven(chariot) { chariot.driver == "aboard" && is_on_track(chariot) }

fn has_dead_horse(chariot) { !chariot.fallen.is_empty() }

// A dead horse, or cutting one free, takes the driver's whole attention.
fn has_free_hands(chariot) { is_driven(chariot) && !chariot.cutting && !has_dead_horse(chariot) }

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
fn turn_speed(chariot) { if is_driven(chariot) { min(chariot.written, top_speed(chariot)) } else { top_speed(chariot) } }

fn lose_endurance(chariot, points) {
    if chariot.endurance == 0 { return; }
    chariot.endurance = max(chariot.endurance - points, 0);
    if chariot.endurance == 0 {
        log(`${chariot.team} is exhausted`);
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
    log(`${chariot} loses ${excess} MF`);
}

fn leave_track(chariot) {
    for counter in [chariot.team, chariot.car, chariot.body] { lift(counter); }
    chariot.mf = 0;
    chariot.waiting = false;
}

// What the table shows after the numbers.
fn condition_of(chariot) {
    if chariot.team == () || chariot.horses.is_empty() { return (); }
    if !is_on_track(chariot) { return if has_finished(chariot) { "finished" } else { "out of the race" }; }
    let notes = [`at ${id_of(chariot.team.cell)}`];
    if chariot.waiting { notes.push("yet to move"); }
    if !is_driven(chariot) { notes.push(`running away (driver ${chariot.driver})`); }
    if !chariot.whip { notes.push("without a whip"); }
    if has_dead_horse(chariot) { notes.push("held by a dead horse"); }
    if is_driven(chariot) && !may_strain(chariot) { notes.push("unable to strain"); }
    if chariot.hurt_arm { notes.push("hurt in the arm"); }
    for side in chariot.blind_sides { notes.push(`blind on the ${side}`); }
    if chariot.slowed > 0 { notes.push(`slowed by ${chariot.slowed}`); }
    if chariot.urged > 0 { notes.push(`lashed on by ${chariot.urged}`); }
    listed(notes)
}
