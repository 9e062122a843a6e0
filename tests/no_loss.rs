//! Nothing that was accepted is lost, and no failure passes for success.

use std::io::Write;
use std::process::{Command, Stdio};

use turnwright::{Save, Viewer};

use crate::support::{BINARY, Desk, small_game, start};

/// Blue is never asked, so that Red may undo.
fn long_game(toml: &str, turn: &str, answers: usize) {
    let flow = "[phases.game]\nrepeat = true\nlimit = 100000\nsteps = [{ run = 'take_turn' }]";
    let script = format!("fn take_turn() {{ let n = choose(seats[0], \"Next?\", 1..=2); {turn} }}");
    let mut game = start(small_game(&format!("{toml}\n{flow}"), &script), 1);
    (0..answers).for_each(|_| game.answer(0, "1").unwrap());
    let mut resumed = Save::from_json("save", &game.save().to_json()).unwrap().resume().unwrap();
    assert_eq!(resumed.view(Viewer::Referee), game.view(Viewer::Referee));
    resumed.answer(0, "2").unwrap();
    resumed.undo(0).unwrap();
    assert_eq!((resumed.inputs().len(), resumed.digest()), (answers, game.digest()));
}

#[test]
fn twenty_thousand_answers_resume_and_undo() {
    long_game("[values.table]\nmoves = { type = 'list' }", "game.moves.push(n);", 20_000);
}

/// Through the binary, whose allocator counts memory.
#[test]
fn a_game_that_changes_much_at_each_answer_opens_again() {
    for (values, turn, answers) in [
        ("[values.table]\nmoves = { type = 'list' }", "game.moves.push(`move ${n}`);", 1_000),
        (
            "[board]\ngrid = { rows = 30, columns = 30 }\n[values.cell]\nage = { start = 0, quiet = true }",
            "for cell in game.cells { cell.age += n; }",
            600,
        ),
    ] {
        let desk = Desk::new();
        let flow = "[phases.game]\nrepeat = true\nsteps = [{ run = 'take_turn' }]";
        desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 1\n{values}\n{flow}"));
        desk.write(
            "g/scripts/rules.rhai",
            format!("fn take_turn() {{ let n = choose(seats[0], \"Next?\", 1..=2); {turn} }}"),
        );
        desk.typing("play g --save s.json", &"1\n".repeat(answers)).ok();
        assert!(desk.typing("play --resume s.json", "2\nundo\n").ok().stdout.contains("Undone."));
        desk.run("replay s.json").ok();
        assert_eq!(answers_in(&desk, "s.json"), answers);
    }
}

fn answers_in(desk: &Desk, path: &str) -> usize {
    desk.read(path).matches("\"answer\":").count()
}

#[test]
fn another_game_is_not_written_over() {
    let desk = Desk::new();
    desk.typing("play pig --seed 1 --save evening.json", "roll\n").ok();
    let evening = desk.read("evening.json");
    for line in [
        "play tic-tac-toe --save evening.json",
        "play pig --seed 1 --save evening.json",
        "play pig --seats random --save evening.json",
    ] {
        let refused = desk.run(line);
        assert!(refused.code == 2 && refused.stderr.contains("holds another game"), "{line}: {}", refused.stderr);
    }
    assert!(desk.typing("play tic-tac-toe", "save evening.json\n").ok().stdout.contains("holds another game"));
    assert_eq!(desk.read("evening.json"), evening);
    desk.typing("play --resume evening.json --save evening.json", "save copy.json\nsave evening.json\n").ok();
    desk.run("play tic-tac-toe --save evening.json --replace").ok();
    assert_ne!(desk.read("evening.json"), desk.read("copy.json"));
}

#[test]
fn bots_may_write_the_same_game_again() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.run("play pig --seats random --seed 1 --save s.json").ok();
    }
    assert_eq!(desk.run("play pig --seats random --seed 2 --save s.json").code, 2);
}

#[test]
fn a_program_is_sent_its_next_prompt_only_once_its_answer_is_saved() {
    let desk = Desk::new();
    let mut game = desk.spawn("play tic-tac-toe --jsonl --seats jsonl,jsonl --save s.json");
    for (answers, cell) in ["a1", "b1", "c1", "a2", "b2"].into_iter().enumerate() {
        game.line();
        assert_eq!(answers_in(&desk, "s.json"), answers);
        writeln!(game.child.stdin.as_ref().unwrap(), "{{\"choice\": \"{cell}\"}}").unwrap();
    }
}

/// Its stdin stays open.
fn exit_code_with_no_reader(desk: &Desk, line: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command.current_dir(desk.path()).args(line.split(' ')).stdin(Stdio::piped()).stdout(writer).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let _open = child.stdin.take();
    child.wait().unwrap().code()
}

#[test]
fn a_closed_stdout_saves_the_game_and_hides_no_failure() {
    let desk = Desk::with_starter();
    for line in ["play pig", "play kuhn-poker --jsonl", "sim pig --games 2 --html report.html"] {
        assert_eq!(exit_code_with_no_reader(&desk, line), Some(0), "{line}");
    }
    desk.run("replay pig.save.json").ok();
    desk.run("replay kuhn-poker.save.json").ok();
    assert!(desk.read("report.html").contains("Wins by seat"));
    desk.edit("g/scripts/round.rhai", "seat.points += 1;", "seat.points += 1 / 0;");
    for line in ["test g", "fuzz g --games 2", "sim g --games 2", "play g --seats random"] {
        assert_eq!(exit_code_with_no_reader(&desk, line), Some(1), "{line}");
    }
}

