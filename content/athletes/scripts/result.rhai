// AT-RESULT-1 to AT-RESULT-6
fn decide_result() {
    let standing = [];
    for seat in seats {
        log(`${seat}'s ${seat.athlete}: Power ${seat.power} (${explain(seat, "power")}), Stamina ${seat.stamina} (${explain(seat, "stamina")})`);
        if !is_defeated(seat) {
            standing.push(seat);
        }
    }
    let winners = standing;
    if standing.len() == 2 && options.stand_off == "higher-total" {
        winners = highest(seats, |seat| seat.power + seat.stamina);
    }
    let is_decisive = winners.len() == 1;
    record("decisive rounds", if is_decisive { 1 } else { 0 });
    record("double defeats", if standing.is_empty() { 1 } else { 0 });
    if is_decisive {
        log(`${winners[0]} wins the round`);
        gain_win(winners[0]);
    } else {
        log(if standing.is_empty() { "Both athletes are defeated: a draw" } else { "Neither athlete is defeated: a draw" });
    }
    for seat in seats {
        clear_supports(seat);
        let has_won = is_decisive && seat == winners[0];
        move(seat.arena, if has_won { seat.circle } else if options.undefeated_returns && seat in standing { seat.hand } else { seat.used });
    }
    check_victory();
}

fn is_defeated(seat) {
    let margin = seat.rival.power - seat.stamina;
    margin > 0 || margin == 0 && options.defeat_needs == "equal"
}

// AT-RESULT-7
fn gain_win(seat) {
    seat.wins += 1;
    emit("round_won", #{ winner: seat });
}

// AT-RESULT-5, AT-RESULT-6
fn clear_supports(seat) {
    let supports = seat.supports;
    if supports.is_empty {
        return;
    }
    let shown = supports.shown;
    move(without(supports, shown), seat.hand);
    for card in shown {
        card.step = 0;
    }
    move(shown, seat.used);
}

// A tie at the target, which only `both_fail_both_score` can bring, plays on.
fn check_victory() {
    let needed = options.wins_needed;
    for seat in seats {
        if seat.wins >= needed && seat.wins > seat.rival.wins {
            end_game(seat, "enough wins");
        }
    }
}

fn judge_on_wins() {
    let leaders = highest(seats, |seat| seat.wins);
    end_game(if leaders.len() == 1 { leaders } else { [] }, "round limit");
}
