// Decks that are made again from their discards.

// Draws `count` cards, shuffling the discards in only when a draw meets an empty deck.
// Gives the cards drawn, which are fewer if both piles run out.
fn draw_reshuffling(count, to, deck, discards) {
    let drawn = draw(deck, to, count);
    if drawn.len() < count && !discards.is_empty {
        move(discards, deck);
        shuffle(deck);
        drawn += draw(deck, to, count - drawn.len());
    }
    drawn
}

// Fills a hand to `size`. A larger hand is left as it is.
fn draw_up_to(size, hand, deck, discards) {
    let short = size - hand.count;
    if short > 0 { draw_reshuffling(short, hand, deck, discards) } else { [] }
}
