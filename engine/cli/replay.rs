//! `replay`: a save's log.

use super::args::ReplayArgs;
use super::saves::{note_newer_rules, read_save, summary, with_rules_of, write_test};
use super::{Done, load, output, usage};
use crate::hosting::replay::{self, Replayed};
use crate::hosting::start::Beginning;
use crate::{Save, Viewer};

pub(super) fn replay(arguments: &ReplayArgs, json: bool) -> Done {
    let save = read_save(&arguments.file)?;
    show(&save, arguments, json).map_err(|failure| match arguments.rules {
        None => note_newer_rules(failure, save.content(), &format!("replay {}", arguments.file.display())),
        Some(_) => failure,
    })
}

fn show(save: &Save, arguments: &ReplayArgs, json: bool) -> Done {
    let mut content = replay::content_to_replay(save);
    if let Some(game) = &arguments.rules {
        content = with_rules_of(game, &content)?;
    }
    let rules = load::load(arguments.variant.apply(content)?)?;
    let named = arguments.seat.as_deref().map(|seat| replay::viewer_named(&rules, seat));
    let viewer = named.unwrap_or(Ok(Viewer::Referee)).map_err(usage)?;
    let Replayed { game, failure } = replay::replay(save, &rules, arguments.trace)?;
    if let Some((path, game)) = arguments.write_test.as_deref().zip(game.as_ref()) {
        write_test(path, game, &Beginning::default())?;
    }
    let log: Vec<_> =
        game.iter().flat_map(|game| game.log(viewer)).filter(|line| arguments.details || !line.detail).collect();
    log.iter().filter(|_| !json).for_each(|line| say!("{}{}", if line.heading { "" } else { "  " }, line.text));
    if let Some(failure) = failure {
        return Err(failure.into());
    }
    let Some(game) = game else { return Ok(()) };
    replay::check_again(save, &game)?;
    if json {
        let mut document = summary(&game);
        document["log"] = log.into_iter().map(|line| line.text).collect();
        // The seed would tell a seat every card still to come.
        if viewer != Viewer::Referee {
            document["seed"].take();
        }
        output::json(&document);
    } else if game.outcome().is_none() {
        say!("The game is not over: turnwright play --resume {}", arguments.file.display());
    }
    Ok(())
}
