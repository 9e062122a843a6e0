// CB-DEAD-3
fn needs_partner(seat) {
    !seat.alive && (seat.partner == () || options.new_partner && !seat.partner.alive)
}

// Their partner has died too.
fn is_out(seat) {
    !seat.alive && seat.partner != () && !seat.partner.alive && !options.new_partner
}

fn still_playing() {
    seats.filter(|seat| !is_out(seat))
}

fn possible_partners() {
    let leaders = if options.smallest_team { lowest(living(), |leader| partners_of(leader).len()) } else { living() };
    if options.partners == "weakest" { lowest(leaders, |leader| leader.hearts) } else { leaders }
}

fn choose_partner(seat) {
    ask_for_partner(seat, #{ skip_if_forced: true });
}

fn ask_for_partner(seat, settings) {
    join_partner(seat, choose(seat, "Whose partner will you be?", possible_partners(), settings + #{ topic: "partner" }));
}

fn join_partner(seat, leader) {
    seat.partner = leader;
    let why = if options.partners == "weakest" { `, as ${leader} has the fewest hearts (${leader.hearts})` } else { "" };
    moment(`${seat} becomes ${leader}'s partner${why}`, "CB-DEAD-3");
    share_team_hands();
}

fn partners_of(leader) {
    having(seats, "partner", leader)
}

fn take_down_partners(leader) {
    for seat in partners_of(leader).filter(|partner| is_out(partner)) {
        moment(`${seat} is out of the game, with their partner ${leader}`, "CB-DEAD-4");
        drop_unsettled(seat);
        discard_hand(seat);
    }
}

fn share_team_hands() {
    if options.open_team_hands {
        for leader in living() {
            let team = [leader] + partners_of(leader);
            for seat in team {
                show(seat.hand, team);
            }
        }
    }
}
