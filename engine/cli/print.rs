//! `print`: a game as one page to print and cut out.

use std::path::Path;

use serde_json::json;

use super::args::PrintArgs;
use super::load::{blame, load};
use super::saves::read_save;
use super::{Done, output, usage};
use crate::disk::reading::ending_of;
use crate::disk::writing::{check_writable, write_atomically};
use crate::hosting::contents::{self, for_players_of};
use crate::{Content, PrintOptions, Printout, Problem, Rules};

pub(super) fn print(arguments: &PrintArgs, json: bool) -> Done {
    let out = &arguments.out;
    if out.is_file() && !ending_of(out).starts_with("htm") || ending_of(out) == "pdf" {
        let problem =
            Problem::new("this is not the name of a web page, so nothing is written to it").in_file(out.display());
        return Err(usage(problem.hint("end the name in .html; a browser can then print it, or save it as PDF")));
    }
    check_writable(out)?;
    let mut content = arguments.game.variant.content(&arguments.game.game)?;
    let earlier = arguments.changed_since.as_deref().map(earlier_content).transpose()?;
    if let Some(earlier) = &earlier {
        content = for_players_of(content, earlier);
    }
    let rules = load(content)?;
    let earlier = earlier.map(|earlier| load_earlier(earlier, &rules)).transpose()?;
    let printout = Printout::of(&rules, options(arguments), earlier.as_ref())?;
    output::report(printout.warnings());
    write_atomically(out, printout.html()?)?;

    let (cards, pieces, pages, remarks) = (printout.cards(), printout.pieces(), printout.pages(), printout.remarks());
    if json {
        let file = out.to_string_lossy();
        output::json(&json!({ "file": file, "cards": cards, "pieces": pieces, "pages": pages, "remarks": remarks }));
        return Ok(());
    }
    remarks.iter().for_each(|remark| say!("{}", output::style().paragraph(remark)));
    let counted = |(count, noun): (usize, &str)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let things = [(cards, "card"), (pieces, "piece")].into_iter().filter(|(count, _)| *count > 0);
    let contents: Vec<String> = [(pages, "page")].into_iter().chain(things).map(counted).collect();
    say!("Wrote {}: {}.", out.display(), contents.join(", "));
    if pages > 0 {
        say!("Open it in a browser, which names any text that does not fit. Print at 100%, with no margins.");
    }
    Ok(())
}

fn options(arguments: &PrintArgs) -> PrintOptions {
    let switch = |is_on: bool| is_on.then_some("true");
    let flags = [
        ("paper", Some(arguments.paper.as_str())),
        ("size", arguments.size.as_deref()),
        ("bleed", arguments.bleed.as_deref()),
        ("offset", arguments.offset.as_deref()),
        ("backs", switch(arguments.backs || arguments.offset.is_some())),
        ("save-ink", switch(arguments.save_ink)),
    ];
    let mut options = PrintOptions::default();
    for (flag, value) in flags.into_iter().chain(arguments.only.iter().map(|part| ("only", Some(part.as_str())))) {
        if let Some(value) = value {
            options.set(flag, value).expect("it was checked as it was read");
        }
    }
    options
}

/// A save's, with its own mods and settings; or a folder's, with none.
fn earlier_content(name: &str) -> Done<Content> {
    if ending_of(Path::new(name)) == "json" || (Path::new(name).is_file() && !name.ends_with("game.toml")) {
        return Ok(read_save(Path::new(name))?.content().clone());
    }
    Content::open(name).map_err(blame)
}

fn load_earlier(content: Content, now: &Rules) -> Done<Rules> {
    let rules = contents::load_earlier(content, now)?;
    if rules.id() != now.id() {
        output::warn(&format!("The earlier game is `{}`, and this one is `{}`.", rules.id(), now.id()));
    }
    Ok(rules)
}
