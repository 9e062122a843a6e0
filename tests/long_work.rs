//! Honest work is finished however long it is, and what only seems small is refused.

use turnwright::{Bot, Content, Game, Refusal, Rules, Save, Setup, Viewer};

use crate::support::Desk;

const GAME: &str = r#"
[game]
id = "g"
players = 2
card_zone = "deck"
[board]
grid = { rows = 3, columns = 3 }
[zones]
deck = { seen_by = "nobody" }
pile = { seen_by = "all" }
[values.table]
bag = []
sum = 0
[cards.ace]
copies = 300
[cards.king]
copies = 300
[phases.game]
steps = [{ run = "work" }, { run = 'end_game([], `${game.sum}`)' }]
"#;
const FLOOD: &str = "fn flood(size) {
    let seen = #{ \"0,0\": true };
    let queue = [[0, 0]];
    while !queue.is_empty() {
        let at = queue.shift();
        for step in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            let x = at[0] + step[0];
            let y = at[1] + step[1];
            if x < 0 || y < 0 || x >= size || y >= size || `${x},${y}` in seen { continue; }
            seen[`${x},${y}`] = true;
            queue.push([x, y]);
        }
    }
    seen.len()
}";
/// One step of many answers, with dice, draws, sealed parts and a failure among them.
const LONG_STEP: &str = r#"fn work() {
    shuffle(game.deck);
    for turn in 0..120 {
        let seat = seats[turn / 3 % 2];
        let choice = choose(seat, `Turn ${turn}?`, ["rest", "roll", "draw", "fail"]);
        if choice == "fail" { throw "as asked"; }
        if choice == "roll" { game.sum += roll("d6"); }
        if choice == "draw" { log(`${seat} takes ${draw(game.deck, game.pile)}`); }
        if turn % 25 == 24 { game.bag += sealed(seats, |own| choose(own, "Bid?", [1, 2])); }
    }
}
fn bot_scripted(seat, question) { question.choices[question.luck % min(3, question.choices.len())] }"#;

fn rules(script: &str) -> Rules {
    Rules::load(Content::from_files("g", [("game.toml", GAME), ("scripts/a.rhai", script)])).unwrap()
}

fn desk_with(script: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/game.toml", GAME).write("g/scripts/a.rhai", script);
    desk
}

#[test]
fn a_flood_fill_of_a_hundred_by_a_hundred_finishes() {
    let game =
        Game::new(&rules(&format!("fn work() {{ game.sum = flood(100); }}\n{FLOOD}")), Setup::seeded(1)).unwrap();
    assert_eq!(game.outcome().unwrap().reason, "10000");
}

#[test]
fn the_limit_is_on_the_work_since_the_last_answer_so_the_save_opens_too() {
    let work = |question: &str| {
        format!("fn work() {{ for turn in 0..40 {{ {question} for n in 0..1000000 {{}} game.sum += 1; }} }}")
    };
    assert!(Game::new(&rules(&work("")), Setup::seeded(1)).unwrap_err().to_string().contains("ran for too long"));
    let desk = desk_with(&work("choose(seats[0], \"?\", [1, 2]);"));
    assert_eq!(desk.run("sim g --games 1 --json").json()["finished"], 1);
    desk.run("play g --seats random,random --save long.json").ok();
    assert_eq!(desk.run("replay long.json --json").ok().json()["reason"], "40");
}

#[test]
fn host_functions_pay_for_their_work() {
    for work in [
        "choose(seats[0], \"?\", (0..5000).map(|n| #{ id: n, risks: #{ a: chance(\"100d20 > n\", #{ n: n }) } }))",
        "let name = \"\"; name.pad(99000, \"x\"); loop { try { cell_named(name); } catch {} }",
        "let list = []; list.pad(90000, 1); game.bag = list; let all = []; all.pad(90000, game); tally(all, \"bag\")",
        "loop { shuffle(game.deck); }",
        "loop { count(game.deck, \"id\", \"ace\"); }",
    ] {
        let failure = Game::new(&rules(&format!("fn work() {{ {work} }}")), Setup::seeded(1)).unwrap_err();
        assert!(failure.to_string().contains("ran for too long"), "{work}: {failure:.300}");
    }
}

