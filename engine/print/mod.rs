//! A game on paper. This decides what goes where on each page, and the page's own scripts draw it, as they do the table.
//!
//! Lengths are in millimetres.

mod appendix;
mod boards;
mod changes;
mod cutting;
mod html;
mod inventory;
mod reference;
mod wishes;

use serde::Serialize;

use self::boards::{BoardPage, Scale};
use self::cutting::{Cutter, Item, Lot};
pub(crate) use self::html::POLICY;
use self::inventory::Inventory;
use self::reference::ChartPart;
pub(crate) use self::wishes::{Matter, Paper, Wishes, bleed, offset};
use crate::definition::Gallery;
use crate::files::{Problem, ProblemKind};
use crate::flow::{PieceView, Rules};
use crate::hosting::Scene;

const MOST_PAGES: usize = 1_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Printout {
    scene: Scene,
    paper: [f64; 2],
    wishes: Wishes,
    /// How far finished cards' and backs' pictures already run past the cut.
    art_bleed: f64,
    /// Each side of each different piece.
    pieces: Vec<PieceView>,
    pub pages: Vec<Page>,
    pub cards: usize,
    pub piece_count: usize,
    /// What somebody who prints it should know.
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub gallery: Gallery,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrintedPage"))]
pub(crate) struct Page {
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
    pub fn of(rules: &Rules, wishes: Wishes, earlier: Option<&Rules>) -> Result<Self, Problem> {
        let gallery = rules.gallery();
        let scene = Scene::of_rules(rules, &gallery);
        let mut inventory = Inventory::of(rules);
        let mut remarks = match earlier {
            Some(earlier) => changes::keep_changed(&mut inventory, (rules, &gallery), earlier),
            None => inventory.remarks(rules),
        };
        let is_wanted = |matter| wishes.only.is_empty() || wishes.only.contains(&matter);
        let is_wanted_whole = |matter| is_wanted(matter) && earlier.is_none();
        let scale = Scale::of(&rules.game, &scene, wishes.paper);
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

    /// The places in the gallery of the pictures that are printed. Only cards' are many, so only those are sifted.
    fn pictures(&self) -> impl Iterator<Item = usize> {
        let lots = self.pages.iter().flat_map(|page| match &page.holds {
            Holds::Cuts { lots, .. } => &lots[..],
            _ => &[],
        });
        let on_cards = lots.flat_map(|lot| &lot.slots).filter_map(|slot| match &slot.item {
            Item::Card { id } if !self.wishes.saves_ink => self.scene.cards[id].picture,
            _ => None,
        });
        (0..self.gallery.common).chain(on_cards).collect::<indexmap::IndexSet<_>>().into_iter()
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
pub(crate) fn counted(count: usize, noun: &str) -> String {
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
