fn names(units) {
    `the ${listed(units.map(|unit| unit.name))}`
}

fn site(cell) {
    if cell.town != () { `${cell.town} (${cell})` } else { `${cell}` }
}

fn town_list(seat) {
    let towns = towns_of(seat).map(|cell| `${cell.town} ${cell} (${cell.worth})`);
    if towns.is_empty() { "none" } else { listed(towns) }
}

fn tell_move(move) {
    log(`${move.piece.owner} moves the ${move.piece.name} from ${move.from} to ${site(move.to)}.`);
}

fn attack_label(plan) {
    `${site(plan.cell)} at ${chart_column("combat", plan.odds)}`
}

// Such as "7 (the Pikes and Lancers) against 3 (the Levy); shifts: town -1, Cannon +1".
fn odds_account(plan) {
    let shifts = explain(plan.cell, "shift");
    shifts.replace("base 0, ", "");
    shifts.replace("base 0", "none");
    shifts.replace("base", plan.cell.terrain);
    let attack = `${plan.odds.attack} (${names(plan.attackers)})`;
    `${attack} against ${plan.odds.defence} (${names(plan.cell.pieces)}); shifts: ${shifts}`
}

fn tell_attack(plan) {
    log(`${plan.attackers[0].owner} attacks ${site(plan.cell)} with ${odds_account(plan)}.`);
}

fn tell_result(plan, roll) {
    moment(`${plan.attackers[0].owner} rolls ${roll.faces} against ${attack_label(plan)}: ${roll.meaning}.`);
}

fn loss_label(unit) {
    `${if is_last_step(unit) { "Lose" } else { "Flip" }} the ${unit.name} ${unit.face}`
}

fn tell_trapped(cell) {
    let why = "the enemy, the river or full hexes bar every way";
    moment(`${cell.piece.owner} cannot retreat from ${site(cell)}, and loses a step for it: ${why}.`, "BH-RETREAT-2");
}

fn verdict(winner) {
    let loser = winner.rival;
    let margin = if winner.points > loser.points {
        `by ${counted(winner.points, "point")} to ${loser.points}`
    } else {
        `as the defender, with ${counted(winner.points, "point")} each`
    };
    let towns = `${town_points(winner)} to ${town_points(loser)} for towns`;
    `${winner} wins ${margin}: ${towns}, and ${kill_points(winner)} to ${kill_points(loser)} for units destroyed`
}
