// Damage and all that follows: this does not return if it crashes the chariot whose turn it is.
fn hurt(seat, amount, cause) {
    if amount > 0 {
        deal_damage(seat, amount, cause);
        if seat.status != "racing" {
            settle_crashes();
        }
    }
}

fn deal_damage(seat, amount, cause) {
    if amount > 0 && seat.status == "racing" {
        emit("damage", #{ target: seat, amount: amount, cause: cause });
    }
}

// AM-CRASH-1
fn apply_damage(event) {
    let seat = event.target;
    let amount = event.amount;
    let limit = seat.chariot_score;
    let damage = min(seat.damage + amount, limit);
    seat.damage = damage;
    log(`${seat} takes ${amount} damage from ${event.cause} (${damage} of ${limit})`);
    if damage == limit {
        crash(seat);
    }
}

fn repair(seat, most) {
    let amount = min(most, seat.damage);
    if amount > 0 {
        seat.damage -= amount;
        log(`${seat} removes ${amount} damage (${seat.damage} of ${seat.chariot_score})`);
    }
}

// AM-CRASH-2 to AM-CRASH-5
fn crash(seat) {
    let why = `${seat.damage} damage reaches the chariot's limit`;
    if seat.wheel == "intact" {
        moment(`${seat} crashes: ${why}. Its speed and its next turn are lost`, "AM-CRASH-1");
        seat.wheel = "broken";
        seat.status = "wrecked";
    } else {
        moment(`${seat} crashes again: ${why}. A second crash is out of the race`, "AM-CRASH-2");
        seat.status = "out";
        spend(seat.hand);
        lift(seat.marker);
    }
    spend(seat.pool);
}

fn settle_crashes() {
    judge_survivors();
    if game.actor.status != "racing" {
        end_turn(game.actor);
    }
}

// AM-CRASH-6 to AM-CRASH-9
fn recover(seat) {
    log(`${seat} spends the turn getting back on the track`);
    refill(seat);
    repair(seat, seat.damage);
    seat.status = "racing";
    if options.recovery_place == "last" {
        place(seat.marker, seat.marker.cell);
    }
}
