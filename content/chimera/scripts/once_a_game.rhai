// Mutations and Extinctions. `kind` is "mutation" or "extinction".

fn acts_at_once(card) {
    card.kind in constants.once_a_game
}

// CB-MUT-2, CB-EXT-3, CB-DEAD-10, CB-DEAD-11
fn can_draw(seat, kind) {
    kind !in seat.drawn && seat.alive && (!options.one_draw_in_all || seat.drawn.is_empty()) && has_cards(kind)
}

// CB-MUT-1, CB-EXT-1, CB-EXT-2, CB-SURV-9. The card drawn may be swapped for one of `exposed`.
fn draw_once(seat, kind, exposed) {
    seat.drawn += [kind];
    let card = draw_from(kind, 1, seat.hand)[0];
    log(`${seat} draws ${card}`);
    if game.live && (may_hold(card) || !swaps_for(seat, card, exposed).is_empty()) {
        seat.deciding = card;
    } else {
        use_draw(seat, card, choose_use(seat, card, exposed, #{ skip_if_forced: true }));
    }
}

fn may_hold(card) {
    card.kind == "mutation" && options.hold_mutations
}

fn swaps_for(seat, card, exposed) {
    without(within_reach(seat, having(exposed, "kind", card.kind)), seat.claimed)
}

// Gives the card to play, or () to keep the one drawn.
fn choose_use(seat, card, exposed, settings) {
    let choices = [#{ id: "play", value: card, label: `Play ${card}` }];
    for other in swaps_for(seat, card, exposed) {
        choices.push(#{ value: other, label: `Swap it for ${other}, and play that` });
    }
    let keep = if may_hold(card) { "Keep it for later" };
    choose(seat, `${card}: ${card.text}`, choices, settings + #{ topic: card.kind, context: card, pass: keep })
}

fn use_draw(seat, card, chosen) {
    if chosen == card {
        take_effect(card, seat);
        settle_deaths();
    } else if chosen != () {
        swap_for(seat, card, chosen);
    }
    after_change();
}

fn play_held_mutation(seat) {
    let card = choose(seat, "Play which Mutation?", having(seat.hand, "kind", "mutation"), #{ topic: "mutate" });
    take_effect(card, seat);
    settle_deaths();
    after_change();
}

// CB-MUT-3, CB-EXT-4: a Mutation lies before its player for good, an Extinction before everybody for the round.
fn take_effect(card, seat) {
    move(card, if card.kind == "mutation" { seat.mutations } else { game.disasters });
    moment(`${seat} plays ${card}. ${card.text}`);
    play(card, seat);
}