#[test]
fn thousands_of_cards_that_differ_only_in_what_lasts_on_them_are_each_a_choice() {
    let script = r#"fn work() {
        for n in 0..9000 { modify(create_card("ace", game.pile), "cancelled", #{ set: false, lasts: "game", label: "x" }); }
        for n in 0..500 { create_card("ace", game.pile); }
        choose(seats[0], "?", game.pile);
    }"#;
    let game = Game::new(&rules(script), Setup::seeded(1)).unwrap();
    assert_eq!(game.prompts()[0].choices.last().unwrap().name, "ace#9001");
}

#[test]
fn a_thread_with_a_small_stack_can_load_and_run_deep_scripts() {
    let play = |depth: &str| {
        let script = format!(
            "fn down(n) {{ if n == 0 {{ 0 }} else {{ [n - 1].map(|less| down(less))[0] + 1 }} }} fn work() {{ game.sum = down({depth}); }}"
        );
        let run =
            move || Game::new(&rules(&script), Setup::seeded(1)).map(|game| game.outcome().unwrap().reason.clone());
        std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap()
    };
    assert_eq!(play("5000").unwrap(), "5000");
    assert!(play("-1").unwrap_err().to_string().contains("too deeply"));
}

#[test]
fn a_long_step_goes_the_same_whether_it_is_kept_waiting_or_run_again() {
    let rules = rules(LONG_STEP);
    let (mut kept, bot) = (Game::new(&rules, Setup::seeded(5)).unwrap(), Bot::usual(&rules));
    while let Some(seat) = kept.prompts().last().map(|prompt| prompt.seat) {
        // A save is replayed from the start, with every line worded.
        let replayed = Save::from_json("save", &kept.save().to_json()).unwrap().replay(&rules).unwrap();
        for viewer in [Viewer::Seat(0), Viewer::Seat(1), Viewer::Referee] {
            assert_eq!((kept.log(viewer), kept.view(viewer)), (replayed.log(viewer), replayed.view(viewer)));
        }
        assert_eq!((kept.prompts(), kept.inputs()), (replayed.prompts(), replayed.inputs()));
        let choice = bot.choose(&kept, seat).unwrap().unwrap();
        assert_eq!(bot.choose(&replayed, seat).unwrap().unwrap(), choice);
        match (kept.inputs().len() % 17, kept.prompts()[0].text.starts_with("Turn")) {
            (0, true) => assert!(matches!(kept.answer(seat, "fail"), Err(Refusal::Failed(_)))),
            (8, true) => drop(kept.answer(seat, "rest").map(|()| kept.undo(seat))),
            _ => {}
        }
        kept.answer(seat, &choice).unwrap_or_else(|refusal| assert!(matches!(refusal, Refusal::Illegal(_))));
    }
    assert!(kept.outcome().is_some() && kept.inputs().len() > 120);
}

#[test]
fn the_fuzzer_advises_splitting_a_step_of_hundreds_of_answers() {
    let advice = |answers: usize| {
        let desk =
            desk_with(&format!("fn work() {{ for turn in 0..{answers} {{ choose(seats[0], \"?\", [1, 2]); }} }}"));
        desk.run("fuzz g --games 2 --json").ok().json()["advice"].take()
    };
    assert_eq!(advice(50), serde_json::json!([]));
    let advice = &advice(300)[0];
    assert!(advice["message"].as_str().unwrap().contains("300 answers") && advice["file"] == "g/game.toml", "{advice}");
}

#[test]
fn tables_too_large_to_hold_are_refused_before_they_are_made() {
    let values: String = (0..20_000).map(|n| format!("v{n} = 0\n")).collect();
    let desk = desk_with("fn work() {}");
    desk.edit("g/game.toml", "rows = 3, columns = 3", "rows = 140, columns = 140")
        .write("g/more.toml", format!("[values.cell]\n{values}"));
    let output = desk.run("check g");
    assert!(output.code == 1 && output.stderr.contains("4000000"), "{:.600}", output.stderr);
}

#[test]
fn a_change_to_a_long_list_is_logged_as_the_change_alone() {
    let script = "fn work() { game.bag = [1]; game.bag += (2..=30).map(|n| n); game.bag = game.bag + [31]; game.bag[1] = 0; game.bag.shift(); }";
    let log = Game::new(&rules(script), Setup::seeded(1)).unwrap().log(Viewer::Referee);
    let lines: Vec<&str> = log.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(lines[2..5], ["Bag gains 31", "Bag, item 2: 2 → 0", "Bag loses 1"]);
}

#[test]
fn the_log_tells_of_two_hundred_changes_between_questions() {
    let script = "fn work() { for n in 0..300 { game.sum += 1; } }";
    let log = Game::new(&rules(script), Setup::seeded(1)).unwrap().log(Viewer::Referee);
    let lines: Vec<&str> = log.iter().filter(|line| !line.heading).map(|line| line.text.as_str()).collect();
    assert_eq!(lines[199..], ["Sum 199 → 200", "and more values change"]);
}

#[test]
fn a_program_is_sent_each_line_once_though_sealed_answers_are_put_in_order() {
    let script =
        r#"fn work() { log("Bid twice."); sealed(seats, |own| [1, 2].map(|n| choose(own, `Bid ${n}?`, ["low"]))); }"#;
    let typed = "{\"choice\": \"low\"}\n".repeat(2);
    let output = desk_with(script).typing("play g --jsonl --seats human,random", &typed).ok();
    let messages = output.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let logs = messages.map(|message| message.get("log").unwrap_or(&message["logs"][0]).as_array().unwrap().clone());
    let lines: Vec<_> = logs.flatten().map(|line| line["text"].clone()).collect();
    assert_eq!(lines, ["Bid twice.", "Bid 1? low", "Bid 2? low", "Nobody wins: 0"]);
}
