use serde_json::{Value, json};

use crate::support::{Desk, run};

fn timeless(mut report: Value) -> Value {
    report["seconds"].take();
    report
}

#[test]
fn shards_merge_to_exactly_the_whole() {
    let (desk, study) = (Desk::new(), "sim athletes --games 50 --bots scripted,random --set round_limit=4 --seed 9");
    for part in 1..=3 {
        desk.write(
            &format!("{part}.json"),
            desk.run(&format!("{study} --shard {part}/3 --threads {part}")).ok().stdout,
        );
    }
    let whole = timeless(desk.run(&format!("{study} --json")).ok().json());
    assert!(whole["capped"].as_u64() > Some(10) && whole["finished"].as_u64() > Some(10));
    assert_eq!(timeless(desk.run("merge 3.json 1.json 2.json --json").ok().json()), whole);
    desk.write("other.json", desk.run(&format!("{study} --set wins_needed=2 --shard 3/3")).ok().stdout)
        .write("whole.json", whole.to_string());
    for (files, words) in [
        ("1.json 3.json", "part 2 of 3 is missing"),
        ("1.json 1.json", "given twice"),
        ("1.json 2.json other.json", "another study"),
        ("whole.json", "not the output"),
    ] {
        let output = desk.run(&format!("merge {files}"));
        assert!(output.code == 1 && output.stderr.contains(words), "{}", output.stderr);
    }
}

#[test]
fn the_report_counts_cards_and_lists_what_was_never_reached() {
    let desk = Desk::with_starter();
    desk.write("g/more.toml", "[zones.box]\nseen_by = 'all'\n[cards.relic]\npower = 1\nzone = 'box'\nplayed = '1'\n[differences]\nside = 'seat.index'");
    desk.edit("g/game.toml", "\"10-12\" = 2", "\"10-12\" = 2, \"13+\" = 9");
    let report = desk.run("sim g --games 400 --set points_to_win=1 --json").ok().json();
    assert_eq!(
        report["coverage"],
        json!({ "cards_never_played": ["relic"], "effects_never_fired": ["relic"], "rows_never_hit": ["luck: 13+"] })
    );
    assert_eq!(report["differences"]["side"]["1"], report["seats"][1]);
    let giant = report["cards"].as_array().unwrap().iter().find(|card| card["id"] == "giant").unwrap();
    assert!(
        giant["played"].as_u64() < giant["drawn"].as_u64()
            && giant["with"]["win_rate"].as_f64() > giant["without"]["win_rate"].as_f64()
    );
    assert_eq!(giant["with"]["games"].as_u64().unwrap() + giant["without"]["games"].as_u64().unwrap(), 800);
}

#[test]
fn compare_finds_a_real_change_and_none_where_there_is_none() {
    let desk = Desk::with_starter();
    desk.write("m/mod.toml", "[mod]\nid = 'm'\n[insert_before]\n'phases.game.steps.1' = { run = 'seats[0].points = 2', when = 'game.round == 1' }");
    let changed = desk.run("compare g --games 200 --mod m --json").ok().json();
    assert!(
        changed["seats"][0]["interval"][0].as_f64() > Some(0.1)
            && changed["seats"][1]["interval"][1].as_f64() < Some(-0.1),
        "{changed}"
    );
    let sweep = desk.run("compare g --games 200 --sweep points_to_win=2..4 --json").ok().json();
    let rounds: Vec<_> =
        (0..3).map(|place| sweep["sweep"][place]["measures"]["rounds"]["delta"].as_f64().unwrap()).collect();
    assert!(rounds[0] < -1.0 && rounds[1] == 0.0 && rounds[2] > 1.0, "{rounds:?}");
    assert!(
        desk.run("compare g --games 50 --changed g").ok().stdout.contains("No difference is detectable at 50 games")
    );
    assert_eq!(desk.run("compare g").code, 2);
}

/// A wasted roll changes every later die and nothing about the odds, so each claim of a difference is false.
#[test]
fn compare_cries_wolf_about_one_time_in_twenty() {
    let desk = Desk::new();
    let step = "for waste in 0..options.wasted { roll(\"d6\"); } record(\"total\", roll(\"2d6\")); end_game(seats[roll(\"d2\") - 1], \"luck\")";
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n[options.wasted]\ndefault = 0\n[phases.game]\nsteps = [{{ run = '{step}' }}]"));
    let (mut trials, mut claims) = (0, [0, 0]);
    for seed in 0..200 {
        let report =
            desk.run(&format!("compare g --games 60 --set wasted=3 --seed {seed} --threads 1 --json")).ok().json();
        trials += 1;
        claims[0] += i32::from(report["seats"][0]["detected"] == true);
        claims[1] += i32::from(report["measures"]["total"]["detected"] == true);
    }
    // Of 200 at 5%, fewer than 3 or more than 19 each has a chance of about 1 in 400.
    assert!(claims.iter().all(|claims| (3..=19).contains(claims)), "{claims:?} of {trials}");
}

