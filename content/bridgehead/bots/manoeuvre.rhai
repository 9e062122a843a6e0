// The strongest unit that has a better hex than its own goes there.
fn best_move(seat, choices) {
    let front = survey(seat);
    for unit in sorted_by(having(pieces("unit", seat), "moved", false), |unit| -unit.attack) {
        let moves = choices.filter(|choice| choice.value[0] == unit);
        if moves.is_empty() { continue; }
        let best = highest(moves, |choice| hex_worth(unit, choice.value[1], front))[0];
        if hex_worth(unit, best.value[1], front) > hex_worth(unit, unit.cell, front) { return best; }
    }
    "pass"
}

// What is the same for every unit and hex of one question.
fn survey(seat) {
    let enemies = positions(seat.rival);
    let going = #{ cost: "cost", crossing: constants.crossing };
    let in_danger = towns_of(seat).filter(|town| enemies.some(|at| distance(at, town) <= constants.bot.threat_range));
    let prizes = in_danger + towns_of(seat.rival);
    let goals = if seat == seats[0] { towns_of(seat.rival) } else { prizes };
    #{
        enemies: enemies,
        zones: neighbours(enemies),
        prizes: prizes,
        prey: enemies.filter(|cell| is_prey(seat, cell)),
        routes: goals.map(|town| path_costs(town, constants.bot.horizon, going)),
    }
}

// Whether the units that are beside a hex, or may yet get there, would attack it at good odds.
fn is_prey(seat, cell) {
    let near = pieces("unit", seat).filter(|unit| distance(unit.cell, cell) <= if unit.moved { 1 } else { unit.move });
    let wanted = constants.bot.good_odds + constants.bot.odds_for_shelter * cell.shelter;
    100 * total(near, "attack") >= wanted * total(cell.pieces, "defence")
}

fn hex_worth(unit, cell, front) {
    let worth = constants.bot.shelter * cell.shelter - constants.bot.step_to_goal * way_to_go(cell, front);
    let is_alone = cell.is_empty || cell.pieces == [unit];
    if is_alone && cell in front.prizes { worth += constants.bot.town_point * cell.worth; }
    if cell in front.zones { worth += contact_worth(unit, cell, is_alone, front); }
    if unit.attack == 0 {
        let shelled = front.enemies.filter(|enemy| can_shell(cell, enemy, constants.bot.gun_range));
        worth += constants.bot.shelled_hex * shelled.len();
    }
    worth
}

fn way_to_go(cell, front) {
    let least = constants.bot.horizon;
    for route in front.routes { least = min(least, route.get(id_of(cell)) ?? least); }
    least
}

fn contact_worth(unit, cell, is_alone, front) {
    if unit.attack == 0 || is_alone && is_last_step(unit) && unit.defence <= constants.bot.frail_defence {
        return -constants.bot.exposure;
    }
    let has_prey = front.prey.some(|enemy| distance(cell, enemy) == 1);
    if has_prey { constants.bot.good_attack } else { -constants.bot.bad_contact }
}
