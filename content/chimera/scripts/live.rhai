// Live play: the race for exposed cards, and the questions that a player answers while the others go on building.

fn is_live_build() {
    game.live && round_of("build") > 0
}

fn has_unsettled(seat) {
    seat.deciding != () || seat.touching != () || needs_partner(seat)
}

fn ask_unsettled(seat) {
    if needs_partner(seat) {
        ask_for_partner(seat, #{});
    } else if seat.deciding != () {
        settle_draw(seat);
    } else {
        pay_for_touch(seat);
    }
}

fn toucher_of(card) {
    seats.find(|seat| seat.touching == card)
}

fn is_reserved_by_another(seat) {
    game.live && seat.others.some(|other| other.touching != ())
}

// A player whose only card has just been touched is told so, and does not merely lose the action.
fn why_too_late(seat) {
    if is_reserved_by_another(seat) && claimable(seat, game.display).is_empty() {
        listed(seat.others.filter(|other| other.touching != ()).map(|other| `${other} touched ${other.touching} first`))
    }
}

// The cards that no other player has reserved.
fn within_reach(seat, cards) {
    if game.live { without(cards, seat.others.map(|other| other.touching)) } else { cards }
}

// A card that has gone stays in the list, so that a late claim is told why it fails.
fn race_choices(seat) {
    let choices = claim_choices(seat, game.display.cards);
    for touch in game.touched {
        if count(game.display, "id", touch.id) == 0 {
            choices.push(#{ id: touch.id, label: touch.name, forbidden: `${touch.seat} touched it first` });
        }
    }
    choices
}

// CB-SURV-6
fn touch_card(seat, card) {
    seat.touching = card;
    moment(`${seat} touches ${card} first, and has ${counted(options.touch_seconds, "second")} to pay for it`, "CB-SURV-6");
}

fn pay_for_touch(seat) {
    let claim = complete_claim(seat, seat.touching);
    if claim == () {
        log(`${seat} lets go of ${seat.touching}`);
        seat.touching = ();
        begin_race();
    } else {
        grant(claim);
    }
    if seat.deciding == () {
        seat.touching = ();
        after_change();
    }
}

// A player who drew in order to pay still has the card reserved, and takes it if their time runs out.
fn settle_draw(seat) {
    let card = seat.deciding;
    let wanted = seat.touching;
    let chosen = if wanted == () {
        choose_use(seat, card, game.display, #{ default_answer: if may_hold(card) { "pass" } else { "play" } })
    } else {
        choose_use(seat, card, [wanted], #{ default_answer: wanted, seconds: options.touch_seconds })
    };
    seat.deciding = ();
    seat.touching = ();
    use_draw(seat, card, chosen);
}

// What a player was about to play or take, they cannot once they are dead.
fn drop_unsettled(seat) {
    if seat.deciding != () && seat.deciding.kind == "extinction" {
        discard([seat.deciding]);
    }
    seat.deciding = ();
    seat.touching = ();
}

fn begin_race() {
    if game.live {
        head_start(options.head_start_seconds);
    }
}
