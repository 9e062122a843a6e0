//! Tables on disk, and in memory.

use serde_json::{Value, json};

use super::{Client, Server, open_game, secret_game};
use crate::support::Desk;

#[test]
fn a_killed_server_carries_on_with_half_given_answers() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let mut red = server.join(&links["seats"][0]);
    let answer = json!({ "type": "answer", "number": 0, "choice": "3" });
    assert_eq!([red.send(&answer)["type"].clone(), red.send(&answer)["type"].clone()], ["accepted", "accepted"]);
    let prompt = red.catch_up()["prompt"].clone();
    assert_eq!(prompt["text"], "Second?", "sent twice, it counts once");
    drop(server);
    let server = Server::start(&desk, "g");
    let [mut red, mut blue] = [0, 1].map(|seat| server.join(&links["seats"][seat]));
    assert_eq!(red.state["prompt"], prompt);
    red.answer("2");
    ["1", "1"].iter().for_each(|choice| drop(blue.answer(choice)));
    assert_eq!(red.catch_up()["view"]["seats"][0]["values"][0]["value"], 5);
    red.answer("yes");
    blue.answer("yes");
    desk.write("downloaded.json", server.get(&links["spectator"], "/save").1).run("replay downloaded.json").ok();
    blue.send(&json!({ "type": "review", "step": 0 }));
    assert!(
        blue.catch_up()["view"]["seats"][0]["zones"][0]["cards"][0]["id"].is_string(),
        "looking back shows everything"
    );
}

#[test]
fn an_input_that_cannot_be_kept_is_not_taken() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    std::fs::remove_dir_all(desk.path().join("turnwright-tables")).unwrap();
    assert_eq!(red.answer("1")["type"], "refused");
    assert_eq!(red.state["prompt"]["text"], "First?");
}

#[test]
fn a_runaway_bot_stops_only_its_own_table() {
    let desk = secret_game();
    desk.write("g/bots/stuck.rhai", "fn bot_stuck(seat, question) { loop {} }");
    let server = Server::start(&desk, "g");
    let mut stuck = server.join(&server.table(json!({ "game": "g", "seats": ["human", "stuck"] }))["seats"][0]);
    assert_eq!(stuck.answer("1")["type"], "accepted");
    stuck.until(|state| state["stoppage"].is_string());
    let mut other = server.join(&server.pair(1)["seats"][0]);
    assert_eq!(other.answer("1")["type"], "accepted");
}

#[test]
fn fifty_tables_at_once_lose_nothing() {
    let desk = Desk::with_starter();
    let server = Server::start(&desk, "g");
    let tables: Vec<Value> = (0..50)
        .map(|seed| server.table(json!({ "game": "g", "seats": ["human", "human", "random"], "seed": seed })))
        .collect();
    let clients: Vec<Client> =
        tables.iter().flat_map(|links| [0, 1].map(|seat| server.join(&links["seats"][seat]))).collect();
    let players: Vec<_> =
        clients.into_iter().map(|mut client| std::thread::spawn(move || client.play_to_the_end())).collect();
    let given: Vec<usize> = players.into_iter().map(|player| player.join().unwrap()).collect();
    drop(server);
    let server = Server::start(&desk, "g");
    for (links, given) in tables.iter().zip(given.chunks(2)) {
        let save: Value = serde_json::from_str(&server.get(&links["host"], "/save").1).unwrap();
        let kept =
            [0, 1].map(|seat| save["inputs"].as_array().unwrap().iter().filter(|input| input["seat"] == seat).count());
        assert!(kept == given && kept[0] >= 3, "{kept:?} of {given:?}");
    }
}

#[test]
fn a_tables_folder_of_the_first_release_plays_on() {
    let desk = Desk::new();
    desk.copy_fixture("first-release");
    let server = Server::start(&desk, "pig");
    let mut red = server.join(&json!("/t/799a39fedb163dc593e5492dd0809ca4"));
    assert_eq!((red.catch_up()["prompt"]["text"].clone(), red.play_to_the_end()), (json!("Done?"), 1));
    let ending = desk.run("replay turnwright-tables/readings-adffac4a64a2.save.json --json").ok().json();
    assert_eq!(ending["digest"], "06ef763caa02dc1a");
}

