//! `print`: a game as one page to print and cut out.

use std::path::Path;

use serde_json::json;

use super::args::Print;
use super::load::{blame, load};
use super::replay::read_save;
use super::{Done, output, usage};
use crate::disk::{check_writable, write_atomically};
use crate::files::{Content, Problem, extension, printable};
use crate::flow::Rules;
use crate::print::{Printout, Wishes, counted};

pub(super) fn print(arguments: &Print, json: bool) -> Done {
    let out = &arguments.out;
    if out.is_file() && !extension(&out.to_string_lossy()).starts_with("htm")
        || extension(&out.to_string_lossy()) == "pdf"
    {
        let problem =
            Problem::new("this is not the name of a web page, so nothing is written to it").in_file(out.display());
        return Err(usage(problem.hint("end the name in .html; a browser can then print it, or save it as PDF")));
    }
    check_writable(out)?;
    let mut content = arguments.game.variant.content(&arguments.game.game)?;
    let earlier = arguments.changed_since.as_deref().map(earlier_content).transpose()?;
    content.players = content.players.or(earlier.as_ref().and_then(|earlier| earlier.players));
    let rules = load(content)?;
    let earlier = earlier.map(|earlier| load_earlier(earlier, &rules)).transpose()?;
    let wishes = Wishes {
        paper: arguments.paper,
        card_size: arguments.size,
        bleed: arguments.bleed.unwrap_or(0.0),
        backs: arguments.backs || arguments.offset.is_some(),
        offset: arguments.offset.unwrap_or_default(),
        saves_ink: arguments.save_ink,
        only: arguments.only.clone(),
    };
    let printout = Printout::of(&rules, wishes, earlier.as_ref())?;
    output::report(&printout.gallery.problems);
    write_atomically(out, printout.html()?)?;

    let Printout { cards, piece_count: pieces, pages, remarks, .. } = printout;
    if json {
        let file = out.to_string_lossy();
        output::json(
            &json!({ "file": file, "cards": cards, "pieces": pieces, "pages": pages.len(), "remarks": remarks }),
        );
        return Ok(());
    }
    remarks.iter().for_each(|remark| say!("{}", output::hang("", &printable(remark))));
    let things = [(cards, "card"), (pieces, "piece")].into_iter().filter(|(count, _)| *count > 0);
    let contents: Vec<String> =
        [(pages.len(), "page")].into_iter().chain(things).map(|(count, noun)| counted(count, noun)).collect();
    say!("Wrote {}: {}.", out.display(), contents.join(", "));
    if !pages.is_empty() {
        say!("Open it in a browser, which names any text that does not fit. Print at 100%, with no margins.");
    }
    Ok(())
}

/// A save's, with its own mods and settings; or a folder's, with none.
fn earlier_content(name: &str) -> Done<Content> {
    if extension(name) == "json" || (Path::new(name).is_file() && !name.ends_with("game.toml")) {
        return Ok(read_save(Path::new(name))?.content().clone());
    }
    Content::open(name).map_err(blame)
}

fn load_earlier(mut content: Content, now: &Rules) -> Done<Rules> {
    let as_it_is = content.clone();
    content.players = content.players.or(Some(now.game.players()));
    // It may not have taken so many players then.
    let rules = Rules::load(content).or_else(|_| Rules::load(as_it_is))?;
    if rules.id() != now.id() {
        output::warn(&format!("The earlier game is `{}`, and this one is `{}`.", rules.id(), now.id()));
    }
    Ok(rules)
}
