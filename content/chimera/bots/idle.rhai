// Builds nothing while it lives, and plays as `scripted` once dead. It measures whether dying pays.
fn bot_idle(seat, question) {
    let ready = if seat.alive && question.topic == "action" { named(question, "ready") };
    ready ?? bot_scripted(seat, question)
}
