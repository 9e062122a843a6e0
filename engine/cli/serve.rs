//! `serve`: the browser table.

use std::time::Duration;

use serde_json::json;

use super::args::ServeArgs;
use super::{CommandFailure, Done, output, usage};
use crate::disk::album::picture_problems;
use crate::server::{Catalogue, Served, Server, Settings, has_tables};
use crate::{Problem, built_in_games};

pub(super) fn serve(arguments: &ServeArgs, json: bool) -> Done {
    let catalogue = Catalogue { games: games(arguments)?, seed: arguments.variant.seed };
    let settings = Settings {
        address: (arguments.host, arguments.port).into(),
        names: &arguments.allow_host,
        tables: &arguments.tables,
        patience: Duration::from_secs(arguments.patience),
    };
    let server = Server::bind(catalogue, &settings)?;
    let (url, network_urls) = (server.url(), server.network_urls());
    if json {
        say!("{}", json!({ "url": url, "network_urls": network_urls }));
    } else {
        say!("The table is at {url}");
        if !network_urls.is_empty() {
            say!("From other machines: {}", network_urls.join(" or "));
        }
        say!("Games are kept in {}. Ctrl-C stops the server.", arguments.tables.display());
    }
    Ok(server.run()?)
}

fn games(arguments: &ServeArgs) -> Done<Vec<Served>> {
    let variant = &arguments.variant;
    let served = |game: &str| Served {
        game: game.to_owned(),
        mods: variant.mods.clone(),
        settings: variant.settings.clone(),
        players: variant.players,
    };
    let Some(game) = &arguments.game else {
        if !variant.mods.is_empty() || !variant.settings.is_empty() || variant.players.is_some() {
            return Err(usage(Problem::new("--mod, --set and --players need a game").hint("name one after `serve`")));
        }
        return Ok(built_in_games().into_iter().map(served).collect());
    };
    match variant.load(game) {
        Ok(rules) => output::report(&picture_problems(&rules)),
        // Each table's save holds rules that worked.
        Err(CommandFailure::Content(problems)) if has_tables(&arguments.tables) => {
            output::report(problems.iter());
            output::warn("Tables go on under the rules that they have. New ones can be set once this is mended.");
        }
        Err(failure) => return Err(failure),
    }
    Ok(vec![served(game)])
}
