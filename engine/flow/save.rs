//! Saves: the rule files that a game was played with, and its inputs by stable name.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::driver::Failure;
use super::game::{Game, Setup};
use super::machine::Director;
use super::rules::Rules;
use super::undo::LatestAnswers;
use crate::files::{Content, Problem, Problems, Readings, read_text};
use crate::state::Input;

pub(crate) const LARGEST_SAVE: u64 = 128 << 20;

/// A game as it is kept on disk. It holds its own rule files, so it opens whatever has become of the game's folder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    turnwright_save: u64,
    /// As text, since not every JSON reader keeps 64 bits.
    seed: String,
    live: bool,
    /// The game's invariants are checked as it is replayed, as they were when the fuzzer played it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) checked: bool,
    /// Who sat in each seat, in the words of whatever hosted the game.
    pub seats: Vec<String>,
    inputs: Vec<Input>,
    /// Each seat's prompt number, and the answers of an action that it has begun.
    drafts: Vec<(u32, Vec<SmolStr>)>,
    /// The answers that may yet be undone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    undo: Option<LatestAnswers>,
    pub(crate) content: Content,
    checksum: String,
}

impl Game {
    /// The game as it stands, at any prompt or at its end.
    pub fn save(&self) -> Save {
        let drafts = self.drafts.iter().map(|draft| (draft.number, draft.answers.clone())).collect();
        Save { drafts, undo: self.latest_answers(), ..Save::of(&self.rules, self.setup, self.inputs.clone()) }
    }

    /// A save that goes on to give an answer, so that replaying it shows how that answer fails.
    pub(crate) fn save_with(&self, seat: usize, choice: &str) -> Save {
        let mut inputs = self.inputs.clone();
        let place = self.settled.0 + self.prompt(seat).map_or(0, |prompt| prompt.place);
        let drafted = self.drafts[seat].answers.iter().filter(|_| self.is_between_actions()).cloned();
        inputs.splice(place..place, drafted.chain([choice.into()]).map(|answer| Input::Answer { seat, answer }));
        Save::of(&self.rules, self.setup, inputs)
    }
}

impl Save {
    pub(crate) fn of(rules: &Rules, setup: Setup, inputs: Vec<Input>) -> Self {
        let content = rules.content.for_play().players(rules.game.players());
        let (seats, drafts, checksum) = Default::default();
        Self {
            turnwright_save: content.readings.format(),
            seed: setup.seed.to_string(),
            live: setup.live,
            checked: false,
            seats,
            inputs,
            drafts,
            undo: None,
            content,
            checksum,
        }
    }

    fn checksum(&self) -> String {
        let bytes = serde_json::to_vec(&(&self.seed, self.live, &self.inputs, &self.drafts, &self.content))
            .expect("plain data");
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    }

    /// Whether the other is the same game, at the same point or later.
    pub fn leads_to(&self, other: &Self) -> bool {
        (&self.seed, self.live, &self.content) == (&other.seed, other.live, &other.content)
            && other.inputs.starts_with(&self.inputs)
    }

    fn input_lines(&self) -> String {
        let mut bytes = Vec::new();
        for input in &self.inputs {
            bytes.extend_from_slice(if bytes.is_empty() { b"  " } else { b",\n  " });
            serde_json::to_writer(&mut bytes, input).expect("plain data");
        }
        String::from_utf8(bytes).expect("JSON is text")
    }

    /// The text of the save file.
    pub fn to_json(&self) -> String {
        let head = Self { checksum: self.checksum(), inputs: Vec::new(), ..self.clone() };
        let serde_json::Value::Object(fields) = serde_json::json!(head) else { unreachable!("a struct is an object") };
        let write = |(key, value): (&String, &serde_json::Value)| match key.as_str() {
            "inputs" => format!("\"inputs\": [\n{}\n]", self.input_lines()),
            "content" => format!("\"content\": {value:#}"),
            _ => format!("\"{key}\": {value}"),
        };
        format!("{{\n{}\n}}\n", fields.iter().map(write).collect::<Vec<_>>().join(",\n"))
    }

