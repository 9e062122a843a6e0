use crate::support::Desk;

const BIG: &str = r#"let s = "a"; for i in 0..16 { s += s; }"#;
const LONG: &str = "ran for too long";
const LARGE: &str = "too much memory";

#[track_caller]
fn assert_stopped(script: &str, words: &[&str]) {
    let output = Desk::new().write("s.rhai", script).run("run s.rhai");
    let message = output.stderr.lines().find(|line| line.starts_with("error: ")).unwrap_or("");
    assert!(
        output.code == 1 && words.iter().any(|words| message.contains(words)),
        "{script:.200}: {:.600}",
        output.stderr
    );
}

#[test]
fn endless_work_is_stopped() {
    for script in [
        "loop {}".to_owned(),
        "(0..9999).map(|x| (0..9999).map(|y| y).len())".into(),
        "fn z() { let a = []; a.pad(1000, 0); a } z().reduce(|sum, x| z().reduce(|sum, y| { let n = 0; for i in 0..100000 { n += 1 } }))".into(),
        "loop { try { loop {} } catch {} }".into(),
"let b = (0..9999).map(|x| x); let c = b + b + b + b + b + b + b + b; without(c, c.map(|x| -x - 1))".into(),
"choose_some(seat0, \"?\", (0..9999).map(|x| x), 9000)".into(),
        format!("{BIG} loop {{ s.to_upper(); s.index_of(\"b\", 60000); }}"),
        "let a = []; loop { a = [a] }".into(),
        "let a = []; a.pad(99999, 0); loop { a.len(); }".into(),
        "let f = || 1; for i in 0..100000 { let g = f; f = || g.call(); }".into(),
        "loop { roll(\"1000d1000\"); }".into(),
        "for n in 1..100000 { chance(`100d${n % 50 + 50} > ${n}`, #{}).percent; }".into(),
    ] {
        assert_stopped(&script, &[LONG, LARGE]);
    }
}

#[test]
fn endless_depth_is_stopped() {
    for script in [
        "fn f() { f() } f()",
        "fn f() { [1].map(|x| f()) } f()",
        "fn f(n) { if n % 100 == 0 { [n].map(|x| f(x + 1)) } else { f(n + 1) } } f(0)",
    ] {
        assert_stopped(script, &["too deeply", "without end", LARGE]);
    }
    assert_stopped("fn f() { let a = [1, 2, 3]; a.sort(|x, y| { f(); 0 }); } f()", &["sorted_by"]);
    assert_stopped(&format!("{}1{}", "(".repeat(30_000), ")".repeat(30_000)), &["too complex", "complexity"]);
    assert_stopped(
        &format!("let q = 1; {}", (0..4_000).map(|n| format!("let v{n}=q;")).collect::<String>()),
        &["variables"],
    );
}

#[test]
fn endless_growth_is_stopped() {
    let doubling = |form: &str| {
        format!(
            "const a0 = [1, 1]; {}",
            (1..40).map(|n| format!("const a{n} = {};", form.replace('X', &format!("a{}", n - 1)))).collect::<String>()
        )
    };
    for script in [
        format!("{BIG} s.replace(\"a\", s)"),
        format!("{BIG} s.replace('a', s)"),
        format!("{BIG} let m = #{{}}; for i in 0..1000000 {{ m[s + i] = 1; }}"),
        format!("{BIG} let m = #{{}}; for i in 0..9 {{ m[s + i] = 1; }} let a = []; a.pad(1000, m);"),
        "let b = []; b.pad(9000, 0); let a = b; for i in 0..9000 { a[i] = b; } let c = a;".into(),
        "let a = []; a.pad(9999, 0); let b = a; a.map(|x| b)".into(),
        "let a = []; a.pad(1 << 62, [1, 2, 3])".into(),
        "let f = || 1; for i in 0..60 { let a = f; let b = f; f = || [a, b]; }".into(),
        format!("{BIG} loop {{ log(s); }}"),
        format!("{BIG} loop {{ print(s); }}"),
        doubling("[X, X]"),
        doubling("`${X}${X}`"),
    ] {
        assert_stopped(&script, &[LARGE, "too large"]);
    }
}

#[test]
fn a_closure_cannot_hold_itself() {
    assert_stopped("loop { let a = []; a.pad(9000, 0); let f; f = || [f, a]; }", &[LONG]);
    for script in ["let f; f = || f; #{ a: f }.to_json()", "let s = \"a\"; s.pad(5, \"\"); s"] {
        Desk::new().write("s.rhai", script).run("run s.rhai").ok();
    }
}

