// What a chariot may do with its next MF.

fn act(chariot) {
    let square = chariot.team.cell;
    let choices = if is_blocked(chariot, square.ahead) { [] } else { straight_choices(chariot) + lane_choices(chariot) };
    choices += sideslip_choices(chariot);
    if can_brake(chariot) { choices.push(#{ id: "brake", value: #{ act: "brake" }, label: "Brake", about: "1 END for each MF" }); }
    if choices.is_empty() { choices.push(#{ id: "crash", value: #{ act: "crash" }, label: "Run into the chariot ahead" }); }
    choices += attack_choices(chariot);
    let settings = #{ topic: "move", context: chariot, skip_if_forced: true };
    let chosen = choose(chariot, `${chariot} has ${chariot.mf} MF left, in lane ${square.lane}`, choices, settings);
    switch chosen.act {
        "straight" => go_straight(chariot, chosen.squares),
        "some" => go_straight(chariot, choose(chariot, "How many squares?", 1..=chosen.squares, #{ topic: "squares" })),
        "change" => change_lane(chariot, chosen.side),
        "slip" => sideslip(chariot, chosen.side),
        "brake" => brake(chariot, 1),
        "crash" => run_into_chariot_ahead(chariot),
        "attack" => attack(chariot, chosen.kind, chosen.target, chosen.side),
    }
}

// CM-MOVE-4, CM-MOVE-5. A run stops short of whatever is in the lane.
fn straight_choices(chariot) {
    let square = chariot.team.cell;
    let run = min(max(free_run(square, "ahead"), 1), chariot.mf);
    let corner = if chariot.strained == 0 { next_corner(chariot, run) };
    let choices = [straight_choice(chariot, "ahead", run, corner, "")];
    if !is_driven(chariot) && run == chariot.mf { return choices; }
    if run > 1 { choices.push(straight_choice(chariot, "step", 1, corner, "")); }
    if corner != () && corner.squares > 2 { choices.push(straight_choice(chariot, "to-corner", corner.squares - 1, corner, ", up to the corner")); }
    let rival = next_rival(chariot, run);
    if rival != () { choices.push(straight_choice(chariot, "alongside", rival.squares, corner, `, beside ${rival.piece}`)); }
    if run > 2 { choices.push(#{ id: "some", value: #{ act: "some", squares: run }, label: "Straight on some other distance" }); }
    choices
}

fn straight_choice(chariot, id, squares, corner, note) {
    let choice = #{ id: id, value: #{ act: "straight", squares: squares }, label: `Straight on ${squares_text(squares)}${note}` };
    if corner != () && squares >= corner.squares { choice.risks = strain_risks(chariot, corner.square, chariot.speed); }
    let ahead = chariot.team.cell.ahead;
    if !ahead.is_empty { choice.about = `over ${listed(ahead.pieces)}`; }
    choice
}

fn squares_text(squares) { if squares == 1 { "1 square" } else { `${squares} squares` } }

// The nearest team or car that a straight run would bring beside the car, with an MF left for an attack.
fn next_rival(chariot, run) {
    if !is_driven(chariot) { return; }
    let car = chariot.car.cell;
    let nearest = ();
    for piece in pieces("team") + pieces("car") {
        let square = piece.cell;
        if square == () || abs(square.lane - car.lane) != 1 || piece.owner == chariot.owner { continue; }
        let squares = distance(car, abreast(square, if square.lane < car.lane { "right" } else { "left" }), "ahead");
        if squares > 0 && squares <= run && squares < (nearest?.squares ?? chariot.mf) { nearest = #{ piece: piece, squares: squares }; }
    }
    nearest
}

// A runaway team swerves only to avoid something, and nobody is offered the wall without that excuse.
fn lane_choices(chariot) {
    let square = chariot.team.cell;
    let has_cause = free_run(square, "ahead") < chariot.mf;
    let choices = [];
    for side in ["left", "right"] {
        let cost = constants.lane_change_cost[side];
        if cost > chariot.mf { continue; }
        let to = lane_change_square(square, side);
        let value = #{ act: "change", side: side };
        if to == () && has_cause && is_driven(chariot) {
            choices.push(#{ id: "wall", value: value, label: "Turn into the wall", risks: #{ "to flip": certainty() } });
        } else if (has_cause || is_driven(chariot)) && can_change_lane(chariot, square, side) {
            let label = `Change ${way(side)} to lane ${to.lane} (${cost} MF)`;
            choices.push(#{ id: side, value: value, label: label, risks: lane_risks(chariot, to, side) });
        }
    }
    choices
}

fn lane_risks(chariot, square, side) {
    if side == "left" || chariot.strained == 0 { strain_risks(chariot, square, chariot.speed) }
}

// CM-SLIP-2 to CM-SLIP-4
fn sideslip_choices(chariot) {
    let square = chariot.team.cell;
    if chariot.mf < constants.sideslip_cost || has_way_through(chariot) { return []; }
    let choices = [];
    for side in ["left", "right"] {
        let to = slip_square(square, side);
        if side == "left" && chariot.slid || !can_enter_lane(chariot, to) { continue; }
        let label = `Sideslip ${way(side)} to lane ${to.lane} (${constants.sideslip_cost} MF)`;
        choices.push(#{ id: `slip-${side}`, value: #{ act: "slip", side: side }, label: label, risks: lane_risks(chariot, to, side) });
    }
    choices
}

// Whether going straight and changing lanes can use up the MF that are left.
fn has_way_through(chariot) {
    let open = [[chariot.team.cell, chariot.mf]];
    let seen = #{};
    while !open.is_empty() {
        let reached = open.pop();
        let square = reached[0];
        let mf = reached[1];
        if free_run(square, "ahead") >= mf { return true; }
        let key = `${id_of(square)} ${mf}`;
        if key in seen || is_blocked(chariot, square.ahead) { continue; }
        seen[key] = true;
        open.push([square.ahead, mf - 1]);
        for side in ["left", "right"] {
            let left_over = mf - constants.lane_change_cost[side];
            if left_over >= 0 && can_change_lane(chariot, square, side) { open.push([lane_change_square(square, side), left_over]); }
        }
    }
    false
}
