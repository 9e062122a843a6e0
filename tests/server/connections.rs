//! Requests and sockets: who is let in, and what becomes of those that stall.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};
use tungstenite::Message;

use super::{Client, Server, secret_game};
use crate::support::BINARY;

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
fn a_proxys_name_is_let_in_with_or_without_its_port() {
    let desk = secret_game();
    let server = Server::start(&desk, "g --allow-host one.example:8443 --allow-host https://Two.example/");
    for (host, origin, status) in [
        ("one.example:8443", "https://one.example:8443", 200),
        ("one.example", "https://one.example:8443", 200),
        ("127.0.0.1:7878", "https://one.example:8443", 200),
        ("two.example", "https://two.example:444", 200),
        ("two.example", "https://two.example", 200),
        ("one.example", "https://one.example:9000", 403),
        ("two.example:444", "https://two.example:9000", 403),
        ("localhost", "http://localhost:3000", 403),
        ("two.example", "null", 403),
    ] {
        let headers = format!("Host: {host}\r\nOrigin: {origin}\r\n");
        assert_eq!(server.request("GET /api/addresses", &headers, "").0, status, "{headers}");
    }
}

#[test]
fn a_close_is_answered() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    red.socket.close(None).unwrap();
    assert!(matches!(red.socket.read(), Ok(Message::Close(_))));
}

#[test]
fn a_peer_is_pinged_and_loses_its_place_if_it_never_answers() {
    let desk = secret_game();
    let server = Server::start(&desk, "g --patience 1");
    let links = server.pair(1);
    let mut dead: Vec<Client> = (0..20).map(|_| server.join(&links["spectator"])).collect();
    // Reading past the library sends no pong.
    for client in &mut dead {
        let mut bytes = Vec::new();
        client.socket.get_mut().read_to_end(&mut bytes).unwrap();
        assert_eq!(bytes, [0x89, 0].repeat(3));
    }
    let mut alive = server.join(&links["spectator"]);
    assert!((0..5).all(|_| alive.socket.read().unwrap().is_ping()));
}

#[test]
fn a_request_that_is_never_finished_times_out() {
    let desk = secret_game();
    let server = Server::start(&desk, "g --patience 1");
    let reply_to = |begun: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(&server.address).unwrap(), String::new());
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        stream.write_all(begun.as_bytes()).and_then(|()| stream.read_to_string(&mut reply)).unwrap();
        reply
    };
    assert_eq!([reply_to(""), reply_to("GET / HT")], ["", ""]);
    let reply = reply_to("POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{");
    assert!(reply.starts_with("HTTP/1.1 408"), "{reply}");
}

#[cfg(unix)]
#[test]
fn unfinished_requests_cannot_crowd_out_the_players() {
    let desk = secret_game();
    let line = format!("ulimit -n 256; exec '{BINARY}' serve g --port 0 --json --patience 3600");
    let server = Server::of(desk.spawn_with(Command::new("sh").args(["-c", &line])));
    let links = server.pair(1);
    let mut red = server.join(&links["seats"][0]);
    let _stalled: Vec<TcpStream> = (0..300).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    let mut blue = server.join(&links["seats"][1]);
    let replies: [Value; 2] = [red.answer("1"), blue.answer("1")].map(|reply| reply["type"].clone());
    assert_eq!(replies, ["accepted", "accepted"]);
}
