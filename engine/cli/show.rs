//! `show`: content as resolved, and where each value came from.

use clap::ValueEnum;

use super::args::ShowArgs;
use super::{Done, output};
use crate::hosting::terminal;

pub(super) fn show(arguments: &ShowArgs, json: bool) -> Done {
    let rules = arguments.game.variant.load(&arguments.game.game)?;
    if json {
        output::json(&arguments.topic.to_possible_value().and_then(|topic| rules.show(topic.get_name())));
    } else {
        say!("{}", terminal::show(output::style(), &rules, arguments.topic));
    }
    Ok(())
}
