//! The browser table's protocol, over loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::live_play;
use crate::support::{Desk, Running};

struct Server {
    address: String,
    _process: Running,
}

struct Client {
    socket: WebSocket<TcpStream>,
    /// Everything that it has been sent.
    heard: Vec<String>,
    state: Value,
}

impl Server {
    fn start(desk: &Desk, game: &str) -> Self {
        let mut process = desk.spawn(&format!("serve {game} --port 0 --json"));
        let url = serde_json::from_str::<Value>(&process.line()).unwrap()["url"].as_str().unwrap().to_owned();
        Self { address: url.trim_start_matches("http://").trim_end_matches('/').to_owned(), _process: process }
    }

    /// Written by hand, so that any Host and path can be sent.
    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        stream.write_all(format!("{line} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
        let _ = stream.read_to_string(&mut response);
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn get(&self, link: &Value, rest: &str) -> (u16, String) {
        self.request(&format!("GET {}{rest}", link.as_str().unwrap()), "", "")
    }

    fn table(&self, mut order: Value) -> Value {
        order["pace"] = json!(0);
        let (status, body) = self.request("POST /api/tables", "", &order.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn pair(&self, seed: u64) -> Value {
        self.table(json!({ "game": "g", "seats": ["human", "human"], "seed": seed }))
    }

    fn connect(&self, link: &Value) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).and_then(|()| stream.set_nodelay(true)).unwrap();
        let socket =
            tungstenite::client(format!("ws://{}{}/socket", self.address, link.as_str().unwrap()), stream).unwrap().0;
        Client { socket, heard: Vec::new(), state: Value::Null }
    }

    fn join(&self, link: &Value) -> Client {
        let mut client = self.connect(link);
        client.until(|state| state["type"] == "state");
        client
    }
}

impl Client {
    fn next(&mut self) -> Value {
        self.heard.push(self.socket.read().unwrap().to_text().unwrap().to_owned());
        let message: Value = serde_json::from_str(self.heard.last().unwrap()).unwrap();
        if message["type"] == "state" {
            self.state = message.clone();
        }
        message
    }

    fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        while !holds(&self.state) {
            self.next();
        }
        self.state.clone()
    }

    fn send(&mut self, request: &Value) -> Value {
        self.socket.send(request.to_string().into()).unwrap();
        std::iter::repeat_with(|| self.next())
            .find(|reply| reply["type"] == "accepted" || reply["type"] == "refused")
            .unwrap()
    }

    /// Once this is answered, everything from before it has been heard.
    fn catch_up(&mut self) -> Value {
        self.send(&json!({ "type": "host", "key": "" }));
        self.state.clone()
    }

    fn answer(&mut self, choice: &str) -> Value {
        let number = self.catch_up()["prompt"]["number"].clone();
        let reply = self.send(&json!({ "type": "answer", "number": number, "choice": choice }));
        self.catch_up();
        reply
    }

    fn answer_first(&mut self) -> Value {
        let choice = self.until(|state| !state["prompt"].is_null())["prompt"]["choices"][0]["name"].clone();
        self.answer(choice.as_str().unwrap())
    }

    /// Gives how many answers were acknowledged.
    fn play_to_the_end(&mut self) -> usize {
        let mut given = 0;
        while self.until(|state| !state["prompt"].is_null() || !state["review"].is_null())["review"].is_null() {
            assert_eq!(self.answer_first()["type"], "accepted");
            given += 1;
        }
        given
    }
}

/// Each seat is dealt a card that it alone sees, and seals two numbers.
fn secret_game() -> Desk {
    let desk = Desk::new();
    let cards: String = (0..30).map(|rank| format!("c{rank} = {{}}\n")).collect();
    let zones = "[zones]\ndeck = { seen_by = 'nobody', shuffled = true }\nhand = { per = 'seat', seen_by = 'owner' }\n";
    let flow = "[phases.game]\nsteps = [{ run = 'deal' }, { kind = 'sealed', run = 'bid', then = 'note' }, { kind = 'in-turn', run = 'last' }, { run = 'end_game([], \"over\")' }]";
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\ncard_zone = 'deck'\n[values.seat]\nbid = {{ seen_by = 'owner' }}\n{zones}[cards]\n{cards}{flow}"));
    desk.write(
        "g/scripts/s.rhai",
        r#"
fn deal() { let card = draw(game.deck, seats[0].hand); log(`dealt ${card}`); }
fn bid(seat) { choose(seat, "First?", 1..=3) + choose(seat, "Second?", 1..=3) }
fn note(seat, sum) { seat.bid = sum; }
fn last(seat) { if !confirm(seat, "Go on?") { throw `the bid was ${seats[0].bid}`; } }
"#,
    );
    desk
}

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

#[test]
fn requests_from_elsewhere_and_past_the_limits_are_refused() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.request("GET /", "", "").0, 200);
    for (line, headers, body, status) in [
        ("GET /", "Host: other.example\r\n", "", 403),
        ("GET /api/games", "Origin: http://other.example\r\n", "", 403),
        ("GET /page/../../g/game.toml", "", "", 404),
        ("GET /page/..%2Fmod.rs", "", "", 404),
        ("POST /api/tables", "", r#"{"game": "../g", "seats": ["human", "human"]}"#, 400),
        ("POST /api/tables", "", r#"{"game": "g", "seats": ["human", "human"], "mods": ["."]}"#, 400),
        (
            "POST /api/tables",
            "",
            r#"{"game": "g", "seats": ["human", "human"], "options": {"phases.game.steps.1.run": "1"}}"#,
            400,
        ),
        ("POST /api/tables", "", r#"{"game": "g", "seats": ["human", "search:999999"]}"#, 400),
        ("POST /api/tables", "", r#"{"game": "g", "seats": []}"#, 400),
        ("POST /api/tables", "", &" ".repeat(17_000), 413),
    ] {
        assert_eq!(server.request(line, headers, body).0, status, "{line} {headers} {body:.80}");
    }
    let links = server.pair(1);
    let crowd: Vec<Client> = (0..20).map(|_| server.join(&links["spectator"])).collect();
    assert_eq!(server.connect(&links["spectator"]).next()["type"], "closed");
    drop(crowd);
    let mut red = server.join(&links["seats"][0]);
    assert!((0..50_000).any(|_| red.send(&json!(0))["reason"] == "too many messages: wait a moment"));
    assert!(red.socket.send(" ".repeat(17_000).into()).is_err() || red.socket.read().is_err());
    assert!((0..5_000).any(|_| server.request("GET /api/games", "", "").0 == 429));
}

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
fn edits_reach_a_game_in_play() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let [mut red, mut host] = [&links["seats"][0], &links["host"]].map(|link| server.join(link));
    red.answer("3");
    desk.edit("g/scripts/s.rhai", "Second?", "And then?");
    red.until(|state| state["prompt"]["text"] == "And then?");
    desk.edit("g/scripts/s.rhai", "seat.bid", "seat.bdi");
    assert!(
        red.until(|state| state["edit"]["kind"] == "broken")["edit"]["error"]
            .as_str()
            .unwrap()
            .contains("did you mean `bid`?")
    );
    assert_eq!(red.answer("1")["type"], "accepted");
    desk.edit("g/scripts/s.rhai", "seat.bdi", "seat.bid").edit(
        "g/scripts/s.rhai",
        "\"First?\", 1..=3",
        "\"First?\", 1..=2",
    );
    assert_eq!(host.until(|state| state["edit"]["kind"] == "misfit")["edit"]["input"], 2);
    host.send(&json!({ "type": "rules", "rewind": false }));
    assert_eq!((&host.catch_up()["edit"], &red.catch_up()["prompt"]), (&Value::Null, &Value::Null));
    desk.edit("g/scripts/s.rhai", "Go on?", "Sure?");
    host.until(|state| state["edit"]["kind"] == "misfit");
    host.send(&json!({ "type": "rules", "rewind": true }));
    assert_eq!(
        red.until(|state| state["prompt"]["text"] == "First?")["prompt"]["choices"].as_array().unwrap().len(),
        2
    );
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

fn live_market(edits: &[(&str, &str)]) -> Desk {
    let edited = |text: &str| edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    let desk = Desk::new();
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{}", edited(live_play::TOML)));
    desk.write("g/scripts/rules.rhai", edited(live_play::SCRIPT));
    desk
}

#[test]
fn starting_a_timer_again_restarts_its_clock() {
    let desk = live_market(&[("\"clock\", 30,", "\"clock\", if game.timer_running { 5000 } else { 1000 },")]);
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    red.answer("hurry");
    assert!(red.state["timer"].as_u64().unwrap() <= 1000);
    red.answer("hurry");
    assert!(red.state["timer"].as_u64().unwrap() > 1000, "{}", red.state["timer"]);
}

#[test]
fn a_question_whose_time_runs_out_takes_its_default() {
    let desk = live_market(&[("seconds: 10", "seconds: 1")]);
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    red.answer("grab:pear");
    let state = red.until(|state| !state["timed_out"].is_null());
    assert_eq!(state["timed_out"], "time ran out, so \"Pay how?\" was answered for you: credit");
    assert!(red.heard.iter().any(|message| message.contains("\"time_to_answer\":1")));
}

#[test]
fn a_head_start_holds_bots_back_until_the_people_are_ready() {
    let desk = live_market(&[("head_start(3600);", "head_start(3600); clear_ready(seats);")]);
    desk.write("g/bots/quick.rhai", "fn bot_quick(seat, question) { \"ready\" }");
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.table(json!({ "game": "g", "seats": ["human", "quick"] }))["seats"][0]);
    red.until(|state| state["view"]["ready"] == json!([1]));
    for answer in ["grab:pear", "cash", "fill", "a", "c", "rest"] {
        red.answer(answer);
        assert_eq!(red.state["view"]["ready"], json!([]), "after {answer}");
    }
    red.answer("ready");
    red.until(|state| !state["review"].is_null());
}
