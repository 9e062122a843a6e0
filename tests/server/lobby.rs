//! What the lobby asks of the server.

use serde_json::{Value, json};

use super::{Server, open_game};

#[test]
fn a_summary_gives_a_tables_players_and_state_by_any_of_its_links() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let order = json!({ "game": "g", "seats": ["human", "human"], "names": ["Ann", "Bo"], "options": { "goal": 2 } });
    let links = server.table(order);
    let summaries = || -> Value {
        let body = json!([links["seats"][1], "/t/none"]).to_string();
        serde_json::from_str(&server.request("POST /api/summaries", "", &body).1).unwrap()
    };
    let found = json!({
        "kind": "found", "game": "G", "names": ["Ann", "Bo"], "players": ["human", "human"], "phases": ["Round 1"],
        "waiting_for": [0], "result": null,
    });
    assert_eq!(summaries(), json!([found, { "kind": "gone" }]));
    server.join(&links["seats"][0]).answer("two");
    assert_eq!(summaries()[0]["result"], "Ann wins: the goal");
}

#[test]
fn a_seed_of_twenty_digits_is_kept_whole() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let seed = "18446744073709551615";
    let links =
        server.table(json!({ "game": "g", "seats": ["human", "human"], "seed": seed, "options": { "goal": 1 } }));
    server.join(&links["seats"][0]).answer("one");
    assert_eq!(serde_json::from_str::<Value>(&server.get(&links["host"], "/save").1).unwrap()["seed"], seed);
}

#[test]
fn a_bad_option_is_told_without_flags() {
    let desk = open_game();
    let order = json!({ "game": "g", "seats": ["human", "human"], "options": { "goal": "" } });
    let (status, body) = Server::start(&desk, "g").request("POST /api/tables", "", &order.to_string());
    assert!(status == 400 && body.contains("number") && !body.contains("--"), "{body}");
}

#[test]
fn a_bad_link_gives_a_person_a_page_and_a_program_json() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let (status, page) = server.request("GET /t/none", "Accept: text/html\r\n", "");
    assert!(
        status == 404 && page.contains("<p>There is no table at this link.") && page.contains("href=\"/\""),
        "{page}"
    );
    assert!(server.request("GET /t/none", "", "").1.starts_with("{\"error\":\"There is no table"));
}
