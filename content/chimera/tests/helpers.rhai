// What the Zone, Mutations and combos add to the icons on the parts.
fn bonus(seat) {
    ["strength", "speed", "vitality"].map(|stat| value_of(seat, stat) - total(seat.chimera, stat))
}

// Plays each card, and words what it exposed as its text should.
fn try_survival_cards(cards) {
    for card in cards {
        play(card, seats[0]);
        let text = `Expose ${count(game.display, "kind", constants.part_kinds + ["survival"])} creature cards`;
        for mutation in having(game.display, "kind", "mutation") {
            text += " and a Mutation";
        }
        for extinction in having(game.display, "kind", "extinction") {
            text += " and an Extinction";
        }
        if card.text != `${text}.` {
            throw `${card.id} should say: ${text}.`;
        }
        clear_display();
    }
}
