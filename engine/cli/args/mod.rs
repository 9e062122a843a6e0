//! The commands and their flags.

mod lab;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::PrintOptions;
use crate::hosting::studies::flags::rejoined_bots;
use crate::hosting::terminal::ShowTopic;
pub use lab::{BotBatch, CompareArgs, LearnArgs, MergeArgs, SimArgs, TuneArgs, WorthArgs};

/// Runs tabletop games from their rules. GAME is a built-in id (see `list`) or a folder.
#[derive(Parser)]
#[command(name = "turnwright", bin_name = "turnwright", version)]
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
    New(NewArgs),
    /// Find every problem in a game's files, without playing
    Check(CheckArgs),
    /// Show a game's content as resolved, and where each value came from
    Show(ShowArgs),
    /// Play a game in the terminal
    Play(PlayArgs),
    /// Write one web page of cards, pieces, boards, charts and rules, to print and cut out
    Print(PrintArgs),
    /// Print a save's log, whole or as one seat saw it
    Replay(ReplayArgs),
    /// Run a Rhai script with dice, charts and a game at hand; with no script, a REPL
    Run(RunArgs),
    /// Roll dice
    Roll(RollArgs),
    /// Give the exact odds of a roll or a chart
    Odds(OddsArgs),
    /// Run a game's scenario tests
    Test(TestArgs),
    /// Play random games under every invariant
    Fuzz(FuzzArgs),
    /// Have bots play many games
    Sim(SimArgs),
    /// Play a game with and without a change, on the same seeds
    Compare(CompareArgs),
    /// Have a bot teach itself a game by playing against itself
    Learn(LearnArgs),
    /// Measure what each card is worth to a seat, by having the seat do without it
    Worth(WorthArgs),
    /// Search for the fewest changes that meet some goals, and write them as a mod
    Tune(TuneArgs),
    /// Put the parts of a study that was run with `--shard` together
    Merge(MergeArgs),
    /// Walk every line of a small game
    Tree(TreeArgs),
    /// Start the browser table
    #[cfg(feature = "server")]
    Serve(ServeArgs),
    /// Set a game's or a mod's folder up for editors
    Editor(EditorArgs),
    /// Be an editor's language server, on stdin and stdout
    Lsp {
        /// Some editors add this, and it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the JSON Schema of a kind of TOML file
    Schema {
        #[arg(value_parser = crate::SCHEMAS)]
        kind: String,
        /// Know this game's card fields, so that a card's mistyped key is an error too
        #[arg(long, value_name = "GAME")]
        game: Option<String>,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the script API as Markdown
    Reference,
}

impl Command {
    /// Lists of bots have been split at every comma, even those among a bot's parameters.
    pub fn mend_bots(&mut self) {
        let lists = match self {
            Self::Play(PlayArgs { seats, .. }) => vec![seats],
            Self::Sim(SimArgs { study: flags, .. })
            | Self::Compare(CompareArgs { study: flags, .. })
            | Self::Worth(WorthArgs { study: flags, .. }) => {
                vec![&mut flags.bots]
            }
            Self::Tune(TuneArgs { bots, confirm_with, .. }) => vec![bots, confirm_with],
            _ => Vec::new(),
        };
        for list in lists.into_iter().filter(|list| !list.is_empty()) {
            *list = rejoined_bots(list);
        }
    }
}

#[derive(Args, Clone, Default)]
pub struct Variant {
    /// How many play
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// Decides every die and draw
    #[arg(long, value_name = "N", value_parser = seed)]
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
pub struct CheckArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Check again whenever a file changes
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct PrintArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    pub out: PathBuf,
    #[arg(long, value_parser = ["a4", "letter"], default_value = "a4", ignore_case = true)]
    pub paper: String,
    /// Of a card: poker, bridge, mini, square, tarot, or a width and height such as 63x88 or 2.5x3.5in
    #[arg(long, alias = "card-size", value_parser = |text: &str| print_value("size", text))]
    pub size: Option<String>,
    /// Run the colour past each cut, by 3 millimetres or by this many
    #[arg(long, value_name = "MM", num_args = 0..=1, default_missing_value = "3", value_parser = |text: &str| print_value("bleed", text))]
    pub bleed: Option<String>,
    /// Follow each page of cards or pieces with their backs, for two-sided printing on the long edge
    #[arg(long)]
    pub backs: bool,
    /// Move the backs right and down by these millimetres, such as 1.5,-0.5
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = |text: &str| print_value("offset", text))]
    pub offset: Option<String>,
    /// Outlines in place of colour, and no pictures on cards
    #[arg(long)]
    pub save_ink: bool,
    /// Print just these parts
    #[arg(long, value_parser = ["cards", "pieces", "boards", "charts", "rules"], value_name = "PARTS", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Print only the cards and pieces that differ from those of this save, folder or built-in game
    #[arg(long, value_name = "SAVE_OR_FOLDER")]
    pub changed_since: Option<String>,
}

#[derive(Args)]
pub struct Start {
    /// Start at the position of this test: its name, part of its name, its FILE:LINE, or a file of one test
    #[arg(long, value_name = "SCENARIO", requires = "game")]
    pub from: Option<String>,
    /// Start where this test ends
    #[arg(long, value_name = "SCENARIO", requires = "game", conflicts_with = "from")]
    pub after: Option<String>,
}

