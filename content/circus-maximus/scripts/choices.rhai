// What a chariot may do with its next MF.

fn act(chariot) {
    let square = chariot.team.cell;
    let mf = chariot.mf;
    let room = free_run(square, "ahead");
    if room >= mf && !is_driven(chariot) { return go_straight(chariot, mf); }  // A runaway team swerves only to avoid something.
    let settings = #{ topic: "move", context: chariot, skip_if_forced: true };
    let question = `${racer_name(chariot)} has ${mf} MF left, in lane ${square.lane}`;
    if room < mf { question += hindrance_note(chariot, square, room); }
    let chosen = choose(chariot, question, move_choices(chariot, square, room, mf), settings);
    switch chosen.act {
        "straight" => go_straight(chariot, chosen.squares),
        "some" => go_straight(chariot, choose_distance(chariot, chosen.squares)),
        "change" => change_lane(chariot, chosen.side),
        "slip" => sideslip(chariot, chosen.side),
        "brake" => brake(chariot, 1),
        "crash" => run_into_chariot_ahead(chariot),
        "attack" => attack(chariot, chosen.kind, chosen.target, chosen.side),
    }
}

fn hindrance_note(chariot, square, room) {
    let ahead = walk(square, "ahead", room + 1);
    let rival = blocker(chariot, ahead);
    let hindrance = if rival == () { listed(ahead.pieces) } else { part_name(rival) };
    if room == 0 { `, right behind ${hindrance}` } else { `, with ${squares_text(room)} free before ${hindrance}` }
}

// `room` is the number of empty squares ahead.
fn move_choices(chariot, square, room, mf) {
    let choices = [];
    if room > 0 || !is_blocked(chariot, square.ahead) {
        choices = straight_choices(chariot, square, room, mf);
        choices += lane_choices(chariot, square, room, mf);
    }
    if room < mf { choices += sideslip_choices(chariot, square); }
    if can_brake(chariot) { choices.push(#{ id: "brake", value: #{ act: "brake" }, label: "Brake", about: "1 END for each MF" }); }
    if choices.is_empty() {
        choices.push(#{ id: "crash", value: #{ act: "crash" }, label: "Run into the chariot ahead", at: square.ahead });
    }
    choices += attack_choices(chariot);
    choices
}

// CM-MOVE-4, CM-MOVE-5. A run stops short of whatever is in the lane.
fn straight_choices(chariot, square, room, mf) {
    let run = min(max(room, 1), mf);
    let corner = if chariot.strained == 0 { next_corner(chariot, run) };
    let choices = [straight_choice("ahead", square, run, if room == 0 { `, over ${listed(square.ahead.pieces)}` } else { "" })];
    if run > 1 {
        choices.push(#{ id: "step", value: #{ act: "straight", squares: 1 }, label: "Straight on 1 square", at: square.ahead });
        if corner != () && corner.squares > 1 {
            choices = with_stop(choices, "to-corner", square, corner.squares - 1, ", up to the corner");
        }
        let rival = next_rival(chariot, min(run, mf - constants.attack_cost));
        if rival != () { choices = with_stop(choices, "alongside", square, rival.squares, `, beside ${part_name(rival.piece)}`); }
    }
    if corner != () && chariot.speed > corner.limit {
        let risks = strain_risks(chariot, corner.square, chariot.speed);
        for place in 0..choices.len() {
            if choices[place].value.squares >= corner.squares { choices[place].risks = risks; }
        }
    }
    if run > choices.len() {
        choices.push(#{ id: "some", value: #{ act: "some", squares: run }, label: "Straight on some other distance" });
    }
    choices
}

// A run of a length that is already on offer only adds its note to that choice.
fn with_stop(choices, id, from, squares, note) {
    for (choice, place) in choices {
        if choice.value.squares == squares {
            choices[place].label += note;
            return choices;
        }
    }
    choices + [straight_choice(id, from, squares, note)]
}

fn straight_choice(id, from, squares, note) {
    let label = `Straight on ${counted(squares, "square")}${note}`;
    #{ id: id, value: #{ act: "straight", squares: squares }, label: label, at: walk(from, "ahead", squares) }
}

fn choose_distance(chariot, most) {
    let distances = [];
    for (square, passed) in ray(chariot.team.cell, "ahead", most) { distances.push(#{ value: passed + 1, at: square }); }
    choose(chariot, `How many squares${corner_note(next_corner(chariot, most))}?`, distances, #{ topic: "squares" })
}

// The nearest rival's team or car that a straight run of up to that many squares would bring beside the car.
fn next_rival(chariot, reach) {
    if chariot.driver != "aboard" { return; }
    let car = chariot.car.cell;
    let nearest = ();
    for beside in [car.inward_ahead, car.outward_ahead] {
        if beside == () { continue; }
        let square = walk(beside, "ahead", free_run(beside, "ahead") + 1);
        if square.is_empty { continue; }
        let squares = distance(car, if square.lane < car.lane { square.outward_ahead } else { square.inward_ahead }, "ahead");
        if squares < 1 || squares > reach { continue; }
        let piece = blocker(chariot, square);
        if piece == () || piece.owner == chariot.owner { continue; }
        nearest = #{ piece: piece, squares: squares };
        reach = squares - 1;
    }
    nearest
}

// Nobody is offered the wall unless something is in the way.
fn lane_choices(chariot, square, room, mf) {
    let choices = [];
    for side in ["left", "right"] {
        let cost = constants.lane_change_cost[side];
        if cost > mf { continue; }
        let to = lane_change_square(square, side);
        let change = #{ act: "change", side: side };
        if can_change_lane(chariot, square, to) {
            let label = `Change ${way(side)} to lane ${to.lane} (${cost} MF)`;
            choices.push(#{ id: side, value: change, label: label, at: to, risks: lane_risks(chariot, to, side) });
        } else if room < mf && to == () && is_driven(chariot) {
            choices.push(#{ id: "wall", value: change, label: "Turn into the wall", risks: #{ "to flip": certainty() } });
        }
    }
    choices
}

// CM-SLIP-2 to CM-SLIP-4
fn sideslip_choices(chariot, square) {
    if chariot.mf < constants.sideslip_cost || has_way_through(chariot) { return []; }
    let choices = [];
    for side in ["left", "right"] {
        let to = slip_square(square, side);
        if side == "left" && chariot.slid || !can_enter_lane(chariot, to) { continue; }
        let label = `Sideslip ${way(side)} to lane ${to.lane} (${constants.sideslip_cost} MF)`;
        let risks = lane_risks(chariot, to, side);
        choices.push(#{ id: `slip-${side}`, value: #{ act: "slip", side: side }, label: label, at: to, risks: risks });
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
            let to = lane_change_square(square, side);
            if left_over >= 0 && can_change_lane(chariot, square, to) { open.push([to, left_over]); }
        }
    }
    false
}
