//! Pictures, and the page to print.

use serde_json::{Value, json};

use super::{Client, Server};
use crate::pictures::SVG;
use crate::support::Desk;

fn scene_of(client: &Client) -> Value {
    let messages = client.heard.iter().map(|text| serde_json::from_str::<Value>(text).unwrap());
    messages.rev().find(|message| message["type"] == "scene").unwrap()
}

fn picture(server: &Server, client: &Client, card: &str) -> Option<String> {
    let scene = scene_of(client);
    let stamp = &scene["pictures"]["stamps"][scene["cards"][card]["picture"].as_u64()? as usize];
    Some(server.get(&json!("/pictures/"), stamp.as_str().unwrap()).1)
}

#[test]
fn a_table_follows_its_pictures_and_opens_without_them() {
    let desk = Desk::new();
    desk.run("new g --from market-town").ok();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let mut client = server.join(&links["seats"][0]);
    assert_eq!(picture(&server, &client, "baker"), Some(desk.read("g/art/baker.svg")));

    desk.write("g/art/baker.svg", SVG);
    while client.next()["type"] != "scene" {}
    assert_eq!(picture(&server, &client, "baker").as_deref(), Some(SVG));
    assert_eq!(client.catch_up()["edit"], Value::Null, "new art is no edit to the rules");

    drop(server);
    std::fs::remove_dir_all(desk.path().join("g")).unwrap();
    let server = Server::start(&desk, "pig");
    let client = server.join(&links["seats"][0]);
    assert_eq!(picture(&server, &client, "baker"), None);
    assert_eq!(client.state["view"]["seats"].as_array().unwrap().len(), 2);
}

#[test]
fn only_the_pictures_that_a_table_names_are_served() {
    let desk = Desk::new();
    desk.run("new g --from market-town").ok();
    let server = Server::start(&desk, "g");
    let client = server.join(&server.pair(1)["spectator"]);
    assert!(!scene_of(&client).to_string().contains(".svg"));
    for path in ["art%2Fbaker.svg", "..%2Fg%2Fgame.toml", "0000000000000000"] {
        assert_eq!(server.get(&json!("/pictures/"), path).0, 404);
    }
}

#[test]
fn the_link_to_print_takes_only_what_the_lobby_offers() {
    let server = Server::start(&Desk::new(), "market-town");
    let get = |query: &str| server.get(&json!("/print?game=market-town"), query);
    let (status, page) = get("&players=4&mod=miller&option-hours=4&paper=letter&size=");
    assert!(
        status == 200 && page.contains("\"cards\":263") && page.contains("`hours` is 4") && page.contains("215.9mm")
    );
    let refusals = [
        ("&mod=..%2Fother", "there is no mod"),
        ("&option-cards.a.b=1", "not a rule option"),
        ("&bleed=x", "from 0 to 5"),
    ];
    for (query, words) in refusals {
        let (status, text) = get(query);
        assert!(status == 400 && text.contains(words), "{query}: {text}");
    }
}
