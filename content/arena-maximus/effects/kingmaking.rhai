// The test reads only public facts, so a refusal gives no hand away.

// Spares the full test in the many rounds when two chariots could not both reach the line.
fn could_be_close_finish() {
    let within_reach = finish_line() - total(game.spellbook, "reach");
    let top_speed = constants.hand_size;
    let near = 0;
    for seat in in_race() {
        let short = within_reach - seat.progress;
        if short <= top_speed && short <= seat.pool.count + seat.beast {
            near += 1;
        }
    }
    near >= 2
}

fn is_kingmaking(seat, rival) {
    options.kingmaking != "off" && rival.farthest >= finish_line() && rival in protected_from(seat)
}

fn is_kingmaking_at(seat, cell) {
    options.kingmaking != "off" && protected_from(seat).some(|rival| can_reach(rival, cell))
}

// Whether a seat may do this to none of the targets. It is then told why, and need not be asked.
fn is_barred(seat, verb, targets) {
    for target in targets {
        if veto(verb, seat, target) == () {
            return false;
        }
    }
    tell(seat, `You may not ${verb} ${listed(targets)} (${veto(verb, seat, targets[0])})`);
    true
}

fn only_warns() {
    options.kingmaking == "warn"
}

fn kingmaking_reason() {
    `kingmaking: you cannot win this round, and ${listed(game.contenders)} can`
}

// AM-KING-1, AM-KING-6
fn protected_from(seat) {
    let contenders = game.contenders;
    if contenders.len() >= 2 && seat !in contenders { contenders } else { [] }
}

// Whoever would win as things stand, and all who might yet beat them.
fn contenders() {
    let winning = best_finishers();
    let margin = if options.ties == "shared" { 0 } else { 1 };
    let bar = if winning.is_empty() { finish_line() } else { winning[0].progress + margin };
    in_race().filter(|seat| seat in winning || seat.farthest >= bar)
}

fn can_reach(seat, cell) {
    distance(seat.marker.cell, cell, "ahead") <= seat.farthest - seat.progress
}

// The farthest that a chariot could be when this round closes.
fn reach_of(seat) {
    if seat.stage == "done" || seat.status != "racing" {
        return seat.progress;
    }
    let whips = if is_before_speed(seat) { min(seat.beast, constants.hand_size - seat.pool.count) } else { 0 };
    seat.progress + whips + max(0, seat.speed - seat.steps_taken) + seat.pending_reach + reach_by_spells(seat)
}

fn is_before_speed(seat) {
    seat.stage == "waiting" || seat.stage == "opening"
}

fn reach_by_spells(seat) {
    let spells = uncast_spells(seat, if is_before_speed(seat) { ["opening", "before-moving"] } else { "before-moving" });
    if spells.is_empty() || seat.stage == "moving" && !options.teleport_any_step {
        0
    } else if options.one_spell_a_turn {
        highest(spells, |spell| spell.reach)[0].reach
    } else {
        total(spells, "reach")
    }
}
