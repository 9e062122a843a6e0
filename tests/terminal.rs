use crate::support::Desk;

#[test]
fn a_person_can_finish_the_big_games_and_the_shelf() {
    let shelf = ["hex", "reversi", "bridgehead", "market-town", "hedgerows"];
    for game in ["athletes", "arena-maximus", "chimera", "circus-maximus"].into_iter().chain(shelf) {
        // A menu of numbers may not have a 1, and some games go on for ever if the first choice is always taken.
        let typed = (0..33).map(|key| format!("{key}\nready\n")).collect::<String>().repeat(1000);
        let output = Desk::new().typing(&format!("play {game} --seed 2 --players 2 --json"), &typed).ok();
        assert_eq!(output.json()["finished"], true, "{game}");
    }
}

#[test]
fn with_auto_nobody_must_answer_a_question_with_one_answer() {
    for game in ["athletes", "arena-maximus"] {
        let screen =
            Desk::new().typing(&format!("play {game} --seed 2 --players 2 --auto"), &"1\n".repeat(3000)).ok().stdout;
        assert!(screen.contains("(answered for you)"), "{game}");
        let is_choice = |line: &&str| line.split_once(") ").is_some_and(|(key, _)| key.trim().parse::<u8>().is_ok());
        let lone = screen.split("\n\n").find(|paragraph| paragraph.lines().filter(is_choice).count() == 1);
        assert_eq!(lone, None, "{game}");
    }
}

#[test]
fn a_sitting() {
    let typed = "9\nbanana\nhelp\ncard giant\n1\nundo\nzone disc\nquit\n";
    insta::assert_snapshot!(Desk::with_starter().typing("play g --seed 1", typed).ok().stdout);
}

#[test]
fn the_end_of_input_loses_nothing() {
    let desk = Desk::with_starter();
    let whole = desk.typing("play g --seed 1 --json", &"1\n".repeat(50)).ok().json();
    assert!(desk.typing("play g --seed 1", "1\n1\n").ok().stderr.contains("--resume g.save.json"));
    assert!(
        desk.typing("play g --seed 2", "").ok().stderr.contains("--resume g-2.save.json"),
        "an earlier save is kept"
    );
    assert_eq!(desk.typing("play --resume g.save.json --json", &"1\n".repeat(50)).ok().json(), whole);
}

#[test]
fn people_hand_the_screen_over_before_a_hand_is_shown() {
    let output = Desk::with_starter().typing("play g --seed 1 --seats human,human", "\n1\n").ok().stdout;
    let (before, after) = output.split_once("Hand the screen to Blue").unwrap();
    assert!(before.contains("Red (you)") && !before.contains("Blue (you)") && !after.contains("Hand:"), "{output}");
}

#[test]
fn a_referee_types_the_dice_and_draws() {
    let typed = "giant\ngiant\nknight\nscout\nscout\nscout\n7\n1 1\n6 6\n";
    let output = Desk::with_starter().typing("play g --seats random,random --dice ask", typed).ok().stdout;
    assert!(
        output.contains("d6 cannot give `7`") && output.contains("Blue: Luck: 2d6 (rolled 6, 6) = 12, row 10-12 → 2"),
        "{output}"
    );
}

#[test]
fn a_number_is_typed_as_itself() {
    let desk = Desk::new();
    desk.write("g/game.toml", "[game]\nid = 'g'\nplayers = 1\n[phases.game]\nsteps = [{ run = 'end_game([], `took ${choose(seats[0], \"How many?\", 0..=3)}`)' }]");
    assert_eq!(desk.typing("play g --json", "2\n").ok().json()["reason"], "took 2");
}

#[test]
fn done_keeps_its_key_while_several_are_picked() {
    let desk = Desk::with_bare_game("");
    let pick = r#"log(`took ${choose_some(seats[0], "Which?", [1, 3, 2, 4, 3], 0..=5)}`); end_game"#;
    desk.edit("g/game.toml", "end_game", pick);
    let screen = desk.typing("play g", "1\n1\n3\n5\n").ok().stdout;
    assert_eq!(screen.matches("5) Done").count(), 3, "{screen}");
    assert!(screen.contains("That is not a choice") && screen.contains("took [1, 3]"), "{screen}");
}

#[test]
fn a_cell_s_values_are_worded_as_the_log_words_them() {
    let board = "[board]\nshown = ['terrain']\n[board.cells]\na = { x = 0, y = 0, fields = { terrain = 'clear' } }\n\
                 b = { x = 1, y = 0, fields = { terrain = 'town' } }\n[values.cell]\nheld_by = { type = 'seat' }\n\
                 [pieces.unit]\nsymbol = '{attack}-4-4'";
    let step = r#"let b = cell_named("b"); b.held_by = seats[0]; place(create("unit", seats[0]), b); confirm(seats[0], "Go?"); end_game"#;
    let output = Desk::with_bare_game(board).edit("g/game.toml", "end_game", step).typing("play g", "1\n").ok();
    assert!(
        output.stdout.contains("{attack}-4-4 town, Held by Red") && !output.stdout.contains("null"),
        "{}",
        output.stdout
    );
    assert!(output.stderr.contains("`{attack}` is not filled in"), "{}", output.stderr);
}

