use crate::support::Desk;

#[test]
fn a_runaway_script_is_stopped_with_a_message() {
    let big = r#"let s = "a"; for i in 0..16 { s += s; }"#;
    for (script, words) in [
        ("loop {}".to_owned(), "ran for too long"),
        ("(0..9999).map(|x| (0..9999).map(|y| y).len())".into(), "ran for too long"),
        ("fn f() { f() } f()".into(), "too deeply"),
        ("fn f() { [1].map(|x| f()) } f()".into(), "without end"),
        ("import \"other\" as other;".into(), "import"),
        ("eval(\"1\")".into(), "eval"),
        ("timestamp()".into(), "timestamp"),
        ("let a = []; a.pad(1 << 62, [1])".into(), "too large"),
        (format!("{big} s.replace(\"a\", s)"), "too large"),
    ] {
        let output = Desk::new().write("s.rhai", &script).run("run s.rhai");
        assert!(output.code == 1 && output.stderr.contains(words), "{script}: {}", output.stderr);
    }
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
