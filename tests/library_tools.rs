//! What programs can do of the commands' work, through the public library.

use serde_json::json;
use turnwright::{Content, Game, Lab, PrintOptions, Printout, Rules, Setup, Starter, Viewer, Workbench};

use crate::support::{load, run};

const GAME: &str = r#"
    game = { id = "race", players = 2 }
    values.seat.points = 0
    phases.game = { repeat = true, steps = [{ kind = "in-turn", run = "advance" }] }"#;
const RULES: &str = r#"fn advance(seat) {
    seat.points += choose(seat, "How far?", [1, 2]);
    if seat.points >= 4 { end_game(seat, "first home"); }
}"#;

fn race(rules: &str) -> Content {
    Content::from_files("race", [("game.toml", GAME), ("scripts/rules.rhai", rules)])
}

fn starter_game() -> Content {
    let starter = Starter::game("mine").unwrap();
    let texts = starter.files.iter().map(|(path, bytes)| (path.as_str(), str::from_utf8(bytes).unwrap()));
    Content::from_files("mine", texts)
}

#[test]
fn a_starter_checks_and_passes_its_tests() {
    assert_eq!(starter_game().check(), []);
    let report = Lab::default().test(starter_game(), "", false).unwrap();
    assert!(report.passed > 0 && report.failed == 0, "{report:?}");
    assert_eq!(Lab::default().mutate(starter_game(), "", Some(2), 0, &|_| {}).unwrap().flips, 2);
}

#[test]
fn the_fuzzer_gives_saves_that_fail() {
    let fuzz = |rules: &str| Lab::default().fuzz(&load(race(rules).strict()), 3, 0, &|_| {}).unwrap();
    assert_eq!((fuzz(RULES).games, fuzz(RULES).failed), (3, 0));
    let report = fuzz(&RULES.replace(r#"end_game(seat, "first home")"#, r#"throw "too far""#));
    let (_, failure) = &report.failures[0];
    assert!(failure.message.contains("too far") && failure.save.resume().is_err(), "{}", failure.message);
}

#[test]
fn learning_carries_on_from_a_bots_text() {
    let rules = load(race(RULES));
    let first = Lab::default().learn(&rules, None, Some(20), 0).unwrap();
    let second = Lab::default().learn(&rules, first["bot"].as_str(), Some(10), 0).unwrap();
    assert_eq!((&second["games"], &second["new_games"]), (&json!(30), &json!(10)));
}

#[test]
fn a_workbench_keeps_its_variables() {
    let mut bench = Workbench::new(&load(race(RULES)), 1, false);
    bench.evaluate("first", "let far = 3;").result.unwrap();
    assert!(bench.evaluate("second", "far = 9; throw 1").result.is_err());
    let evaluation = bench.evaluate("third", "print(far); far + 1");
    assert_eq!((evaluation.printed, evaluation.result), (vec!["3".to_owned()], Ok(json!(4))));
}

#[test]
fn views_since_an_earlier_position_end_at_the_present() {
    let rules = load(race(RULES));
    let earlier = Game::new(&rules, Setup::seeded(1)).unwrap();
    let mut game = earlier.clone();
    game.answer(0, "2").unwrap();
    let views = game.views_since(&earlier, Viewer::Spectator);
    let points = views.iter().map(|(_, view)| &view.seats[0].values[0].value);
    assert_eq!(points.collect::<Vec<_>>(), [0, 2]);
    let stranger = Game::new(&rules, Setup::seeded(2)).unwrap();
    assert!(game.views_since(&stranger, Viewer::Spectator).is_empty());
}

#[test]
fn show_gives_the_commands_json() {
    let rules = Rules::load(Content::open("kuhn-poker").unwrap()).unwrap();
    assert_eq!(rules.show("flow"), Some(run("show kuhn-poker flow --json").ok().json()));
    assert_eq!(rules.show("nonsense"), None);
}

#[test]
fn printing_takes_the_commands_flags() {
    let mut options = PrintOptions::default();
    assert_eq!(options.set("paper", "a3"), Err("use a4 or letter".into()));
    options.set("only", "cards").unwrap();
    let printout = Printout::of(&load(Content::open("kuhn-poker").unwrap()), options, None).unwrap();
    assert_eq!((printout.pages(), printout.cards()), (1, 3));
}
