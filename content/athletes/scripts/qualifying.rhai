// AT-PRE-1, AT-RESULT-8
fn refill_hands() {
    for seat in seats {
        refill(seat);
        seat.exchanging = true;
    }
}

// AT-DECK-1 to AT-DECK-3
fn refill(seat) {
    draw_up_to(constants.hand_size, seat.hand, seat.deck, seat.used);
}

// AT-DECK-2, for a draw outside the Draw Step.
fn draw_single_card(seat) {
    let has_run_out = seat.deck.is_empty;
    draw_reshuffling(1, seat.hand, seat.deck, seat.used);
    if has_run_out && options.reshuffle_refills {
        log(`${seat}'s deck had run out, so ${seat} draws up to ${constants.hand_size} cards`);
        refill(seat);
    }
}

fn athletes_in_hand(seat) {
    having(seat.hand, "kind", "athlete")
}

fn qualifies(seat) {
    count(seat.hand, "kind", "athlete") > 0
}

fn exchanging() {
    having(seats, "exchanging", true)
}

// AT-PRE-3, AT-PRE-5. Being asked shows that you lack an athlete, but so would the exchange or the forfeit that follows.
fn choose_exchange(seat) {
    if openly(|| exchange_or_keep(seat)) == "keep" {
        return [];
    }
    if seat.hand.count == constants.exchange_cost && !options.always_ask {
        return seat.hand.cards;
    }
    let settings = #{ topic: "discard", skip_if_forced: !options.always_ask };
    choose_some(seat, "Discard which card?", seat.hand, constants.exchange_cost, settings)
}

fn exchange_or_keep(seat) {
    let has_athlete = qualifies(seat);
    let choices = [];
    if (!has_athlete || options.free_exchange) && seat.hand.count >= constants.exchange_cost {
        choices.push(#{ id: "exchange", label: `Discard ${constants.exchange_cost} cards and draw one` });
    }
    choices.push(#{ id: "keep", label: if has_athlete { "Keep this hand" } else { "Keep this hand, and forfeit" } });
    let news = if has_athlete { "You hold an athlete, so you qualify." } else { "You need an athlete to compete." };
    choose(seat, news, choices, #{ topic: "qualify", skip_if_forced: !options.always_ask })
}

// AT-PRE-4
fn make_exchange(seat, discards) {
    if discards.is_empty() {
        seat.exchanging = false;
        return;
    }
    log(`${seat} discards ${counted(discards.len(), "card")} to draw one`);
    move(discards, seat.used);
    draw_single_card(seat);
}

// AT-QUAL-3, AT-QUAL-4
fn judge_qualifying() {
    let failed = seats.filter(|seat| !qualifies(seat));
    if failed.is_empty() {
        return;
    }
    let is_free = options.opening_redeal && game.contests == 0;
    for seat in failed {
        disclose(`${seat} has no athlete, and does not qualify`);
    }
    if is_free {
        moment("Nobody scores: a forfeit costs nothing before the first Competition", "The option opening_redeal");
    } else if failed.len() == 2 && !options.both_fail_both_score {
        moment("Nobody scores: neither player has an athlete", "The option both_fail_both_score");
    } else {
        for seat in failed {
            moment(`${seat.rival} gains a win by forfeit: ${seat} has no athlete`, "AT-QUAL-4");
            win_by_forfeit(seat.rival);
        }
    }
    check_victory();
    for seat in failed {
        take_new_hand(seat);
    }
    stop("round");
}

fn win_by_forfeit(seat) {
    if options.forfeit_takes_athlete && qualifies(seat) {
        let athlete = choose(seat, "Which athlete marks your win?", athletes_in_hand(seat), #{ topic: "mark" });
        move(athlete, seat.circle);
    }
    gain_win(seat);
}

// AT-QUAL-5 to AT-QUAL-7
fn take_new_hand(seat) {
    log(`${seat} takes a new hand`);
    move(seat.hand, seat.used);
    if options.forfeit_shuffles_used {
        move(seat.used, seat.deck);
    }
    shuffle(seat.deck);
    refill(seat);
}
