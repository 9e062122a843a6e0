// AT-RESULT-1 to AT-RESULT-6
fn decide_result() {
    narrate(|| tell_sums());
    let standing = seats.filter(|seat| !is_defeated(seat));
    let winners = standing;
    if standing.len() == 2 && options.stand_off == "higher-total" {
        winners = highest(seats, |seat| seat.power + seat.stamina);
    }
    let is_decisive = winners.len() == 1;
    record("decisive rounds", if is_decisive { 1 } else { 0 });
    record("double defeats", if standing.is_empty() { 1 } else { 0 });
    narrate(|| tell_round_result(winners, standing));
    if is_decisive {
        gain_win(winners[0]);
    }
    for seat in seats {
        clear_supports(seat);
        let has_won = is_decisive && seat == winners[0];
        let returns = options.undefeated_returns && seat in standing;
        move(seat.arena, if has_won { seat.circle } else if returns { seat.hand } else { seat.used });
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
            end_game(seat, "enough wins", || match_score_words(seat));
        }
    }
}

fn judge_on_wins() {
    let leaders = highest(seats, |seat| seat.wins);
    let limit = `at the round limit of ${options.round_limit}`;
    if leaders.len() == 1 {
        end_game(leaders, "round limit", `${match_score_words(leaders[0])}, ${limit}`);
    } else {
        end_game([], "round limit", `The match is drawn with ${counted(seats[0].wins, "win")} each, ${limit}`);
    }
}