#[test]
fn names_stay_text_in_the_page_and_the_sheet() {
    let desk = Desk::with_starter();
    desk.edit("g/cards.csv", "Giant", "<script>alert(1)</script>").edit(
        "g/scripts/round.rhai",
        "enough points",
        "=cmd|<b>",
    );
    desk.write("g/more.toml", "[differences]\n'@side' = '\"+1\"'");
    desk.run("sim g --games 5 --html r.html --csv r.csv").ok();
    let (page, sheet) = (desk.read("r.html"), desk.read("r.csv"));
    assert!(
        page.contains("&lt;script&gt;alert")
            && page.contains("=cmd|&lt;b&gt;")
            && !page.contains("<script")
            && !page.contains("http")
    );
    assert!(sheet.lines().count() == 6 && sheet.contains(",'=cmd|<b>,") && sheet.contains(",'+1,"), "{sheet}");
    assert_eq!(desk.run("sim g --games 1000000000 --html missing/r.html").code, 1, "it finds out before playing");
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_report_so_far() {
    let desk = Desk::with_starter();
    let mut sim = desk.spawn("sim g --games 1000000000 --threads 1 --csv rows.csv");
    let has_rows = || {
        desk.path()
            .read_dir()
            .unwrap()
            .flatten()
            .any(|entry| entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 0))
    };
    while !has_rows() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", sim.child.id())]).status().unwrap();
    while !sim.line().contains("only part of the 1000000000 games") {}
}

#[test]
fn a_report_says_what_it_rests_on() {
    let page = run("sim athletes --games 2 --mod home-crowd --set wins_needed=1 --cards").ok().stdout;
    for words in ["Bots: scripted", "Mods: home-crowd", "wins_needed=1", "rest on stand-ins", "correlation"] {
        assert!(page.contains(words), "{words}: {page}");
    }
}

#[test]
fn rows_survive_a_spreadsheet() {
    let desk = Desk::with_bare_game("[differences]\nbonus = 'seat.index - 1'");
    desk.edit("g/game.toml", r#"[], "done""#, r#"seats[roll("d2") - 1], `Fée ${roll("d1000000")}`"#);
    desk.run("sim g --games 3 --csv g/out.csv").ok();
    let sheet = desk.read("g/out.csv");
    assert!(sheet.starts_with('\u{feff}'));
    for row in sheet.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
        assert!(row[1].contains('_') && row[8] == "-1", "{row:?}");
        assert_eq!(
            desk.run(&format!("play g --seats random,random --seed {} --json", row[1])).ok().json()["reason"],
            row[3]
        );
    }
    assert_eq!(desk.problems("g"), [""; 0], "the rows are not taken for a sheet that was passed over");
}

#[test]
fn a_report_has_no_control_characters() {
    let desk = Desk::with_bare_game("[differences]\nside = '\"s\\x1b[31m\"'");
    desk.edit("g/game.toml", r#"end_game([], "done")"#, "finish()").write(
        "g/scripts/s.rhai",
        r#"fn finish() {
            record("m\x1b[31m", 1);
            if choose(seats[0], "Q\x1b[2J", [0, "e\x1b[2J"], #{ topic: "t\x1b[2J" }) != 0 { throw "\x1b]0;title\x07"; }
            end_game(seats[0], "r\x1b[31m");
        }"#,
    );
    let output = desk.run("sim g --games 20 --csv r.csv --html r.html");
    assert!(output.stdout.contains("m[31m"), "{}", output.stdout);
    for text in [output.stdout, output.stderr, desk.read("r.csv"), desk.read("r.html")] {
        assert!(!text.contains(['\x1b', '\x07']), "{text:?}");
    }
}

