// What players are told of a round. Nothing here changes the game.

fn tell_card_text(card) {
    if card.text != "" {
        log(`${card}: ${card.text}`);
    }
}

fn tell_cancellations(just_revealed) {
    for card in cancelled_in_arena() {
        if card in just_revealed || cancellers_of(card).some(|canceller| canceller in just_revealed) {
            moment(`${card.owner}'s ${cancellation_words(card)}`);
        }
    }
}

// An athlete with no text has nothing to lose.
fn cancelled_in_arena() {
    let cards = seats[0].arena.shown + seats[0].supports.shown + seats[1].arena.shown + seats[1].supports.shown;
    having(cards, "cancelled", true).filter(|card| card.kind != "athlete" || card.text != "")
}

fn cancellers_of(card) {
    let rival = card.owner.rival;
    having(rival.arena.shown + rival.supports.shown, "cancels_kind", card.kind)
}

fn cancellation_words(card) {
    let cancellers = cancellers_of(card);
    let by = if cancellers.is_empty() { "" } else { ` by ${listed(cancellers)}` };
    if card.kind == "athlete" { `${card} has its text cancelled${by}` } else { `${card} is cancelled${by}` }
}

// AT-RESULT-2. A face-up card that is missing from the sums is accounted for beside them.
fn tell_sums() {
    let sums = seats.map(|seat| sum_words(seat));
    let both_sums = sums[0] + sums[1];
    let cancelled = cancelled_in_arena();
    for (seat, index) in seats {
        let line = `${seat}'s ${seat.athlete}: ${sums[index]}`;
        for card in seat.arena.shown + seat.supports.shown {
            if card in cancelled {
                line += `; ${cancellation_words(card)}`;
            } else if card.kind != "athlete" && !both_sums.contains(card.name) && !has_cancelled(card, cancelled) {
                line += `; ${card} adds nothing here`;
            }
        }
        log(line);
    }
}

fn has_cancelled(card, cancelled) {
    cancelled.some(|victim| card in cancellers_of(victim))
}

fn sum_words(seat) {
    `Power ${seat.power} (${explain(seat, "power")}), Stamina ${seat.stamina} (${explain(seat, "stamina")})`
}

// AT-RESULT-3, AT-RESULT-4
fn tell_round_result(winners, standing) {
    let first = if winners.len() == 1 { winners[0] } else { seats[0] };
    let blows = `${blow_words(first)}. ${blow_words(first.rival)}.`;
    if standing.len() == 1 {
        moment(`${first} wins the round. ${blows}`, "AT-RESULT-3");
    } else if standing.is_empty() {
        moment(`Both athletes are defeated: a draw. ${blows}`, "AT-RESULT-4");
    } else if options.stand_off == "draw" {
        moment(`Neither athlete is defeated: a draw. ${blows}`, "AT-RESULT-3");
    } else {
        let verdict = if winners.len() == 1 { `${first} wins the round` } else { "The round is drawn" };
        let totals = `${first.power + first.stamina} to ${first.rival.power + first.rival.stamina}`;
        moment(`${blows} ${verdict} on Power plus Stamina, ${totals}.`, "The option stand_off");
    }
}

// AT-RESULT-1
fn blow_words(seat) {
    let rival = seat.rival;
    let outcome = if seat.power == rival.stamina {
        `equals Stamina ${rival.stamina}, which is ${if is_defeated(rival) { "enough" } else { "not enough" }}`
    } else {
        `${if seat.power > rival.stamina { "beats" } else { "falls short of" }} Stamina ${rival.stamina}`
    };
    `${seat}'s Power ${seat.power} ${outcome}`
}

fn match_score_words(winner) {
    `${winner} takes the match by ${counted(winner.wins, "win")} to ${winner.rival.wins}`
}
