//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::{Done, Failure, output};
use crate::definition::{Content, Problem, Problems, SETTING_FILE};
use crate::flow::Rules;

/// Runs tabletop games from their rules. GAME is a built-in id (see `list`) or a folder.
#[derive(Parser)]
#[command(name = "turnwright", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON document on stdout, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in games
    List,
    /// Start a game or a mod in a new folder
    New(New),
    /// Find every problem in a game's files, without playing
    Check(GameArgs),
    /// Show a game's content as resolved, and where each value came from
    Show(Show),
    /// Play a game in the terminal
    Play(Play),
    /// Print a save's log, whole or as one seat saw it
    Replay(Replay),
    /// Run a Rhai script with dice, charts and a game at hand; with no script, a REPL
    Run(Run),
    /// Roll dice
    Roll(Roll),
    /// Give the exact odds of a roll or a chart
    Odds(Odds),
    /// Run a game's scenario tests
    Test(Test),
    /// Play random games under every invariant
    Fuzz(Fuzz),
    /// Have bots play many games
    Sim(Sim),
    /// Walk every line of a small game
    Tree(Tree),
    /// Print the script API as Markdown
    Reference,
}

#[derive(Args, Default)]
pub struct Variant {
    /// How many play
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// Decides every die and draw
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add a mod (repeatable)
    #[arg(long = "mod", value_name = "ID_OR_FOLDER")]
    pub mods: Vec<String>,
    /// Set a rule option, or a field by its path (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    pub settings: Vec<(String, String)>,
}

#[derive(Args)]
pub struct GameArgs {
    /// A built-in id or a folder
    pub game: String,
    #[command(flatten)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct New {
    /// The folder to make
    pub dir: PathBuf,
    /// Copy this game
    #[arg(long, value_name = "GAME")]
    pub from: Option<String>,
    /// Start a mod of this game
    #[arg(long, value_name = "GAME", conflicts_with = "from")]
    pub mod_of: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Topic {
    Cards,
    Charts,
    Options,
    Flow,
    Rules,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub game: GameArgs,
    pub topic: Topic,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DiceSource {
    /// From the seed
    Roll,
    /// Typed in by a referee at a real table
    Ask,
}

#[derive(Args)]
pub struct Play {
    /// A built-in id or a folder
    #[arg(required_unless_present = "resume")]
    pub game: Option<String>,
    #[command(flatten)]
    pub variant: Variant,
    /// Who sits in each seat: human, random or scripted [default: one human, then bots]
    #[arg(long, value_delimiter = ',', value_name = "WHO,WHO")]
    pub seats: Vec<String>,
    /// Keep the game in this file after every answer
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Carry on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "players", "seed", "mods", "settings"])]
    pub resume: Option<PathBuf>,
    /// Where dice, draws and chits come from
    #[arg(long, default_value = "roll")]
    pub dice: DiceSource,
}

#[derive(Args)]
pub struct Replay {
    pub file: PathBuf,
    /// Only what this seat saw: its number from 0, its name, or `spectator`
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: Option<String>,
    /// Replay under this game's files, and not those in the save
    #[arg(long, value_name = "GAME")]
    pub rules: Option<String>,
    /// Include every answer and quiet change
    #[arg(long)]
    pub details: bool,
    #[command(flatten)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct Run {
    pub script: Option<PathBuf>,
    /// Have this game's charts, cards and functions at hand
    #[arg(long)]
    pub game: Option<String>,
    #[command(flatten)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct Roll {
    /// Dice notation, such as 4d6kh3+2
    #[arg(allow_hyphen_values = true)]
    pub expr: String,
    /// Give a named number (repeatable)
    #[arg(long = "with", value_name = "NAME=N", value_parser = key_value)]
    pub numbers: Vec<(String, String)>,
    /// Decides the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Odds {
    /// Dice notation; with --game, a chart's id
    #[arg(allow_hyphen_values = true)]
    pub expr: String,
    /// The game whose chart it is
    #[arg(long)]
    pub game: Option<String>,
    /// Give a named number (repeatable)
    #[arg(long = "with", value_name = "NAME=N", value_parser = key_value)]
    pub numbers: Vec<(String, String)>,
    #[command(flatten)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    pub game: GameArgs,
    /// Only tests whose name, file or rule ids contain this; with --mutate, only scripts whose path does
    #[arg(long, value_name = "TEXT", default_value = "")]
    pub only: String,
    /// Flip the scripts' operators one at a time, and list the flips that no test notices
    #[arg(long)]
    pub mutate: bool,
    /// With --mutate, try only this many flips, picked by --seed
    #[arg(long, value_name = "N", requires = "mutate")]
    pub sample: Option<usize>,
}

#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub games: u64,
    /// [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=256))]
    pub threads: Option<usize>,
}

#[derive(Args)]
pub struct Fuzz {
    #[command(flatten)]
    pub batch: Batch,
    /// Where the saves of failed games go
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    pub saves: PathBuf,
}

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    pub batch: Batch,
    /// The bots, which rotate through the seats [default: scripted if the game has it, else random]
    #[arg(long, value_delimiter = ',', value_name = "BOT,BOT")]
    pub bots: Vec<String>,
}

#[derive(Args)]
pub struct Tree {
    #[command(flatten)]
    pub game: GameArgs,
    /// Stop after this many answers and chance outcomes
    #[arg(long, value_name = "N")]
    pub depth: Option<usize>,
    /// Refuse a game with more positions than this
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    pub max_nodes: u64,
}

fn key_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it as NAME=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl Variant {
    pub(super) fn content(&self, game: &str) -> Done<Content> {
        self.apply(Content::open(game).map_err(blame)?)
    }

    pub(super) fn apply(&self, mut content: Content) -> Done<Content> {
        content.players = self.players.or(content.players);
        let content = self.mods.iter().try_fold(content, |content, name| content.with_mod(name)).map_err(blame)?;
        Ok(self.settings.iter().fold(content, |content, (key, value)| content.set(key, value)))
    }

    pub(super) fn load(&self, game: &str) -> Done<Rules> {
        load(self.content(game)?)
    }

    /// The given seed, or a fresh one.
    pub fn any_seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// The flags that load these rules again, but for the seed.
    pub fn flags(&self) -> String {
        let quoted = |text: String| {
            if text.contains(|letter: char| !letter.is_alphanumeric() && !"-_./=,".contains(letter)) {
                format!("'{}'", text.replace('\'', r"'\''"))
            } else {
                text
            }
        };
        let mods = self.mods.iter().map(|name| format!(" --mod {}", quoted(name.clone())));
        let settings = self.settings.iter().map(|(key, value)| format!(" --set {}", quoted(format!("{key}={value}"))));
        self.players.map(|players| format!(" --players {players}")).into_iter().chain(mods).chain(settings).collect()
    }
}

pub(super) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

pub(super) fn load(content: Content) -> Done<Rules> {
    let rules = Rules::load(content).map_err(blame)?;
    output::report(rules.warnings());
    Ok(rules)
}

/// A game that does not exist, a bad `--set` and a wrong `--players` are faults of the call, and not of the content.
pub(super) fn blame(problems: Problems) -> Failure {
    let is_the_calls = |problem: &Problem| problem.file == SETTING_FILE || problem.is_callers;
    if problems.iter().filter(|problem| problem.is_error()).all(is_the_calls) {
        Failure::Usage(problems)
    } else {
        Failure::Content(problems)
    }
}
