use turnwright::{Bot, Content, Game, Refusal, Save, Viewer};

use crate::support::{Desk, small_game, start};

fn advance(game: &mut Game) {
    let seat = game.prompts().last().unwrap().seat;
    game.answer(seat, &Bot::random().choose(game, seat).unwrap().unwrap()).unwrap();
}

#[test]
fn a_save_at_every_prompt_resumes_to_the_same_end() {
    let mut game = start(Content::open("athletes").unwrap().set("wins_needed", "1"), 3);
    let mut saves = Vec::new();
    while game.outcome().is_none() {
        saves.push((game.save().to_json(), game.prompts().to_vec()));
        advance(&mut game);
    }
    for (text, prompts) in saves {
        let mut resumed = Save::from_json("save", &text).unwrap().replay(game.rules()).unwrap();
        assert_eq!(resumed.prompts(), prompts);
        while resumed.outcome().is_none() {
            advance(&mut resumed);
        }
        assert_eq!((resumed.digest(), resumed.log(Viewer::Referee)), (game.digest(), game.log(Viewer::Referee)));
    }
}

#[test]
fn a_refusal_or_an_error_changes_nothing() {
    let script =
        r#"fn turn(seat) { seat.gold += 1; let n = choose(seat, "How many?", 0..2); seat.gold += roll("d6") / n; }"#;
    let mut game = start(
        small_game(
            "[values.seat]\ngold = 0\n[phases.game]\nrepeat = true\nsteps = [{ kind = 'in-turn', run = 'turn' }]",
            script,
        ),
        1,
    );
    let before = (game.save(), game.view(Viewer::Referee).unwrap(), game.log(Viewer::Referee));
    assert!(matches!(game.answer(0, "7"), Err(Refusal::Illegal(_))));
    assert!(matches!(game.answer(1, "1"), Err(Refusal::Illegal(_))));
    assert!(matches!(game.answer(0, "0"), Err(Refusal::Failed(_))));
    assert_eq!((game.save(), game.view(Viewer::Referee).unwrap(), game.log(Viewer::Referee)), before);
    game.answer(0, "1").unwrap();
}

#[test]
fn a_save_outlives_its_folder() {
    let desk = Desk::with_starter();
    let played = desk.run("play g --seats random,random --seed 5 --save s.json --json").ok().json();
    desk.edit("g/game.toml", "\"2d6\"", "\"1d11+1\"");
    let edited = desk.run("replay s.json --rules g");
    assert!(
        edited.code == 1
            && edited.stderr.contains("Changed since the save: game.toml")
            && edited.stderr.contains("input 9 of"),
        "{}",
        edited.stderr
    );
    std::fs::remove_dir_all(desk.path().join("g")).unwrap();
    assert_eq!(desk.run("replay s.json --json").ok().json()["digest"], played["digest"]);
}

#[test]
fn a_replay_shows_a_seat_only_what_it_saw() {
    let desk = Desk::with_starter();
    desk.run("play g --seats random,random --seed 5 --save s.json").ok();
    let hidden = "the deck → Red's hand: 3 cards";
    assert!(desk.run("replay s.json --as 1").ok().stdout.contains(hidden));
    assert!(!desk.run("replay s.json --as red").ok().stdout.contains(hidden));
}

#[test]
fn a_bad_save_is_refused_and_left_alone() {
    let desk = Desk::with_starter();
    desk.typing("play g --seed 5 --save s.json", "1\n").ok();
    let good = desk.read("s.json");
    for (text, words) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (good.replacen("\"seat\":0", "\"seat\":1", 1), "edited or damaged"),
        (good.replace("\"turnwright_save\": 1", "\"turnwright_save\": 2"), "format 2"),
        ("[1, 2]".into(), "not a Turnwright save"),
    ] {
        desk.write("bad.json", &text);
        let output = desk.run("play --resume bad.json");
        assert!(
            output.code == 1 && output.stderr.contains(words) && output.stderr.contains("bad.json:"),
            "{}",
            output.stderr
        );
        assert_eq!((desk.run("play g --save bad.json").code, desk.read("bad.json")), (2, text));
    }
    desk.write("crlf.json", format!("\u{feff}{}", good.replace('\n', "\r\n"))).run("replay crlf.json").ok();
}
