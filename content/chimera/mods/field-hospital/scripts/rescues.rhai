// FH-ZONE-1. Who is asked goes by the size of a hand, which is public.
fn find_donor(patient) {
    poll_first("call_for_donors", patient, seats.filter(|seat| seat.hand.count >= constants.transplant_parts), 0, #{})
}

fn offer_transplant(event) {
    let donor = event.responder;
    let text = `${event.against}'s chimera is dying. Discard ${constants.transplant_parts} parts to save it?`;
    let settings = #{ topic: "transplant", context: event.against, pass: "Let it die" };
    let parts = choose_all_or_none(donor, text, having(donor.hand, "kind", constants.part_kinds), constants.transplant_parts, settings);
    if !parts.is_empty() {
        discard(parts);
        log(`${donor} saves ${event.against}'s chimera with ${listed(parts)}`);
        event.answer = 1;
    }
}

// FH-MUT-1
fn sheds_tail(seat, attack) {
    let text = `${attack.attacker} is about to hit you for ${attack.amount}. Shed a Tail to halve that?`;
    let tail = choose(seat, text, having(seat.chimera, "kind", "tail"), #{ topic: "shed", pass: "Take the blow", skip_if_forced: true });
    if tail != () {
        log(`${seat} sheds ${tail}`);
        discard([tail]);
    }
    tail != ()
}

// The scripted bot pays only to save its partner.
fn bot_scripted(seat, question) {
    if question.topic == "transplant" {
        if seat.partner == question.context { question.choices[0] } else { "pass" }
    } else if question.topic == "shed" {
        question.choices[0]
    } else {
        base::bot_scripted(seat, question)
    }
}
