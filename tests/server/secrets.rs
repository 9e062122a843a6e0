//! What a link is told, and what it may do.

use serde_json::{Value, json};

use super::{Server, secret_game};

#[test]
fn twin_games_send_a_seat_the_same_bytes() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let play = |seed: u64, secrets: [&str; 2]| {
        let links = server.pair(seed);
        let [mut red, mut blue, mut watcher] =
            [&links["seats"][0], &links["seats"][1], &links["spectator"]].map(|link| server.join(link));
        for (secret, open) in secrets.into_iter().zip(["1", "2"]) {
            red.answer(secret);
            blue.answer(open);
        }
        red.answer("yes");
        assert!(blue.answer("no")["reason"].as_str().unwrap().starts_with("the rules failed at g/scripts/s.rhai:5"));
        watcher.catch_up();
        [red.heard, blue.heard, watcher.heard]
    };
    let (first, second) = (play(1, ["1", "1"]), play(2, ["3", "2"]));
    assert_ne!(first[0], second[0]);
    assert_eq!(first[1..], second[1..]);
}

#[test]
fn a_link_does_only_what_it_is_for() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let [mut red, mut watcher] = [&links["seats"][0], &links["spectator"]].map(|link| server.join(link));
    for request in [
        json!({ "type": "answer", "number": 0, "choice": "1", "seat": 1 }),
        json!({ "type": "sit", "seat": 1 }),
        json!({ "type": "review", "step": 0 }),
        json!({ "type": "rules", "rewind": true }),
        json!("nonsense"),
    ] {
        assert_eq!(red.send(&request)["type"], "refused", "{request}");
    }
    assert_eq!(watcher.send(&json!({ "type": "answer", "number": 0, "choice": "1" }))["type"], "refused");
    assert_eq!((&red.catch_up()["links"], server.get(&links["host"], "/save").0), (&Value::Null, 403));
    assert_eq!(server.get(&json!(format!("/t/{}", "0".repeat(32))), "").0, 404);
}
