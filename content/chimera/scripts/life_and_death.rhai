fn living() {
    having(seats, "alive", true)
}

fn gain_hearts(seat, amount, cause) {
    seat.hearts += amount;
    log(`${seat} gains ${hearts(amount)} from ${cause}, and has ${seat.hearts}`);
}

// Nobody dies here: losses that come together are all taken before `settle_deaths`.
fn lose_hearts(seat, amount, cause) {
    seat.hearts -= amount;
    moment(`${seat} loses ${hearts(amount)} to ${cause}, and has ${seat.hearts}`);
}

fn hearts(amount) {
    counted(amount, "heart")
}

fn fate_of(seat) {
    if !seat.alive { if is_out(seat) { "dead, and out" } else { "dead" } }
}

fn settle_deaths() {
    bury_the_dead();
    for seat in game.order + without(seats, game.order) {
        // In a live Build, a real choice is left to `ask_unsettled`.
        if needs_partner(seat) && (!is_live_build() || possible_partners().len() == 1) {
            choose_partner(seat);
        }
    }
}

// CB-DEAD-1
fn bury_the_dead() {
    let dying = living().filter(|seat| seat.hearts <= 0);
    for seat in dying {
        emit("death", #{ victim: seat });
    }
    switch living().len() {
        0 => judge_all_dead(dying),
        1 => win(living(), "the last chimera alive"),
    }
    for seat in dying {
        seat.hearts = max(seat.hearts, 0);
        if !seat.alive {
            take_down_partners(seat);
        }
    }
}

fn die(event) {
    let seat = event.victim;
    moment(`${seat}'s chimera dies, with no hearts left`, "CB-DEAD-1");
    seat.alive = false;
    drop_unsettled(seat);
    discard(seat.chimera.cards + seat.workshop.cards + seat.mutations.cards);
    if !options.keep_hand {
        discard_hand(seat);
    }
}

fn discard_hand(seat) {
    let cards = seat.hand.cards;
    discard(cards);
    if !cards.is_empty() {
        log(`${seat} discards ${listed(cards)}`);
    }
}

// CB-DEAD-4. The last battle's victims have had no time to choose a partner, and so lose.
fn win(leaders, reason) {
    let winners = leaders;
    for leader in leaders {
        let partners = partners_of(leader);
        log(if partners.is_empty() { `${leader}'s chimera wins` } else { `${leader}'s chimera wins, partnered by ${listed(partners)}` });
        winners += partners;
    }
    let partners = without(winners, leaders);
    let sharing = if partners.is_empty() { "" } else { `, and the win is shared with ${listed(partners)}` };
    end_game(winners, reason, || `${listed(leaders)} ${if leaders.len() == 1 { "wins" } else { "win" }} ${how_won(leaders[0])}${sharing}`);
}

fn how_won(leader) {
    let rivals = without(living(), leader);
    if !leader.alive {
        `at ${hearts(leader.hearts)}, the least far below zero as the last chimeras die together`
    } else if rivals.is_empty() {
        `with the last chimera alive, at ${hearts(leader.hearts)}`
    } else {
        `at the round limit with ${hearts(leader.hearts)}, against ${highest(rivals, |seat| seat.hearts)[0].hearts}`
    }
}

fn judge_all_dead(last) {
    if options.all_dead == "draw" {
        end_game([], "the last chimeras died together");
    }
    let best = highest(last, |seat| seat.hearts);
    let earliest = game.order.find(|seat| seat in best);
    win(if earliest == () { best } else { [earliest] }, "the least far below zero");
}

fn judge_on_hearts() {
    win(highest(living(), |seat| seat.hearts), "round limit");
}
