// Injured and dead horses. A horse is known by its place in the team, from 0 on the left.

fn living_horses(chariot) {
    let horses = chariot.horses;
    [0, 1, 2, 3].filter(|horse| horses[horse] > 0)
}

fn has_fallen_on(chariot, side) { chariot.fallen.some(|horse| horse / 2 == wheel_on(side)) }

fn roll_injury(chariot, weight) {
    let roll = roll_chart_quietly("horse-injury", #{ car: weight });
    let injury = if roll.result == 0 { "no injury" } else { `an injury of ${roll.result}` };
    log_result(roll.result > 0, `For its horses, ${roll_text(racer_name(chariot), roll, for_weight(weight))}, ${injury}`);
    roll.result
}

fn nearest_horse(chariot, side) { living_horses(chariot)[if side == "left" { 0 } else { -1 }] }

// CM-RES-9, CM-RAMT-4: the nearest living horse takes it all.
fn injure_side(chariot, side, weight) {
    if is_on_track(chariot) { injure(chariot, nearest_horse(chariot, side), roll_injury(chariot, weight)); }
}

// CM-HCRIT-1. The owner places each point, and then each horse that was hurt risks a critical hit.
fn share_out_injury(chariot, points) {
    let hurt = [];
    for point in 1..=points {
        if !is_on_track(chariot) { return; }
        let choices = living_horses(chariot).map(|horse| horse_choice(chariot, horse));
        let settings = #{ topic: "horse", context: chariot, skip_if_forced: true };
        let horse = choose(chariot, `Which horse takes injury ${point} of ${points}?`, choices, settings);
        hurt = without(hurt, horse);
        if point == points {
            injure(chariot, horse, 1);
        } else {
            hurt_horse(chariot, horse, 1);
            hurt.push(horse);
        }
    }
    if options.shared_injury == "last" { return; }
    for horse in hurt {
        if is_on_track(chariot) { risk_critical_hit(chariot, horse); }
    }
}

fn horse_choice(chariot, horse) {
    #{ id: horse + 1, value: horse, label: `The ${constants.horse_names[horse]} horse (speed ${chariot.horses[horse]})` }
}

// CM-HCRIT-1 to CM-HCRIT-6
fn injure(chariot, horse, points) {
    if points <= 0 { return; }
    hurt_horse(chariot, horse, points);
    risk_critical_hit(chariot, horse);
}

fn risk_critical_hit(chariot, horse) {
    if !options.critical_horse_hits || chariot.horses[horse] == 0 { return; }
    let roll = roll_chart_quietly("critical-horse-hit");
    let more = roll.result;
    let outcome = switch more { 0 => "no worse", "killed" => "it is fatal", _ => `it is worse by ${more}` };
    log(`For the ${constants.horse_names[horse]} horse's injury, ${roll_text(racer_name(chariot), roll, "")}, ${outcome}`);
    if more != 0 { hurt_horse(chariot, horse, if more == "killed" { chariot.horses[horse] } else { more }); }
}

fn hurt_horse(chariot, horse, points) {
    let horses = chariot.horses;
    horses[horse] = max(horses[horse] - points, 0);
    chariot.horses = horses;
    log(`${horse_name(chariot, horse)} is down to speed ${horses[horse]}, and the team to ${chariot.team_speed}`);
    if horses[horse] == 0 { lose_horse(chariot, horse); }
    cap_allowance(chariot, top_speed(chariot) + chariot.bonus);  // CM-RAMT-5
}

// CM-DEAD-1 to CM-DEAD-5
fn lose_horse(chariot, horse) {
    if !is_driven(chariot) { return pile_up(chariot); }
    let dead = chariot.horses.len() - living_horses(chariot).len();
    if dead == chariot.horses.len() {
        moment(`${racer_name(chariot)} has lost its last horse, and is out`);
        return leave_track(chariot);
    }
    moment(`The horse falls dead, and ${racer_name(chariot)} cannot move until it is cut free`, "CM-DEAD-1");
    chariot.fallen += [horse];
    chariot.mf = 0;
    lose_endurance(chariot, chariot.endurance / constants.dead_horse_shares[dead - 1]);
}

// CM-DEAD-7, CM-DEAD-8. Gives the MF left to move with.
fn cut_horse_free(chariot, speed) {
    chariot.cutting = true;
    let dice = living_horses(chariot).len();
    let roll = roll_quietly(`${dice}d6 - cdm`, #{ cdm: chariot.cdm });
    let mf = speed - roll.total;
    let outcome = if mf < 0 { "so the dead horse stays in harness" } else { "and cuts the dead horse free" };
    moment(`${roll_text(racer_name(chariot), roll, for_driver(-chariot.cdm))} against speed ${speed}, ${outcome}`, "CM-DEAD-7");
    if mf < 0 { return 0; }
    chariot.fallen = chariot.fallen.extract(1);
    if options.carcasses { drop_carcass(chariot); }
    if has_dead_horse(chariot) { 0 } else { mf }
}

// CM-DEAD-6, CM-WRECK-7
fn drop_carcass(chariot) {
    let carcass = create("carcass");
    place(carcass, chariot.team.cell);
    chariot.crossing += [#{ obstacle: carcass, unpaid: 0, is_exempt: true }];
}

// A runaway team with a dead horse goes down in a heap.
fn pile_up(chariot) {
    moment(`${part_name(chariot.team)} goes down in a heap`);
    if options.wrecks {
        let heap = create("heap");
        place(heap, chariot.team.cell);
    }
    if chariot.driver == "dragged" { stand_up(chariot, chariot.body.cell); }
    leave_track(chariot);
}
