//! `play`: one game in the terminal.

mod auto;
mod jsonl;
mod opening;
mod referee;
mod saver;
mod screen;
mod seat;
mod session;

use super::args::PlayArgs;
use super::input::LineReader;
use super::saves::{note_newer_rules, read_save, summary, write_test};
use super::{CommandFailure, Done, output};
use crate::hosting::replay::traced;
use crate::hosting::terminal::{Bookmarks, ChoiceKeys};
use crate::hosting::{HUMAN, Seating, Table};
use opening::{Opening, open, resume};
use saver::Saver;
use screen::Screen;
use session::Session;

pub(super) fn play(arguments: &PlayArgs, json: bool) -> Done {
    let Some(path) = &arguments.resume else { return sit_down(arguments, open(arguments)?, json) };
    let save = read_save(path)?;
    let played = resume(arguments, &save).and_then(|opening| sit_down(arguments, opening, json));
    played.map_err(|failure| match arguments.rules {
        None => note_newer_rules(failure, save.content(), &format!("play --resume {}", path.display())),
        Some(_) => failure,
    })
}

fn sit_down(arguments: &PlayArgs, Opening { mut game, names, beginning }: Opening, json: bool) -> Done {
    if arguments.trace {
        game = traced(&game)?;
    }
    let named = if arguments.seats.is_empty() { &names } else { &arguments.seats };
    let named: Vec<String> = named.iter().map(|name| if name == "jsonl" { HUMAN } else { name }.to_owned()).collect();
    let seating = Seating::filled(game.rules(), &named).map_err(CommandFailure::Usage)?;
    let (players, is_watched) = (seating.players().len(), seating.humans().next().is_some() || game.setup().ask_chance);
    let mut table = Table::new(game, seating);
    table.allows_take_backs = arguments.take_backs;
    let again = format!("to see it again: {}", table.replay_command());
    let (mut saver, mut lines) = (Saver::new(arguments, beginning), LineReader::new());
    saver.start(arguments, &table, is_watched, &mut lines)?;
    let screen = Screen::new(json || arguments.jsonl, is_watched && !arguments.jsonl);
    let mut session = Session {
        table,
        screen,
        lines,
        saver,
        at_screen: None,
        log_shown: Bookmarks::new(players),
        last_table: String::new(),
        on_auto: vec![arguments.auto; players],
        knows_of_auto: vec![arguments.auto; players],
        choice_keys: vec![ChoiceKeys::default(); players],
        is_program: arguments.jsonl,
        fallback: None,
    };
    if is_watched {
        session.saver.guard_against_interrupt();
    }
    let played = session.run();
    session.saver.finish(&session.table, is_watched)?;
    match played {
        Err(CommandFailure::Content(problems)) if !is_watched && arguments.resume.is_none() => {
            return Err(problems.note(&again).into());
        }
        played => played?,
    }
    if let Some(path) = &arguments.write_test {
        write_test(path, session.game(), &session.saver.beginning)?;
    }
    if arguments.jsonl {
        session.send_ending()?;
    } else if json {
        output::json(&summary(session.game()));
    }
    Ok(())
}
