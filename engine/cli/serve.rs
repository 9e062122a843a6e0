//! `serve`: the browser table.

use serde_json::json;

use super::args::Serve;
use super::{Done, load, usage};
use crate::files::{Problem, built_in_games};
use crate::table::{Catalogue, Server};

pub(super) fn serve(arguments: &Serve, json: bool) -> Done {
    let variant = &arguments.variant;
    let games = match &arguments.game {
        Some(game) => vec![load::load(variant.content(game)?)?.content.as_ref().clone()],
        None if variant.mods.is_empty() && variant.settings.is_empty() && variant.players.is_none() => {
            built_in_games().into_iter().map(|id| variant.content(id)).collect::<Done<_>>()?
        }
        None => {
            return Err(usage(Problem::new("--mod, --set and --players need a game").hint("name one after `serve`")));
        }
    };
    let catalogue = Catalogue { games, seed: variant.seed };
    let server = Server::bind(
        (arguments.host, arguments.port).into(),
        catalogue,
        &arguments.tables,
        arguments.allow_host.clone(),
    )?;
    let url = server.url();
    say!(
        "{}",
        if json {
            json!({ "url": url }).to_string()
        } else {
            format!("The table is at {url}\nGames are kept in {}. Ctrl-C stops the server.", arguments.tables.display())
        }
    );
    Ok(server.run()?)
}
