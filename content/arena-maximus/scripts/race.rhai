fn lap_length() {
    cell_named("0").behind.index + 1
}

fn finish_line() {
    options.laps * lap_length()
}

fn in_race() {
    having(seats, "status", ["racing", "wrecked"])
}

fn open_round() {
    for seat in seats {
        seat.stage = "waiting";
        seat.steps_taken = 0;
        seat.spells_cast = [];
        seat.pending_reach = 0;
    }
    game.close_finish = could_be_close_finish();
}

// AM-ORDER-1, AM-ORDER-2
fn turn_order() {
    sorted_by(in_race(), |seat| [seat.progress, arrival_place(seat.marker)])
}

fn leaders() {
    let standings = sorted_by(in_race(), |seat| [-seat.progress, arrival_place(seat.marker)]);
    if options.ties == "shared" { having(standings, "progress", standings[0].progress) } else { [standings[0]] }
}

fn best_finishers() {
    let line = finish_line();
    for seat in in_race() {
        if seat.progress >= line {
            return leaders();
        }
    }
    []
}

// AM-GOAL-2, AM-GOAL-3
fn judge_finish() {
    let winners = best_finishers();
    if !winners.is_empty() {
        end_game(winners, "farthest beyond the line", `${victory(winners)}: ${winning_margin(winners)}`);
    }
}

fn judge_survivors() {
    let survivors = in_race();
    if survivors.is_empty() {
        end_game([], "every chariot is out", "Nobody wins: every chariot has crashed twice, and is out");
    } else if survivors.len() == 1 && options.last_survivor_wins {
        end_game(survivors, "the last chariot left", `${victory(survivors)}: every other chariot has crashed twice`);
    }
}

fn judge_on_progress() {
    let winners = leaders();
    let stopped = `the race is stopped after ${counted(options.round_limit, "round")}`;
    end_game(winners, "round limit", `${victory(winners)} as ${stopped}: ${winning_margin(winners)}`);
}
