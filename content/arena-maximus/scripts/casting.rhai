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

// Anybody with two cards is asked, whatever they are. The opening spells share a question with the speed.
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
            let is_payable = spell_money(caster, spell).len() >= 2;
            let barred = if is_payable { why_not(spell, caster) } else { `you need ${second_card(spell)}` };
            choices.push(#{ value: spell, forbidden: barred });
        }
    }
    choices
}

// The hand cards that could go toward a spell.
fn spell_money(caster, spell) {
    matching(caster.hand, "colour", spell.colour, magic_in_hand(caster))
}

fn second_card(spell) {
    `a second card, ${spell.colour} or Magic`
}

// AM-SPELL-1, AM-SPELL-2
fn pay_for_spell(caster, spell) {
    let fitting = spell_money(caster, spell);
    if fitting.len() == 2 {
        pay(caster, fitting);
        return;
    }
    let settings = #{ topic: "spell-cost", skip_if_forced: true };
    let first = choose(caster, `${spell}: pay a Magic card.`, magic_in_hand(caster), settings);
    let second = choose(caster, `${spell}: pay ${second_card(spell)}.`, without(fitting, first), settings);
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
    caster.spell_target = [];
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
    let countered = if window.so_far > 0 { "counterspell" } else { `${spell}${aimed_at(caster.spell_target.get(0))}` };
    let settings = #{ topic: "counter", pass: "Let it be", verb: "counter", target: caster, context: spell };
    let text = `Counter ${caster}'s ${countered} with ${cost} Magic?`;
    let paid = choose_price(seat, text, magic_in_hand(seat), cost, settings);
    if paid.is_empty() {
        return 0;
    }
    pay(seat, paid);
    log(`${seat} counters ${caster}'s ${countered}`);
    1
}
