//! Lays cards and pieces on pages in grids, so that each cut runs straight through, and their backs behind them.

use indexmap::IndexMap;
use serde::Serialize;

use super::inventory::{Inventory, custom_faces, dice_count};
use super::scale::PrintScale;
use super::{Holds, Page, PrintOptions, check_length};
use crate::definition::Definition;
use crate::files::Problem;
use crate::flow::PieceView;

/// Home printers cannot reach the edge. Three poker cards down a Letter page leave just this.
const MARGIN: f64 = 6.0;
/// Around a grid of pieces, for its crop marks.
const GAP: f64 = 12.0;
/// Cards lie on their sides only if so many times more then fit.
const WORTH_TURNING: f64 = 1.25;
/// For a die of the usual 16 millimetres.
const STICKER: f64 = 14.0;

#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrintedItem"))]
pub(super) enum Item {
    Card {
        id: String,
    },
    Back {
        name: String,
    },
    /// Its place in the printout's list.
    Piece {
        place: usize,
    },
}

/// One grid, of things of one size.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Lot {
    /// Of each, as it is read.
    size: [f64; 2],
    /// In degrees clockwise.
    turn: i32,
    pub slots: Vec<Slot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrintedSlot"))]
pub(super) struct Slot {
    centre: [f64; 2],
    pub item: Item,
}

#[derive(Clone)]
struct Cutout {
    front: Item,
    back: Option<Item>,
}

/// Both sides of one piece of paper.
struct Leaf {
    caption: &'static str,
    fronts: Vec<Lot>,
    backs: Vec<Lot>,
    /// How far down it is used.
    filled: f64,
}

pub(super) struct Cutter<'a> {
    wishes: &'a PrintOptions,
    leaves: Vec<Leaf>,
}

/// How things of one size lie on a page.
#[derive(Clone, Copy)]
struct Tessellation {
    size: [f64; 2],
    is_turned: bool,
    /// From one centre to the next, across and down the page.
    pitch: [f64; 2],
    columns: usize,
    rows: usize,
}

/// By their size, which is kept as bits so that it can be a key.
type Batches = IndexMap<[u64; 2], Vec<Cutout>>;

fn add(batches: &mut Batches, size: [f64; 2], things: impl Iterator<Item = Cutout>) {
    batches.entry(size.map(f64::to_bits)).or_default().extend(things);
}

impl<'a> Cutter<'a> {
    pub fn new(wishes: &'a PrintOptions) -> Self {
        Self { wishes, leaves: Vec::new() }
    }

    pub fn add_cards(&mut self, game: &Definition, inventory: &Inventory) -> Result<(), Problem> {
        let mut batches = Batches::new();
        for (card, count) in inventory.cards.iter().map(|(card, count)| (&game.cards.kinds[*card], *count)) {
            let size =
                game.face_of(card).size.or(self.wishes.card_size).or(game.look.printing.card).unwrap_or_default();
            let (front, back) = (Item::Card { id: card.id.to_string() }, Item::Back { name: card.back.to_string() });
            add(
                &mut batches,
                [size.width, size.height],
                std::iter::repeat_n(Cutout { front, back: Some(back) }, count),
            );
        }
        for (size, things) in batches {
            let grid = self.grid(size.map(f64::from_bits), MARGIN)?;
            let top = (self.wishes.paper.size()[1] - grid.rows as f64 * grid.pitch[1]) / 2.0;
            for pageful in things.chunks(grid.columns * grid.rows) {
                self.turn_page("Cards")?;
                self.lay(grid, top, pageful);
                self.leaves.last_mut().expect("one has just been added").filled = f64::INFINITY;
            }
        }
        Ok(())
    }

    /// Gives the list in which each is found.
    pub fn add_pieces(
        &mut self,
        game: &Definition,
        inventory: &Inventory,
        scale: &PrintScale,
    ) -> Result<Vec<PieceView>, Problem> {
        let (mut list, mut batches) = (Vec::<PieceView>::new(), Batches::new());
        let mut item = |piece: PieceView| {
            let recent = list.iter().rev().take(2).position(|other| *other == piece);
            list.extend(recent.is_none().then_some(piece));
            Item::Piece { place: list.len() - 1 - recent.unwrap_or(0) }
        };
        for lot in &inventory.pieces {
            for number in 1..=lot.count as u32 {
                let sides = lot.likeness.sides(game, number);
                let size = [scale.width_of(game, lot.likeness); 2];
                let mut sides = sides.into_iter().map(&mut item);
                match (sides.next(), self.wishes.backs) {
                    (Some(front), true) => add(&mut batches, size, [Cutout { front, back: sides.next() }].into_iter()),
                    // On one side of the paper, the other face lies beside its front.
                    (front, _) => add(
                        &mut batches,
                        size,
                        front.into_iter().chain(sides).map(|front| Cutout { front, back: None }),
                    ),
                }
            }
        }
        for kind in (0..game.pieces.len()).filter(|_| inventory.has_dice) {
            let faces = custom_faces(game, kind).unwrap_or_default().iter();
            let stickers: Vec<Item> = faces.map(|face| item(PieceView::die_face(game, kind, face))).collect();
            let all = std::iter::repeat_n(stickers, dice_count(game, kind)).flatten();
            add(&mut batches, [STICKER; 2], all.map(|front| Cutout { front, back: None }));
        }
        for (size, things) in batches {
            self.stack(self.grid(size.map(f64::from_bits), GAP)?, &things)?;
        }
        Ok(list)
    }

