//! `list`: the built-in games.

use serde_json::json;

use super::{Done, output};
use crate::hosting::terminal::columns;
use crate::{Content, Rules, built_in_games};

pub(super) fn list(json: bool) -> Done {
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for id in built_in_games() {
        let rules = Rules::load(Content::open(id)?)?;
        let (mods, [fewest, most]) = (rules.content().mod_ids(), rules.player_range());
        rows.push(vec![
            id.to_owned(),
            if fewest == most { format!("{most} players") } else { format!("{fewest}-{most} players") },
            rules.summary().to_owned(),
        ]);
        rows.extend(
            (!mods.is_empty()).then(|| vec![String::new(), String::new(), format!("mods: {}", mods.join(", "))]),
        );
        entries.push(
            json!({ "id": id, "name": rules.name(), "about": rules.summary(), "players": [fewest, most], "mods": mods }),
        );
    }
    if json {
        output::json(&entries)
    } else {
        say!("{}", columns(&rows))
    }
    Ok(())
}
