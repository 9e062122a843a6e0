//! The lobby's Print link.

use clap::ValueEnum;

use super::hall::Hall;
use super::lobby::Order;
use crate::files::{Problem, Problems};
use crate::flow::Rules;
use crate::print::{self, Paper, Printout, Wishes};

/// The page for what a link's query asks. A blank value is as good as none, since that is what a form sends.
pub(super) fn page(hall: &Hall, query: Vec<(String, String)>) -> Result<String, Problems> {
    let (mut order, mut wishes, mut players) = (Order::default(), Wishes::default(), None);
    for (key, value) in query.into_iter().filter(|(_, value)| !value.is_empty()) {
        let refused = |cause: String| Problem::new(format!("`{value}` will not do as `{key}`")).hint(cause);
        match key.as_str() {
            "game" => order.game = value,
            "mod" => order.mods.push(value),
            "players" => players = Some(value.parse().map_err(|_| refused("give a number".into()))?),
            "paper" => wishes.paper = Paper::from_str(&value, true).map_err(|_| refused("use a4 or letter".into()))?,
            "size" => wishes.card_size = Some(value.parse().map_err(refused)?),
            "bleed" => wishes.bleed = print::bleed(&value).map_err(refused)?,
            "offset" => wishes.offset = print::offset(&value).map_err(refused)?,
            "backs" => wishes.backs = true,
            "save-ink" => wishes.saves_ink = true,
            _ => match key.strip_prefix("option-") {
                Some(name) => drop(order.options.insert(name.to_owned(), value.into())),
                None => return Err(Problem::new(format!("a link to print has no `{key}`")).into()),
            },
        }
    }
    let mut content = order.content_with_options(hall.catalogue.find(&order.game)?)?;
    content.players = players.or(content.players);
    Ok(Printout::of(&Rules::load(content)?, wishes, None)?.html()?)
}
