fn open_turn(actor) {
    if actor.status == "wrecked" {
        recover(actor);
        end_turn(actor);
    }
    log(`${actor}'s turn, on tile ${actor.marker.cell.index} at speed ${actor.speed}`);
    actor.stage = "opening";
    actor.speed_answer = [];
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
        let card = next_speed_card(actor, most - played);
        if card == () {
            break;
        }
        play_for_speed(actor, card);
    }
    actor.stage = "ready";
}

// The answer given along with the spells stands, unless a mod has since taken that card away.
fn next_speed_card(seat, left) {
    let cards = speed_cards(seat);
    let answers = seat.speed_answer;
    seat.speed_answer = [];
    if !answers.is_empty() && (answers[0] == () || answers[0] in cards) {
        answers[0]
    } else {
        choose_speed(seat, left, cards, "")
    }
}

fn choose_speed(seat, left, choices, remark) {
    let text = `Speed ${seat.speed}. Play a Whip for +1 or a Rein for -1? (${left} left to play)${remark}`;
    choose(seat, text, choices, #{ topic: "speed", pass: "Hold this speed" })
}

// Gives the spell, or () once the player has gone on to their speed.
fn choose_spell_or_speed(seat, spells) {
    let left = min(seat.beast, seat.hand.count);
    let cards = if left > 0 { speed_cards(seat) } else { [] };
    let remark = if spells.is_empty() { "" } else { " Any spell comes first." };
    let answer = choose_speed(seat, left, cards + spells, remark);
    if answer != () && answer.kind == "spell" {
        return answer;
    }
    seat.speed_answer = [answer];
    ()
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
