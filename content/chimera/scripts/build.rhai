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
        let rivals = having(zone, "kind", first.kind);
        choose(seat, `There is no room for ${first}. Take which part back?`, rivals, #{ topic: "make-room", default_answer: rivals[0] })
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
        let settings = #{ topic: "place", context: built, pass: "That is all", default_answer: "pass" };
        let part = choose(seat, `Place another with ${listed(parts)}?`, fitting, settings);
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
