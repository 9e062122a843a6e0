// Spending MF.

// CM-MOVE-1. A mishap at the corner ends the run, so that the player can think again.
fn go_straight(chariot, squares) {
    let corner = if squares > 1 && has_car(chariot) { next_corner(chariot, squares - 1) };
    if corner == () || corner.squares == 0 || chariot.speed <= corner.limit { return advance(chariot, squares); }
    let before = fitness(chariot);
    advance(chariot, corner.squares);
    if chariot.team.cell == corner.square && fitness(chariot) == before { advance(chariot, squares - corner.squares); }
}

fn fitness(chariot) { [has_car(chariot), chariot.cdm, chariot.horses, chariot.wheels, chariot.slowed] }

fn advance(chariot, squares) {
    log(`${racer_name(chariot)} goes straight on ${squares_text(squares)}`);
    let team = chariot.team;
    let flips = game.flips;
    while squares > 0 {
        let from = team.cell;
        let is_crossing = !chariot.crossing.is_empty();
        let stride = if is_crossing { 1 } else { min(squares, longest_stride(chariot, from)) };
        let square = walk(from, "ahead", stride);
        let is_plain = !is_crossing && square.is_empty;
        squares -= stride;
        chariot.mf -= stride;
        move_to(chariot, square);
        check_corner(chariot);
        if !is_plain || team.cell != square {
            cross_obstacles(chariot);
            if team.cell != square { return; }
        }
        if game.flips > flips { return; }  // A wreck may have come down in its path.
        if squares > 0 { squares = min(squares, chariot.mf); }
    }
}

// Over empty squares nothing can happen before the next section. A chariot that has strained stops short of it, to be
// seen out of its corner.
fn longest_stride(chariot, from) { if chariot.strained == 0 { from.rest + 1 } else { max(from.rest, 1) } }

// CM-MOVE-2, CM-MOVE-3
fn change_lane(chariot, side) {
    chariot.mf -= constants.lane_change_cost[side];
    if lane_change_square(chariot.team.cell, side) == () { return flip(chariot, "it hits the wall"); }
    steer(chariot, side);
    settle_in_lane(chariot, side);
}

// The lane change itself, which an evasion shares (CM-DEF-9).
fn steer(chariot, side) {
    let from = chariot.team.cell;
    let to = lane_change_square(from, side);
    log(`${racer_name(chariot)} changes ${way(side)} to lane ${to.lane}`);
    trample(chariot, from.ahead);
    move_across(chariot, to);
}

// CM-SLIP-5
fn sideslip(chariot, side) {
    let to = slip_square(chariot.team.cell, side);
    chariot.mf -= constants.sideslip_cost;
    log(`${racer_name(chariot)} sideslips to lane ${to.lane}`);
    move_across(chariot, to);
    settle_in_lane(chariot, side);
}

fn settle_in_lane(chariot, side) {
    if side == "left" { recheck_corner(chariot, chariot.speed); } else { check_corner(chariot); }
    cross_obstacles(chariot);
}

// CM-BRAKE-4
fn can_brake(chariot) { chariot.endurance > 0 && has_free_hands(chariot) }

// CM-BRAKE-1 to CM-BRAKE-3
fn brake(chariot, least) {
    let settings = #{ topic: "brake", context: chariot, skip_if_forced: true };
    let question = `Brake away how many of ${racer_name(chariot)}'s ${chariot.mf} MF, for 1 END each?`;
    let mf = choose(chariot, question, least..=min(chariot.mf, chariot.endurance), settings);
    if mf == 0 { return; }
    log(`${racer_name(chariot)} brakes away ${mf} MF`);
    chariot.mf -= mf;
    if options.braking_slows { chariot.speed = max(chariot.speed - mf, 0); }
    lose_endurance(chariot, mf);
}

// CM-SEQ-10: boxed in and unable to brake, the team takes a ram from the car ahead, and the phase ends.
fn run_into_chariot_ahead(chariot) {
    let ahead = blocker(chariot, chariot.team.cell.ahead);
    moment(`${part_name(chariot.team)} can neither turn nor stop, and runs into ${part_name(ahead)}`);
    chariot.mf = 0;
    chariot.slowed += 1;
    if ahead.kind == "car" { share_out_injury(chariot, roll_injury(chariot, ram_modifier(ahead.chariot))); }
}
