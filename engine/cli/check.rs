//! `list` and `check`.

use serde_json::json;

use super::args::GameArgs;
use super::load::blame;
use super::{Done, Failure, output};
use crate::files::{Content, Problem, Problems, built_in_games};
use crate::flow::Rules;
use crate::lab::Suite;

pub(super) fn list(json: bool) -> Done {
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for id in built_in_games() {
        let content = Content::open(id)?;
        let mods = content.game.mod_ids();
        let rules = Rules::load(content)?;
        let about = &rules.game.about;
        let (fewest, most) = (about.fewest_players, about.most_players);
        rows.push(vec![
            id.to_owned(),
            if fewest == most { format!("{most} players") } else { format!("{fewest}-{most} players") },
            about.summary.clone(),
        ]);
        rows.extend(
            (!mods.is_empty()).then(|| vec![String::new(), String::new(), format!("mods: {}", mods.join(", "))]),
        );
        entries.push(
            json!({ "id": id, "name": about.name, "about": about.summary, "players": [fewest, most], "mods": mods }),
        );
    }
    if json {
        output::json(&entries)
    } else {
        say!("{}", output::columns(&rows))
    }
    Ok(())
}

pub(super) fn check(arguments: &GameArgs, json: bool) -> Done {
    let content = arguments.variant.content(&arguments.game)?;
    let idle = content.idle_mods();
    let mut problems = match Rules::load(content.clone()).map_err(blame) {
        Ok(rules) => {
            let gallery = rules.gallery();
            [rules.warnings(), &gallery.problems, gallery.unused.as_slice()].concat()
        }
        Err(Failure::Content(problems)) => problems.into_vec(),
        Err(other) => return Err(other),
    };
    problems.extend(Suite::read(content).err().map(Problems::into_vec).unwrap_or_default());
    let problems: Vec<Problem> = problems.into_iter().map(Problem::for_check).collect();
    let errors = problems.iter().filter(|problem| Problem::is_error(problem)).count();
    if json {
        output::json(&json!({ "ok": errors == 0, "problems": problems }));
    } else {
        output::report(&problems);
        name_idle_mods(&idle);
        say!("{}: {errors} error(s), {} warning(s)", arguments.game, problems.len() - errors);
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

pub(super) fn name_idle_mods(ids: &[String]) {
    if !ids.is_empty() {
        output::warn(&format!("Its own mods are left out unless named with --mod: {}", ids.join(", ")));
    }
}
