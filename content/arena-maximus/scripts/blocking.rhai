// AM-BLOCK-5, AM-BLOCK-7, AM-BLOCK-8
fn is_blocked(mover, cell) {
    let block = poll_all("block_window", mover, rivals_on(cell, mover), #{});
    if block == 0 {
        return false;
    }
    let is_broken = break_block(mover, block);
    log(if is_broken { `${mover} breaks through` } else { `${mover} is held on tile ${mover.marker.cell.index}` });
    !is_broken
}

// AM-BLOCK-1 to AM-BLOCK-3
fn offer_block(window) {
    let blocker = window.responder;
    let standing = if window.so_far > 0 { ` The block stands at ${window.so_far}.` } else { "" };
    let most = min(blocker.driver, blocker.hand.count);
    let reins = choose_cards(
        blocker, `Block ${window.against} with a Rein?${standing}`, playable_as(blocker, "rein"), 0, most,
        #{ topic: "block", pass: "Keep your Reins", verb: "block", target: window.against, context: window.against }
    );
    if !reins.is_empty() {
        pay(blocker, reins);
        log(`${blocker} blocks ${window.against} with ${counted(reins.len(), "Rein")}`);
    }
    reins.len()
}

// AM-BLOCK-4
fn break_block(mover, block) {
    if mover.hand.count < block {
        return false;
    }
    let price = counted(block, if options.block_break_card == "whip" { "Whip" } else { "Rein" });
    let paid = choose_all_or_none(
        mover, `Break the block with ${price}?`, playable_as(mover, options.block_break_card), block,
        #{ topic: "break", pass: "Stay back, and end your turn" }
    );
    pay(mover, paid);
    !paid.is_empty()
}
