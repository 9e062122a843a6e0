// CB-SURV-1. It is discarded afterwards, so that a reshuffle never lets it expose itself.
fn play_survival(seat) {
    let card = choose(seat, "Play which Survival card?", having(seat.hand, "kind", "survival"), #{ topic: "survival" });
    let earlier = game.display.cards;
    reveal(card);
    log(`${seat} plays ${card}`);
    play(card, seat);
    discard([card]);
    let exposed = without(game.display, earlier);
    if !game.live && !exposed.is_empty() {
        hold_sealed_claims(exposed);
    }
    after_change();
}

// CB-SURV-2
fn expose(deck, how_many) {
    let cards = draw_from(deck, how_many, game.display);
    if !cards.is_empty() {
        moment(`Exposed: ${listed(cards)}`, "CB-SURV-2");
        forget_claims(seats);
        begin_race();
    }
}

// Once a card has been out of sight, barring it would tell which copy it is.
fn forget_claims(players) {
    for seat in players {
        seat.claimed = [];
    }
}

// CB-SURV-5
fn payments_for(seat, card) {
    if options.swap_icon == "class" && is_part(card) {
        having(seat.hand, "class", card.class)
    } else {
        having(seat.hand, "kind", card.kind)
    }
}

// CB-SURV-3, CB-DEAD-7
fn claimable(seat, cards) {
    let fresh = without(within_reach(seat, cards), seat.claimed);
    if fresh.is_empty() {
        return [];
    }
    let kinds = tally(seat.hand, "kind").keys();
    if seat.alive {
        for kind in without(constants.once_a_game, seat.drawn) {
            if can_draw(seat, kind) {
                kinds.push(kind);
            }
        }
    } else {
        kinds = without(kinds, constants.once_a_game);
    }
    if options.swap_icon == "class" {
        let classes = having(seat.hand, "kind", constants.part_kinds).map(|part| part.class);
        having(fresh, "class", classes) + having(fresh, "kind", without(kinds, constants.part_kinds))
    } else {
        having(fresh, "kind", kinds)
    }
}

fn claim_choices(seat, cards) {
    let choices = claimable(seat, cards);
    let fresh = without(cards, seat.claimed);
    for card in without(fresh, choices) {
        choices.push(#{ value: card, forbidden: why_not_claim(seat, card) });
    }
    for card in without(cards, fresh) {
        choices.push(#{ value: card, forbidden: "you have had this card once in this Build" });
    }
    choices
}

fn why_not_claim(seat, card) {
    if game.live && toucher_of(card) != () {
        `${toucher_of(card)} touched it first`
    } else if !seat.alive && acts_at_once(card) {
        "the dead cannot play it"
    } else {
        "no card in your hand has its icon"
    }
}

fn claim_exposed(seat) {
    let card = choose(seat, "Take which card?", race_choices(seat), #{ topic: "claim" });
    if game.live && options.touch_seconds > 0 {
        touch_card(seat, card);
    } else {
        grant(complete_claim(seat, card));
        after_change();
    }
}

// CB-SURV-4. With no payment, the card to give is yet to be drawn. There is no claim if a touched card is let go.
fn complete_claim(seat, card) {
    let choices = payments_for(seat, card);
    if acts_at_once(card) && can_draw(seat, card.kind) {
        choices.push(#{ id: "draw", value: (), label: `Make your one ${card.kind} draw, and then decide` });
    }
    let is_touched = seat.touching == card;
    if is_touched {
        choices.push(#{ id: "pass", value: card, label: "Let it go" });
    }
    let payment = choose(seat, `Give what for ${card}?`, choices, #{ topic: "payment", seconds: if is_touched { options.touch_seconds } });
    if payment != card {
        #{ seat: seat, card: card, payment: payment }
    }
}

fn grant(claim) {
    if claim.payment == () {
        draw_once(claim.seat, claim.card.kind, [claim.card]);
    } else {
        swap_for(claim.seat, claim.payment, claim.card);
    }
}

// CB-SURV-7, CB-SURV-8
fn swap_for(seat, given, taken) {
    log(`${seat} takes ${taken}`);
    move(taken, seat.hand);
    if options.discard_swapped { discard([given]) } else { move(given, game.display) }
    log(`${seat} hands over ${given}`);
    seat.claimed += [taken];
    for other in seat.others {
        other.claimed = without(other.claimed, taken);
    }
    seat.touching = ();
    if !options.discard_swapped {
        begin_race();
    }
    if game.live {
        game.touched = game.touched.filter(|touch| touch.id != taken.id) + [#{ id: taken.id, name: taken.name, seat: seat }];
    }
    if acts_at_once(taken) {
        take_effect(taken, seat);
        settle_deaths();
    }
}

// CB-SURV-6, untimed. Everybody is asked, since passing a player over would give their hand away.
fn hold_sealed_claims(exposed) {
    let claims = without(sealed(seats, |seat| choose_sealed_claim(seat, exposed)), ());
    for card in exposed {
        // An earlier claim may have set off a card that killed a claimant.
        let rivals = claims.filter(|claim| claim.card == card && card in claimable(claim.seat, [card]));
        if !rivals.is_empty() {
            let winner = win_clash(rivals.map(|claim| claim.seat), card);
            grant(rivals.find(|claim| claim.seat == winner));
        }
    }
}

fn choose_sealed_claim(seat, exposed) {
    let card = choose(seat, "Reach for an exposed card?", claim_choices(seat, exposed), #{ topic: "claim", pass: "Reach for nothing" });
    if card != () { complete_claim(seat, card) }
}

fn win_clash(rivals, card) {
    let favoured = if options.clashes == "fewest-hearts" { lowest(rivals, |seat| seat.hearts) } else { rivals };
    let winner = by_lot(favoured, "clash");
    if rivals.len() > 1 {
        let why = if favoured.len() == 1 { "for having the fewest hearts" } else { "by lot" };
        moment(`${listed(rivals)} reach for ${card} together, and ${winner} gets it ${why}`, "CB-SURV-6");
    }
    winner
}

fn by_lot(players, label) {
    if players.len() == 1 { players[0] } else { pick(players, label) }
}

// CB-BATTLE-2
fn clear_display() {
    if !game.display.is_empty {
        log(`Left exposed, and discarded: ${listed(game.display)}`);
        discard(game.display.cards);
    }
}
