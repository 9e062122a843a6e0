// The cards of one preset, before any is dealt.
fn preset(name) {
    having(seats[0].box, "deck", name)
}

fn kinds_in(name) {
    ["athlete", "equipment", "skill", "tactic"].map(|kind| count(preset(name), "kind", kind))
}

// Rookies, regulars and stars.
fn tiers_in(name) {
    let totals = having(preset(name), "kind", "athlete").map(|card| printed_total(card));
    [5..=7, 8..=10, 12..=14].map(|tier| totals.filter(|total| total in tier).len())
}

fn most_copies() {
    highest(tally(seats[0].box, "id").values(), |copies| copies)[0]
}

// Both hands and decks, by the preset that each card belongs to.
fn presets_held() {
    seats.map(|seat| tally(seat.hand.cards + seat.deck.cards, "deck").keys())
}
