//! The first byte picks a reader, and the rest is its input. No input may make one panic, hang or run out of memory.

#![no_main]

use turnwright::dice::Dice;
use turnwright::{Content, Game, Rules, Save, Setup};

const TOML: &str = r#"
game = { id = "g", players = 1, card_zone = "deck" }
zones.deck.seen_by = "all"
card_fields = { power = { default = 0 }, tags = { type = "list", default = [] } }
effects.boost.params = ["amount"]
cards.ace.power = 1
charts.hit = { columns = "1 2+", rows = { "<=2" = "a b", "3+" = "c d" } }
phases.game.steps = [{ run = 'confirm(seats[0], "Well?")' }]
"#;

fn game_with(path: &str, text: &str) -> Content {
    Content::from_files("g", [("game.toml", TOML), (path, text)])
}

fn load(content: Content) {
    let _ = Rules::load(content)
        .and_then(|rules| Game::new(&rules, Setup::default()))
        .map_err(|problems| problems.to_string());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((reader, rest)) = bytes.split_first() else { return };
    let text = &*String::from_utf8_lossy(rest);
    match reader {
        b'd' => drop(text.parse::<Dice>().map(|dice| dice.odds(&|_| Some(2)))),
        b'r' => {
            load(game_with("chart.toml", &format!("charts.c = {{ roll = 'd6', rows = {{ '{text}' = 1, '4+' = 2 }} }}")))
        }
        b'p' => load(game_with("notes.md", "").set(text, "1")),
        b'c' => load(game_with("cards.csv", text)),
        b't' => load(game_with("more.toml", text)),
        b's' => {
            drop(Save::from_json("save", text).and_then(|save| save.resume()).map_err(|problems| problems.to_string()))
        }
        _ => {}
    }
});
