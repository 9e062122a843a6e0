// Hands are secret, so a trade takes two offers: one player shows cards, and the other offers cards for those.
// An offer is a piece that only its two parties see. Its owner `gives` some cards, and `takes` others.

// CB-BUILD-9, CB-DEAD-5, CB-DEAD-6
fn make_offer(seat) {
    let has_only_mutations = count(seat.hand, "kind", "mutation") == seat.hand.count;
    let others = if has_only_mutations { having(seat.others, "alive", true) } else { seat.others.filter(|other| !is_out(other)) };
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
    show(gives, other);
    show(takes, seat);
    disclose(`${seat} makes ${other} an offer`);
    tell([seat, other], terms(offer));
    clear_ready([other]);
}

fn terms(offer) {
    let takes = offer.takes;
    let offered = `${offer.owner} offers ${listed(offer.gives)}`;
    if takes.is_empty() { offered } else { offered + " for " + listed(takes) }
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
    let offer = choose(seat, "Answer which offer?", offers, #{ topic: "which-offer", skip_if_forced: true });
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
    share_team_hands();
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
    forget_claims([offer.owner, offer.to]);
    destroy(offer);
    move(offer.gives, offer.to.hand);
    move(offer.takes, offer.owner.hand);
    let mutations = having(offer.gives + offer.takes, "kind", "mutation");
    for card in mutations {
        take_effect(card, card.owner);
    }
    if !mutations.is_empty() {
        settle_deaths();
    }
    after_change();
}

fn retract_offers(seat) {
    for offer in pieces("offer", seat) {
        close_offer(offer, "is withdrawn");
    }
    share_team_hands();
}

fn lapse_offers(offers) {
    for offer in offers {
        if !still_stands(offer) {
            close_offer(offer, "lapses");
        }
    }
}

fn still_stands(offer) {
    let giver = offer.owner;
    let taker = offer.to;
    let takes = offer.takes;
    !is_out(taker) && without(offer.gives, tradable(giver, taker)).is_empty() && (takes.is_empty() || without(takes, tradable(taker, giver)).is_empty())
}

// Only the two parties are told of a lapse: that an offer lapses as a card is placed would show what was in it.
fn close_offer(offer, how) {
    let giver = offer.owner;
    let taker = offer.to;
    let news = `${giver}'s offer to ${taker} ${how}`;
    if how == "lapses" { tell([giver, taker], news) } else { disclose(news) }
    destroy(offer);
    let cards = offer.gives + offer.takes;
    conceal(cards);
    for other in pieces("offer") {
        if without(cards, other.gives + other.takes).len() < cards.len() && still_stands(other) {
            show(other.gives, other.to);
            show(other.takes, other.owner);
        }
    }
}
