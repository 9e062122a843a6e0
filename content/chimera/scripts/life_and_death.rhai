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
    log(`${seat} loses ${hearts(amount)} to ${cause}, and has ${seat.hearts}`);
}

fn hearts(amount) {
    if amount == 1 { "1 heart" } else { `${amount} hearts` }
}

fn settle_deaths() {
    bury_the_dead();
    for seat in game.order + without(seats, game.order) {
        if !seat.alive && seat.partner?.alive != true {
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
    }
}

fn die(event) {
    let seat = event.victim;
    log(`${seat}'s chimera dies`);
    seat.alive = false;
    discard(seat.chimera.cards + seat.workshop.cards + seat.mutations.cards);
}

// CB-DEAD-3
fn choose_partner(seat) {
    let leaders = if options.smallest_team { lowest(living(), |leader| partners_of(leader).len()) } else { living() };
    seat.partner = choose(seat, "Whose partner will you be?", leaders, #{ topic: "partner", skip_if_forced: true });
    log(`${seat} becomes ${seat.partner}'s partner`);
}

fn partners_of(leader) {
    having(seats, "partner", leader)
}

fn share_team_hands() {
    if options.open_team_hands {
        for leader in living() {
            let team = [leader] + partners_of(leader);
            for seat in team {
                show(seat.hand, team);
            }
        }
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
    end_game(winners, reason);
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
