//! `learn`, and the bots that it makes.

use serde_json::Value;

use crate::support::Desk;

/// Each seat twice takes a card. A tool pays only if a store is taken after it, and a trinket pays a little at once.
const WORKSHOP: &str = r#"
[game]
id = "workshop"
players = 2
card_zone = "shelf"
[zones]
shelf = { seen_by = "all", stacks = true }
bag = { per = "seat", seen_by = "all" }
[card_fields]
shine = { type = "number", default = 0 }
[cards]
tool = { copies = 4 }
store = { copies = 4 }
trinket = { copies = 4, shine = 1 }
dud = { copies = 4 }
[phases.game]
steps = [{ phase = "day" }, { run = "finish" }]
[phases.day]
times = 2
steps = [{ kind = "in-turn", run = 'move(choose(actor, "Take which?", game.shelf.piles, #{ topic: "take" }), actor.bag)' }]
"#;
const SCORING: &str = r#"
fn worth(seat) {
    let bag = seat.bag.cards;
    total(bag, "shine") + if bag[0].id == "tool" && bag[1].id == "store" { 4 } else { 0 }
}
fn finish() { end_game(highest(seats, |seat| worth(seat) * 10 + roll("d20")), "counted"); }
"#;

fn workshop() -> Desk {
    let desk = Desk::new();
    desk.write("g/game.toml", WORKSHOP).write("g/scripts/rules.rhai", SCORING);
    desk
}

/// The share of decided games that the first bot wins.
fn share(desk: &Desk, game: &str, [bot, rival]: [&str; 2], games: u32) -> f64 {
    let report = desk.run(&format!("sim {game} --bots {bot},{rival} --games {games} --json")).ok().json();
    report["matchups"][bot][rival]["win_rate"].as_f64().unwrap()
}

#[test]
fn it_finds_a_plan_of_two_moves_and_tells_of_it() {
    let desk = workshop();
    let learnt = desk.run("learn g --out g.bot --games 3000 --json").ok().json();
    assert_eq!((&learnt["file"], &learnt["games"]), (&"g.bot".into(), &3000.into()));
    assert!(share(&desk, "g", ["g.bot", "random"], 400) > 0.9);
    let habits = learnt["prefers"][0]["habits"].as_array().unwrap();
    let habit = |name: &str| habits.iter().find(|habit| habit["name"] == name).unwrap();
    assert!(habit("is dud")["rate"].as_f64() < Some(0.05));
    assert!(habit("is store")["rises_with"].is_string() && habit("is tool")["falls_with"].is_string(), "{habits:#?}");
    let before = desk.read("g.bot");
    let read = desk.run("learn g --out g.bot --read --html g.html").ok().stdout;
    assert!(
        read.contains("Asked \"take\", 4.0 times a game") && desk.read("g.html").contains("<td>store</td>"),
        "{read}"
    );
    assert_eq!(desk.read("g.bot"), before);
}

#[test]
fn it_beats_random_play_at_a_card_game_and_a_board_game() {
    let desk = Desk::new();
    for (game, games) in [("athletes", 1200), ("connect-four", 1500)] {
        desk.run(&format!("learn {game} --out {game}.bot --games {games}")).ok();
        assert!(share(&desk, game, [&format!("{game}.bot"), "random"], 200) > 0.9, "{game}");
    }
}

#[test]
fn the_seed_decides_the_bot_and_the_threads_do_not() {
    let desk = Desk::with_starter();
    let bots = ["--threads 1", "--threads 3", "--seed 1"].map(|flags| {
        desk.run(&format!("learn g --out g.bot --afresh --games 400 {flags}")).ok();
        desk.read("g.bot")
    });
    assert!(bots[0] == bots[1] && bots[0] != bots[2]);
}

