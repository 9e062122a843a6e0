// CB-POIS-1, CB-POIS-5
fn choose_poisons() {
    for seat in attackers() {
        let uses = if options.poison_per_copy { seat.poison } else { min(seat.poison, 1) };
        for dose in 0..uses {
            choose_poison(seat, seat.target);
        }
    }
    if options.poison_slows == "now" {
        let order = sorted_by(game.order, |seat| lateness(seat));
        if order != game.order {
            announce_order(order);
        }
    }
}

// CB-POIS-2 to CB-POIS-4
fn choose_poison(seat, victim) {
    let poison = constants.poison;
    let slows_now = options.poison_slows == "now";
    let harms = #{
        speed: `-${poison.speed} SPD in ${if slows_now { "this" } else { "the next" }} battle`,
        strength: `-${poison.strength} STR in this battle`,
        heart: `-${hearts(poison.hearts)}`,
    };
    let choices = ["speed", "strength", "heart"].map(|harm| #{ id: harm, label: harms[harm] });
    let settings = #{ topic: "poison", verb: "poison", target: victim, pass: "No Poison", skip_if_forced: true };
    let harm = choose(seat, `Poison ${victim}?`, choices, settings);
    log(if harm == () { `${seat} does not poison ${victim}` } else { `${seat} poisons ${victim}: ${harms[harm]}` });
    switch harm {
        // Lasting the whole of the next round, the loss shows while its victim builds.
        "speed" => modify(victim, "speed", #{ add: -poison.speed, lasts: if slows_now { "battle" } else { "next round" }, label: "Poison" }),
        "strength" => modify(victim, "strength", #{ add: -poison.strength, lasts: "battle", label: "Poison" }),
        "heart" => seat.poison_damage += poison.hearts,
    }
}
