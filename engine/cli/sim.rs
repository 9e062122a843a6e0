//! `sim`: many games among bots; and how the lab's reports are given out.

use std::path::Path;

use serde::Serialize;

use super::args::{BotBatch, GameArgs, Pages, Sim};
use super::rows::Rows;
use super::shards::{Part, print_part};
use super::signals::Progress;
use super::{Done, Failure, load, output};
use crate::disk;
use crate::files::Content;
use crate::lab::page::Page;
use crate::lab::{Place, Played, Report, SimShard, Study, on_threads};

impl BotBatch {
    pub(super) fn study(&self, content: Content) -> Done<Study> {
        load::study(content, &self.bots, self.batch.games, &self.batch.game.variant)
    }
}

pub(super) fn sim(arguments: &Sim, json: bool) -> Done {
    let GameArgs { game, variant } = &arguments.study.batch.game;
    let study = Study { is_round_robin: arguments.round_robin, ..arguments.study.study(variant.content(game)?)? };
    arguments.pages.html.as_deref().map(disk::check_writable).transpose()?;
    let mut rows = arguments.csv.as_deref().map(|path| Rows::new(path, &study)).transpose()?;
    let place = arguments.shard.unwrap_or(Place::WHOLE);
    let progress = Progress::new(place.share_of(study.games));
    let tally = on_threads(arguments.study.batch.threads, || {
        let each = rows.as_mut().map(|rows| |played: &Played| rows.add(&study, played));
        study.tally(place.games(study.games), each, |done| progress.show(done))
    })?;
    let mut report = Report::of(study.subject(), &tally);
    let reach = progress.finish(report.games);
    report.stopped = reach.is_stopped();
    let written = rows.map_or(Ok(()), Rows::finish);
    let delivered = match arguments.shard {
        Some(Place { part, parts }) => {
            print_part(&report, Part::Shard(SimShard { part, parts, subject: study.subject(), tally }));
            write_page(&Page::of_report(&report), arguments.pages.html.as_deref()).and(verdict(&report))
        }
        None => report_games(&report, &arguments.pages, json),
    };
    reach.conclude(written.map_err(Failure::from).and(delivered))
}

pub(super) fn report_games(report: &Report, pages: &Pages, json: bool) -> Done {
    deliver(report, &Page::of_report(report), pages.html.as_deref(), json, pages.cards).and(verdict(report))
}

fn verdict(report: &Report) -> Done {
    if report.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Prints a report as JSON or as its page, and writes the page too if that is wanted.
pub(super) fn deliver(document: &impl Serialize, page: &Page, html: Option<&Path>, json: bool, in_full: bool) -> Done {
    if json {
        output::json(document);
    } else {
        print_page(page, in_full);
    }
    write_page(page, html)
}

pub(super) fn write_page(page: &Page, html: Option<&Path>) -> Done {
    Ok(html.into_iter().try_for_each(|path| disk::write_atomically(path, page.html()))?)
}

fn print_page(page: &Page, in_full: bool) {
    let print_rows = |rows: &[Vec<String>]| say!("{}", textwrap::indent(&output::columns(rows), "  "));
    say!("{}", page.title);
    page.lead.iter().for_each(|line| say!("{}", output::hang("", line)));
    for section in &page.sections {
        if let Some(flag) = section.folded_by.filter(|_| !in_full) {
            say!("\n{}: {flag} prints the table, and --html charts it.", section.title);
            continue;
        }
        say!("\n{}", section.title);
        if !section.rows.is_empty() {
            let rows = section.rows.iter().map(|row| row.cells.clone());
            print_rows(&[section.headings.clone()].into_iter().chain(rows).collect::<Vec<_>>());
        }
        section.notes.iter().for_each(|note| say!("{}", output::hang("  ", note)));
        if let Some(chart) = &section.chart {
            say!("\n{}; ┊ is the game as it is", chart.title);
            print_rows(&chart.rows());
        }
        section.commands.iter().for_each(|command| say!("{command}"));
    }
}
