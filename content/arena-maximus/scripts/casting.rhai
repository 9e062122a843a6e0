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
        if spells.is_empty() || timing != "opening" && spells.all(|spell| why_not(spell, caster) != ()) {
            return;
        }
        let text = if timing == "opening" { "Cast a spell?" } else { "Cast a spell before you move?" };
        let spell = choose_spell(caster, text, spells);
        if spell == () {
            return;
        }
        cast(caster, spell);
    }
}

fn choose_spell(caster, text, spells) {
    let choices = spell_choices(caster, spells);
    if caster.stage == "opening" {
        return choose_spell_or_speed(caster, choices);
    }
    let remark = if choices.is_empty() { " You hold no Magic." } else { "" };
    choose(caster, text + remark, choices, #{ topic: "spell", pass: "No spell" })
}

// A hand with no Magic is shown no spell.
fn spell_choices(caster, spells) {
    let choices = [];
    if !magic_in_hand(caster).is_empty() {
        for spell in spells {
            let is_payable = can_pay_for(spell, caster.hand);
            let barred = if is_payable { why_not(spell, caster) } else { `you need a second card, ${spell.colour} or Magic` };
            choices.push(#{ value: spell, forbidden: barred });
        }
    }
    choices
}

// AM-SPELL-1, AM-SPELL-2
fn can_pay_for(spell, cards) {
    let magic = having(cards, "kind", "magic");
    !magic.is_empty() && matching(cards, "colour", spell.colour, magic).len() >= 2
}

// AM-SPELL-1, AM-SPELL-2
fn pay_for_spell(caster, spell) {
    let magic = magic_in_hand(caster);
    let fitting = matching(caster.hand, "colour", spell.colour, magic);
    if fitting.len() == 2 {
        pay(caster, fitting);
        return;
    }
    let settings = #{ topic: "spell-cost", skip_if_forced: true };
    let first = choose(caster, `${spell}: pay a Magic card.`, magic, settings);
    let second = choose(caster, `${spell}: pay a second card, ${spell.colour} or Magic.`, without(fitting, first), settings);
    pay(caster, [first, second]);
}

fn cast(caster, spell) {
    let target = aim(spell, caster);
    pay_for_spell(caster, spell);
    log(`${caster} casts ${spell}${aimed_at(target)}`);
    caster.spells_cast += [spell];
    caster.spell_target = if target == () { [] } else { [target] };
    caster.pending_reach = spell.reach;
    if is_countered(caster, spell) {
        let why = `it is countered with ${constants.counterspell_cost} Magic`;
        moment(`${caster}'s ${spell}${aimed_at(target)} comes to nothing: ${why}`, "AM-SPELL-3");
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
    let caster = window.against;
    if seat.hand.count < cost || is_barred(seat, "counter", [caster]) {
        return 0;
    }
    let spell = window.spell;
    let countered = if window.so_far == 0 { `${spell}${aimed_at(caster.spell_target.get(0))}` } else { "counterspell" };
    let magic = magic_in_hand(seat);
    let paid = choose_all_or_none(
        seat, `Counter ${caster}'s ${countered} with ${cost} Magic?`, magic, cost,
        #{ topic: "counter", pass: "Let it be", verb: "counter", target: caster, context: spell,
           skip_if_forced: magic.len() >= cost }
    );
    if paid.is_empty() {
        return 0;
    }
    pay(seat, paid);
    log(`${seat} counters ${caster}'s ${countered}`);
    1
}
