//! What a visitor is given in order to follow play: beats, structured text, names and review.

use serde_json::{Value, json};

use super::{Server, open_game};
use crate::support::Desk;

/// Two secret cards are laid on the table, and are cleared away before anybody is asked again.
fn trick_game(between: &str) -> Desk {
    let desk = Desk::new();
    let zones = "hand = { per = 'seat', seen_by = 'owner' }\ntrick = { seen_by = 'all' }\nbox = { seen_by = 'nobody' }";
    let cards = "[cards]\nk = { name = 'K' }\nq = { name = 'Q' }\n[values.seat]\nplan = { seen_by = 'owner' }";
    let flow = "[phases.game]\nrepeat = true\nsteps = [{ run = 'trick' }]";
    desk.write(
        "g/game.toml",
        format!("[game]\nid = 'g'\nplayers = 2\ncard_zone = 'box'\n[zones]\n{zones}\n{cards}\n{flow}"),
    );
    let script = r#"fn trick() {
        for seat in seats { draw(game.box, seat.hand); }
        choose(seats[0], "Lead?", ["yes", "gladly"]);
        move(seats[0].hand.top, game.trick);
        BETWEEN
        move(seats[1].hand.top, game.trick);
        moment(`${seats[1]} wins with ${game.trick.top}`);
        move(game.trick, game.box);
    }"#;
    desk.write("g/scripts/s.rhai", script.replace("BETWEEN", between));
    desk
}

/// For each beat that changes the table's own zones, how many cards the trick then has.
fn trick_sizes(state: &Value) -> Vec<usize> {
    let panels = state["beats"].as_array().unwrap().iter().skip(1).flat_map(|beat| beat["panels"].as_array().unwrap());
    let tables = panels.filter(|panel| panel["id"] == "game");
    let mut sizes: Vec<usize> = tables.map(|table| table["zones"][0]["cards"].as_array().unwrap().len()).collect();
    sizes.dedup();
    sizes
}

#[test]
fn a_finished_trick_is_among_the_beats_even_for_one_who_comes_back() {
    let desk = trick_game("");
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let mut red = server.join(&links["seats"][0]);
    red.answer("yes");
    assert_eq!(trick_sizes(&red.state), [1, 2, 1, 0]);
    assert_eq!(server.join(&links["seats"][0]).state["beats"], red.state["beats"]);
    let moment = red.state["log"].as_array().unwrap().iter().find(|line| line["moment"] == true).unwrap();
    let parts = json!([{ "text": "Blue", "seat": 1 }, { "text": " wins with " }, { "text": "K", "card": "k" }]);
    assert_eq!(moment["parts"], parts);
}

#[test]
fn beats_do_not_tell_how_much_happened_in_secret() {
    let heard = |between: &str| {
        let desk = trick_game(between);
        let server = Server::start(&desk, "g");
        let mut red = server.join(&server.pair(1)["seats"][0]);
        red.answer("yes");
        red.state
    };
    assert_eq!(heard("for step in 1..=3 { seats[1].plan = step; tell(seats[1], \"hush\"); }"), heard(""));
}

#[test]
fn a_quiet_roll_is_shown_once_whether_or_not_a_line_tells_of_it() {
    let desk = trick_game(r#"roll_quietly("d1"); log("told"); roll_quietly("2d1"); confirm(seats[0], "On?");"#);
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    red.answer("yes");
    let rolls: Vec<&Value> = red.state["log"].as_array().unwrap().iter().filter_map(|line| line.get("dice")).collect();
    assert_eq!(rolls, [&json!([1]), &json!([1, 1])]);
}

#[test]
fn players_go_by_their_own_names_in_prompts_the_log_the_review_and_the_save() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let order = json!({ "game": "g", "seats": ["human", "random"], "names": ["Zoë", ""], "options": { "goal": 2 } });
    let links = server.table(order);
    let mut zoe = server.join(&links["seats"][0]);
    assert_eq!(zoe.state["prompt"]["text"], "How much, Zoë?");
    zoe.answer("two");
    assert_eq!(zoe.log, ["Round 1", "Zoë: Points 0 → 2", "Zoë wins: the goal"]);
    let reviewed = zoe.ask(json!({ "type": "review", "step": 1 }))["review"]["answer"].clone();
    assert_eq!(reviewed, json!({ "seat": 0, "question": "How much, Zoë?", "label": "two" }));
    desk.write("kept.json", server.get(&links["host"], "/save").1);
    assert!(desk.run("replay kept.json").ok().stdout.contains("Zoë wins: the goal"));
}

#[test]
fn namesakes_are_told_apart_by_their_seats() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let labels = |names: [&str; 2]| {
        let links = server.table(json!({ "game": "g", "seats": ["human", "human"], "names": names }));
        let state = server.join(&links["spectator"]).state;
        [0, 1].map(|seat| state["view"]["seats"][seat]["label"].clone())
    };
    assert_eq!(labels(["Sam", "sam"]), ["Sam (Red)", "sam (Blue)"]);
    assert_eq!(labels(["Blue", ""]), ["Blue (Red)", "Blue"]);
}
