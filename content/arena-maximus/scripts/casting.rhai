// Each spell once a turn.
fn uncast_spells(seat, timing) {
    let cast = seat.spells_cast;
    if !options.spells {
        []
    } else if cast.is_empty() {
        having(game.spellbook, "timing", timing)
    } else if options.one_spell_a_turn {
        []
    } else {
        without(having(game.spellbook, "timing", timing), cast)
    }
}

// Anybody with two cards is asked, whatever they are.
fn offer_spells(caster, timing) {
    while caster.hand.count >= 2 {
        let spells = uncast_spells(caster, timing);
        if spells.is_empty() {
            return;
        }
        let spell = choose_spell(caster, if timing == "opening" { "Cast a spell?" } else { "Cast a spell before you move?" }, spells);
        if spell == () {
            return;
        }
        cast(caster, spell);
    }
}

fn choose_spell(caster, text, spells) {
    let settings = #{ topic: "spell", pass: "No spell" };
    let magic = magic_in_hand(caster);
    if magic.is_empty() {
        return choose(caster, text + " You hold no Magic.", [], settings);
    }
    let payable = if magic.len() > 1 { spells } else { having(spells, "colour", tally(without(caster.hand, magic), "colour").keys()) };
    let choices = [];
    for spell in payable {
        choices.push(#{ value: spell, forbidden: why_not(spell, caster) });
    }
    for spell in without(spells, payable) {
        choices.push(#{ value: spell, forbidden: `you need a second card, ${spell.colour} or Magic` });
    }
    choose(caster, text, choices, settings)
}

// AM-SPELL-1, AM-SPELL-2
fn pay_for_spell(caster, spell) {
    let magic = magic_in_hand(caster);
    let first = choose(caster, `${spell}: pay a Magic card.`, magic, #{ topic: "spell-cost" });
    let seconds = without(matching(caster.hand, "colour", spell.colour, magic), first);
    let second = choose(caster, `${spell}: pay a second card, ${spell.colour} or Magic.`, seconds, #{ topic: "spell-cost" });
    pay(caster, [first, second]);
}

fn cast(caster, spell) {
    let target = aim(spell, caster);
    pay_for_spell(caster, spell);
    log(`${caster} casts ${spell}${aimed_at(target)}`);
    caster.spells_cast += [spell];
    caster.pending_reach = spell.reach;
    if is_countered(caster, spell) {
        log(`${spell} comes to nothing`);
    } else {
        play(spell, caster, target);
    }
    caster.pending_reach = 0;
}

// A spell is aimed at nothing, at a seat, or at a list of cells.
fn aimed_at(target) {
    switch type_of(target) {
        "()" => "",
        "array" => ` on tiles ${listed(target)}`,
        _ => ` on ${target}`,
    }
}

// AM-SPELL-3, AM-SPELL-4
fn is_countered(caster, spell) {
    if options.counter_chains {
        poll_chain("counter_window", caster, in_race(), #{ spell: spell }) % 2 == 1
    } else {
        poll_first("counter_window", caster, in_race(), 0, #{ spell: spell }) != ()
    }
}

fn offer_counterspell(window) {
    let seat = window.responder;
    let cost = constants.counterspell_cost;
    if seat.hand.count < cost {
        return 0;
    }
    let caster = window.against;
    let spell = window.spell;
    let countered = if window.so_far == 0 { spell } else { "counterspell" };
    let paid = choose_all_or_none(
        seat, `Counter ${caster}'s ${countered} with ${cost} Magic?`, magic_in_hand(seat), cost,
        #{ topic: "counter", pass: "Let it be", verb: "counter", target: caster, context: spell }
    );
    if paid.is_empty() {
        return 0;
    }
    pay(seat, paid);
    log(`${seat} counters ${caster}'s ${countered}`);
    1
}
