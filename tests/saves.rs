use turnwright::{Bot, Content, Game, Prompt, Refusal, Save, Viewer};

use crate::support::{BINARY, Desk, small_game, start};

fn advance(game: &mut Game) {
    let seat = game.prompts().last().unwrap().seat;
    game.answer(seat, &Bot::random().choose(game, seat).unwrap().unwrap()).unwrap();
}

/// Saves at each prompt that is wanted, and plays each save on. Gives the topics of those prompts.
fn resume_each(content: Content, seed: u64, is_wanted: impl Fn(&Prompt) -> bool) -> Vec<String> {
    let (mut game, mut saves) = (start(content, seed), Vec::new());
    while game.outcome().is_none() {
        saves.extend(game.prompts().iter().any(&is_wanted).then(|| (game.save().to_json(), game.prompts().to_vec())));
        advance(&mut game);
    }
    for (text, prompts) in &saves {
        let mut resumed = Save::from_json("save", text).unwrap().replay(game.rules()).unwrap();
        assert_eq!(resumed.prompts(), prompts);
        while resumed.outcome().is_none() {
            advance(&mut resumed);
        }
        assert_eq!((resumed.digest(), resumed.log(Viewer::Referee)), (game.digest(), game.log(Viewer::Referee)));
    }
    saves.into_iter().map(|(_, prompts)| prompts[0].topic.clone()).collect()
}

#[test]
fn a_save_at_every_prompt_resumes_to_the_same_end() {
    assert!(resume_each(Content::open("athletes").unwrap().set("wins_needed", "1"), 3, |_| true).len() > 5);
}

#[test]
fn so_does_one_at_every_prompt_of_a_nested_exchange() {
    let exchanges = ["block", "break", "parry", "counterattack", "counter", "ram-answer"];
    let race = || Content::open("arena-maximus").unwrap().players(3).set("round_limit", "2");
    let mut met = Vec::new();
    for seed in 0..40 {
        if exchanges.iter().all(|topic| met.contains(&topic.to_string())) {
            return;
        }
        met.extend(resume_each(race(), seed, |prompt| {
            exchanges.contains(&prompt.topic.as_str()) && met.iter().filter(|topic| **topic == prompt.topic).count() < 3
        }));
    }
    panic!("only {met:?} came up");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_good_save() {
    let desk = Desk::with_starter();
    desk.typing("play g --seed 5 --save s.json", "1\n").ok();
    let good = desk.read("s.json");
    // No file may grow past 512 bytes, and the write fails in place of the signal that would kill it.
    let line = format!("trap '' XFSZ; ulimit -f 1; echo 1 | '{BINARY}' play --resume s.json");
    let output = std::process::Command::new("sh").args(["-c", &line]).current_dir(desk.path()).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("cannot write this"));
    assert_eq!((desk.read("s.json"), desk.path().read_dir().unwrap().count()), (good, 2));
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
        (good.replace("\"turnwright_save\": 2", "\"turnwright_save\": 3"), "format 3"),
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
