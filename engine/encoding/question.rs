//! The features of a question: its topic, its words and numbers, and the things that it names.

use super::families::Family;
use super::features::FeatureNotes;
use crate::flow::{CardView, View};
use crate::state::{Prompt, Span};

/// Of the numbers in one text.
pub(super) const MOST_NUMBERS: usize = 4;

pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// A dash is a minus only at the start of a word.
pub(super) fn numbers_in(text: &str) -> impl Iterator<Item = f32> {
    let in_word = |word| {
        let digits = str::split(word, |letter: char| !letter.is_ascii_digit());
        let sign = move |place| if place == 1 && str::starts_with(word, '-') { -1.0 } else { 1.0 };
        digits.enumerate().filter_map(move |(place, digits)| Some(sign(place) * digits.parse::<f32>().ok()?))
    };
    text.split([' ', '(']).flat_map(in_word).take(MOST_NUMBERS)
}

/// The card at a place in a zone, as a choice names one.
pub(super) fn card_at<'v>(view: &'v View, (zone, place): &(String, usize)) -> Option<&'v CardView> {
    let (holder, name) = zone.rsplit_once('.').unwrap_or((&view.table.id, zone));
    let panel = view.fixed_panels().find(|panel| panel.id == holder)?;
    panel.zones.iter().find(|zone| zone.name == name)?.cards.get(*place)
}

impl FeatureNotes<'_> {
    pub(super) fn question(&mut self, view: &View, prompt: &Prompt, page: usize) {
        let families = self.families;
        self.add(1.0);
        self.number("page", page as f32);
        if !prompt.topic.is_empty() {
            self.within("topic", |notes| notes.number(&prompt.topic, 1.0));
        }
        if prompt.parts.is_empty() {
            self.prose(&prompt.text);
        } else {
            self.parts(&prompt.parts);
        }
        if prompt.picked > 0 {
            self.number("picked", prompt.picked as f32);
        }
        for card in prompt.chosen_cards.iter().filter_map(|chosen| card_at(view, chosen)?.id.as_deref()) {
            self.count("picked", Family::Cards, families.card(card));
        }
        self.named_piece("acting", view, prompt.piece.as_deref());
        for piece in prompt.parts.iter().filter_map(|part| part.piece.as_deref()) {
            self.named_piece("piece", view, Some(piece));
        }
    }

    pub(super) fn prose(&mut self, text: &str) {
        for word in words_in(text) {
            self.within("word", |notes| notes.within_text(word, |notes| notes.add(1.0)));
        }
        for (place, number) in numbers_in(text).enumerate() {
            self.within("number", |notes| notes.numbered(place, |notes| notes.add(number)));
        }
    }

    fn parts(&mut self, parts: &[Span]) {
        let (families, mut words) = (self.families, String::new());
        for part in parts {
            match part {
                Span { seat: None, card: None, cell: None, piece: None, text } => words.push_str(text),
                _ => words.push(' '),
            }
            self.count("seat", Family::Seats, part.seat.map(|seat| self.relative(seat)));
            self.count("card", Family::Cards, part.card.as_deref().and_then(|id| families.card(id)));
            self.count("cell", Family::Cells, part.cell.as_deref().and_then(|name| families.cell(name)));
        }
        self.prose(&words);
    }

    fn named_piece(&mut self, word: &str, view: &View, id: Option<&str>) {
        let Some(piece) = id.and_then(|id| view.pieces.iter().find(|piece| piece.panel.id == id)) else { return };
        let families = self.families;
        self.within(word, |notes| {
            notes.number(&piece.kind, 1.0);
            notes.count(
                "is",
                Family::Designs,
                piece.id.as_deref().and_then(|id| families.game.designs.get_index_of(id)),
            );
            notes.count("at", Family::Cells, piece.cell.as_deref().and_then(|name| families.cell(name)));
        });
    }
}
