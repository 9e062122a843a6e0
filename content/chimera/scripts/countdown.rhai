// CB-BUILD-12. In rotation, the last builder clears the others' marks before they are asked again, so they keep the right to hurry them.
fn whom_to_hurry(seat) {
    if is_ready(seat) {
        return last_builder();
    }
    let straggler = game.straggler;
    if straggler != () && straggler != seat && !is_ready(straggler) { straggler }
}

fn last_builder() {
    let builder = ();
    for seat in seats {
        if !is_ready(seat) {
            if builder != () {
                return;
            }
            builder = seat;
        }
    }
    builder
}

fn still_building() {
    seats.filter(|seat| !is_ready(seat))
}

fn start_countdown(seat) {
    let allowance = if game.live { `${options.countdown_seconds} seconds` } else { `${options.countdown_actions} actions` };
    moment(`${seat} puts ${whom_to_hurry(seat)} on a countdown of ${allowance}`);
    // The others' marking themselves ready again counts as actions too.
    start_timer("countdown", options.countdown_seconds, options.countdown_actions + still_building().len() - 1);
}

fn run_out_of_time() {
    moment("The countdown runs out: the chimeras stand as they are", "CB-BUILD-12");
    close_step();
}
