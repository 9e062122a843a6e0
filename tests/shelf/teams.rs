use serde_json::{Value, json};
use turnwright::{Bot, Content, Game, Study, Viewer};

use super::{passes, playing};
use crate::support::{assert_problems, load, start};

fn four_playing(sections: &str, script: &str) -> Content {
    let toml = format!(
        "[game]\nid = 'g'\nplayers = 4\n{sections}\n[phases.game]\nsteps = [{{ run = 'deal' }}, {{ run = 'play_it' }}]"
    );
    Content::from_files("g", [("game.toml", toml.as_str()), ("scripts/rules.rhai", script)])
}

/// The value of this name that a viewer is shown for each seat.
fn shown(game: &Game, viewer: Viewer, name: &str) -> Vec<Value> {
    let seats = game.view(viewer).unwrap().seats.into_iter();
    seats
        .map(|seat| seat.values.into_iter().find(|value| value.name == name).map_or(Value::Null, |value| value.value))
        .collect()
}

#[test]
fn visibility_can_name_ones_own_team_or_any() {
    let sections = "[teams]\nus = { seats = [0, 2] }\nthem = { seats = [1, 3] }\n\
        [values.seat]\nplan = { start = 1, seen_by = 'team' }\ncode = { start = 2, seen_by = 'them' }";
    let game = start(
        four_playing(sections, r#"fn deal() { tell("us", "psst"); } fn play_it() { confirm(seats[0], "Seen?"); }"#),
        0,
    );
    assert_eq!(json!(shown(&game, Viewer::Seat(2), "plan")), json!([1, null, 1, null]));
    assert_eq!(
        json!([2, 3].map(|seat| shown(&game, Viewer::Seat(seat), "code"))),
        json!([[null, null, null, null], [2, 2, 2, 2]])
    );
    assert_eq!(json!(shown(&game, Viewer::Spectator, "team")), json!(["Us", "Them", "Us", "Them"]));
    assert_eq!([2, 3].map(|seat| game.log(Viewer::Seat(seat)).len()), [1, 0]);
}

const SECRET: &str = "[teams]\nspies = { size = 2, seen_by = 'team' }\nloyal = { seen_by = 'owner' }";
const ACCUSE: &str = r#"fn deal() { deal_teams(); }
fn play_it() {
    let named = choose(seats[0], "Who is a spy?", seats[0].others);
    end_game(if named.team == "spies" { seats[0].team } else { named.team }, if seats[0].team == "spies" { "a spy" } else { "loyal" });
}"#;

#[test]
fn spies_know_each_other_and_the_loyal_only_themselves() {
    for seed in 0..8 {
        let game = start(four_playing(SECRET, ACCUSE), seed);
        let teams = shown(&game, Viewer::Referee, "team");
        assert_eq!(teams.iter().filter(|team| *team == "Spies").count(), 2);
        for seat in 0..4 {
            let knows = |other: usize| other == seat || teams[seat] == "Spies" && teams[other] == "Spies";
            let wanted: Vec<Value> =
                (0..4).map(|other| if knows(other) { teams[other].clone() } else { Value::Null }).collect();
            assert_eq!(shown(&game, Viewer::Seat(seat), "team"), wanted);
            assert_eq!(game.log(Viewer::Seat(seat)).len(), (0..4).filter(|other| knows(*other)).count());
        }
        assert_eq!(game.log(Viewer::Spectator), []);
    }
}

#[test]
fn the_search_names_its_fellow_spy_and_can_only_guess_when_it_is_loyal() {
    let script = ACCUSE.replace("seats[0].team } else { named.team }", "seats[0] } else { seats[1] }");
    let rules = load(four_playing(SECRET, &script));
    let search = Bot::named(&rules, "search:24").unwrap();
    let (mut as_spy, mut as_loyal) = (Vec::new(), Vec::new());
    for seed in 0..90 {
        let mut game = Game::new(&rules, turnwright::Setup::seeded(seed)).unwrap();
        let choice = search.choose(&game, 0).unwrap().unwrap();
        game.answer(0, &choice).unwrap();
        let outcome = game.outcome().unwrap();
        if outcome.reason == "a spy" { &mut as_spy } else { &mut as_loyal }.push(outcome.winners == [0]);
    }
    assert!(!as_spy.is_empty() && !as_spy.contains(&false));
    assert!(as_loyal.iter().filter(|is_right| **is_right).count() * 100 < as_loyal.len() * 85);
}

#[test]
fn a_bot_is_given_only_the_members_that_it_knows() {
    let desk = playing(
        4,
        SECRET,
        r#"fn play_it() { deal_teams(); let known = choose(seats[0], "How many?", 0..=2); end_game([], `${seats[0].team} ${known}`); }"#,
    );
    desk.write("g/bots/scripted.rhai", r#"fn bot_scripted(me, question) { team("spies").len() }"#);
    let endings = desk.run("sim g --games 20 --bots scripted --json").ok().json()["endings"].clone();
    let mut endings: Vec<&String> = endings.as_object().unwrap().keys().collect();
    endings.sort();
    assert_eq!(endings, ["loyal 0", "spies 2"]);
}

#[test]
fn fuzz_finds_a_line_that_tells_a_team() {
    let script = r#"fn play_it() { deal_teams(); confirm(seats[0], "Go on?"); log(`Blue is ${seats[1].team}`); confirm(seats[0], "Go on?"); end_game([], "done"); }"#;
    assert!(playing(4, SECRET, script).run("fuzz g --games 20").stdout.contains("a leak"));
    playing(4, SECRET, &script.replace("log(", "disclose(")).run("fuzz g --games 50").ok();
}

#[test]
fn sim_counts_wins_by_team() {
    let rules =
        load(four_playing(SECRET, r#"fn deal() { deal_teams(); } fn play_it() { end_game("spies", "always"); }"#));
    let teams = Study::new(&rules, 10).run().unwrap().teams;
    assert_eq!([&teams["spies"], &teams["loyal"]].map(|rate| (rate.wins, rate.games)), [(10, 10), (0, 10)]);
}

#[test]
fn check_knows_the_teams_names() {
    let desk = playing(
        4,
        &format!("{SECRET}\n[zones.plot]\nseen_by = 'spys'"),
        r#"fn play_it() { end_game("loyl", "done"); }"#,
    );
    assert_problems(&desk.problems("g"), &[&["`spys`", "team, spies, loyal"], &["no team `loyl`", "`loyal`"]]);
}

const GAMBLE: &str = r#"fn play_it() {
    switch choose(seats[0], "Which?", ["lose", "draw"]) { "lose" => lose_game("the harvest failed"), _ => end_game([], "a truce") }
}"#;

#[test]
fn a_loss_for_everybody_is_no_draw() {
    let desk = playing(2, "", GAMBLE);
    let report = desk.run("sim g --games 40 --json --csv rows.csv").ok().json();
    assert_eq!(
        [&report["lost"], &report["draws"]],
        [&report["endings"]["the harvest failed"], &report["endings"]["a truce"]]
    );
    assert!(desk.read("rows.csv").contains(",lost,the harvest failed,"));
    let tree = desk.run("tree g --json").ok().json();
    assert_eq!([&tree["lost"], &tree["draws"], &tree["expected_score"]], [&json!(1), &json!(1), &json!([-0.5, -0.5])]);
    assert_eq!(desk.run("sim g --games 10 --bots search:8 --json").ok().json()["lost"], 0);
    assert!(desk.typing("play g", "lose\n").ok().stdout.contains("The game is lost: the harvest failed"));
    passes(&desk, "steps = [{ seat0 = 'lose' }]\nwinners = 'lost'");
    desk.edit("g/tests/one.toml", "'lost'", "[]");
    assert_eq!(desk.run("test g").code, 1);
}

#[test]
fn sim_reports_the_score_with_its_spread_and_the_rounds_before_the_last_step() {
    let desk = crate::support::Desk::new();
    let game = "[game]\nid = 'g'\nplayers = 1\nscore = 'seat.total'\n[values.seat]\ntotal = 0\n\
        [phases.game]\nsteps = [{ phase = 'round' }, { run = 'end_game(seats[0], \"done\")' }]\n\
        [phases.round]\ntimes = 3\nsteps = [{ kind = 'in-turn', run = 'actor.total += roll(\"d6\")' }]";
    let report = desk.write("g/game.toml", game).run("sim g --games 2000 --json --csv rows.csv").ok().json();
    let score = |part: &str| report["measures"]["score"][part].as_f64().unwrap();
    assert!((score("mean") - 10.5).abs() < 0.2 && (score("deviation") - 2.958).abs() < 0.15, "{report}");
    assert_eq!(
        [&report["measures"]["rounds"]["mean"], &report["scores"][0]],
        [&json!(3.0), &report["measures"]["score"]]
    );
    assert!(desk.read("rows.csv").lines().next().unwrap().ends_with(",measures,seat0_score"));
}

#[test]
fn seats_that_do_not_know_each_other_share_no_sight() {
    let sections = format!("{SECRET}\n[values.seat]\nnote = {{ start = 1, seen_by = 'team' }}");
    let game = start(four_playing(&sections, ACCUSE), 0);
    for (seat, team) in shown(&game, Viewer::Referee, "team").iter().enumerate() {
        let known = |name| shown(&game, Viewer::Seat(seat), name).iter().filter(|value| !value.is_null()).count();
        assert_eq!([known("team"), known("note")], [if team == "Spies" { 2 } else { 1 }; 2]);
    }
}

#[test]
fn a_team_wins_in_a_test_and_a_sheet_unless_it_is_empty() {
    let desk = playing(4, SECRET, r#"fn play_it() { deal_teams(); end_game("spies", "always"); }"#);
    passes(&desk, "winners = 'spies'");
    assert_eq!(desk.edit("g/tests/one.toml", "spies", "loyal").run("test g").code, 1);
    desk.run("sim g --games 1 --csv rows.csv").ok();
    assert_eq!(desk.read("rows.csv").matches(",spies").count(), 2);
    assert!(super::error_of(&desk, r#"end_game("spies", "early")"#).contains("no seat is in it"));
}

#[test]
fn compare_tells_what_a_change_does_to_teams_and_to_losses() {
    let script = r#"fn play_it() { deal_teams(); if options.hard { lose_game("no"); } end_game("spies", "yes"); }"#;
    let desk = playing(4, &format!("[options]\nhard = {{ default = false, about = '?' }}\n{SECRET}"), script);
    let text = desk.run("compare g --games 20 --set hard=true").ok().stdout;
    let row = |name: &str| text.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
    assert!(row("team spies wins").ends_with("lower") && row("lost").ends_with("higher"), "{text}");
    assert!(row("drawn").ends_with("not detectable"), "{text}");
}