    fn grid(&self, size: [f64; 2], margin: f64) -> Result<Tessellation, Problem> {
        let room = self.wishes.paper.size().map(|length| length - 2.0 * margin);
        let lying = |is_turned: bool| {
            let pitch =
                if is_turned { [size[1], size[0]] } else { size }.map(|length| length + 2.0 * self.wishes.bleed);
            // Keeping columns in pairs keeps a piece's two faces together.
            let [columns, rows] = [0, 1].map(|axis| (room[axis] / pitch[axis] + 1e-9) as usize);
            let columns = if margin == GAP && columns > 4 { columns / 2 * 2 } else { columns };
            Tessellation { size, is_turned, pitch, columns, rows }
        };
        let holds = |grid: &Tessellation| (grid.columns * grid.rows) as f64;
        let (upright, turned) = (lying(false), lying(true));
        let best = if holds(&turned) >= holds(&upright) * WORTH_TURNING { turned } else { upright };
        let too_large = || {
            let message = format!("something of {} by {} mm does not fit on this paper", size[0], size[1]);
            Problem::new(message).hint("make it smaller, or do without bleed")
        };
        Some(best).filter(|grid| holds(grid) > 0.0).ok_or_else(too_large)
    }

    /// Fills what is left of the page, and then more.
    fn stack(&mut self, grid: Tessellation, mut things: &[Cutout]) -> Result<(), Problem> {
        while !things.is_empty() {
            let top = self.leaves.last().map_or(f64::INFINITY, |leaf| leaf.filled + GAP);
            let rows = ((self.wishes.paper.size()[1] - GAP - top) / grid.pitch[1] + 1e-9) as usize;
            let (these, rest) = things.split_at(things.len().min(rows * grid.columns));
            if these.is_empty() {
                self.turn_page("Pieces")?;
            } else {
                self.lay(grid, top, these);
            }
            things = rest;
        }
        Ok(())
    }

    fn turn_page(&mut self, caption: &'static str) -> Result<(), Problem> {
        self.leaves.push(Leaf { caption, fronts: Vec::new(), backs: Vec::new(), filled: 0.0 });
        check_length(self.leaves.len())
    }

    /// The page is turned over on its long edge, so a back is mirrored from left to right.
    fn lay(&mut self, grid: Tessellation, top: f64, things: &[Cutout]) {
        let (width, [right, down]) = (self.wishes.paper.size()[0], self.wishes.offset);
        let left = (width - grid.columns as f64 * grid.pitch[0]) / 2.0;
        let (mut fronts, mut backs) = (Vec::new(), Vec::new());
        for (place, Cutout { front, back }) in things.iter().cloned().enumerate() {
            let x = left + ((place % grid.columns) as f64 + 0.5) * grid.pitch[0];
            let y = top + ((place / grid.columns) as f64 + 0.5) * grid.pitch[1];
            fronts.push(Slot { centre: [x, y], item: front });
            backs.extend(back.map(|item| Slot { centre: [width - x + right, y + down], item }));
        }
        let (leaf, turn) =
            (self.leaves.last_mut().expect("a page is turned first"), if grid.is_turned { 90 } else { 0 });
        leaf.filled = top + things.len().div_ceil(grid.columns) as f64 * grid.pitch[1];
        leaf.fronts.push(Lot { size: grid.size, turn, slots: fronts });
        leaf.backs.push(Lot { size: grid.size, turn: -turn, slots: backs });
    }

    pub fn pages(self) -> Vec<Page> {
        let mut pages = Vec::new();
        for Leaf { caption, fronts, backs, .. } in self.leaves {
            pages.push(Page { caption: caption.into(), holds: Holds::Cuts { lots: fronts, is_reverse: false } });
            if self.wishes.backs {
                let holds = Holds::Cuts { lots: backs, is_reverse: true };
                pages.push(Page { caption: format!("{caption}, backs"), holds });
            }
        }
        pages
    }
}
