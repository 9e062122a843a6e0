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
    let choices = [#{ id: "play", value: card, label: `Play ${card}` }];
    for other in without(having(exposed, "kind", kind), seat.claimed) {
        choices.push(#{ value: other, label: `Swap it for ${other}, and play that` });
    }
    let keep = if kind == "mutation" && options.hold_mutations { "Keep it for later" };
    let chosen = choose(seat, `${card}: ${card.text}`, choices, #{ topic: kind, context: card, pass: keep, skip_if_forced: true });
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
    log(`${seat} plays ${card}. ${card.text}`);
    play(card, seat);
}
