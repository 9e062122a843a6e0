// HC-CHEER-1
fn cheer() {
    for seat in seats {
        if is_cheered(seat) {
            let gap = counted(seat.rival.wins - seat.wins, "win");
            moment(`The crowd cheers ${seat}, who is ${gap} behind: +${constants.cheer_stamina} Stamina`, "HC-CHEER-1");
            modify(seat, "stamina", #{ add: constants.cheer_stamina, lasts: "round", label: "The crowd" });
        }
    }
}

fn is_cheered(seat) {
    seat.rival.wins - seat.wins >= constants.cheering_gap
}

// Gives the `if` effect one more condition.
fn is_met(condition, card, owner) {
    if condition == "cheered" { is_cheered(owner) } else { base::is_met(condition, card, owner) }
}

// HC-CARD-2
fn rattle_rival(card, winner) {
    let rival = winner.rival;
    if !rival.hand.is_empty {
        moment(`${winner} won with ${card}, so ${rival} discards a card at random`, "HC-CARD-2");
        draw(rival.hand, rival.used);
    }
}
