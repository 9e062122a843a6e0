use crate::support::run;

#[test]
fn the_script_api_page_is_current() {
    let tables = run("reference").ok().stdout;
    assert!(include_str!("../docs/script-api.md").ends_with(&tables), "renew its tables with `turnwright reference`");
}

#[test]
fn every_library_function_is_documented() {
    let page = include_str!("../docs/library.md");
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules")).unwrap() {
        let script = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for signature in script.lines().filter_map(|line| line.strip_prefix("fn ")?.strip_suffix(" {")) {
            assert!(page.contains(signature), "{signature}");
        }
    }
}
