// HR-SET-1, HR-SET-2, HR-TEAM-1
fn set_up() {
    for seat in seats {
        place(pieces("farmhouse", seat)[0], home(seat));
        if options.together { seat.team = "village"; }
    }
    fill_offer();
    moment(goal_words());
}

fn home(seat) {
    cell_on(seat.farm, "centre")
}

fn goal_words() {
    let rounds = counted(options.rounds, "round");
    if game.target == () {
        `The farm with the most points after ${rounds} wins.`
    } else if seats.len() == 1 {
        `You need ${game.target} points after ${rounds}.`
    } else {
        `Your farms need ${game.target} points between them after ${rounds}.`
    }
}
