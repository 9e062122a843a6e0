// MT-ATTACK-1
fn hits(card, attacker, victim) {
    let answer = choose_reaction(card, attacker, victim);
    let missed = emit("attack", #{ attacker: attacker, victim: victim, answer: answer }).cancelled;
    if missed { moment(`${victim}'s ${answer} sees off ${attacker}'s ${card}.`); }
    if answer != () { conceal(answer); }
    !missed
}

// MT-ATTACK-2: a seat that holds none is asked too, or the others would learn that.
fn choose_reaction(card, attacker, victim) {
    if !may_hold_reaction(victim) { return; }
    let text = `${attacker} attacks you with ${card}: ${card.text} Show a reaction?`;
    let settings = #{ topic: "react", context: card, pass: "Show nothing" };
    let answer = choose(victim, text, having(victim.hand, "kind", "reaction"), settings);
    if answer != () { reveal(answer); }
    answer
}

// Hand and deck together are no secret: every card was taken, scrapped or discarded in sight of all.
fn may_hold_reaction(seat) {
    count(seat.hand, "kind", "reaction") + count(seat.deck, "kind", "reaction") > 0
}
