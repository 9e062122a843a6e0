fn check_cards() {
    for card in having(game.creature_deck, "kind", constants.part_kinds) {
        if card.animal == () || card.class == () || card.size == () {
            throw `the part ${card.id} needs an animal, a class and a size`;
        }
    }
}

// CB-SETUP-1
fn set_up() {
    deal(constants.opening_hand, seats[0]);
}

// One at a time, so that a deck that runs dry is shared out evenly.
fn deal(each, first) {
    let players = ([first] + first.others).filter(|seat| !is_out(seat));
    let dealt = seats.map(|seat| []);
    for turn in 0..each {
        for seat in players {
            dealt[seat.index] += draw_reshuffling(1, seat.hand, game.creature_deck, game.creature_discards);
        }
    }
    for seat in still_playing() {
        tell(seat, `${seat} draws ${listed(dealt[seat.index])}`);
    }
}

// `deck` is "creature", "mutation", "extinction" or "zone".
fn draw_from(deck, how_many, to) {
    draw_reshuffling(how_many, to, value_of(game, deck + "_deck"), discards_of(deck))
}

fn has_cards(deck) {
    !value_of(game, deck + "_deck").is_empty || !discards_of(deck).is_empty
}

fn discards_of(deck) {
    value_of(game, deck + "_discards")
}

fn discard(cards) {
    for card in cards {
        let deck = if is_part(card) || card.kind == "survival" { "creature" } else { card.kind };
        move(card, discards_of(deck));
    }
}

fn is_part(card) {
    card.kind in constants.part_kinds
}

// CB-ZONE-1, CB-ZONE-2. The old Zone leaves last, so that it never follows itself.
fn turn_up_zone() {
    let old = game.site.cards;
    for card in draw_from("zone", 1, game.site) {
        discard(old);
        log(`The next battle is in ${card}. ${card.text}`);
    }
}
