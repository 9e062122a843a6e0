// AM-BLOCK-5, AM-BLOCK-7, AM-BLOCK-8
fn is_blocked(mover, rivals) {
    let block = poll_all("block_window", mover, rivals, #{});
    if block == 0 {
        return false;
    }
    let is_broken = break_block(mover, block);
    if is_broken {
        moment(`${mover} breaks through: ${block_price(block)} against a block of ${block}`, "AM-BLOCK-4");
    } else {
        let held = `${mover} is held on tile ${mover.marker.cell.index}`;
        moment(`${held}: a block of ${block} takes ${block_price(block)} to break`, "AM-BLOCK-5");
    }
    !is_broken
}

// AM-BLOCK-1 to AM-BLOCK-3
fn offer_block(blocker, mover, so_far) {
    let most = min(blocker.driver, blocker.hand.count);
    if most == 0 || is_barred(blocker, "block", [mover]) {
        return 0;
    }
    let standing = if so_far > 0 { ` The block stands at ${so_far}.` } else { "" };
    let reins = choose_some(
        blocker, `Block ${mover} with a Rein?${standing} Unless it is matched, their turn ends.`,
        playable_as(blocker, "rein"), 0..=most,
        #{ topic: "block", pass: "Keep your Reins", verb: "block", target: mover, context: mover }
    );
    if !reins.is_empty() {
        pay(blocker, reins);
        log(`${blocker} blocks ${mover} with ${counted(reins.len(), "Rein")}`);
    }
    reins.len()
}

// AM-BLOCK-4
fn break_block(mover, block) {
    if mover.hand.count < block {
        return false;
    }
    let paid = choose_price(
        mover, `Break the block with ${block_price(block)}?`, playable_as(mover, options.block_break_card), block,
        #{ topic: "break", pass: "Stay back, and end your turn" }
    );
    pay(mover, paid);
    !paid.is_empty()
}

fn block_price(block) {
    counted(block, if options.block_break_card == "whip" { "Whip" } else { "Rein" })
}
