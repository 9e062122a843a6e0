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
    if seat.wheel == "intact" {
        log(`${seat} crashes, and is pushed to the outside with a broken wheel`);
        seat.wheel = "broken";
        seat.status = "wrecked";
    } else {
        log(`${seat} crashes again, and is out of the race`);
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
    place(seat.marker, seat.marker.cell);
}
