// Upkeep, orders, the chit draw and the finish.

fn upkeep() {
    for chariot in chariots() {
        if !is_on_track(chariot) { continue; }
        if chariot.cdm < chariot.pdm { chariot.cdm += 1; }  // CM-SEQ-2, CM-SEQ-3
        if chariot.cdm >= 0 { chariot.jostled = false; }
        chariot.written = 0;
        chariot.strained = 0;
        chariot.slid = false;
        chariot.cutting = false;
        chariot.waiting = true;
        if chariot.endurance == 0 { tire(chariot); }
    }
}

// CM-SEQ-4
fn tire(chariot) {
    chariot.fatigue += 1;
    log(`${chariot.team} tires, and its speed falls to ${chariot.team_speed}`);
    if chariot.team_speed == 0 {
        log(`${chariot} can go no further, and is led off`);
        leave_track(chariot);
    }
}

// CM-SEQ-6, CM-SEQ-7
fn choose_speed(chariot) {
    let most = top_speed(chariot);
    let urged = chariot.urged;
    let corner = next_corner(chariot, most + urged);
    let first_risky = first_risky_speed(chariot, corner) - urged;
    let speeds = [];
    for speed in 0..=most {
        speeds.push(if speed < first_risky { speed } else { #{ value: speed, risks: speed_risks(chariot, corner, speed) } });
    }
    let note = if corner == () { finish_note(chariot, most + urged + constants.whip_reach) } else { corner_note(corner) };
    choose(chariot, `Write a speed for ${chariot}${note}`, speeds, #{ topic: "speed", context: chariot })
}

fn first_risky_speed(chariot, corner) {
    let for_wheels = if chariot.wheels == [0, 0] { constants.top_written_speed } else { options.wheel_check_speed };
    if corner == () { for_wheels } else { min(for_wheels, max(corner.squares, corner.limit + 1)) }
}

fn write_speed(chariot, speed) {
    chariot.written = speed;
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

fn finish(chariot) {
    if chariot.driver in ["aboard", "dragged"] {
        log(`${chariot} crosses the line with ${chariot.mf} MF to spare`);
        game.finishers += [#{ chariot: chariot, spare: chariot.mf }];
    } else {
        log(`${chariot.team} crosses the line with no driver, and is caught`);
    }
    leave_track(chariot);
}

fn has_finished(chariot) { game.finishers.some(|finisher| finisher.chariot == chariot) }

fn can_still_win(chariot) {
    if !is_driven(chariot) { return chariot.driver == "dragged" && is_on_track(chariot); }
    let best_speed = chariot.team_speed + chariot.pdm;
    best_speed > 0 && (!has_dead_horse(chariot) || best_speed + chariot.pdm >= living_horses(chariot).len())  // CM-DEAD-7
}

// Finishers are listed in the order of their chits, so the first of equals wins.
fn judge_race() {
    let living = game.finishers.filter(|finisher| finisher.chariot.driver != "dead");
    if living.is_empty() && chariots().some(|chariot| can_still_win(chariot)) { return; }
    record("attacks", game.attacks);
    record("flips", game.flips);
    if living.is_empty() { end_game([], "nobody can finish"); }
    let winner = highest(living, |finisher| finisher.spare)[0].chariot;
    end_game(winner.owner, "first past the post");
}
