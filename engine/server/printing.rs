//! The lobby's Print link.

use super::hall::Hall;
use crate::hosting::online::Order;
use crate::{PrintOptions, Printout, Problem, Problems, Rules};

/// The page for what a link's query asks. A blank value is as good as none, since that is what a form sends.
pub(super) fn page(hall: &Hall, query: Vec<(String, String)>) -> Result<String, Problems> {
    let (mut order, mut options, mut players) = (Order::default(), PrintOptions::default(), None);
    for (key, value) in query.into_iter().filter(|(_, value)| !value.is_empty()) {
        let refused = |cause: String| Problem::new(format!("`{value}` will not do as `{key}`")).hint(cause);
        match key.as_str() {
            "game" => order.game = value,
            "mod" => order.mods.push(value),
            "players" => players = Some(value.parse().map_err(|_| refused("give a number".into()))?),
            "paper" | "size" | "bleed" | "offset" => options.set(&key, &value).map_err(refused)?,
            "backs" | "save-ink" => options.set(&key, "true").map_err(refused)?,
            _ => match key.strip_prefix("option-") {
                Some(name) => drop(order.options.insert(name.to_owned(), value.into())),
                None => return Err(Problem::new(format!("a link to print has no `{key}`")).into()),
            },
        }
    }
    let mut content = order.with_mods_and_options(hall.catalogue.find(&order.game)?.open()?)?;
    if let Some(players) = players {
        content = content.players(players);
    }
    Ok(Printout::of(&Rules::load(content)?, options, None)?.html()?)
}
