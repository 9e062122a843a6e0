use std::path::Path;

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

    pub fn run(&self, line: &str) -> Output {
        self.typing(line, "")
    }

    pub fn typing(&self, line: &str, input: &str) -> Output {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_turnwright"));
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
