use std::io::Write;

use serde_json::{Value, json};
use turnwright::{Bot, Content, Game, Rules, Setup};

use crate::support::{Desk, load, run, small_game};

/// Blue wins by guessing Red's secret. Each way of hiding it is a game of its own.
const GUESSING: &str = r#"
card_zone = "deck"
[values.seat]
secret = { min = 1, max = 4, seen_by = "owner" }
[card_fields]
rank = { type = "number" }
[cards]
c1 = { rank = 1 }
c2 = { rank = 2 }
c3 = { rank = 3 }
c4 = { rank = 4 }
[zones]
deck = { seen_by = "nobody", shuffled = true }
hand = { per = "seat", seen_by = "owner" }
"#;
const SCRIPT: &str = r#"
fn guess() { choose(seats[1], "Guess?", 1..=4) }
fn hide() { choose(seats[0], "Hide?", 1..=4) }
fn deal() { draw(game.deck, seats[0].hand) }
fn judge(is_right) { end_game(seats[if is_right { 1 } else { 0 }], "judged"); }
"#;

fn guess(rules: &Rules, seed: u64, secret: u8) -> String {
    let mut setup = Setup::seeded(seed);
    setup.ask_chance = true;
    let mut game = Game::new(rules, setup).unwrap();
    match game.chance_request() {
        Some(request) => game.supply(&format!("{}{secret}", if request.label == "deck" { "c" } else { "" })).unwrap(),
        None => game.answer(0, &secret.to_string()).unwrap(),
    }
    Bot::named(rules, "search:40").unwrap().choose(&game, 1).unwrap().unwrap()
}

fn guessing(steps: &[&str]) -> Rules {
    let steps: Vec<_> = steps.iter().map(|script| format!("{{ run = '{script}' }}")).collect();
    load(small_game(&format!("{GUESSING}[phases.game]\nsteps = [{}]", steps.join(", ")), SCRIPT))
}

#[test]
fn the_search_answers_alike_in_games_that_differ_only_in_secrets() {
    for steps in [
        &["deal()", "judge(guess() == seats[0].hand.top.rank)"][..],
        &["deal()", "let rank = seats[0].hand.top.rank; judge(guess() == rank)"],
        &["let card = deal(); judge(guess() == card.rank)"],
        &["let rank = deal().rank; judge(guess() == rank)"],
        &["seats[0].secret = hide()", "let secret = seats[0].secret; judge(guess() == secret)"],
        &["seats[0].secret = hide(); judge(guess() == seats[0].secret)"],
        &["let secret = hide(); judge(guess() == secret)"],
        &["let secret = pick(1..=4, \"secret\"); judge(guess() == secret)"],
        &["let both = sealed(seats, |seat| if seat.index == 0 { hide() } else { guess() }); judge(both[0] == both[1])"],
    ] {
        let rules = guessing(steps);
        for seed in 0..6 {
            let guesses = [1, 2, 3, 4].map(|secret| guess(&rules, seed, secret));
            assert!(guesses.iter().all(|other| *other == guesses[0]), "{steps:?}, seed {seed}: {guesses:?}");
        }
    }
}

#[test]
fn the_search_uses_what_its_seat_has_been_shown() {
    for steps in [
        &["reveal(deal())", "judge(guess() == seats[0].hand.top.rank)"][..],
        &["let secret = hide(); tell(seats[1], `${secret}`); judge(guess() == secret)"],
    ] {
        assert_eq!([1, 2, 3, 4].map(|secret| guess(&guessing(steps), 1, secret)), ["1", "2", "3", "4"], "{steps:?}");
    }
}

