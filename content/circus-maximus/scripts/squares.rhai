// The geometry of the track. Left is inward. A chariot is wherever its team is, with its car in the square behind.

fn other_side(side) { if side == "left" { "right" } else { "left" } }

fn way(side) { if side == "left" { "inward" } else { "outward" } }

// CM-SLIP-6, CM-SLIP-7. Past a wall there is no square.
fn slip_square(square, side) { if side == "left" { square.inward_behind } else { square.outward_behind } }

// One forward, then one across: to the rearward square going in, and to the forward one going out.
fn lane_change_square(square, side) { if side == "left" { square.ahead.inward_behind } else { square.ahead.outward_ahead } }

// CM-ATK-1, CM-ATK-2. The squares that touch this one in the next lane run from `rearmost` to `foremost`.
fn pieces_in_reach(square, rearmost, foremost) {
    if rearmost == () { return []; }
    let reached = rearmost.pieces;
    if foremost == rearmost { return reached; }
    for other in ray(rearmost, "ahead", foremost.index - rearmost.index) {
        if !other.is_empty && other.front <= square.front { reached += other.pieces; }
    }
    reached
}

// Another chariot's team or car in a square.
fn blocker(chariot, square) {
    for piece in square.pieces {
        let kind = piece.kind;
        if (kind == "team" || kind == "car") && piece.chariot != chariot { return piece; }
    }
}

fn is_blocked(chariot, square) { !square.is_empty && blocker(chariot, square) != () }

fn obstacles_in(square) {
    let obstacles = [];
    for piece in square.pieces {
        if piece.kind in constants.obstacle_modifier { obstacles.push(piece); }
    }
    obstacles
}

fn is_clear(chariot, square) { square.is_empty || blocker(chariot, square) == () && obstacles_in(square).is_empty() }

fn has_room(chariot, square) {
    !is_blocked(chariot, square) && !(has_car(chariot) && is_blocked(chariot, square.behind))
}

fn can_enter_lane(chariot, square) {
    square != () && is_clear(chariot, square) && (is_clear(chariot, square.behind) || !has_car(chariot))
}

// From one square to another, by way of the square ahead.
fn can_change_lane(chariot, from, to) {
    if to == () || chariot.slid && to.lane < from.lane { return false; }
    let ahead = from.ahead;
    ahead.is_empty && to.is_empty && to.behind.is_empty || is_clear(chariot, ahead) && can_enter_lane(chariot, to)
}

// CM-CORNER-1: the safe speed binds while either the team or the car is in the corner.
fn safe_speed(square) { square.limit ?? square.behind.limit }

// The corner that a team on this square is in, or would reach within that many squares of its lane.
fn corner_within(square, reach) {
    let squares = if square.behind.limit == () { seek(square, "ahead", "limit", reach) } else { 0 };
    if squares == () { return; }
    if squares > 0 { square = walk(square, "ahead", squares); }
    #{ square: square, squares: squares, limit: safe_speed(square) }
}

fn is_past_finish(chariot, square) { square.past_finish == true && chariot.lap >= options.laps }

// Moves the counters, and counts the laps.
fn put(chariot, square) {
    let team = chariot.team;
    let car = chariot.car;
    if square.grid == true && team.cell.past_finish == true { count_new_lap(chariot); }
    if square.past_finish == true && team.cell.grid == true { chariot.lap -= 1; }
    place(team, square);
    if car.cell != () { place(car, square.behind); }
    if chariot.driver == "dragged" { drag_behind(chariot); }
}

fn count_new_lap(chariot) {
    chariot.lap += 1;
    log(`${racer_name(chariot)} begins lap ${lap_text(chariot)}`);
}

// Moves a chariot that is under way, over any drivers in its path, and perhaps over the line.
fn move_to(chariot, square) {
    let is_occupied = !square.is_empty;
    put(chariot, square);
    if is_occupied { trample(chariot, square); }
    if is_past_finish(chariot, square) { finish(chariot); }
}

// Going sideways, the car too comes down on a new square.
fn move_across(chariot, square) {
    move_to(chariot, square);
    if has_car(chariot) { trample_runners(chariot, square.behind); }
}