#[test]
fn comparisons_and_experiments_merge_to_exactly_the_whole() {
    let desk = Desk::with_starter();
    for study in ["compare g --set points_to_win=2", "compare g --sweep points_to_win=2..3 --players 3", "worth g"] {
        let study = format!("{study} --games 50");
        for part in 1..=3 {
            desk.write(&format!("{part}.json"), desk.run(&format!("{study} --shard {part}/3")).ok().stdout);
        }
        assert_eq!(
            desk.run("merge 2.json 3.json 1.json --json").ok().json(),
            desk.run(&format!("{study} --json")).ok().json()
        );
        desk.write("other.json", desk.run(&format!("{study} --seed 1 --shard 3/3")).ok().stdout);
        assert!(desk.run("merge 1.json 2.json other.json").stderr.contains("another study"));
    }
    desk.write("sim.json", desk.run("sim g --games 50 --shard 3/3").ok().stdout);
    assert!(desk.run("merge 1.json 2.json sim.json").stderr.contains("another command"));
}

#[test]
fn a_sweep_of_two_keys_is_one_table_and_one_chart() {
    let desk = Desk::with_starter();
    let line = "compare g --games 100 --sweep points_to_win=2..4 --sweep cards.giant.power=5,9";
    let words = desk.run(&format!("{line} --html sweep.html")).ok().stdout;
    assert_eq!((words.matches("Sweeping").count(), words.matches('●').count()), (1, 6), "{words}");
    let page = desk.read("sweep.html");
    assert_eq!(["<table", "<svg", "<polyline", "<circle"].map(|tag| page.matches(tag).count()), [1, 1, 2, 6]);
    let sweep = desk.run(&format!("{line} --json")).ok().json();
    assert_eq!(sweep["sweep"][5]["swept"], json!({ "points_to_win": "4", "cards.giant.power": "9" }));
    assert!(desk.run(&format!("{line} --chart drawn")).ok().stdout.contains("drawn, by points_to_win"));
    assert_eq!(desk.run(&format!("{line} --sweep cards.scout.power=1,2")).code, 2);
}

#[test]
fn one_value_has_no_interval_and_a_count_none_below_nought() {
    let desk = Desk::new();
    let step =
        "record(\"hits\", 9 * (roll(\"d2\") - 1)); record(\"swing\", roll(\"d2\") * 9 - 10); end_game([], \"done\")";
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n[phases.game]\nsteps = [{{ run = '{step}' }}]"));
    assert_eq!(desk.run("sim g --games 1 --json").ok().json()["measures"]["hits"]["interval"], Value::Null);
    assert_eq!(
        desk.run("compare g --changed g --games 1 --json").ok().json()["measures"]["hits"]["interval"],
        Value::Null
    );
    for line in ["sim g --games 1", "compare g --changed g --games 1"] {
        let words = desk.run(line).ok().stdout;
        assert!(!words.contains("inf") && !words.contains("NaN"), "{words}");
    }
    let measures = &desk.run("sim g --games 4 --json").ok().json()["measures"];
    assert!(measures["hits"]["deviation"].as_f64() > Some(0.0) && measures["hits"]["interval"][0] == 0.0, "{measures}");
    assert!(measures["swing"]["interval"][0].as_f64() < Some(0.0), "{measures}");
}

/// A bot that bids N is N to M on against one that bids M.
#[test]
fn every_bot_is_rated_against_every_other() {
    let desk = Desk::new();
    let script = "fn duel() {
            let bids = seats.map(|seat| choose(seat, \"Bid?\", 1..=27));
            end_game(seats[if roll(`d${bids[0] + bids[1]}`) <= bids[0] { 0 } else { 1 }], \"luck\");
        }
        fn bot_bid(seat, question) { parameter(\"of\", 1) }";
    desk.write("g/game.toml", "[game]\nid = 'g'\nplayers = 2\n[phases.game]\nsteps = [{ run = 'duel' }]")
        .write("g/scripts/rules.rhai", script);
    let line = "sim g --games 12000 --bots bid,bid(of=3),bid(of=9),bid(of=27)";
    assert!(desk.run(line).ok().stdout.contains("Some bots never met"));
    let report = desk.run(&format!("{line} --round-robin --json")).ok().json();
    let meeting = &report["matchups"]["bid(of=9)"]["bid"];
    assert!(meeting["games"] == 2000 && (meeting["win_rate"].as_f64().unwrap() - 0.9).abs() < 0.02, "{meeting}");
    // Three to one is 191 points.
    for (rating, wanted) in report["ratings"].as_object().unwrap().values().zip([1214.0, 1405.0, 1595.0, 1786.0]) {
        assert!((rating.as_f64().unwrap() - wanted).abs() < 15.0, "{}", report["ratings"]);
    }
}
