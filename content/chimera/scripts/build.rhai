// CB-BUILD-1, CB-DEAD-2
fn open_build() {
    deal(constants.build_draw, seats[(game.round - 1) % seats.len()]);
    if options.hidden_chimeras {
        for seat in seats {
            move(seat.chimera, seat.workshop);
        }
    }
    share_team_hands();
}

// Where a player's parts lie during Build.
fn bench(seat) {
    if options.hidden_chimeras { seat.workshop } else { seat.chimera }
}

fn has_room(seat, built, kind) {
    !options.part_limits || count(built, "kind", kind) < value_of(seat, kind + "_slots")
}

// CB-BUILD-3, CB-BUILD-5, CB-BUILD-6. The first part may displace another. Nothing moves until all are chosen.
fn place_parts(seat) {
    let held = having(seat.hand, "kind", constants.part_kinds);
    let zone = bench(seat);
    let first = choose(seat, "Place which part?", held, #{ topic: "place", context: zone.cards });
    let displaced = if !has_room(seat, zone, first.kind) {
        choose(seat, `There is no room for ${first}. Take which part back?`, having(zone, "kind", first.kind), #{ topic: "make-room" })
    };
    let parts = with_more_parts(seat, [first], without(zone, displaced) + [first], without(held, first));
    if displaced != () {
        return_to_hand(seat, displaced);
    }
    move(parts, zone);
    log(`${seat} places ${listed(parts)}`);
    lapse_offers(pieces("offer", seat) + offers_to(seat));
    after_building();
}

fn with_more_parts(seat, parts, built, held) {
    let kinds = [];
    for kind in tally(held, "kind").keys() {
        if has_room(seat, built, kind) {
            kinds.push(kind);
        }
    }
    let fitting = having(held, "kind", kinds);
    while !fitting.is_empty() {
        let part = choose(seat, `Place another with ${listed(parts)}?`, fitting, #{ topic: "place", context: built, pass: "That is all" });
        if part == () {
            break;
        }
        parts.push(part);
        built.push(part);
        fitting = without(fitting, if has_room(seat, built, part.kind) { part } else { having(fitting, "kind", part.kind) });
    }
    parts
}

// CB-BUILD-4
fn take_part_back(seat) {
    let part = choose(seat, "Take which part back?", bench(seat), #{ topic: "take-back" });
    return_to_hand(seat, part);
    after_building();
}

fn return_to_hand(seat, part) {
    log(`${seat} takes back ${part}`);
    move(part, seat.hand);
}

fn after_change() {
    ask_everybody_again();
    lapse_offers(pieces("offer"));
    share_team_hands();
}

// Under a countdown, mere building leaves the others ready, or their marking again would use up the slow player's actions.
fn after_building() {
    if !game.timer_running {
        ask_everybody_again();
    }
    share_team_hands();
}

// CB-BUILD-11: whoever was ready may want to answer a change.
fn ask_everybody_again() {
    if !game.live {
        game.straggler = last_builder();
    }
    clear_ready(seats);
}

// CB-BUILD-12. In rotation, the last builder clears the others' marks before they are asked again, so they keep the right to hurry them.
fn whom_to_hurry(seat) {
    if is_ready(seat) {
        return last_builder();
    }
    let straggler = game.straggler;
    if straggler != () && straggler != seat && !is_ready(straggler) { straggler }
}

fn last_builder() {
    let builder = ();
    for seat in seats {
        if !is_ready(seat) {
            if builder != () {
                return;
            }
            builder = seat;
        }
    }
    builder
}

fn still_building() {
    seats.filter(|seat| !is_ready(seat))
}

fn start_countdown(seat) {
    let allowance = if game.live { `${options.countdown_seconds} seconds` } else { `${options.countdown_actions} actions` };
    log(`${seat} puts ${whom_to_hurry(seat)} on a countdown of ${allowance}`);
    // The others' marking themselves ready again counts as actions too.
    start_timer("countdown", options.countdown_seconds, options.countdown_actions + still_building().len() - 1);
}

fn run_out_of_time() {
    log("The countdown runs out: the chimeras stand as they are");
    close_step();
}

fn close_build() {
    for offer in pieces("offer") {
        close_offer(offer, "lapses");
    }
    for seat in seats {
        seat.claimed = [];
        if !seat.workshop.is_empty {
            move(seat.workshop, seat.chimera);
            log(`${seat} unveils ${listed(seat.chimera)}`);
        }
    }
    game.touched = [];
    game.straggler = ();
    share_team_hands();
}

fn over_hand_limit() {
    seats.filter(|seat| seat.hand.count > constants.hand_limit)
}

fn choose_excess(seat) {
    choose_some(seat, "Discard which card?", seat.hand, seat.hand.count - constants.hand_limit, #{ topic: "discard" })
}

fn discard_excess(seat, cards) {
    discard(cards);
    log(`${seat} discards ${listed(cards)}`);
}