#[test]
fn learning_carries_on_from_the_file() {
    let desk = workshop();
    desk.run("learn g --out g.bot --games 3000").ok();
    let again = desk.run("learn g --out g.bot --games 50 --json").ok().json();
    assert_eq!((&again["games"], &again["new_games"]), (&3050.into(), &50.into()));
    assert!(share(&desk, "g", ["g.bot", "random"], 400) > 0.9);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_has_been_learnt() {
    let desk = workshop();
    let mut running = desk.spawn("learn g --out g.bot --games 1000000000 --json");
    while !desk.path().join("g.bot").exists() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::process::Command::new("kill").args(["-INT", &running.child.id().to_string()]).status().unwrap();
    let report: Value = serde_json::from_str(&running.lines.by_ref().map(Result::unwrap).collect::<String>()).unwrap();
    assert_eq!((running.child.wait().unwrap().code(), &report["stopped"]), (Some(130), &true.into()));
    let again = desk.run("learn g --out g.bot --games 1 --json").ok().json();
    assert_eq!(again["games"], report["games"].as_u64().unwrap() + 1);
}

#[test]
fn a_bot_goes_by_names_so_it_outlives_an_edit() {
    let desk = workshop();
    desk.run("learn g --out g.bot --games 3000").ok();
    desk.edit("g/game.toml", "[cards]\n", "[cards]\nanvil = { copies = 4 }\n")
        .edit("g/game.toml", "dud = { copies = 4 }\n", "")
        .edit("g/game.toml", "[zones]\n", "[values.seat]\nmood = 3\n[zones]\nattic = { seen_by = 'all' }\n")
        .edit("g/game.toml", "[card_fields]\n", "[card_fields]\nweight = { type = 'number', default = 2 }\n");
    assert!(share(&desk, "g", ["g.bot", "random"], 400) > 0.85);
}

#[test]
fn a_learnt_bot_goes_wherever_a_bot_does() {
    let desk = workshop();
    desk.run("learn g --out mine.bot --games 500").ok();
    desk.run("sim g --bots search:8(playouts=mine.bot),random --games 4").ok();
    desk.run("compare g --bots mine.bot --set cards.trinket.shine=3 --games 20").ok();
    desk.run("worth g --bots mine.bot --games 20").ok();
    let rows = desk.run("sim g --bots mine.bot --games 1 --csv one.csv --json").ok().json();
    let seed = desk.read("one.csv").lines().nth(1).unwrap().split(',').nth(1).unwrap().to_owned();
    let played = desk.run(&format!("play g --seats mine.bot,mine.bot --seed {seed} --json")).ok().json();
    assert_eq!(rows["seats"][played["winners"][0].as_u64().unwrap() as usize]["wins"], 1);

    desk.typing("play g --seats human,mine.bot --save game.json", "tool\n");
    desk.write("g/bots/own.bot", desk.read("mine.bot"));
    std::fs::remove_file(desk.path().join("mine.bot")).unwrap();
    assert_eq!(desk.typing("play --resume game.json --json", "store\n").ok().json()["finished"], true);
    desk.run("sim g --bots own.bot --games 4").ok();
    assert!(desk.result_of("play_out([\"own.bot\"]).winners.len()").as_u64() > Some(0));
}

/// Blue wins by guessing a number that is kept in every place where a bot might come by it.
#[test]
fn a_learnt_bot_cannot_use_what_its_seat_is_not_shown() {
    let game = r#"
        [game]
        id = "g"
        players = 2
        card_zone = "deck"
        [values.table]
        memo = { start = 0, internal = true }
        [values.seat]
        secret = { start = 0, seen_by = "owner" }
        [zones]
        deck = { seen_by = "nobody", shuffled = true }
        hand = { per = "seat", seen_by = "owner" }
        [pieces.pawn]
        seen_by = "owner"
        values = { size = 0 }
        [card_fields]
        rank = { type = "number" }
        [cards]
        low = { rank = 1 }
        high = { rank = 2 }
        [options.shown]
        default = false
        [phases.game]
        steps = [{ run = "guess" }]
    "#;
    let script = r#"
        fn guess() {
            let card = draw(game.deck, seats[0].hand);
            if options.shown { reveal(card); }
            game.memo = card.rank;
            seats[0].secret = card.rank;
            let pawn = create("pawn", seats[0]);
            pawn.size = card.rank;
            let choices = [1, 2].map(|rank| #{ id: `door-${rank}`, value: rank == card.rank, label: `Is it ${card}?` });
            let is_right = choose(seats[1], `What is ${card}?`, choices, #{ context: card.rank });
            end_game(seats[if is_right { 1 } else { 0 }], "judged");
        }
    "#;
    let desk = Desk::new();
    desk.write("g/game.toml", game).write("g/scripts/rules.rhai", script);
    let guessed = |shown: bool| {
        desk.run(&format!("learn g --set shown={shown} --out g.bot --afresh --games 20000")).ok();
        let report = desk.run(&format!("sim g --set shown={shown} --bots g.bot --games 1000 --json")).ok().json();
        report["seats"][1]["win_rate"].as_f64().unwrap()
    };
    assert!(guessed(true) > 0.9);
    assert!((guessed(false) - 0.5).abs() < 0.06);
}

#[test]
fn mistakes_are_named_and_no_file_is_lost() {
    let desk = workshop();
    desk.run("learn g --out g.bot --games 200").ok();
    let bot = desk.read("g.bot");
    desk.write("notes.bot", "my notes")
        .write("new.bot", "format = 2\nbrain = 1")
        .write("nan.bot", bot.replacen("asked = ", "asked = nan # ", 1));
    for (line, words) in [
        ("learn g --out g.txt", "write --out g.bot"),
        ("learn g --out notes.bot", "not a bot that `learn` wrote"),
        ("learn g --out none.bot --read", "none.bot"),
        ("learn pig --out g.bot", "this bot has learnt `workshop`, not `pig`"),
        ("sim pig --bots g.bot", "this bot has learnt `workshop`, not `pig`"),
        ("sim g --bots none.bot", "none.bot"),
        ("sim g --bots new.bot", "in format 2"),
        ("sim g --bots nan.bot", "nan.bot:"),
        ("sim g --bots g.bot(depth=2)", "takes no parameters"),
    ] {
        let output = desk.run(line);
        assert!(output.code == 2 && output.stderr.contains(words), "{line}: {}", output.stderr);
    }
    assert_eq!((desk.read("notes.bot").as_str(), desk.read("g.bot")), ("my notes", bot));
    let output = Desk::with_bare_game("").run("learn g --out g.bot");
    assert!(output.code == 1 && output.stderr.contains("asks nobody to choose"), "{}", output.stderr);
    desk.edit("g/scripts/rules.rhai", "let bag", "throw \"broken\"; let bag");
    let output = desk.run("learn g --out other.bot");
    assert!(output.code == 1 && output.stderr.contains("broken") && !desk.path().join("other.bot").exists());
}