#[test]
fn so_does_one_of_the_second_release() {
    let desk = Desk::new();
    desk.copy_fixture("format-2");
    let server = Server::start(&desk, "games/low-tide");
    let mut first = server.join(&json!("/t/9e4bda70e38f67128ed3d7c93386e0e2"));
    assert_eq!(first.catch_up()["prompt"]["text"], "What do you pick up?");
    first.play_to_the_end();
    let ending = desk.run("replay turnwright-tables/low-tide-7117815775fa.save.json --json").ok().json();
    assert!(ending["log"].to_string().contains("Zoë"));
    assert_eq!(ending["digest"], "9ae797f5724aa8ed");
}

#[test]
fn a_folder_of_tables_has_one_server_at_a_time_and_no_leftovers() {
    let desk = secret_game();
    let first = Server::start(&desk, "g");
    let second = desk.run("serve g --port 0");
    assert!(second.code == 1 && second.stderr.contains("another server is using this folder"), "{}", second.stderr);
    drop(first);
    for (name, text) in
        [(".turnwright-tmp-a1B2c3", "{"), (".tmpa1B2c3", "{\n\"turnwright_save\""), (".tmpOthers", "notes")]
    {
        desk.write(&format!("turnwright-tables/{name}"), text);
    }
    let _third = Server::start(&desk, "g");
    let left = desk.path().join("turnwright-tables").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(left.collect::<Vec<_>>(), [".tmpOthers"]);
}

#[test]
fn a_table_goes_on_once_it_can_be_saved_again() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let links = server.table(json!({ "game": "g", "seats": ["random", "human"] }));
    let folder = desk.path().join("turnwright-tables");
    let mut paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let save = paths.find(|path| path.to_string_lossy().ends_with(".save.json")).unwrap();
    let mut blue = server.join(&links["seats"][1]);
    blue.until(|state| !state["prompt"].is_null());
    // A folder in the save's place makes writing fail, as a full disk does.
    let kept = std::fs::read(&save).unwrap();
    std::fs::remove_file(&save).and_then(|()| std::fs::create_dir(&save)).unwrap();
    let refusal = blue.answer("one");
    assert!(refusal["reason"].as_str().unwrap().starts_with("the server cannot save the game"), "{refusal}");
    desk.edit("g/scripts/s.rhai", "How much", "How many");
    blue.until(|state| {
        state["stoppage"].as_str().is_some_and(|why| why.ends_with("Play goes on once its disk has room"))
    });
    std::fs::remove_dir(&save).and_then(|()| std::fs::write(&save, kept)).unwrap();
    blue.until(|state| state["stoppage"].is_null() && state["prompt"]["text"] == "How many, Blue?");
    assert_eq!(blue.answer("one")["type"], "accepted");
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_costs_under_three_megabytes() {
    let desk = Desk::new();
    let server = Server::start(&desk, "circus-maximus");
    let resident_kb = || -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.child.id())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    };
    let sit_down = |number| {
        let seats = [&["human"][..], &["scripted"; 7]].concat();
        let mut client =
            server.join(
                &server
                    .table(json!({ "game": "circus-maximus", "seats": seats, "names": [format!("Player {number}")] }))
                    ["seats"][0],
            );
        client.answer_first();
        client.until(|state| !state["prompt"].is_null());
        client
    };
    // The first few pay for what all share.
    let _first: Vec<Client> = (0..10).map(sit_down).collect();
    let before = resident_kb();
    let more: Vec<Client> = (0..20).map(sit_down).collect();
    let each = resident_kb().saturating_sub(before) / more.len();
    assert!(each < 3_000, "{each} KB");
}