/// Red has a real choice, then Blue and Red have none, and then Red has one again.
fn game_with_empty_questions() -> Desk {
    let desk = Desk::new();
    let questions = r#"
        let first = choose(seats[0], "Real?", ["left", "right"]);
        if options.asks_blue { choose(seats[1], "Counter?", [], #{ pass: "Let it be" }); }
        choose(seats[0], "Block?", [], #{ pass: "Stand aside" });
        choose(seats[0], "Again?", ["up", "down"]);
        end_game([], first);"#;
    let sections =
        "[options]\nasks_blue = { default = true, about = '?' }\n[zones]\nhand = { per = 'seat', seen_by = 'owner' }";
    let steps = format!("[phases.game]\nsteps = [{{ run = '''{questions}''' }}]");
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{sections}\n{steps}"));
    desk
}

#[test]
fn auto_takes_an_only_choice_and_says_so() {
    let desk = game_with_empty_questions();
    let screen = desk.typing("play g --auto", "left\nup\n").ok().stdout;
    assert!(
        screen.contains("Block? Stand aside (answered for you)") && screen.contains("Nobody wins: left"),
        "{screen}"
    );
    assert!(desk.typing("play g", "left\n").ok().stdout.contains("Type `auto`"));
}

#[test]
fn the_screen_is_handed_over_for_an_automatic_pass_as_for_any_other() {
    let hand_overs = |flags: &str, typed: &str| {
        let screen =
            game_with_empty_questions().typing(&format!("play g --seats human,human{flags}"), typed).ok().stdout;
        assert!(screen.contains("Nobody wins"), "{screen}");
        screen.lines().filter(|line| line.starts_with("Hand the screen")).map(str::to_owned).collect::<Vec<_>>()
    };
    let considered = hand_overs("", "\nleft\n\npass\n\npass\nup\n");
    assert_eq!(considered.len(), 3);
    assert_eq!(hand_overs(" --auto", "\nleft\n\n\nup\n"), considered);
}

#[test]
fn undo_goes_back_past_automatic_answers() {
    let output =
        game_with_empty_questions().typing("play g --auto --set asks_blue=false --json", "left\nundo\nright\nup\n");
    assert_eq!(output.ok().json()["reason"], "right");
}

#[test]
fn a_symbol_shows_the_values_that_its_viewer_can_see() {
    let pieces = "[board]\ngrid = { columns = 2, rows = 1 }\n[pieces.tank]\nsymbol = '{seat}{hits}'\nvalues.hits = { start = 3, seen_by = 'owner' }";
    let desk = Desk::with_bare_game(pieces);
    desk.edit(
        "g/game.toml",
        "end_game",
        r#"for seat in seats { place(create("tank", seat), game.cells[seat.index]); } end_game"#,
    );
    let screen = desk.typing("play g", "").ok().stdout;
    assert!(screen.contains("R3") && !screen.contains("B3"), "{screen}");
}

#[test]
fn with_take_backs_undo_goes_back_past_a_bots_turn() {
    let screen =
        |flag: &str| Desk::new().typing(&format!("play connect-four --seed 1{flag}"), "a1\nundo\n").ok().stdout;
    assert!(screen("").contains("Not now: there is nothing to undo: Yellow has answered since."));
    assert!(screen(" --take-backs").contains("Undone."));
}

/// `script` gives the command a terminal, and passes on what is typed.
#[cfg(target_os = "linux")]
#[test]
fn a_marked_choice_is_confirmed_at_a_terminal_and_not_in_a_pipe() {
    use std::io::Write;

    let desk = Desk::with_bare_game("");
    let ask = r#"log(`took ${choose(seats[0], "Which?", [#{ id: "burn", confirm: "Really?" }, "keep"])}`); end_game"#;
    desk.edit("g/game.toml", "end_game", ask);
    assert!(desk.typing("play g", "1\n").ok().stdout.contains("took burn"));
    let line = format!("'{}' play g", crate::support::BINARY);
    let mut terminal =
        desk.spawn_with(std::process::Command::new("script").args(["-qec", &line, "/dev/null"]).env("TERM", "dumb"));
    terminal.child.stdin.as_mut().unwrap().write_all(b"1\nno\n2\n").unwrap();
    let took = std::iter::repeat_with(|| terminal.line()).find(|line| line.contains("took")).unwrap();
    assert!(took.trim().ends_with("took keep"), "{took}");
}
