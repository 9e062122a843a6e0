// HR-WIN-2, HR-WIN-3: rivals have no target.
fn shared_target() {
    if options.together || seats.len() == 1 { options.target * seats.len() }
}

fn final_score(seat) {
    if options.together { total(seats, "points") } else { seat.points }
}

fn finish() {
    for seat in seats {
        let parts = breakdown(seat);
        let account = if seat.points == 0 { "" } else { `: ${score_words(parts)}` };
        moment(`${seat}'s farm scores ${seat.points}${account}.`, "HR-SCORE-1");
        for part in parts.keys() { record(`${part} points`, parts[part]); }
    }
    if game.target == () { finish_as_rivals(); } else { finish_against_target(); }
}

// HR-WIN-1
fn finish_as_rivals() {
    let leaders = highest(seats, |seat| seat.points);
    let winners = highest(leaders, |seat| goods_left(seat));
    let best = winners[0];
    let points = counted(best.points, "point");
    if leaders.len() == 1 {
        let others = sorted_by(best.others, |seat| -seat.points).map(|seat| `${seat}'s ${seat.points}`);
        end_game(best, "most points", `${best} wins with ${points}, to ${listed(others)}`);
    }
    let goods = `${counted(goods_left(best), "good")} left`;
    if winners.len() == 1 {
        end_game(best, "most goods", `${listed(leaders)} tie on ${points}, and ${best} wins with ${goods}`);
    }
    end_game(winners, "shared win", `${listed(winners)} share the win, each with ${points} and ${goods}`);
}

fn goods_left(seat) {
    seat.goods.values().reduce(|sum, number| sum + number, 0)
}

// HR-WIN-2, HR-WIN-3
fn finish_against_target() {
    let points = total(seats, "points");
    let who = if seats.len() == 1 { `${seats[0]}` } else { "The village" };
    let result = `${counted(points, "point")}, against a target of ${game.target}`;
    if points < game.target { lose_game("target missed", `${who} loses with ${result}`); }
    end_game(seats, "target reached", `${who} wins with ${result}`);
}
