// BH-RESULT-1
fn fight(plan) {
    narrate(|| tell_attack(plan));
    let roll = roll_chart_quietly("combat", plan.odds);
    narrate(|| tell_result(plan, roll));
    plan.cell.attacked = true;
    for unit in plan.attackers { unit.fought = true; }

    let result = constants.results[roll.result];
    if result.attacker > 0 { lose_step(plan.attackers); }
    if result.defender > 0 { lose_step(plan.cell.pieces); }
    if result.retreat && !plan.cell.is_empty { retreat(plan.cell); }
    if plan.cell.is_empty { advance(plan.attackers.filter(|unit| !unit.destroyed), plan.cell); }
}

// BH-LOSS-1
fn lose_step(units) {
    let choices = units.map(|unit| #{ value: unit, label: loss_label(unit) });
    let unit = choose(units[0], "Which unit loses a step?", choices, #{ skip_if_forced: true, topic: "loss" });
    if is_last_step(unit) {
        eliminate(unit);
    } else {
        flip(unit);
        narrate(|| moment(`${unit.owner} flips the ${unit.name} to ${unit.face}.`, "BH-LOSS-1"));
    }
}

fn is_last_step(unit) {
    unit.flipped || !unit.two_sided
}

// BH-LOSS-2, BH-WIN-2
fn eliminate(unit) {
    let victor = unit.owner.rival;
    victor.kills += 1;
    moment(`${victor} destroys the ${unit.name}, for ${counted(constants.kill_points, "point")}.`, "BH-LOSS-2");
    destroy(unit);
    if pieces("unit", victor.rival).is_empty() {
        end_game(victor, "army destroyed", `${victor} wins by destroying all ${victor.kills} of ${victor.rival}'s units`);
    }
}

// BH-RETREAT-1, BH-RETREAT-2
fn retreat(cell) {
    let stack = cell.pieces;
    let refuges = refuges(cell);
    if refuges.is_empty() {
        narrate(|| tell_trapped(cell));
        lose_step(stack);
        return;
    }
    let settings = #{ skip_if_forced: true, topic: "retreat", context: stack[0] };
    let choices = refuges.map(|to| #{ value: to, about: to.town ?? to.terrain });
    let to = choose(stack[0], `Where do you retreat ${names(stack)}, from ${cell}?`, choices, settings);
    narrate(|| log(`${cell.piece.owner} pulls ${names(stack)} back to ${site(to)}.`));
    for unit in stack { occupy(unit, to); }
}

fn refuges(cell) {
    let enemies = positions(cell.piece.owner.rival);
    let zones = neighbours(enemies);
    let room = constants.stacking - cell.pieces.len();
    without(neighbours(cell), enemies).filter(|to| {
        let is_safe = !to.is_empty || to !in zones;
        is_safe && to.pieces.len() <= room && (!crosses(cell, to, "river") || crosses(cell, to, "bridge"))
    })
}

// BH-ADVANCE-1
fn advance(units, cell) {
    while !units.is_empty() && cell.pieces.len() < constants.stacking {
        let settings = #{ pass: "Stay", topic: "advance", context: cell };
        let choices = units.map(|unit| #{ value: unit, label: `${unit.name} ${unit.face}, from ${unit.cell}` });
        let unit = choose(units[0], `Advance a unit into ${site(cell)}?`, choices, settings);
        if unit == () { return; }
        narrate(|| log(`${unit.owner} advances the ${unit.name} into ${site(cell)}.`));
        occupy(unit, cell);
        units = without(units, unit);
    }
}
