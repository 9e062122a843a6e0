// Crossing the line, and the result.

fn finish(chariot) {
    if has_driver(chariot) {
        moment(`${racer_name(chariot)} crosses the line with ${chariot.mf} MF to spare`);
        game.finishers += [#{ chariot: chariot, spare: chariot.mf }];
    } else {
        log(`${part_name(chariot.team)} crosses the line with no driver, and is caught`);
    }
    leave_track(chariot);
}

fn has_finished(chariot) { game.finishers.some(|finisher| finisher.chariot == chariot) }

// Finishers are listed in the order of their chits, so the first of equals stays ahead.
fn finishing_order() {
    sorted_by(game.finishers.filter(|finisher| finisher.chariot.driver != "dead"), |finisher| -finisher.spare)
}

fn can_still_win(chariot) {
    if !is_driven(chariot) { return chariot.driver == "dragged" && is_on_track(chariot); }
    let best_speed = chariot.team_speed + chariot.pdm;
    best_speed > 0 && (!has_dead_horse(chariot) || best_speed + chariot.pdm >= living_horses(chariot).len())  // CM-DEAD-7
}

fn judge_race() {
    let order = finishing_order();
    if order.is_empty() && chariots().some(|chariot| can_still_win(chariot)) { return; }
    record("attacks", game.attacks);
    record("flips", game.flips);
    if order.is_empty() { end_game([], "nobody can finish", "Nobody wins: no chariot is left that can finish"); }
    announce_places(order);
    declare_winner(order[0], order.get(1));
}

fn announce_places(order) {
    for (finisher, ahead) in order {
        log(`Place ${ahead + 1}: ${racer_name(finisher.chariot)}, with ${finisher.spare} MF to spare`);
    }
    for chariot in sorted_by(racing_chariots(), |chariot| chariot.rank ?? 0) {
        log(`Place ${chariot.rank}: ${racer_name(chariot)}, still in lap ${chariot.lap}`);
    }
}

fn declare_winner(first, second) {
    let winner = first.chariot.owner;
    let wins = `${racer_name(first.chariot)} wins with ${first.spare} MF to spare`;
    if second == () { end_game(winner, "first past the post", `${wins}, and nobody else finishes`); }
    let rival = racer_name(second.chariot);
    if first.spare > second.spare { end_game(winner, "most MF to spare", `${wins}, against ${second.spare} for ${rival}`); }
    end_game(winner, "first past the post", `${wins}: ${rival} has as many, but crossed later`);
}
