// MT-ATTACK-3: each attack passes over the rivals whom it plainly cannot harm.

fn delay(card, attacker, hours) {
    for rival in attacker.others {
        if !hits(card, attacker, rival) { continue; }
        modify(rival, "hours_left", #{ add: -hours, lasts: "next turn", label: card.name });
        moment(`${attacker}'s ${card} keeps ${rival} up late: ${counted(hours, "hour")} less next morning.`);
    }
}

fn pick_purses(card, attacker, most) {
    let haul = 0;
    for rival in attacker.others {
        if rival.coins == 0 || !hits(card, attacker, rival) { continue; }
        let lost = min(most, rival.coins);
        rival.coins -= lost;
        haul = max(haul, lost);
        moment(`${rival} loses ${counted(lost, "coin")} to ${attacker}'s ${card}.`);
    }
    earn(attacker, haul, card);
}

fn turn_out(card, attacker, size) {
    for rival in attacker.others {
        if rival.hand.count <= size || !hits(card, attacker, rival) { continue; }
        let text = `${attacker}'s ${card} is at the door: discard down to ${size} cards.`;
        discard(rival, choose_some(rival, text, rival.hand, rival.hand.count - size, #{ topic: "discard" }));
    }
}

fn loose_geese(card, attacker) {
    for rival in attacker.others {
        let goose = pile(game.supply, "goose").get(0);
        if goose == () || !hits(card, attacker, rival) { continue; }
        moment(`${attacker}'s ${card} leaves ${rival} with a ${goose}, which costs ${counted(-goose.points, "point")}.`);
        take_from_supply(goose, rival.discards);
    }
}