#[derive(Args)]
pub struct NewArgs {
    /// The folder to make
    pub dir: PathBuf,
    /// Copy this game
    #[arg(long, value_name = "GAME")]
    pub from: Option<String>,
    /// Start a mod of this game
    #[arg(long, value_name = "GAME", conflicts_with = "from")]
    pub mod_of: Option<String>,
    /// Start the mod from this card, as it stands
    #[arg(long, value_name = "ID", requires = "mod_of")]
    pub card: Option<String>,
    /// Start a game from this sheet of cards, which is copied as it is
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "mod_of"])]
    pub cards: Option<PathBuf>,
}

#[derive(Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub game: GameArgs,
    pub topic: ShowTopic,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DiceSource {
    /// From the seed
    Roll,
    /// Typed in by a referee at a real table
    Ask,
}

#[derive(Args)]
pub struct PlayArgs {
    /// A built-in id or a folder
    #[arg(required_unless_present = "resume")]
    pub game: Option<String>,
    #[command(flatten)]
    pub variant: Variant,
    /// Who sits in each seat: human, scripted, search, search:ITERATIONS, random, FILE.bot or FILE.rhai [default: one human, then bots]
    #[arg(long, value_delimiter = ',', value_name = "WHO,WHO")]
    pub seats: Vec<String>,
    /// Keep the game in this file after every answer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "after"])]
    pub save: Option<PathBuf>,
    /// Let --save write over another game
    #[arg(long, requires = "save")]
    pub replace: bool,
    /// Carry on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "players", "seed", "mods", "settings"])]
    pub resume: Option<PathBuf>,
    /// Carry on under this game's files, and not those in the save
    #[arg(long, value_name = "GAME", requires = "resume", conflicts_with = "game")]
    pub rules: Option<String>,
    /// Where dice, draws and chits come from
    #[arg(long, default_value = "roll")]
    pub dice: DiceSource,
    #[command(flatten)]
    pub start: Start,
    /// On leaving, write what was played as a scenario test
    #[arg(long, value_name = "FILE")]
    pub write_test: Option<PathBuf>,
    /// Log which effects fire and which do not, secret ones too
    #[arg(long)]
    pub trace: bool,
    /// Pass for me: answer the questions that have only one answer, as typing `auto` does
    #[arg(long, conflicts_with = "jsonl")]
    pub auto: bool,
    /// Let `undo` take an answer back even after seeing what came of it
    #[arg(long, conflicts_with = "jsonl")]
    pub take_backs: bool,
    /// A program takes the seats called `human` or `jsonl`, in JSON lines over stdin and stdout
    #[arg(long, conflicts_with_all = ["dice", "json"])]
    pub jsonl: bool,
}

#[derive(Args)]
pub struct ReplayArgs {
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
    /// Log which effects fire and which do not
    #[arg(long, conflicts_with = "seat")]
    pub trace: bool,
    /// Write the game as a scenario test
    #[arg(long, value_name = "FILE")]
    pub write_test: Option<PathBuf>,
    #[command(flatten)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct RunArgs {
    pub script: Option<PathBuf>,
    /// Have this game's charts, cards and functions at hand
    #[arg(long)]
    pub game: Option<String>,
    /// Start at this save's position
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "players", "mods", "settings"])]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub start: Start,
    /// Log which effects fire and which do not
    #[arg(long)]
    pub trace: bool,
    #[command(flatten)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct RollArgs {
    /// Dice notation, such as 4d6kh3+2
    #[arg(allow_hyphen_values = true)]
    pub expr: String,
    /// Give a named number (repeatable)
    #[arg(long = "with", value_name = "NAME=N", value_parser = key_value)]
    pub numbers: Vec<(String, String)>,
    /// Decides the dice
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct OddsArgs {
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
pub struct TestArgs {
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
    /// Print each test's log, with the effects that fire and those that do not
    #[arg(long)]
    pub trace: bool,
    /// Test again whenever a file changes
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = lab::games())]
    pub games: u64,
    /// [default: every core]
    #[arg(long, value_name = "N", value_parser = lab::threads())]
    pub threads: Option<usize>,
}

#[derive(Args)]
pub struct FuzzArgs {
    #[command(flatten)]
    pub batch: Batch,
    /// Where the saves of failed games go
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    pub saves: PathBuf,
}

#[derive(Args)]
pub struct EditorArgs {
    /// A game's or a mod's folder
    pub dir: PathBuf,
    /// For a mod, its game
    #[arg(long)]
    pub game: Option<String>,
}

#[cfg(feature = "server")]
#[derive(Args)]
pub struct ServeArgs {
    /// A built-in id or a folder [default: every built-in game]
    pub game: Option<String>,
    #[command(flatten)]
    pub variant: Variant,
    /// 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 7878)]
    pub port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: std::net::IpAddr,
    /// A name by which browsers may reach it, beside localhost and numeric addresses (repeatable)
    #[arg(long, value_name = "NAME")]
    pub allow_host: Vec<String>,
    /// Where tables are kept
    #[arg(long, value_name = "DIR", default_value = "turnwright-tables")]
    pub tables: PathBuf,
    /// How long a request may take to arrive, and how often a connection is pinged
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub patience: u64,
}

#[derive(Args)]
pub struct TreeArgs {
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

fn print_value(flag: &str, text: &str) -> Result<String, String> {
    PrintOptions::default().set(flag, text).map(|()| text.to_owned())
}

/// `--csv` writes seeds with underscores.
fn seed(typed: &str) -> Result<u64, std::num::ParseIntError> {
    typed.replace('_', "").parse()
}
