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

fn slots(seat, kind) {
    value_of(seat, `${kind}_slots`)
}

// The parts of which one must make way for another of this kind: none, if there is room.
fn in_the_way(seat, kind) {
    let built = having(bench(seat), "kind", kind);
    if options.part_limits && built.len() >= slots(seat, kind) { built } else { [] }
}

// CB-BUILD-3, CB-BUILD-5, CB-BUILD-6
fn place_part(seat) {
    let part = choose(seat, "Place which part?", having(seat.hand, "kind", constants.part_kinds), #{ topic: "place" });
    let crowd = in_the_way(seat, part.kind);
    if !crowd.is_empty() {
        let old = choose(seat, `There is no room for ${part}. Take which part back?`, crowd, #{ topic: "make-room" });
        return_to_hand(seat, old);
    }
    move(part, bench(seat));
    log(`${seat} places ${part}`);
    after_building();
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

// CB-BUILD-11: whoever was ready may want to answer a change.
fn after_change() {
    clear_ready(seats);
    follow_cards();
}

// Under a countdown, mere building leaves the others ready, or their marking again would use up the slow player's actions.
fn after_building() {
    if game.timer_running { follow_cards() } else { after_change() }
}

fn follow_cards() {
    lapse_offers();
    share_team_hands();
}

// CB-BUILD-12
fn can_start_countdown() {
    !game.timer_running && still_building().len() == 1
}

fn still_building() {
    seats.filter(|seat| !is_ready(seat))
}

fn start_countdown(seat) {
    let allowance = if game.live { `${options.countdown_seconds} seconds` } else { `${options.countdown_actions} actions` };
    log(`${seat} puts ${still_building()[0]} on a countdown of ${allowance}`);
    start_timer("countdown", options.countdown_seconds, options.countdown_actions);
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
