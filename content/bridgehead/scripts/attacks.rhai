// BH-FIGHT-1
fn make_attacks(seat) {
    let settings = #{ pass: "Finish attacking", topic: "attack" };
    loop {
        let plans = targets(seat).map(|cell| plan_attack(cell)).filter(|plan| !is_hopeless(plan.odds));
        if plans.is_empty() { return; }
        let plan = choose(seat, "Attack a hex?", plans.map(|plan| attack_choice(plan)), settings);
        if plan == () { return; }
        fight(plan);
    }
}

fn targets(seat) {
    let fresh = having(pieces("unit", seat), "fought", false).filter(|unit| unit.attack > 0);
    let beside = occupied(neighbours(fresh.map(|unit| unit.cell)));
    beside.filter(|cell| cell.piece.owner != seat && !cell.attacked)
}

// BH-FIGHT-2
fn attackers(cell) {
    pieces("unit", cell.piece.owner.rival).filter(|unit| can_attack(unit, cell))
}

fn can_attack(unit, cell) {
    distance(unit.cell, cell) == 1 && !unit.fought && unit.attack > 0 && holds_enemy(cell, unit)
}

fn holds_enemy(cell, unit) {
    cell.piece?.owner == unit.owner.rival
}

// BH-FIGHT-3, BH-SHIFT-1
fn plan_attack(cell) {
    let units = attackers(cell);
    let odds = #{ attack: total(units, "attack"), defence: total(cell.pieces, "defence"), shift: cell.shift };
    #{ cell: cell, attackers: units, odds: odds }
}

// BH-FIGHT-4
fn is_hopeless(odds) {
    odds.defence > odds.attack * constants.longest_odds
}

fn attack_choice(plan) {
    let risks = #{
        "to force a retreat": chart_chance("combat", plan.odds, ["R", "D"]),
        "to inflict a loss": chart_chance("combat", plan.odds, ["X", "D"]),
        "to take a loss": chart_chance("combat", plan.odds, ["A", "X"]),
    };
    let cell = plan.cell;
    #{ id: id_of(cell), value: plan, at: cell, label: attack_label(plan), about: odds_account(plan), risks: risks }
}

// BH-SHIFT-2
fn is_across_river(cell) {
    if cell.is_empty { return false; }
    let units = attackers(cell);
    !units.is_empty() && units.all(|unit| crosses(unit.cell, cell, "river"))
}

// BH-UNIT-1
fn can_shell(from, cell, range) {
    distance(from, cell) in 2..=range && in_sight(from, cell, |between| between.shelter > 0)
}