#[test]
fn no_bot_is_swayed_by_a_rivals_hand_or_sealed_answer() {
    let rules = load(Content::open("athletes").unwrap().set("first_deck", "power").set("second_deck", "trickery"));
    let twin = |is_first: bool| {
        let mut setup = Setup::seeded(5);
        setup.ask_chance = true;
        let mut game = Game::new(&rules, setup).unwrap();
        while game.prompt(1).is_none_or(|prompt| prompt.topic != "athlete") || game.prompt(0).is_some() {
            match (game.chance_request().cloned(), game.prompts().first().cloned()) {
                (Some(request), _) => game
                    .supply(&request.outcomes[usize::from(request.label.starts_with("seat0") && !is_first)].0)
                    .unwrap(),
                (_, Some(prompt)) => game.answer(prompt.seat, &prompt.choices[0].name).unwrap(),
                _ => unreachable!(),
            }
        }
        game
    };
    let twins = [twin(true), twin(false)];
    assert_ne!(twins[0].inputs(), twins[1].inputs());
    for name in ["random", "scripted", "search:30"] {
        let bot = Bot::named(&rules, name).unwrap();
        assert_eq!(bot.choose(&twins[0], 1).unwrap(), bot.choose(&twins[1], 1).unwrap(), "{name}");
    }
}

/// The share of decided games that the first bot wins.
fn strength(game: &str, bot: &str, games: u32) -> f64 {
    let report = run(&format!("sim {game} --players 2 --bots {bot},random --games {games} --json")).ok().json();
    let wins = |name: &str| report["bots"][name]["wins"].as_f64().unwrap();
    wins(bot) / (wins(bot) + wins("random"))
}

#[test]
fn bots_beat_random() {
    for (game, bot, games, floor) in [
        ("connect-four", "search:200", 10, 0.9),
        ("tic-tac-toe", "search:2000", 6, 1.0),
        ("athletes", "scripted", 40, 0.65),
        ("arena-maximus", "scripted", 30, 0.85),
        ("chimera", "scripted", 30, 0.85),
        ("circus-maximus", "scripted", 14, 0.85),
    ] {
        assert!(strength(game, bot, games) >= floor, "{bot} at {game}");
    }
}

#[test]
fn a_search_plays_open_steps_and_repeats_itself_in_play() {
    let game = "chimera --players 2 --set round_limit=1 --set action_limit=3";
    let report = run(&format!("sim {game} --bots search:4 --games 1 --json")).ok().json();
    let played =
        run(&format!("play {game} --seats search:4,search:4 --seed {} --json", report["capped_games"][0]["seed"]))
            .ok()
            .json();
    assert_eq!((&report["fallbacks"], &played["capped"]), (&json!(0), &json!(true)));
}

#[test]
fn a_program_takes_a_seat_and_is_shown_only_its_view() {
    let desk = Desk::with_starter();
    let mut game = desk.spawn("play g --jsonl --seats jsonl,random --seed 1");
    let mut exchange = |line: Option<String>| -> Value {
        line.into_iter().for_each(|line| writeln!(game.child.stdin.as_ref().unwrap(), "{line}").unwrap());
        serde_json::from_str(&game.line()).unwrap()
    };
    let mut message = exchange(None);
    assert_eq!(message["view"]["seats"][1]["zones"][0]["cards"][0]["id"], Value::Null);
    for bad in ["nonsense", r#"{"choice": "dragon"}"#, r#"{"choice": "scout", "seat": 1}"#] {
        assert_eq!(exchange(Some(bad.into()))["type"], "refused", "{bad}");
    }
    while message["type"] == "prompt" {
        message = exchange(Some(json!({ "choice": message["prompt"]["choices"][0]["name"] }).to_string()));
    }
    assert_eq!((&message["type"], &message["finished"]), (&json!("end"), &json!(true)));
}

#[test]
fn a_broken_evaluation_is_an_error() {
    let desk = Desk::with_starter();
    desk.edit("g/game.toml", "format = 1", "evaluate = 'seat.points / 0'\nlook_ahead = 1");
    for command in ["sim g --games 1 --bots search:4", "fuzz g --games 2"] {
        let output = desk.run(command);
        assert!(output.code == 1 && output.stdout.contains("Division by zero"), "{}", output.stdout);
    }
}