#[test]
fn nothing_outside_the_game_can_be_reached() {
    for (script, word) in [
        ("import \"/etc/other\" as other;", "import"),
        ("eval(\"1\")", "eval"),
        ("timestamp()", "timestamp"),
        ("sleep(1e300)", "sleep"),
        ("let f = |x| 1; f.curry(f)", "not valid Rhai"),
    ] {
        assert_stopped(script, &[word]);
    }
    let desk = Desk::with_starter();
    desk.write("private.rhai", "fn secret() {}").edit("g/game.toml", "[\"decks\"]", "[\"../private\"]");
    assert!(desk.run("check g").stderr.contains("the library has no `../private`"));
}

fn echoes(limit: &str) -> Desk {
    let desk = Desk::new();
    let card = |id: &str, hears: &str, says: &str| {
        format!("[cards.{id}]\nafter.{hears} = 'game.echoes += 1; if game.echoes < {limit} {{ emit(\"{says}\"); }}'\n")
    };
    let table = "[game]\nid = 'g'\nplayers = 1\ncard_zone = 'field'\n[values.table]\nechoes = 0\n[zones.field]\nseen_by = 'all'\nin_play = true\n[events]\nping = {}\npong = {}\n";
    let flow = "[phases.game]\nsteps = [{ run = 'emit(\"ping\"); end_game([], `${game.echoes}`)' }]";
    desk.write(
        "g/game.toml",
        format!("{table}{}{}{flow}", card("canyon", "ping", "pong"), card("cavern", "pong", "ping")),
    );
    desk
}

#[test]
fn cards_that_trigger_each_other_for_ever_are_named() {
    let output = echoes("1000000").run("play g");
    assert!(
        output.code == 1 && ["without end", "Canyon", "Cavern"].iter().all(|words| output.stderr.contains(words)),
        "{}",
        output.stderr
    );
    assert_eq!(echoes("200").run("play g --json").ok().json()["reason"], "200");
}

#[test]
fn steps_without_end_are_stopped_too() {
    let desk = Desk::new();
    desk.write("g/game.toml", "[game]\nid = 'g'\nplayers = 1\n[phases.game]\nsteps = [{ kind = 'in-turn', next = 'seats[0]', run = 'roll(\"d6\"); for i in 0..900000 {}' }]");
    assert_eq!(desk.run("play g").code, 1);
}

#[test]
fn in_a_simulation_a_runaway_fails_only_its_own_game() {
    let desk = Desk::with_starter();
    let hoard = format!(
        "fn score() {{ if game.round == 1 && roll(\"d6\") == 6 {{ {BIG} let m = #{{}}; for i in 0..1000000 {{ m[s + i] = 1; }} }}"
    );
    let report = desk.edit("g/scripts/round.rhai", "fn score() {", &hoard).run("sim g --games 20 --json").json();
    assert!(report["failed"].as_u64() > Some(0) && report["finished"].as_u64() > Some(10), "{report}");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let desk = Desk::with_starter();
    desk.write("private.toml", "[constants]\nsecret = 1");
    std::os::unix::fs::symlink(desk.path().join("private.toml"), desk.path().join("g/more.toml")).unwrap();
    let output = desk.run("check g");
    assert!(output.code == 1 && output.stderr.contains("outside the folder"), "{}", output.stderr);
}

#[test]
fn an_outsize_script_is_refused_wherever_it_stands() {
    let long = "let a = 1;".repeat(7_000);
    for (file, text) in [
        ("g/scripts/long.rhai", format!("fn long() {{ {long} }}")),
        ("g/long.toml", format!("invariants.long = '{long}'")),
    ] {
        let output = Desk::with_starter().write(file, text).run("check g --json").json();
        assert_eq!(
            [&output["problems"][0]["file"], &output["problems"][0]["message"]],
            [file, "a script may have at most 64 KB"]
        );
    }
    let many: String = (0..3_000).map(|n| format!("i{n} = 'seats.len() > {n} - 3000'\n")).collect();
    let desk = Desk::with_starter();
    desk.write("g/many.toml", format!("[invariants]\n{many}last = 'seats.lenn()'"));
    assert_eq!(desk.run("check g --json").json()["problems"][0]["line"], 3_002);
}
