//! A game on paper. This decides what goes where on each page, and the page's own scripts draw it, as they do the table.
//!
//! Lengths are in millimetres.

mod appendix;
mod boards;
mod changes;
mod cutting;
#[cfg(feature = "cli")]
mod html;
mod inventory;
mod options;
mod reference;
mod scale;

use serde::Serialize;

use self::boards::BoardPage;
use self::cutting::{Cutter, Lot};
use self::inventory::Inventory;
pub use self::options::PrintOptions;
use self::options::{Matter, Paper};
use self::reference::ChartPart;
use self::scale::PrintScale;
use crate::definition::Gallery;
use crate::files::{Problem, ProblemKind};
use crate::flow::{PieceView, Rules};
use crate::scene::Scene;

const MOST_PAGES: usize = 1_000;

/// A game laid out on pages, to print and cut out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Printout {
    scene: Scene,
    paper: [f64; 2],
    wishes: PrintOptions,
    /// How far finished cards' and backs' pictures already run past the cut.
    art_bleed: f64,
    /// Each side of each different piece.
    pieces: Vec<PieceView>,
    pages: Vec<Page>,
    cards: usize,
    piece_count: usize,
    /// What somebody who prints it should know.
    remarks: Vec<String>,
    #[serde(skip)]
    gallery: Gallery,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrintedPage"))]
struct Page {
    caption: String,
    #[serde(flatten)]
    holds: Holds,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Holds {
    Cuts {
        lots: Vec<Lot>,
        is_reverse: bool,
    },
    Board(BoardPage),
    Charts {
        charts: Vec<ChartPart>,
    },
    Rules {
        markdown: String,
        has_key: bool,
    },
    Record {
        markdown: String,
    },
    /// The other side of a page that is to be cut, on a printer that prints both.
    Blank,
}

impl Printout {
    /// With `earlier` rules, only the cards and pieces that have changed since then are printed.
    pub fn of(rules: &Rules, wishes: PrintOptions, earlier: Option<&Rules>) -> Result<Self, Problem> {
        let gallery = rules.gallery();
        let scene = Scene::of_rules(rules, &gallery);
        let mut inventory = Inventory::of(rules);
        let mut remarks = match earlier {
            Some(earlier) => changes::keep_changed(&mut inventory, (rules, &gallery), earlier),
            None => inventory.remarks(rules),
        };
        let is_wanted = |matter| wishes.only.is_empty() || wishes.only.contains(&matter);
        let is_wanted_whole = |matter| is_wanted(matter) && earlier.is_none();
        let scale = PrintScale::of(&rules.game, &scene, wishes.paper);
        let mut cutter = Cutter::new(&wishes);
        let (mut cards, mut piece_count, mut pieces) = (0, 0, Vec::new());
        if is_wanted(Matter::Cards) {
            cards = inventory.card_count();
            cutter.add_cards(&rules.game, &inventory)?;
        }
        if is_wanted(Matter::Pieces) {
            piece_count = inventory.piece_count();
            pieces = cutter.add_pieces(&rules.game, &inventory, &scale)?;
        }
        let mut pages = cutter.pages();
        if is_wanted_whole(Matter::Boards) {
            for page in boards::pages(&rules.game, &scene, &scale, wishes.paper, &mut remarks)? {
                pages.push(page);
                pages.extend(wishes.backs.then(|| Page { caption: String::new(), holds: Holds::Blank }));
            }
        }
        if is_wanted_whole(Matter::Charts) {
            pages.extend(reference::chart_pages(&rules.game));
        }
        if is_wanted_whole(Matter::Rules) {
            pages.extend(reference::rule_pages(rules, &scene, &inventory));
        }
        check_length(pages.len())?;
        if pages.is_empty() && earlier.is_none() {
            remarks.push("This game has none of those parts.".into());
        }
        let (paper, art_bleed) = (wishes.paper.size(), rules.game.look.printing.art_bleed);
        Ok(Self { scene, paper, wishes, art_bleed, pieces, pages, cards, piece_count, remarks, gallery })
    }

    /// How many pages it has.
    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    /// How many cards are on them.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// How many pieces are on them.
    pub fn pieces(&self) -> usize {
        self.piece_count
    }

    /// What somebody who prints it should know.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// What is wrong with the game's pictures.
    pub fn warnings(&self) -> &[Problem] {
        &self.gallery.problems
    }
}

fn check_length(pages: usize) -> Result<(), Problem> {
    if pages <= MOST_PAGES {
        return Ok(());
    }
    let problem = Problem::new(format!("this would be more than {MOST_PAGES} pages, which is the most"));
    Err(problem.kind(ProblemKind::Limit).hint("print smaller cards or cells, or leave parts out with --only"))
}

/// "1 card", or "2 cards".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few, and how many more there are.
fn listed(names: &[String]) -> String {
    const MOST_LISTED: usize = 12;
    match names.split_at_checked(MOST_LISTED) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
