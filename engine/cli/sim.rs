//! `sim` and `merge`: many games among bots, and their report.

use serde::{Deserialize, Serialize};

use super::args::{BotBatch, GameArgs, Merge, Pages, Sim};
use super::rows::Rows;
use super::signals::Progress;
use super::{Done, Failure, load, output};
use crate::bots::Bot;
use crate::disk;
use crate::files::{Content, Problem, read_text};
use crate::lab::page::Page;
use crate::lab::{Played, Report, Shard, Study, on_threads};

const LARGEST_SHARD: u64 = 64 << 20;

/// What `--shard` prints: the part's own report, and its totals.
#[derive(Serialize)]
struct ShardOutput<'a> {
    #[serde(flatten)]
    report: &'a Report,
    shard: Shard,
}

#[derive(Deserialize)]
struct ShardInput {
    shard: Shard,
}

impl BotBatch {
    pub(super) fn study(&self, content: Content) -> Done<Study> {
        let rules = load::load(load::with_bots(content, &self.bots)?)?;
        let bots =
            self.bots.iter().map(|name| Bot::named(&rules, name)).collect::<Result<_, _>>().map_err(Failure::Usage)?;
        Ok(Study::new(&rules, self.batch.games).bots(bots).seed(self.batch.game.variant.seed.unwrap_or(0)))
    }
}

pub(super) fn sim(arguments: &Sim, json: bool) -> Done {
    let GameArgs { game, variant } = &arguments.study.batch.game;
    let study = arguments.study.study(variant.content(game)?)?;
    arguments.pages.html.as_deref().map(disk::check_writable).transpose()?;
    let mut rows = arguments.csv.as_deref().map(|path| Rows::new(path, &study)).transpose()?;
    let games = arguments.shard.map_or(0..study.games, |(part, parts)| Shard::games(study.games, part, parts));
    let progress = Progress::new(games.end - games.start);
    let tally = on_threads(arguments.study.batch.threads, || {
        study.tally(games, rows.as_mut().map(|rows| |played: &Played| rows.add(&study, played)), |done| {
            progress.show(done)
        })
    })?;
    let mut report = Report::of(study.subject(), &tally);
    let reach = progress.finish(report.games);
    report.stopped = reach.is_stopped();
    let written = rows.map_or(Ok(()), Rows::finish);
    if let Some((part, parts)) = arguments.shard {
        output::json(&ShardOutput { report: &report, shard: Shard { part, parts, subject: study.subject(), tally } });
    }
    let delivered = deliver(&report, &arguments.pages, arguments.shard.is_none().then_some(json));
    reach.conclude(written.map_err(Failure::from).and(delivered))
}

pub(super) fn merge(arguments: &Merge, json: bool) -> Done {
    let mut shards = Vec::new();
    for path in &arguments.files {
        let text = read_text(path, LARGEST_SHARD)?;
        let unreadable =
            |error| Problem::new(format!("this is not the output of `sim --shard`: {error}")).in_file(path.display());
        // A file may hold several parts, one after another.
        for input in serde_json::Deserializer::from_str(&text).into_iter::<ShardInput>() {
            shards.push((path.display().to_string(), input.map_err(unreadable)?.shard));
        }
    }
    deliver(&Shard::merge(shards)?, &arguments.pages, Some(json))
}

/// With no `json`, the report has been printed already.
fn deliver(report: &Report, pages: &Pages, json: Option<bool>) -> Done {
    let page = Page::of_report(report);
    match json {
        Some(true) => output::json(report),
        Some(false) => print_page(&page, pages.cards),
        None => {}
    }
    pages.html.iter().try_for_each(|path| disk::write_atomically(path, page.html()))?;
    if report.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

pub(super) fn print_page(page: &Page, in_full: bool) {
    say!("{}", page.title);
    page.lead.iter().for_each(|line| say!("{}", output::hang("", line)));
    for section in &page.sections {
        if section.is_long && !in_full {
            say!("\n{}: --cards prints the table, and --html charts it.", section.title);
            continue;
        }
        say!("\n{}", section.title);
        let headings = section.headings.iter().map(ToString::to_string).collect();
        let rows: Vec<Vec<String>> =
            [headings].into_iter().chain(section.rows.iter().map(|row| row.cells.clone())).collect();
        if rows.len() > 1 {
            say!("{}", textwrap::indent(&output::columns(&rows), "  "));
        }
        section.notes.iter().for_each(|note| say!("{}", output::hang("  ", note)));
        section.commands.iter().for_each(|command| say!("{command}"));
    }
}
