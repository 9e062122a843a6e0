// Hands are secret, so a trade takes two offers: one player shows cards, and the other offers cards for those.
// An offer is a piece that only its two parties see. Its owner `gives` some cards, and `takes` others.

// CB-BUILD-9, CB-DEAD-5, CB-DEAD-6
fn make_offer(seat) {
    let others = seat.others.filter(|other| !tradable(seat, other).is_empty());
    let other = choose(seat, "Make an offer to whom?", others, #{ topic: "offer-to" });
    let gives = choose_cards_for(seat, other);
    propose(seat, other, gives, []);
}

// CB-DEAD-11: a traded Mutation takes effect at once, so the dead cannot receive one.
fn tradable(seat, receiver) {
    if receiver.alive { seat.hand.cards } else { without(seat.hand, having(seat.hand, "kind", "mutation")) }
}

fn choose_cards_for(seat, other) {
    let settings = #{ topic: "offer-cards", pass: "That is all" };
    choose_some(seat, `Offer ${other} which card?`, tradable(seat, other), 1..=options.most_offered, settings)
}

fn propose(seat, other, gives, takes) {
    let offer = create("offer", seat);
    offer.to = other;
    offer.gives = gives;
    offer.takes = takes;
    show(offer, other);
    show_goods(offer);
    log(`${seat} makes ${other} an offer`);
    tell([seat, other], terms(offer));
    clear_ready([other]);
}

fn show_goods(offer) {
    show(offer.gives, offer.to);
    show(offer.takes, offer.owner);
}

fn terms(offer) {
    let price = if offer.takes.is_empty() { "" } else { ` for ${listed(offer.takes)}` };
    `${offer.owner} offers ${listed(offer.gives)}${price}`
}

fn counted(cards) {
    switch cards.len() {
        0 => "nothing",
        1 => "a card",
        _ => `${cards.len()} cards`,
    }
}

fn offers_to(seat) {
    having(pieces("offer"), "to", seat)
}

fn answer_offer(seat) {
    let offers = offers_to(seat).map(|offer| #{ value: offer, label: terms(offer) });
    let offer = choose(seat, "Answer which offer?", offers, #{ topic: "which-offer" });
    let answers = [
        #{ id: "accept", label: "Accept", forbidden: why_not_accept(offer) },
        #{ id: "counter", label: "Name your cards in return", forbidden: if tradable(seat, offer.owner).is_empty() { "you have none to offer" } },
        #{ id: "decline", label: "Decline" },
    ];
    switch choose(seat, `${terms(offer)}.`, answers, #{ topic: "answer", context: offer }) {
        "accept" => accept(offer),
        "counter" => counter(offer),
        _ => close_offer(offer, "is declined"),
    }
    follow_cards();
}

// CB-DEAD-5
fn why_not_accept(offer) {
    if !offer.takes.is_empty() || options.gifts == "anyone" {
        ()
    } else if offer.owner.alive {
        "a living player must get a card in return"
    } else if options.gifts == "to-partner" && offer.owner.partner != offer.to {
        "the dead give only to their partner"
    }
}

fn counter(offer) {
    let gives = choose_cards_for(offer.to, offer.owner);
    close_offer(offer, "is answered with another");
    propose(offer.to, offer.owner, gives, offer.gives);
}

// Both sides' cards change hands before any Mutation among them acts.
fn accept(offer) {
    log(`${offer.owner} gives ${offer.to} ${counted(offer.gives)} for ${counted(offer.takes)}`);
    destroy(offer);
    move(offer.gives, offer.to.hand);
    move(offer.takes, offer.owner.hand);
    for card in having(offer.gives + offer.takes, "kind", "mutation") {
        take_effect(card, card.owner);
    }
    settle_deaths();
    after_change();
}

fn retract_offers(seat) {
    for offer in pieces("offer", seat) {
        close_offer(offer, "is withdrawn");
    }
    follow_cards();
}

fn lapse_offers() {
    for offer in pieces("offer") {
        if !still_stands(offer) {
            close_offer(offer, "lapses");
        }
    }
}

fn still_stands(offer) {
    without(offer.gives, tradable(offer.owner, offer.to)).is_empty() && without(offer.takes, tradable(offer.to, offer.owner)).is_empty()
}

// Only the two parties are told: that an offer lapses as a card is placed would show what was in it.
fn close_offer(offer, how) {
    tell([offer.owner, offer.to], `${offer.owner}'s offer to ${offer.to} ${how}`);
    destroy(offer);
    let cards = offer.gives + offer.takes;
    conceal(cards);
    for other in pieces("offer") {
        if without(cards, other.gives + other.takes) != cards && still_stands(other) {
            show_goods(other);
        }
    }
}
