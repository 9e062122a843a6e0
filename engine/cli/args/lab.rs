//! The flags of the balance lab's commands.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args};

use super::{Batch, GameArgs, key_value};
use crate::hosting::studies::Portion;
use crate::hosting::studies::flags::{aim, swept, vary, within};
use crate::{Lab, Method, Plan};

#[derive(Args)]
pub struct BotBatch {
    #[command(flatten)]
    pub batch: Batch,
    /// The bots, which rotate through the seats: scripted, search, search:ITERATIONS, random, FILE.bot or FILE.rhai [default: scripted if the game has it, else random]
    #[arg(long, value_delimiter = ',', value_name = "BOT,BOT")]
    pub bots: Vec<String>,
}

#[derive(Args)]
pub struct Pages {
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print the table of cards too
    #[arg(long)]
    pub cards: bool,
}

#[derive(Args)]
pub struct SimArgs {
    #[command(flatten)]
    pub study: BotBatch,
    #[command(flatten)]
    pub pages: Pages,
    /// Also write a row for each game
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Play only part I of N, and print it as JSON for `merge`. Parts go from 1 to N, and 0 means N
    #[arg(long, value_name = "I/N", value_parser = Portion::typed)]
    pub shard: Option<Portion>,
    /// Seat the bots two at a time, so that each meets every other
    #[arg(long)]
    pub round_robin: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("change").required(true).multiple(true).args(["mods", "settings", "sweep", "changed"]))]
pub struct CompareArgs {
    #[command(flatten)]
    pub study: BotBatch,
    /// Try each value in turn: KEY=2..5, ends included, or KEY=a,b,c. Given twice, every pair of values
    #[arg(long, value_name = "KEY=VALUES", value_parser = sweep)]
    pub sweep: Vec<(String, Vec<String>)>,
    /// The figure that a sweep's chart shows, as its table names it [default: the one that moves most]
    #[arg(long, value_name = "FIGURE", requires = "sweep")]
    pub chart: Option<String>,
    /// Play only part I of N, and print it as JSON for `merge`
    #[arg(long, value_name = "I/N", value_parser = Portion::typed)]
    pub shard: Option<Portion>,
    /// The change is this edited copy of the game
    #[arg(long, value_name = "GAME")]
    pub changed: Option<String>,
    /// Add a mod to both sides (repeatable)
    #[arg(long, value_name = "ID_OR_FOLDER")]
    pub base_mod: Vec<String>,
    /// Set something on both sides (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    pub base_set: Vec<(String, String)>,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct LearnArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The bot's file. If it is there already, learning carries on from it
    #[arg(long, value_name = "FILE.bot")]
    pub out: PathBuf,
    /// How many games to learn from [default: as many as take a few processor minutes]
    #[arg(long, value_name = "N", value_parser = games())]
    pub games: Option<u64>,
    /// Start from nothing, and write over the file
    #[arg(long)]
    pub afresh: bool,
    /// Learn nothing more, and only tell how the bot plays
    #[arg(long, conflicts_with_all = ["games", "afresh"])]
    pub read: bool,
    /// Tell how it answers every kind of question, and not only the commonest
    #[arg(long)]
    pub all: bool,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<usize>,
}

#[derive(Args)]
pub struct WorthArgs {
    #[command(flatten)]
    pub study: BotBatch,
    /// Measure just these cards. An id may hold *
    #[arg(long, value_delimiter = ',', value_name = "ID,ID")]
    pub only: Vec<String>,
    /// How a seat does without a card [default: forbidding one that it would come by through choice, and blanking any other]
    #[arg(long, value_enum, value_name = "METHOD")]
    pub by: Option<Method>,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Play only part I of N, and print it as JSON for `merge`
    #[arg(long, value_name = "I/N", value_parser = Portion::typed)]
    pub shard: Option<Portion>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true).multiple(true).args(["even", "aim"]))]
pub struct TuneArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// A value that may change: PATH=2..5, PATH=a,b,c, or PATH=+-2 for so much either way. A path may hold * (repeatable)
    #[arg(long, required = true, value_name = "PATH=A..B", value_parser = vary)]
    pub vary: Vec<(String, String)>,
    /// A goal: that seats, teams, bots, or the groups of one of the game's differences, win equally often (repeatable)
    #[arg(long, value_name = "seats|DIFFERENCE")]
    pub even: Vec<String>,
    /// For --even, how many points a win rate may be from the average
    #[arg(long, value_name = "POINTS", default_value_t = 3.0, value_parser = within)]
    pub within: f64,
    /// A goal: that a measure's mean is in a range, or in percent wins, draws, lost, capped, wins.NAME, played.CARD or ended.REASON (repeatable)
    #[arg(long, value_name = "MEASURE=A..B", value_parser = aim)]
    pub aim: Vec<(String, [f64; 2])>,
    /// The folder of the mod to write
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Let --out write over a mod
    #[arg(long)]
    pub replace: bool,
    /// The bots, as for `sim`
    #[arg(long, value_delimiter = ',', value_name = "BOT,BOT")]
    pub bots: Vec<String>,
    /// The bots that give a second opinion [default: one that learns the winning rules, in the first bot's place]
    #[arg(long, value_delimiter = ',', value_name = "BOT,BOT")]
    pub confirm_with: Vec<String>,
    /// How many games the best settings play, and the winner again on fresh seeds
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = games())]
    pub games: u64,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<usize>,
}

#[derive(Args)]
pub struct MergeArgs {
    /// What each `--shard` printed
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The figure that a sweep's chart shows
    #[arg(long, value_name = "FIGURE")]
    pub chart: Option<String>,
    #[command(flatten)]
    pub pages: Pages,
}

fn sweep(text: &str) -> Result<(String, Vec<String>), String> {
    let (key, values) = key_value(text)?;
    Ok((key, swept(&values)?))
}

pub(super) fn games() -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(1..=Plan::MOST_GAMES)
}

pub(super) fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Lab::MOST_THREADS as u64)
}
