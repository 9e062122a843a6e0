//! Runs the manual. A code block whose first line names a file is written to it, or with a `+` added to it. A `console`
//! block's commands must print what follows them, where `...` stands for any lines. Each line of a `rhai =` block must give
//! what its comment says.

use std::path::{Path, PathBuf};

use crate::support::{BINARY, Desk, files_in, run};

fn run_console(desk: &Desk, block: &str, page: &str) {
    let path = std::env::join_paths(
        [Path::new(BINARY).parent().unwrap().to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
    )
    .unwrap();
    for exchange in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, wanted) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let shell = |line: &str| {
            std::process::Command::new("sh")
                .args(["-c", line])
                .current_dir(desk.path())
                .env("PATH", &path)
                .output()
                .unwrap()
        };
        let program = command.split(' ').next().unwrap();
        // .ci/run installs them all.
        if !shell(&format!("command -v {program}")).status.success() && std::env::var_os("CI").is_none() {
            return eprintln!("{page}: the rest of this example needs {program}");
        }
        let output = shell(command);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let fails = wanted.contains("error:") || wanted.contains("FAILED");
        assert_eq!(output.status.success(), !fails, "{page}: {command}\n{printed}");
        for line in wanted.lines().filter(|line| line.trim() != "...") {
            assert!(printed.contains(line.trim()), "{page}: {command} does not print `{line}`:\n{printed}");
        }
    }
}

fn run_lines(block: &str) {
    for (script, wanted) in block.lines().map(|line| line.split_once("// => ").unwrap()) {
        let output = Desk::new().write("s.rhai", script).run("run s.rhai");
        match wanted.strip_prefix("error: ") {
            Some(words) => assert!(
                output.code == 1 && output.stderr.lines().next().unwrap().contains(words),
                "{script}: {}",
                output.stderr
            ),
            None => assert_eq!(output.ok().stdout.trim(), wanted, "{script}"),
        }
    }
}

/// The files of the games `example` and `oval` go to `shared`, since several pages add up to those.
fn run_page(path: &Path, shared: &Desk) {
    let (desk, page) = (Desk::new(), path.display().to_string());
    let text = std::fs::read_to_string(path).unwrap();
    for (tag, block) in text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
        match tag.split(' ').collect::<Vec<_>>()[..] {
            [_, "="] => run_lines(block),
            [_, file] if file.starts_with("example/") || file.starts_with("oval/") => _ = shared.write(file, block),
            [_, file] => _ = desk.write(file, format!("{block}\n")),
            [_, file, "+"] => _ = desk.write(file, format!("{}\n{block}\n", desk.read(file))),
            ["console"] => run_console(&desk, block, &page),
            _ => assert!(!tag.starts_with("toml") && !tag.starts_with("rhai"), "{page} does not run:\n{block}"),
        }
    }
}

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/{name}.md"))
}

#[test]
fn the_tutorial_runs() {
    run_page(&page("tutorial"), &Desk::new());
}

#[test]
fn every_recipe_runs_and_is_listed() {
    let index = std::fs::read_to_string(page("recipes")).unwrap();
    for path in files_in("docs/recipes") {
        run_page(&path, &Desk::new());
        assert!(index.contains(path.file_name().unwrap().to_str().unwrap()), "{}", path.display());
    }
}

#[test]
fn every_example_of_the_references_runs() {
    let shared = Desk::new();
    shared.copy_fixture("manual");
    let is_reference = |path: &PathBuf| path.parent() == page("tutorial").parent() && *path != page("tutorial");
    files_in("docs").into_iter().filter(is_reference).for_each(|path| run_page(&path, &shared));
    for game in ["example", "oval"] {
        assert!(shared.run(&format!("check {game}")).ok().stdout.contains("0 warning(s)"));
    }
    shared.assert_scenarios_pass("example");
    shared.run("fuzz example --games 2").ok();
}

#[test]
fn the_readme_lists_every_page() {
    for path in files_in("docs").into_iter().filter(|path| path.parent() == page("tutorial").parent()) {
        let link = format!("(docs/{})", path.file_name().unwrap().display());
        assert!(include_str!("../README.md").contains(&link), "{link}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let pages = files_in("docs").into_iter().filter(|path| path.extension().unwrap() == "md");
    for path in pages.chain([concat!(env!("CARGO_MANIFEST_DIR"), "/README.md").into()]) {
        let text = std::fs::read_to_string(&path).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let anchor = |line: &str| {
                line.to_lowercase()
                    .replace(|letter: char| !letter.is_alphanumeric() && !" -".contains(letter), "")
                    .trim()
                    .replace(' ', "-")
            };
            let has_heading = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_script_api_page_is_current() {
    let tables = run("reference").ok().stdout;
    assert!(include_str!("../docs/script-api.md").ends_with(&tables), "renew its tables with `turnwright reference`");
}

#[test]
fn every_library_function_is_documented() {
    for script in files_in("rules").iter().map(|path| std::fs::read_to_string(path).unwrap()) {
        for signature in script.lines().filter_map(|line| line.strip_prefix("fn ")?.strip_suffix(" {")) {
            assert!(include_str!("../docs/library.md").contains(signature), "{signature}");
        }
    }
}
