//! The features of a view: phases, values, cards and pieces.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::families::Family;
use super::features::FeatureNotes;
use crate::definition::{SeenBy, Values};
use crate::flow::{CardView, Panel, PieceView, ValueView, View, ZoneView};

/// Of a longer list, only the length and the words are noted beyond this.
const MOST_ITEMS: usize = 1_000;

impl FeatureNotes<'_> {
    pub(super) fn view(&mut self, view: &View) {
        let (game, own) = (&*self.families.game, self.seat);
        self.within("my_seat", |notes| {
            (0..game.players()).for_each(|seat| notes.numbered(seat, |notes| notes.add((seat == own).into())));
        });
        self.number("game_over", view.outcome.is_some().into());
        for phase in &view.phases {
            let numbered = phase.rsplit_once(' ').and_then(|(label, pass)| Some((label, pass.parse::<u32>().ok()?)));
            let (label, pass) = numbered.unwrap_or((phase, 1));
            self.within("phase", |notes| notes.number(label, pass as f32));
        }
        for seat in &view.ready {
            self.count("ready", Family::Seats, Some(self.relative(*seat)));
        }
        self.within("table", |notes| notes.panel(&view.table, &game.table_values));
        for (seat, panel) in view.seats.iter().enumerate() {
            self.within(self.seat_word(Some(seat)), |notes| notes.panel(panel, &game.seat_values));
        }
        for (cell, panel) in view.cells.iter().enumerate() {
            self.within("cell", |notes| {
                notes.about(Family::Cells, cell, |notes| notes.panel(panel, &game.cell_values))
            });
        }
        self.within("pieces", |notes| notes.pieces(&view.pieces));
    }

    fn panel(&mut self, panel: &Panel, declared: &Values) {
        for value in &panel.values {
            let may_be_hidden = declared[&value.name].seen_by != SeenBy::All;
            self.declared_value(value, declared, may_be_hidden);
        }
        for zone in &panel.zones {
            self.within(&zone.name, |notes| notes.zone(zone));
        }
        for label in &panel.lasting {
            self.within("lasting", |notes| notes.prose(label));
        }
    }

    /// If a view can leave the value out, a flag tells that from its being 0.
    fn declared_value(&mut self, ValueView { name, value, .. }: &ValueView, declared: &Values, may_be_left_out: bool) {
        self.within(name, |notes| {
            if may_be_left_out {
                notes.number("shown", 1.0);
            }
            let (words, families, is_list) = (&declared[name].shape.one_of, notes.families, value.is_array());
            for word in words.iter().filter(|word| families.labelled(word).is_none()) {
                notes.within(if is_list { "has" } else { "is" }, |notes| notes.number(word, 0.0));
            }
            notes.value(value);
        });
    }

    fn value(&mut self, value: &Json) {
        match value {
            Json::Null => {}
            Json::Bool(flag) => self.add((*flag).into()),
            Json::Number(number) => self.add(number.as_f64().unwrap_or(0.0) as f32),
            Json::String(word) => self.within("is", |notes| notes.word(word)),
            Json::Array(items) => {
                self.number("length", items.len() as f32);
                for word in items.iter().filter_map(Json::as_str) {
                    self.within("has", |notes| notes.word(word));
                }
                for (place, item) in items.iter().take(MOST_ITEMS).enumerate() {
                    self.numbered(place, |notes| notes.value(item));
                }
            }
            Json::Object(entries) => {
                for (key, item) in entries {
                    self.named(key, |notes| notes.value(item));
                }
            }
        }
    }

    fn word(&mut self, word: &str) {
        self.named(word, |notes| notes.add(1.0));
    }

    fn named(&mut self, word: &str, describe: impl FnOnce(&mut Self)) {
        match self.families.labelled(word) {
            Some((Family::Seats, seat)) => self.about(Family::Seats, self.relative(seat), describe),
            Some((family, member)) => self.about(family, member, describe),
            None => self.within_text(word, describe),
        }
    }

    fn zone(&mut self, zone: &ZoneView) {
        let families = self.families;
        let declared = &families.game.zones.kinds[&zone.name];
        self.number("count", zone.cards.len() as f32);
        self.expect("cards", Family::Cards);
        for known in &zone.contents {
            if let Some(kind) = families.card(&known.id) {
                self.within("holds", |notes| notes.about(Family::Cards, kind, |notes| notes.add(known.count as f32)));
            }
        }
        for (depth, card) in zone.cards.iter().rev().enumerate() {
            let Some(kind) = card.id.as_deref().and_then(|id| families.card(id)) else {
                self.within("backs", |notes| notes.number(&card.back, 1.0));
                continue;
            };
            self.about(Family::Cards, kind, |notes| {
                notes.number("cards", 1.0);
                if !declared.sorted {
                    notes.number("nearness_to_top", 1.0 / (1 + depth) as f32);
                }
                if card.face_up && declared.seen_by != SeenBy::All {
                    notes.number("face_up", 1.0);
                }
                notes.card_details(card);
            });
        }
    }

    fn card_details(&mut self, card: &CardView) {
        if card.played_by.is_some() {
            self.within("played_by", |notes| notes.number(notes.seat_word(card.played_by), 1.0));
        }
        for value in &card.values {
            self.declared_value(value, &self.families.game.card_values, true);
        }
    }

    /// Every piece counts in its cell. Those with more to tell are also listed, oldest first.
    fn pieces(&mut self, pieces: &[PieceView]) {
        let mut listed = FxHashMap::<(&str, Option<usize>), usize>::default();
        for piece in pieces {
            let cell = piece.cell.as_deref().and_then(|name| self.families.cell(name));
            let Panel { values, lasting, .. } = &piece.panel;
            let has_details = piece.id.is_some() || piece.turns > 0 || !values.is_empty() || !lasting.is_empty();
            let describe = |notes: &mut Self| {
                notes.number("count", 1.0);
                notes.count("at", Family::Cells, cell);
                if let Some(cell) = cell.filter(|_| piece.height > 0) {
                    notes.about(Family::Cells, cell, |notes| notes.number("height", piece.height as f32));
                }
                if has_details {
                    let place = listed.entry((&piece.kind, piece.owner)).or_default();
                    notes.numbered(*place, |notes| notes.piece(piece, cell));
                    *place += 1;
                }
            };
            self.within(&piece.kind, |notes| notes.within(notes.seat_word(piece.owner), describe));
        }
    }

    fn piece(&mut self, piece: &PieceView, cell: Option<usize>) {
        let game = &*self.families.game;
        self.add(1.0);
        self.count("is", Family::Designs, piece.id.as_deref().and_then(|id| game.designs.get_index_of(id)));
        if let Some(cell) = cell {
            let (across, down) = game.boards.cells[cell];
            self.number("on_board", 1.0);
            self.number("across", across as f32);
            self.number("down", down as f32);
        }
        if piece.flipped {
            self.number("flipped", 1.0);
        }
        if piece.turns > 0 {
            self.number("turns", piece.turns as f32);
        }
        self.panel(&piece.panel, &game.pieces[&piece.kind].values);
    }

    /// Makes room for a kind of piece that no trial game has shown.
    pub(super) fn expect_pieces(&mut self, kind: &str) {
        for owner in (0..self.families.game.players()).map(Some).chain([None]) {
            let describe = |notes: &mut Self| {
                notes.number("count", 0.0);
                notes.expect("at", Family::Cells);
            };
            self.within("pieces", |notes| notes.within(kind, |notes| notes.within(notes.seat_word(owner), describe)));
        }
    }
}
