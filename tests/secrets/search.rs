//! The search knows what its seat has met, and no more.

use turnwright::{Bot, Study};

use crate::support::{Desk, load, small_game, start};

const TOML: &str = r#"
[values.table]
memo = { start = 0, internal = true }
hex = { base = 0, seen_by = "nobody" }
[values.seat]
code = { seen_by = "owner" }
[zones]
hand = { per = "seat", seen_by = "owner" }
[board]
grid = { rows = 1, columns = 5 }
[pieces.spy]
seen_by = "owner"
[effects.curse]
params = ["amount"]
modifiers = [{ value = "hex", add = "amount" }]
[cards]
c0 = { copies = 0 }
c1 = { copies = 0 }
c2 = { copies = 0 }
c3 = { copies = 0 }
c4 = { copies = 0 }
[phases.game]
steps = [{ run = "hide" }, { run = "guess" }]
"#;

/// How a number from 0 to 4 is hidden, and how it is read back.
const HIDING_PLACES: [(&str, &str); 7] = [
    ("game.memo = pick(0..5, \"code\")", "game.memo"),
    ("seats[1].code = choose(seats[1], \"Code?\", 0..5)", "seats[1].code"),
    ("seats[1].code = secret_roll(seats[1], \"1d5\") - 1", "seats[1].code"),
    ("attach(seats[1], \"curse\", \"game\", [pick(0..5, \"code\")])", "game.hex"),
    (
        "create_card(`c${choose(seats[1], \"Role?\", 0..5)}`, seats[1].hand)",
        "parse_int(seats[1].hand.cards[0].id.sub_string(1))",
    ),
    ("place(create(\"spy\", seats[1]), pick(game.cells, \"lair\"))", "game.cells.index_of(pieces(\"spy\")[0].cell)"),
    ("", "choose(seats[1], \"Think of a number\", 0..5)"),
];

fn guessing_game(hide: &str, secret: &str, hint: &str) -> turnwright::Content {
    small_game(TOML, &script(hide, secret, hint))
}

fn script(hide: &str, secret: &str, hint: &str) -> String {
    format!(
        "fn hide() {{ {hide} }}
         fn guess() {{
             let secret = {secret};
             {hint}
             end_game(if choose(seats[0], \"Guess\", 0..5) == secret {{ seats[0] }} else {{ seats[1] }}, \"guessed\");
         }}"
    )
}

fn right_guesses(content: turnwright::Content, games: u64) -> u64 {
    let rules = load(content);
    let report = Study::new(&rules, games).bots(vec![Bot::named(&rules, "search:30").unwrap()]).run().unwrap();
    assert_eq!((report.failed, report.fallbacks), (0, 0));
    report.seats[0].wins
}

#[test]
fn it_guesses_a_secret_no_better_than_chance_wherever_that_is_kept() {
    for (hide, secret) in HIDING_PLACES {
        // Chance gives 40, give or take 6.
        let right = right_guesses(guessing_game(hide, secret, ""), 200);
        assert!((22..=58).contains(&right), "{right} of 200: {hide} {secret}");
    }
}

#[test]
fn it_uses_what_it_has_been_told() {
    for (hide, secret) in HIDING_PLACES {
        let told = guessing_game(hide, secret, "tell(seats[0], `It is ${secret}`);");
        assert_eq!(right_guesses(told, 20), 20, "{hide} {secret}");
    }
}

#[test]
fn it_remembers_what_it_was_told_in_an_earlier_step() {
    let hide = "game.memo = pick(0..5, \"code\"); tell(seats[0], `${game.memo}`); confirm(seats[0], \"Noted?\")";
    assert_eq!(right_guesses(guessing_game(hide, "game.memo", ""), 20), 20);
}

#[test]
fn its_answer_does_not_depend_on_what_it_has_thought_before() {
    let mut game = start(turnwright::Content::open("leduc-poker").unwrap(), 4);
    let bot = Bot::named(game.rules(), "search:20").unwrap();
    while let Some(seat) = game.prompts().first().map(|prompt| prompt.seat) {
        let choice = bot.choose(&game, seat).unwrap().unwrap();
        assert_eq!(bot.choose(&game.save().replay(game.rules()).unwrap(), seat).unwrap(), Some(choice.clone()));
        game.answer(seat, &choice).unwrap();
    }
}

#[test]
fn where_it_cannot_sample_it_falls_back_and_names_the_value() {
    let desk = Desk::new();
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{TOML}")).write(
        "g/scripts/rules.rhai",
        r#"fn hide() { for digits in 0..3 { game.memo = game.memo * 1000 + secret_roll([], "1d1000"); } }
           fn guess() { disclose(`Its seal is ${game.memo * 7919 % 1000000007}`); end_game([], `${confirm(seats[0], "Well?")}`); }"#,
    );
    let cause = "no guess at the value `memo` explains the line \"Its seal is ";
    let report = desk.run("sim g --games 1 --bots search:4 --json").ok().json();
    assert!(report["fallbacks"] == 1 && report["fallback_cause"].as_str().unwrap().starts_with(cause), "{report}");
    assert!(desk.run("play g --seats search:4").ok().stderr.contains(cause));
}

/// The seal cannot be explained, so the search has to start again from what it sees of the table.
#[test]
fn after_such_a_step_it_searches_again_and_still_knows_no_secret() {
    let seal =
        r#"{ run = 'disclose(`${[1, 2, 3].map(|n| secret_roll([], "1d1000")).reduce(|a, b| a * 7919 + b, 0)}`)' }"#;
    let hiding = r#"{ run = "hide" }"#;
    for (hide, secret) in HIDING_PLACES {
        for (steps, is_guessed_in_time) in [([hiding, seal], true), ([seal, hiding], false)] {
            let rules = load(small_game(&TOML.replace(hiding, &steps.join(", ")), &script(hide, secret, "")));
            let report = Study::new(&rules, 12).bots(vec![Bot::named(&rules, "search:30").unwrap()]).run().unwrap();
            assert!(report.failed == 0 && report.seats[0].wins < 8, "{hide}: {}", report.seats[0].wins);
            assert!(report.fallbacks == 0 || !is_guessed_in_time, "{hide}: {:?}", report.fallback_cause);
        }
    }
}
