//! Each of the fuzzer's detectors, on a game that is broken on purpose. Those that no content can trip are tested beside the fuzzer.

use crate::support::Desk;

#[test]
fn fuzz_finds_each_kind_of_fault_and_leaves_a_save() {
    for (old, new, words) in [
        ("seat.points += 1;", "seat.points += 1 / min(game.round / 2, 1);", "Division by zero"),
        ("seat.hand)\n", "having(seat.hand, \"power\", 2))\n", "dead end"),
        ("seat.points += 1;", "seat.points -= 1;", "invariant `no_debt`"),
    ] {
        let desk = Desk::with_starter();
        desk.write("g/more.toml", "[invariants]\nno_debt = 'seats.all(|seat| seat.points >= 0)'").edit(
            "g/scripts/round.rhai",
            old,
            new,
        );
        let output = desk.run("fuzz g --games 20 --json");
        let failure = &output.json()["failures"][0];
        assert!(output.code == 1 && failure["message"].as_str().unwrap().contains(words), "{failure}");
        let replay = desk.run(&format!("replay {}", failure["save"].as_str().unwrap()));
        assert!(replay.stderr.contains(words), "{}", replay.stderr);
    }
    let desk = Desk::new();
    desk.write("g/game.toml", "[game]\nid = 'g'\nplayers = 1\n[phases.game]\nrepeat = true\nsteps = []");
    assert!(desk.run("fuzz g --games 1").stdout.contains("never ended"));
}

#[test]
fn fuzz_finds_a_bot_that_fails_in_a_position_that_it_would_not_choose() {
    let desk = Desk::new();
    let steps = r#"[{ run = 'if choose(seats[0], "Go on?", ["no", "yes"]) == "yes" { choose(seats[0], "Where?", ["up", "down"]); } end_game([], "done")' }]"#;
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 1\n[phases.game]\nsteps = {steps}"));
    desk.write("g/bots/shy.rhai", "fn bot_scripted(seat, question) { \"no\" }");
    desk.run("sim g --games 20").ok();
    let output = desk.run("fuzz g --games 100 --json").json();
    let failure = &output["failures"][0];
    assert!(failure["message"].as_str().unwrap().contains("`bot_scripted` answered `no`"), "{output}");
    assert!(desk.run(&format!("replay {}", failure["save"].as_str().unwrap())).stderr.contains("answered `no`"));
}

#[test]
fn fuzz_finds_each_kind_of_leak() {
    const SCRIPT: &str = "g/scripts/round.rhai";
    for (file, old, new, words) in [
        (
            SCRIPT,
            "game.deck, game.discards);",
            "game.deck, game.discards); log(`drew ${seat.hand.top.name}`);",
            "the log has",
        ),
        (SCRIPT, "Which card do you play?\"", "Beat \" + seat.next.hand.top.power", "the question"),
        (SCRIPT, "    move(card, seat.played);", "    seat.mark = card.power; move(card, seat.played);", ""),
        (SCRIPT, "fn score() {", "fn score() { log(`${seats[0].bid}`);", "the log has"),
        ("g/game.toml", "points = 0", "points = 0\nmight = { base = 'total(seat.hand, \"power\")' }", "`Might`"),
    ] {
        let desk = Desk::with_starter();
        desk.write("g/more.toml", "[values.seat]\nmark = 0\nbid = { min = 0, max = 9, seen_by = 'owner' }")
            .edit(file, old, new);
        let output = desk.run("fuzz g --games 12 --json");
        let message = output.json()["failures"][0]["message"].as_str().unwrap_or("").to_owned();
        assert!(message.contains(words) && message.starts_with("a leak") != words.is_empty(), "{new}: {message}");
        if !words.is_empty() {
            let replay = desk.run(&format!("replay {}", output.json()["failures"][0]["save"].as_str().unwrap()));
            assert!(replay.code == 1 && replay.stderr.contains("a leak"), "{}", replay.stderr);
        }
    }
}

#[test]
fn a_secret_that_is_disclosed_is_no_leak() {
    let desk = Desk::with_starter();
    desk.edit(
        "g/scripts/round.rhai",
        "game.deck, game.discards);",
        "game.deck, game.discards); disclose(`drew ${seat.hand.top.name}`);",
    );
    desk.run("fuzz g --games 12").ok();
}

#[test]
fn fuzz_finds_a_leak_in_a_deal_of_every_card() {
    let desk = Desk::new();
    desk.run("new g --from whist").ok();
    desk.write("m/mod.toml", "[mod]\nid = 'm'\n[insert_after]\n'phases.deal.steps.1' = { run = 'if game.round == 1 { log(seats[1].hand.cards[6].name) }' }");
    assert!(desk.run("fuzz g --mod m --games 2").stdout.contains("a leak"));
}
