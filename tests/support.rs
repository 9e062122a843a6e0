use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use turnwright::{Content, Game, Rules, Setup};

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON:\n{}\n{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}\n{}", self.stdout, self.stderr);
        self
    }
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_turnwright");

/// It is killed when dropped.
pub struct Running {
    pub child: Child,
    pub lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    pub fn line(&mut self) -> String {
        self.lines.next().expect("the command ended").unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Every file under a folder of the project.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<std::path::PathBuf> {
    let entries =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries.flat_map(|path| if path.is_dir() { files_in(path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// An empty folder to run the binary in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn copy_fixture(&self, name: &str) -> &Self {
        for path in files_in(fixture(name)) {
            self.write(path.strip_prefix(fixture(name)).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
        self
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path().join(path)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        assert!(self.read(path).contains(old), "{path} has no `{old}`");
        self.write(path, self.read(path).replacen(old, new, 1))
    }

    /// With the starter game in `g`.
    pub fn with_starter() -> Self {
        let desk = Self::new();
        desk.run("new g").ok();
        desk
    }

    /// With a game in `g` that has a deck, ends at once, and has these sections too.
    pub fn with_bare_game(sections: &str) -> Self {
        let game = "[game]\nid = 'g'\nplayers = 2\ncard_zone = 'deck'\n";
        let rest = "[zones.deck]\nseen_by = 'all'\n[phases.game]\nsteps = [{ name = 'end', run = 'end_game([], \"done\")' }]\n";
        let desk = Self::new();
        desk.write("g/game.toml", format!("{game}{sections}\n{rest}"));
        desk
    }

    /// What a script gives in the game `g`.
    #[track_caller]
    pub fn result_of(&self, script: &str) -> Value {
        self.write("try.rhai", script).run("run try.rhai --game g --json").ok().json()["result"].clone()
    }

    /// Each scenario that is written in a game's `tests` folder is run, by name, and passes.
    #[track_caller]
    pub fn assert_scenarios_pass(&self, game: &str) {
        let files = files_in(self.path().join(game).join("tests"));
        let is_scenarios = |path: &&std::path::PathBuf| {
            path.extension().unwrap() == "toml" && !path.iter().any(|folder| folder == "mods")
        };
        let mut written = Vec::new();
        for path in files.iter().filter(is_scenarios) {
            let file: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
            let tests = file.get("test").and_then(toml::Value::as_array).into_iter().flatten();
            written.extend(tests.map(|test| (test["name"].as_str().unwrap().to_owned(), true)));
        }
        let report = self.run(&format!("test {game} --json")).json();
        let result = |test: &Value| (test["name"].as_str().unwrap().to_owned(), test["ok"] == true);
        let mut run: Vec<_> = report["tests"].as_array().into_iter().flatten().map(result).collect();
        run.sort();
        written.sort();
        assert!(!written.is_empty() && run == written, "{report:#}");
    }

    /// Each problem that `check` finds, on one line: severity, file, message, cell, hint and notes.
    pub fn problems(&self, arguments: &str) -> Vec<String> {
        let line = |problem: &Value| {
            let parts = ["severity", "file", "message", "cell", "hint"].map(|key| &problem[key]);
            let parts = parts.into_iter().chain(problem["notes"].as_array().unwrap());
            parts.filter_map(Value::as_str).collect::<Vec<_>>().join(" | ")
        };
        self.run(&format!("check {arguments} --json")).json()["problems"].as_array().unwrap().iter().map(line).collect()
    }

    pub fn run(&self, line: &str) -> Output {
        self.typing(line, "")
    }

    /// For a command that keeps running.
    pub fn spawn(&self, line: &str) -> Running {
        self.spawn_with(Command::new(BINARY).args(line.split(' ')))
    }

    pub fn spawn_with(&self, command: &mut Command) -> Running {
        let mut child = command
            .current_dir(self.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Running { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    pub fn typing(&self, line: &str, input: &str) -> Output {
        let mut command = assert_cmd::Command::new(BINARY);
        let output = command.current_dir(self.path()).args(line.split(' ')).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            code: output.status.code().expect("killed by a signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

pub fn run(line: &str) -> Output {
    Desk::new().run(line)
}

/// There is one problem for each list of words, in order, and it has them all.
#[track_caller]
pub fn assert_problems(problems: &[String], wanted: &[&[&str]]) {
    let fits = |(problem, words): (&String, &&[&str])| words.iter().all(|word| problem.contains(word));
    assert!(
        problems.len() == wanted.len() && problems.iter().zip(wanted).all(fits),
        "{problems:#?}\nwanted {wanted:#?}"
    );
}

pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn small_game(toml: &str, script: &str) -> Content {
    let toml = format!("[game]\nid = \"small\"\nplayers = 2\n{toml}");
    Content::from_files("small", [("game.toml", toml.as_str()), ("scripts/rules.rhai", script)])
}

pub fn load(content: Content) -> Rules {
    Rules::load(content).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn start(content: Content, seed: u64) -> Game {
    Game::new(&load(content), Setup::seeded(seed)).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn choices(game: &Game, seat: usize) -> Vec<&str> {
    game.prompt(seat).map_or_else(Vec::new, |prompt| prompt.choices.iter().map(|choice| choice.name.as_str()).collect())
}