#[test]
fn a_game_carries_on_under_mended_rules() {
    let desk = Desk::new();
    let steps =
        r#"[{ run = 'confirm(seats[0], "Ready?")' }, { run = 'confirm(seats[0], "On?"); end_game([], `${6 / 0}`)' }]"#;
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 1\n[phases.game]\nsteps = {steps}"));
    assert!(!desk.typing("play g --save s.json", "yes\nyes\n").stderr.contains("has changed"));
    desk.edit("g/game.toml", "6 / 0", "6 / 2");
    let old = desk.typing("play --resume s.json", "yes\n");
    let advice = "turnwright play --resume s.json --rules g";
    assert!(
        old.code == 1 && old.stderr.contains("the folder has changed") && old.stderr.contains(advice),
        "{}",
        old.stderr
    );
    let before = desk.read("s.json");
    assert!(desk.run("play --resume s.json --rules pig").code != 0 && desk.read("s.json") == before);
    assert!(desk.typing("play --resume s.json --rules g", "yes\n").ok().stdout.contains("Nobody wins: 3"));
    assert_eq!(desk.run("replay s.json --json").ok().json()["reason"], "3");
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::time::Duration;

    use super::*;
    use crate::support::Running;

    fn shell(desk: &Desk, line: &str) {
        assert!(Command::new("sh").args(["-c", line]).current_dir(desk.path()).status().unwrap().success(), "{line}");
    }

    #[test]
    fn writing_goes_through_a_link_and_keeps_the_files_mode() {
        let desk = Desk::new();
        let path = |name: &str| desk.path().join(name);
        desk.write("kept/real.csv", "old");
        std::fs::set_permissions(path("kept/real.csv"), PermissionsExt::from_mode(0o600)).unwrap();
        for (target, link) in [("kept/real.csv", "link.csv"), ("kept/new.html", "link.html"), ("loop", "loop")] {
            symlink(target, path(link)).unwrap();
        }
        desk.run("sim pig --games 2 --csv link.csv --html link.html").ok();
        assert!(
            desk.read("kept/real.csv").starts_with("\u{feff}game,seed") && desk.read("kept/new.html").contains("Pig")
        );
        assert_eq!(path("kept/real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(desk.run("sim pig --games 2 --csv loop").code, 1);
        assert!(["link.csv", "link.html", "loop"].iter().all(|link| path(link).is_symlink()));
    }

    #[test]
    fn a_pipe_is_written_to_or_refused_and_never_replaced() {
        let desk = Desk::new();
        shell(&desk, "mkfifo rows.csv");
        assert!(desk.run("sim pig --games 2 --csv rows.csv").stderr.contains("nothing is reading this pipe"));
        shell(
            &desk,
            &format!("cat rows.csv > read.csv & '{BINARY}' sim pig --games 2 --csv rows.csv >/dev/null && wait"),
        );
        assert_eq!(desk.read("read.csv").lines().count(), 3);
        assert!(desk.path().join("rows.csv").metadata().unwrap().file_type().is_fifo());
    }

    fn temporary_files(desk: &Desk) -> Vec<std::fs::DirEntry> {
        let entries = desk.path().read_dir().unwrap().flatten();
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".turnwright-tmp-")).collect()
    }

    fn rows_written(desk: &Desk) -> u64 {
        temporary_files(desk).iter().filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
    }

    fn wait_for_rows(desk: &Desk, sim: &mut Running, more_than: u64) {
        while rows_written(desk) <= more_than {
            assert_eq!(sim.child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    const ENDLESS: &str = "sim pig --games 1000000000 --threads 1 --csv rows.csv";

    #[test]
    fn a_killed_writers_file_is_cleared_and_a_living_ones_is_not() {
        let desk = Desk::new();
        let mut sim = desk.spawn(ENDLESS);
        wait_for_rows(&desk, &mut sim, 0);
        desk.run("sim pig --games 1 --csv other.csv").ok();
        assert_eq!(temporary_files(&desk).len(), 1);
        drop(sim);
        desk.run("sim pig --games 1 --csv other.csv").ok();
        assert_eq!(temporary_files(&desk).len(), 0);
    }

    #[test]
    fn a_study_outlives_a_hang_up_under_nohup_and_says_when_it_is_stopped() {
        let desk = Desk::new();
        let mut sim = desk.spawn_with(Command::new("nohup").arg(BINARY).args(ENDLESS.split(' ')));
        wait_for_rows(&desk, &mut sim, 0);
        shell(&desk, &format!("kill -HUP {}", sim.child.id()));
        wait_for_rows(&desk, &mut sim, 2 * rows_written(&desk) + 1_000_000);
        shell(&desk, &format!("kill -TERM {}", sim.child.id()));
        while !sim.line().contains("The study was stopped early.") {}
        assert_eq!(sim.child.wait().unwrap().code(), Some(130));
        assert!(desk.read("rows.csv").lines().count() > 1);
    }

    /// Left alone, one decision of this search would take many minutes.
    #[test]
    fn one_interrupt_stops_a_search_and_its_game_is_not_counted() {
        let desk = Desk::new();
        let mut sim = desk.spawn("sim chimera --bots search:1000000 --games 2 --threads 1 --csv rows.csv --json");
        while temporary_files(&desk).is_empty() {
            std::thread::sleep(Duration::from_millis(20));
        }
        std::thread::sleep(Duration::from_millis(300));
        shell(&desk, &format!("kill -INT {}", sim.child.id()));
        let lines: Vec<String> = std::iter::repeat_with(|| sim.line()).take_while(|line| line != "}").collect();
        let report: serde_json::Value = serde_json::from_str(&(lines.concat() + "}")).unwrap();
        assert_eq!((report["stopped"].as_bool(), report["games"].as_u64()), (Some(true), Some(0)));
        assert_eq!(sim.child.wait().unwrap().code(), Some(130));
    }
}
