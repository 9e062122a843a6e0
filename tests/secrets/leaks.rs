//! The fuzzer finds what a script lets slip, and says so in words, with the line.

use crate::support::Desk;

const TOML: &str = r#"
[game]
id = "g"
players = 2
card_zone = "deck"
[board]
grid = { rows = 3, columns = 3 }
[pieces.spy]
seen_by = "owner"
[values.seat]
life = 20
gold = { seen_by = "owner", min = 0, max = 60 }
speed = { base = 0 }
[zones]
deck = { seen_by = "nobody", shuffled = true }
hand = { per = "seat", seen_by = "owner" }
[card_fields]
power = { type = "number" }
[cards]
moat = { power = 1, copies = 3 }
sword = { power = 2, copies = 3 }
tower = { power = 3, copies = 3 }
[phases.game]
steps = [{ kind = "in-turn", run = "deal" }, { phase = "round" }, { run = 'end_game([], "over")' }]
[phases.round]
times = 3
steps = [{ kind = "in-turn", run = "take_turn" }]
"#;

/// The statement is on line 9.
fn desk_with(statement: &str) -> Desk {
    let desk = Desk::new();
    let script = format!(
        r#"fn deal(seat) {{
               draw(game.deck, seat.hand);
               seat.gold = pick(1..30, "gold");
               place(create("spy", seat), choose(seat, "Hide where?", game.cells));
           }}
           fn take_turn(seat) {{
               let rival = seat.rival; let card = rival.hand.cards[0]; let lair = pieces("spy", rival)[0].cell;
               choose(seat, "Pick", 0..3);
               {statement}
           }}"#
    );
    desk.write("g/game.toml", TOML).write("g/scripts/rules.rhai", script);
    desk
}

const LEAKS: [(&str, &str); 8] = [
    ("log(`${rival} lurks at ${lair}`);", "\", which depends on a piece that"),
    ("choose(seat, \"Move\", without(game.cells, lair));", "the question \"Move\", put to"),
    ("modify(rival, \"speed\", #{ add: 1, lasts: \"game\", label: card.name });", "the table has \""),
    ("if rival.gold > 15 { confirm(rival, \"Block?\"); }", "is asked depends on a value, `gold`, that"),
    ("seat.gold = roll(\"1d20\");", "sees the roll that decides a value, `gold`"),
    ("log(`${secret_roll(rival, \"1d20\")}`);", "which depends on a roll that"),
    // These change the table too.
    ("if card.id != \"moat\" || !confirm(rival, \"Block?\") { rival.life -= 1; }", "is asked depends on a card that"),
    ("log(`${rival} holds ${card.name}`); seat.life -= card.power;", "\", which depends on a card that"),
];

#[test]
fn each_is_explained_at_its_line_and_found_again_in_its_save() {
    for (statement, words) in LEAKS {
        let desk = desk_with(statement);
        let report = desk.run("fuzz g --games 30 --json").json();
        let failure = &report["failures"][0];
        let message = failure["message"].as_str().unwrap_or_else(|| panic!("{statement} is missed"));
        assert!(message.starts_with("a leak: ") && message.contains(words), "{statement}: {message}");
        assert!(message.contains("--> g/scripts/rules.rhai:9:"), "{message}");
        let replay = desk.run(&format!("replay {}", failure["save"].as_str().unwrap()));
        assert!(replay.code == 1 && replay.stderr.contains(words), "{statement}: {}", replay.stderr);
    }
}

#[test]
fn each_can_be_marked_as_meant() {
    for (statement, _) in LEAKS {
        desk_with(&format!("openly(|| {{ {statement} }});")).run("fuzz g --games 30").ok();
    }
}

#[test]
fn rules_that_keep_or_openly_use_their_secrets_pass() {
    for statement in [
        "seat.gold = secret_roll(seat, \"1d20\");",
        "seat.gold += roll(\"1d6\");",
        "log(`${rival} holds ${card}`);",
        "log(`${rival} shows ${card.name}`); reveal(card);",
        "seat.life -= card.power;",
        "if choose(rival, \"Block?\", if card.id == \"moat\" { [\"yes\", \"no\"] } else { [\"no\"] }) == \"no\" { rival.life -= 1; }",
        "if game.round == 1 { disclose(`${rival.gold}`); } else { log(`still ${rival.gold}`); }",
    ] {
        desk_with(statement).run("fuzz g --games 30").ok();
    }
}
