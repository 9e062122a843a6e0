//! Moments, footnotes and endings: results in a player's words.

use serde_json::json;
use turnwright::{LogLine, Viewer};

use crate::support::{Desk, small_game, start};

fn log_of(script: &str, viewer: Viewer) -> Vec<LogLine> {
    let toml = r#"
        [values.table]
        hits = 0
        [charts.luck]
        rule = "R7"
        roll = "2d1 + bonus"
        legend = { "-" = "no effect" }
        rows = { "3" = "-" }
        [phases.game]
        steps = [{ run = "tell_it" }, { run = 'end_game([], "done")' }]"#;
    let log = start(small_game(toml, &format!("fn tell_it() {{ {script} }}")), 1).log(viewer);
    log.into_iter().filter(|line| !line.detail && !line.heading).collect()
}

#[test]
fn a_quiet_roll_is_a_footnote_of_the_next_line() {
    let script = r#"
        let roll = roll_quietly("3d1 - skill", #{ skill: 1 });
        game.hits = roll.total;
        moment(`${seats[0]} rolls ${roll.faces}${adjusted(-1, "the driver")}: ${counted(roll.total, "hit")}`, "R1");
        log("Later");"#;
    let log = log_of(script, Viewer::Spectator);
    assert_eq!(
        json!(log[1..]),
        json!([
            {
                "text": "Red rolls 1, 1, 1, less 1 for the driver: 2 hits", "heading": false, "detail": false, "moment": true,
                "parts": [{ "text": "Red", "seat": 0 }, { "text": " rolls 1, 1, 1, less 1 for the driver: 2 hits" }],
                "footnotes": ["3d1 - skill (rolled 1, 1, 1; skill 1) = 2", "R1"], "dice": [1, 1, 1],
            },
            { "text": "Later", "heading": false, "detail": false },
        ])
    );
}

#[test]
fn a_quiet_chart_roll_gives_its_parts() {
    let script = r#"let roll = roll_chart_quietly("luck", #{ bonus: 1 }); log(`${roll.faces}; ${roll.total}; ${roll.result}; ${roll.meaning}`);"#;
    let [line] = &log_of(script, Viewer::Spectator)[..] else { panic!("there is one line") };
    assert_eq!(line.text, "1, 1; 3; -; no effect");
    assert!(line.footnotes[0].contains("row 3") && line.footnotes[0].ends_with("[R7]"), "{line:?}");
}

#[test]
fn a_line_that_a_reader_cannot_see_does_not_take_their_footnote() {
    let log = log_of(r#"footnote("R2"); tell(seats[0], "Psst"); log("Aloud");"#, Viewer::Seat(1));
    assert_eq!(log[0].footnotes, ["R2"]);
}

#[test]
fn numbers_are_worded() {
    let script =
        r#"[counted(1, "hit"), counted(0, "hit"), counted(2, "die", "dice"), adjusted(2, "rain"), adjusted(0, "sun")]"#;
    assert_eq!(
        Desk::with_bare_game("").result_of(script),
        json!(["1 hit", "0 hits", "2 dice", ", plus 2 for rain", ""])
    );
}

fn narrated(script: &str) -> Desk {
    let desk = Desk::with_bare_game("[values.table]\nhits = 0");
    desk.edit("g/game.toml", "end_game", &format!("narrate(|| {{ {script} }}); end_game"));
    desk
}

#[test]
fn a_narration_is_run_only_for_readers() {
    let desk = narrated(r#"throw "it was run""#);
    assert!(desk.run("play g --seats random").stderr.contains("it was run"));
    assert_eq!(desk.run("sim g --games 2 --json").ok().json()["finished"], 2);
    assert!(narrated(r#"log("Told")"#).run("play g --seats random").ok().stdout.contains("Told"));
}

#[test]
fn a_narration_cannot_touch_the_game() {
    for script in
        ["game.hits = 1", r#"roll("d6")"#, r#"confirm(seats[0], "?")"#, r#"record("hits", 1)"#, r#"stop("step")"#]
    {
        let errors = narrated(script).run("play g --seats random").stderr;
        assert!(errors.contains("`narrate` may only read and log"), "{script}: {errors}");
    }
}

fn race() -> Desk {
    let desk = Desk::new();
    let ending =
        r#"let lead = roll("d6"); moment("Close!", "R3"); end_game(seats, "ahead", || `${seats[0]} wins by ${lead}`)"#;
    let won_as = r#"if seat.index == 0 { "leader" } else { "helper" }"#;
    let game =
        format!("[game]\nid = 'g'\nplayers = 2\nwon_as = '{won_as}'\n[phases.game]\nsteps = [{{ run = '{ending}' }}]");
    desk.write("g/game.toml", game);
    desk
}

#[test]
fn the_terminal_marks_a_moment_and_tells_the_ending_in_the_rules_words() {
    let screen = race().run("play g --seats random,random").ok().stdout;
    assert!(screen.contains("\n* Close!\n") && screen.contains("\nRed wins by ") && !screen.contains("R3"), "{screen}");
}

#[test]
fn sim_counts_endings_by_reason_and_ways_of_winning_apart() {
    let report = race().run("sim g --games 20 --json").ok().json();
    assert_eq!(report["endings"], json!({ "ahead": 20 }));
    let as_helper = &report["won_as"]["helper"]["random"];
    assert_eq!([&as_helper["wins"], &as_helper["games"], &report["bots"]["random"]["wins"]], [20, 40, 40]);
}

#[test]
fn a_prompt_says_what_needs_confirming_and_which_cards_are_picked() {
    let toml = r#"
        card_zone = "row"
        [zones]
        row = { seen_by = "all" }
        [cards]
        a = {}
        b = {}
        [actions]
        burn = { run = "1", confirm = "Really burn it?" }
        aim = { run = "1", confirm = true, targets = "[1]" }
        [phases.game]
        steps = [{ run = "ask" }, { kind = "open", actions = ["burn", "aim"] }]"#;
    let script = r#"fn ask() {
        choose(seats[0], "Which?", [#{ id: "x", confirm: `Sure, ${seats[0]}?` }, #{ id: "y", confirm: true }, #{ id: "z", confirm: false }]);
        choose_some(seats[0], "Which cards?", game.row.cards, 0..=2);
    }"#;
    let mut game = crate::support::start(crate::support::small_game(toml, script), 1);
    let confirms = |game: &turnwright::Game| {
        json!(game.prompts()[0].choices.iter().map(|choice| &choice.confirm).collect::<Vec<_>>())
    };
    assert_eq!(confirms(&game), json!(["Sure, Red?", "Are you sure?", null]));
    game.answer(0, "x").unwrap();
    let picked = game.prompts()[0].choices[1].clone();
    game.answer(0, &picked.name).unwrap();
    assert_eq!(game.prompts()[0].chosen_cards, [picked.card.unwrap()]);
    game.answer(0, "pass").unwrap();
    assert_eq!(confirms(&game), json!(["Really burn it?", "Are you sure?", null]));
}
