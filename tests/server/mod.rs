//! The browser table's protocol, over loopback.

mod clocks;
mod connections;
mod edits;
mod following;
mod keeping;
mod lobby;
mod pictures;
mod secrets;
mod undo;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::support::{Desk, Running};

const MOST_PINGS_WAITED: usize = 12;

struct Server {
    address: String,
    process: Running,
}

struct Client {
    socket: WebSocket<TcpStream>,
    /// Everything that it has been sent.
    heard: Vec<String>,
    state: Value,
    /// The words of its whole log.
    log: Vec<String>,
}

impl Server {
    fn start(desk: &Desk, game: &str) -> Self {
        Self::of(desk.spawn(&format!("serve {game} --port 0 --json")))
    }

    fn of(mut process: Running) -> Self {
        let url = serde_json::from_str::<Value>(&process.line()).unwrap()["url"].as_str().unwrap().to_owned();
        Self { address: url.trim_start_matches("http://").trim_end_matches('/').to_owned(), process }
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
        Client { socket, heard: Vec::new(), state: Value::Null, log: Vec::new() }
    }

    fn join(&self, link: &Value) -> Client {
        let mut client = self.connect(link);
        client.until(|state| state["type"] == "state");
        client
    }
}

impl Client {
    fn next(&mut self) -> Value {
        let mut frames = std::iter::repeat_with(|| self.socket.read().unwrap()).take(MOST_PINGS_WAITED);
        let frame =
            frames.find(|frame| !frame.is_ping()).unwrap_or_else(|| panic!("nothing came after {}", self.state));
        self.heard.push(frame.to_text().unwrap().to_owned());
        let message: Value = serde_json::from_str(self.heard.last().unwrap()).unwrap();
        if message["type"] == "state" {
            self.log.truncate(message["log_from"].as_u64().unwrap() as usize);
            self.log
                .extend(message["log"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap().into()));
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

    /// Sends a request that must be granted, and gives the state that follows.
    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let reply = self.send(&request);
        assert_eq!(reply["type"], "accepted", "{reply}");
        self.catch_up()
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

/// Each in turn scores a number of points, or gambles on a die. Nothing is hidden.
fn open_game() -> Desk {
    let desk = Desk::new();
    let flow = "[phases.game]\nlabel = 'Round'\nrepeat = true\nsteps = [{ kind = 'in-turn', run = 'turn' }]";
    let options = "[options.goal]\ndefault = 30\nmin = 1\nmax = 99";
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{options}\n[values.seat]\npoints = 0\n{flow}"));
    desk.write(
        "g/scripts/s.rhai",
        r#"
fn turn(seat) {
    let pick = choose(seat, `How much, ${seat}?`, ["one", "two", "gamble"]);
    seat.points += if pick == "gamble" { roll("d6") } else { worth(pick) };
    if seat.points >= options.goal { end_game(seat, "the goal"); }
}
fn worth(pick) { if pick == "one" { 1 } else { 2 } }
"#,
    );
    desk
}

fn points(state: &Value) -> [i64; 2] {
    [0, 1].map(|seat| state["view"]["seats"][seat]["values"][0]["value"].as_i64().unwrap())
}