    /// Reads a save's file.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        Self::from_json(&path.display().to_string(), &read_text(path, LARGEST_SAVE)?)
    }

    /// Reads a save's text. `name` is what messages call it.
    pub fn from_json(name: &str, text: &str) -> Result<Self, Problems> {
        let unreadable = |error: serde_json::Error| {
            let at = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>()
                + error.column().saturating_sub(1);
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line").map_or(&*cause, |(cause, _)| cause);
            let message = if error.is_eof() {
                "this save is cut short".to_owned()
            } else {
                format!("this is not a Turnwright save: {cause}")
            };
            Problem::new(message)
                .at(name, text, at..at + 1)
                .hint("use a file written by `play`, or an earlier copy of this one")
        };
        let whole: serde_json::Value = serde_json::from_str(text).map_err(unreadable)?;
        let at = |key: &str, message: String| {
            Problem::new(message).at(name, text, text.find(key).map_or(0..1, |at| at..at + key.len()))
        };
        let latest = Readings::LATEST.format();
        match whole.get("turnwright_save").and_then(serde_json::Value::as_u64) {
            None => {
                return Err(at("{", "this is not a Turnwright save".into())
                    .hint("use a file written by `play`")
                    .into());
            }
            Some(format) if (1..=latest).contains(&format) => {}
            Some(other) => {
                return Err(at(
                    "turnwright_save",
                    format!("this save is in format {other}, and this Turnwright reads formats up to {latest}"),
                )
                .hint("update Turnwright")
                .into());
            }
        }
        let save: Self = serde_json::from_str(text).map_err(unreadable)?;
        if save.checksum != save.checksum() || save.turnwright_save != save.content.readings.format() {
            let problem = at("\"checksum\"", "this save has been edited or damaged".into());
            return Err(problem.hint("use an earlier copy; to try a game under other rules, use `--rules`").into());
        }
        Ok(save)
    }

    /// The files, mods, settings and number of players that the game was played with.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Carries on under the rules that the save holds.
    pub fn resume(&self) -> Result<Game, Problems> {
        self.replay(&Rules::load(self.content.clone())?)
    }

    /// Replays the inputs under these rules. It fails at the first that does not fit.
    pub fn replay(&self, rules: &Rules) -> Result<Game, Problems> {
        self.replay_until(rules, false, self.inputs.len()).map_err(|failure| self.explain(failure))
    }

    pub(crate) fn explain(&self, failure: Failure) -> Problems {
        match failure {
            Failure::Misfit { at, reason } => {
                let input = self.inputs.get(at).map_or_else(String::new, |input| format!(" ({input})"));
                Problem::new(format!(
                    "input {} of {}{input} does not fit these rules: {reason}",
                    at + 1,
                    self.inputs.len()
                ))
                .into()
            }
            script => script.into(),
        }
    }

    /// The same files, under the readings that this game was played with.
    fn read_as_played(&self, rules: &Rules) -> Result<Rules, Failure> {
        if rules.content.readings == self.content.readings {
            return Ok(rules.clone());
        }
        let content = Content { readings: self.content.readings, ..Content::clone(&rules.content) };
        Rules::load(content).map_err(|problems| {
            let error = problems.iter().find(|problem| problem.is_error()).expect("rules fail only with an error");
            Failure::Script(error.clone().into())
        })
    }

    pub(crate) fn replay_until(&self, rules: &Rules, ask_chance: bool, inputs: usize) -> Result<Game, Failure> {
        let setup = Setup { seed: self.seed.parse().unwrap_or_default(), live: self.live, ask_chance };
        let rules = &self.read_as_played(rules)?;
        let mut game = Game::start(
            rules,
            setup,
            Arc::new(Director { check_invariants: self.checked, ..Director::default() }),
            rules.start.clone(),
            self.inputs.iter().take(inputs).cloned().collect(),
        )?;
        for (draft, (number, answers)) in
            game.drafts.iter_mut().zip(&self.drafts).filter(|_| inputs >= self.inputs.len())
        {
            (draft.number, draft.answers) = (*number, answers.clone());
        }
        game.review_drafts(game.state.open_step().is_some());
        if let Some(latest) = self.undo.as_ref().filter(|_| inputs >= self.inputs.len()) {
            game.restore_latest_answers(latest);
        }
        Ok(game)
    }
}
