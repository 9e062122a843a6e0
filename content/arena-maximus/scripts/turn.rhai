fn open_turn(actor) {
    if actor.status == "wrecked" {
        recover(actor);
        end_turn(actor);
    }
    log(`${actor}'s turn, on tile ${actor.marker.cell.index} at speed ${actor.speed}`);
    actor.stage = "opening";
    offer_spells(actor, "opening");
}

// AM-ORDER-3
fn end_turn(actor) {
    actor.stage = "done";
    stop("turn");
}

// AM-SPEED-1, AM-SPEED-4
fn set_speed(actor) {
    let most = min(actor.beast, actor.hand.count);
    for played in 0..most {
        let card = choose(
            actor, `Speed ${actor.speed}. Play a Whip for +1 or a Rein for -1? (${most - played} left to play)`,
            speed_cards(actor), #{ topic: "speed", pass: "Hold this speed" }
        );
        if card == () {
            break;
        }
        play_for_speed(actor, card);
    }
    actor.stage = "ready";
}

fn speed_cards(seat) {
    let whips = playable_as(seat, "whip");
    if seat.pool.is_empty { whips } else { whips + having(seat.hand, "kind", "rein") }
}

// AM-SPEED-2, AM-SPEED-3
fn play_for_speed(seat, card) {
    let kind = card.kind;
    if kind == "magic" {
        kind = choose_wild_kind(seat);
    }
    play(card, seat);
    if kind == "whip" {
        move(card, seat.pool);
    } else {
        let slowed = choose(seat, "Which card leaves your speed pool?", seat.pool, #{ topic: "slow", skip_if_forced: true });
        spend([card, slowed]);
    }
}

fn choose_wild_kind(seat) {
    if seat.pool.is_empty {
        return "whip";
    }
    let kinds = [#{ id: "whip", label: "A Whip: faster" }, #{ id: "rein", label: "A Rein: slower" }];
    choose(seat, "What does the Magic card stand for?", kinds, #{ topic: "wild" })
}

// AM-DISC-1, AM-DISC-2
fn discard_unwanted(actor) {
    discard_up_to(actor, actor.driver);
}
