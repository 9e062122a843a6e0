fn check_decks() {
    for name in constants.decks {
        let athletes = having(seats[0].box, "deck", name).count("kind", "athlete");
        if options.check_decks && athletes < options.wins_needed {
            throw `the ${name} deck has ${athletes} athletes, too few for ${options.wins_needed} wins`;
        }
    }
}

// AT-GAME-5
fn set_up() {
    let first = deck_for(options.first_deck, constants.decks);
    take_deck(seats[0], first);
    if options.second_deck == "same" {
        take_deck(seats[1], first);
    } else {
        take_deck(seats[1], deck_for(options.second_deck, without(constants.decks, first)));
    }
}

fn deck_for(wish, available) {
    if wish == "random" { pick(without(available, options.second_deck), "deck") } else { wish }
}

fn take_deck(seat, name) {
    seat.style = name;
    log(`${seat} plays the ${name} deck`);
    move(having(seat.box, "deck", name), seat.deck);
    shuffle(seat.deck);
}
