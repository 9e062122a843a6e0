// AT-RESULT-1 to AT-RESULT-4
fn decide_result() {
    for seat in seats {
        log(`${seat}'s ${seat.athlete}: Power ${explained(seat, "power")}, Stamina ${explained(seat, "stamina")}`);
    }
    let standing = seats.filter(|seat| !is_defeated(seat));
    let winners = standing;
    if standing.len() == 2 && options.stand_off == "higher-total" {
        winners = highest(seats, |seat| seat.power + seat.stamina);
    }
    let winner = if winners.len() == 1 { winners[0] };
    record("decisive rounds", if winner == () { 0 } else { 1 });
    record("double defeats", if standing.is_empty() { 1 } else { 0 });
    if winner != () {
        log(`${winner} wins the round`);
        gain_win(winner);
    } else {
        log(if standing.is_empty() { "Both athletes are defeated: a draw" } else { "Neither athlete is defeated: a draw" });
    }
    for seat in seats {
        clear_arena(seat, seat == winner, seat in standing);
    }
    check_victory();
}

fn explained(seat, value) {
    `${value_of(seat, value)} (${explain(seat, value)})`
}

fn is_defeated(seat) {
    if options.defeat_needs == "greater" { seat.rival.power > seat.stamina } else { seat.rival.power >= seat.stamina }
}

// AT-RESULT-7
fn gain_win(seat) {
    seat.wins += 1;
    emit("round_won", #{ winner: seat });
}

// AT-RESULT-5, AT-RESULT-6
fn clear_arena(seat, has_won, is_standing) {
    move(face_down(seat), seat.hand);
    for card in seat.supports {
        card.step = 0;
    }
    move(seat.supports, seat.used);
    if has_won {
        move(seat.arena, seat.circle);
    } else if is_standing && options.undefeated_returns {
        move(seat.arena, seat.hand);
    } else {
        move(seat.arena, seat.used);
    }
}

// A tie at the target, which only `both_fail_both_score` can bring, plays on.
fn check_victory() {
    for seat in seats {
        if seat.wins >= options.wins_needed && seat.wins > seat.rival.wins {
            end_game(seat, "enough wins");
        }
    }
}

fn judge_on_wins() {
    let leaders = highest(seats, |seat| seat.wins);
    end_game(if leaders.len() == 1 { leaders } else { [] }, "round limit");
}
