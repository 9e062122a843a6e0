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

#[test]
fn a_scripted_bot_takes_parameters() {
    let desk = Desk::new();
    let played = |bots: &str| {
        let report = desk.run(&format!("sim market-town --games 4 --bots {bots} --json")).ok().json();
        let cards = report["cards"].as_array().unwrap().iter().filter(|card| card["played"].as_u64() > Some(0));
        cards.map(|card| card["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert!(!played("money").contains(&"baker".into()));
    assert!(played("money(card=baker,copies=1),money").contains(&"baker".into()));
    assert!(!played("money(card=baker,copies=0),money").contains(&"baker".into()));
    for (bot, words) in [
        ("money(crad=baker)", "did you mean `card`"),
        ("money(card=baker", "no closing bracket"),
        ("money(baker)", "no value"),
        ("money(card=a,card=b)", "twice"),
        ("search(depth=2)", "`playouts`"),
        ("search(playouts=search)", "no bot called `search`"),
    ] {
        let output = desk.run(&format!("sim market-town --bots {bot}"));
        assert!(output.code == 2 && output.stderr.contains(words), "{bot}: {}", output.stderr);
    }
}

#[test]
fn a_bot_remembers_what_its_seat_has_seen_and_nothing_else() {
    let script = format!(
        "{SCRIPT}
        fn bot_cards(seat, question) {{ cards_seen().filter(|seen| seen.to == seats[0].hand).get(-1)?.id?.sub_string(1) }}
        fn bot_answers(seat, question) {{ answers_seen().find(|seen| seen.seat == seats[0])?.name }}"
    );
    let announce = "seats[0].secret = choose(seats[0], \"Hide?\", 1..=4, #{ announce: true })";
    let by_card = "judge(guess() == seats[0].hand.top.rank)";
    for (bot, steps, is_known) in [
        ("cards", ["let card = deal(); reveal(card); conceal(card)", by_card], true),
        ("cards", ["deal()", by_card], false),
        ("answers", [announce, "judge(guess() == seats[0].secret)"], true),
        ("answers", ["seats[0].secret = hide()", "judge(guess() == seats[0].secret)"], false),
    ] {
        let toml = format!("{GUESSING}[phases.game]\nsteps = [{{ run = '{}' }}, {{ run = '{}' }}]", steps[0], steps[1]);
        let rules = load(small_game(&toml, &script));
        let bot = Bot::named(&rules, bot).unwrap();
        let wins = turnwright::Study::new(&rules, 60).bots(vec![bot.clone()]).run().unwrap().seats[1].wins;
        assert!(if is_known { wins == 60 } else { (5..30).contains(&wins) }, "{steps:?}: {wins}");
        let mut game = Game::new(&rules, Setup::seeded(1)).unwrap();
        while let Some(seat) = game.prompts().first().map(|prompt| prompt.seat) {
            game.answer(seat, &bot.choose(&game, seat).unwrap().unwrap()).unwrap();
        }
        assert!(!is_known || game.outcome().unwrap().winners == [1], "{steps:?}");
    }
    let rules = load(small_game("[phases.game]\nsteps = [{ run = 'cards_seen()' }]", ""));
    assert!(Game::new(&rules, Setup::default()).unwrap_err().to_string().contains("only a bot may call this"));
}

/// Down the `trap`, nine answers in ten win, but the rival has one that does not. Down the `path`, just one line wins.
#[test]
fn the_search_proves_a_win_that_playouts_speak_against() {
    let script = r#"fn act() {
        let is_won = if choose(seats[0], "Which way?", ["trap", "path"]) == "trap" {
            choose(seats[1], "Reply?", 1..=10) != 7
        } else {
            choose(seats[0], "And then?", 1..=10) == 4
        };
        end_game(seats[if is_won { 0 } else { 1 }], "done");
    }"#;
    let rules = load(small_game("[phases.game]\nsteps = [{ run = 'act' }]", script));
    for seed in 0..20 {
        let game = Game::new(&rules, Setup::seeded(seed)).unwrap();
        assert_eq!(Bot::named(&rules, "search:22").unwrap().choose(&game, 0).unwrap().unwrap(), "path");
    }
}

/// The gamble may well come off the first time that it is tried, which proves nothing.
#[test]
fn the_search_takes_no_lucky_roll_for_a_proof() {
    let script = r#"fn act() {
        let needed = if choose(seats[0], "Which way?", ["gamble", "safe"]) == "gamble" { 5 } else { 2 };
        end_game(seats[if roll("d6") >= needed { 0 } else { 1 }], "done");
    }"#;
    let rules = load(small_game("[phases.game]\nsteps = [{ run = 'act' }]", script));
    for seed in 0..20 {
        let game = Game::new(&rules, Setup::seeded(seed)).unwrap();
        assert_eq!(Bot::named(&rules, "search").unwrap().choose(&game, 0).unwrap().unwrap(), "safe");
    }
}

/// Boldness pays only if most of the later picks are right, as they seldom are in random playouts.
#[test]
fn the_search_learns_which_moves_are_good_wherever_they_come() {
    let script = r#"fn act() {
        let is_bold = choose(seats[0], "Bold?", ["bold", "meek"]) == "bold";
        let hits = 0;
        for turn in 0..12 { hits += if choose(seats[0], "Pick?", 1..=3) == 2 { 1 } else { 0 }; }
        end_game(seats[if roll("d12") <= if is_bold { 2 * hits - 6 } else { hits } { 0 } else { 1 }], "done");
    }"#;
    let rules = load(small_game("[phases.game]\nsteps = [{ run = 'act' }]", script));
    let times_bold = |bot: &str| {
        let answer =
            |seed| Bot::named(&rules, bot).unwrap().choose(&Game::new(&rules, Setup::seeded(seed)).unwrap(), 0);
        (0..20).filter(|seed| answer(*seed).unwrap().unwrap() == "bold").count()
    };
    assert!(times_bold("search:400") >= 15 && times_bold("search:400(playouts=random)") <= 5);
}

/// How often a bot bets at Kuhn poker, by its card and what has been said.
fn chance_of_betting(rules: &Rules, bot: &Bot, card: usize, said: &[&str]) -> f64 {
    const SEEDS: u64 = 40;
    let bets = |seed: &u64| {
        let mut setup = Setup::seeded(*seed);
        setup.ask_chance = true;
        let (mut game, seat) = (Game::new(rules, setup).unwrap(), said.len() % 2);
        for dealt in 0..2 {
            game.supply(["jack", "queen", "king"][(card + usize::from(dealt != seat)) % 3]).unwrap();
        }
        said.iter().enumerate().for_each(|(turn, answer)| game.answer(turn % 2, answer).unwrap());
        bot.choose(&game, seat).unwrap().unwrap() == "bet"
    };
    (0..SEEDS).filter(bets).count() as f64 / SEEDS as f64
}

/// The chips a game that the best reply wins from a bot, over both seats. The manual gives this figure.
#[test]
fn the_search_never_bluffs_at_kuhn_poker() {
    let rules = load(Content::open("kuhn-poker").unwrap());
    let exploitability = |bets: &dyn Fn(usize, &[&str]) -> f64| {
        let mut gain = 0.0;
        for own in 0..3 {
            let over_cards = |chips: &dyn Fn(usize, f64) -> f64| -> f64 {
                (0..3).filter(|card| *card != own).map(|card| chips(card, if own > card { 1.0 } else { -1.0 })).sum()
            };
            let facing_a_bet = |said| {
                over_cards(&|card, edge| bets(card, said) * 2.0 * edge).max(over_cards(&|card, _| -bets(card, said)))
            };
            let betting = |card, edge: f64, said| bets(card, said) * 2.0 * edge + 1.0 - bets(card, said);
            let passing_first =
                facing_a_bet(&["pass"]) + over_cards(&|card, edge| (1.0 - bets(card, &["pass"])) * edge);
            gain += passing_first.max(over_cards(&|card, edge| betting(card, edge, &["bet"])));
            let passing_second = over_cards(&|card, edge| (1.0 - bets(card, &[])) * edge);
            let betting_second =
                over_cards(&|card, edge| (1.0 - bets(card, &[])) * betting(card, edge, &["pass", "bet"]));
            gain += facing_a_bet(&[]) + passing_second.max(betting_second);
        }
        gain / 12.0
    };
    assert!((exploitability(&|_, _| 0.5) - 0.458).abs() < 0.001);
    let search = Bot::named(&rules, "search").unwrap();
    let histories: [&[&str]; 4] = [&[], &["pass"], &["bet"], &["pass", "bet"]];
    let table = histories.map(|said| [0, 1, 2].map(|card| chance_of_betting(&rules, &search, card, said)));
    let found = exploitability(&|card, said| table[histories.iter().position(|own| *own == said).unwrap()][card]);
    println!("exploitability {found:.3}, from {table:?}");
    assert!((0.1..0.25).contains(&found), "{found}");
}
