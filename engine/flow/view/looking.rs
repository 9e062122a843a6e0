//! Works out the parts of a view for one viewer.

use super::unplayed::fixed_symbol;
use super::{CardView, Counted, Panel, PieceView, ValueView, ZoneView};
use crate::definition::{Type, ValueDef, name_at};
use crate::mechanics::{Fallible, Play, derive};
use crate::state::guards::{self, Guard};
use crate::state::{Audience, State, Viewer};
use crate::value::{Card, Holder, Piece, Value, Zone};

/// A piece's height is counted no further.
const TALLEST_STACK: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Worded,
    /// Words that only repeat what ids and values say are left blank.
    Bare,
}

pub(super) struct Looking<'l, 'a> {
    pub play: &'l mut Play<'a>,
    pub state: &'l State,
    pub viewer: Viewer,
    pub detail: Detail,
}

impl Looking<'_, '_> {
    fn worded(&self, words: impl FnOnce() -> String) -> String {
        if self.detail == Detail::Worded { words() } else { String::new() }
    }

    fn label(&self, value: &Value) -> String {
        self.state.label(self.play.game(), value, self.viewer)
    }

    pub fn panel(&mut self, holder: Holder) -> Fallible<Panel> {
        let game = self.play.game();
        let zones = game.zones.of_holder(holder).filter(|zone| !game.zones.kind(*zone).internal);
        let is_table = holder == Holder::Table;
        let (state, viewer) = (self.state, self.viewer);
        let on_holder = state.lasting.iter().filter(|lasting| lasting.target == holder);
        let lasting = on_holder.filter(|lasting| state.lasting_audience(game, lasting).includes(viewer));
        Ok(Panel {
            id: if is_table { "game".into() } else { self.state.id(game, &holder.into()).into() },
            label: self.worded(|| if is_table { "Table".into() } else { self.label(&holder.into()) }),
            values: self.values(holder)?,
            zones: zones.map(|zone| self.zone(zone)).collect::<Fallible<_>>()?,
            lasting: lasting
                .map(|lasting| {
                    format!(
                        "{}{}{}",
                        self.label(lasting.label.as_value()),
                        lasting.uses.map_or_else(String::new, |uses| format!(" ({uses} left)")),
                        if lasting.dormant { " (to come)" } else { "" }
                    )
                })
                .collect(),
        })
    }

    fn values(&mut self, holder: Holder) -> Fallible<Vec<ValueView>> {
        let game = self.play.game();
        let mut shown = Vec::new();
        for (slot, (name, declared)) in game.values(self.state.class(holder)).iter().enumerate() {
            if declared.internal || !self.state.value_audience(game, holder, slot).includes(self.viewer) {
                continue;
            }
            self.play.meter.refuel()?;
            let mut parts = Vec::new();
            let value = if declared.derived {
                derive::work_out(self.play, holder, slot, Some(&mut parts))?
            } else {
                derive::value(self.play, holder, slot)?
            };
            if matches!(holder, Holder::Card(_)) && value == declared.start {
                continue;
            }
            let parts =
                parts.iter().filter(|_| parts.len() > 1).map(|part| self.label(part.words().as_value())).collect();
            let value = if matches!(holder, Holder::Seat(_)) && game.teams.slot == Some(slot) {
                game.team_label(&value)
            } else {
                value
            };
            shown.push(ValueView {
                name: name.clone(),
                label: self.worded(|| declared.label.clone()),
                value: self.json(declared, &value),
                parts,
                is_resources: declared.shape.kind == Type::Resources,
            });
        }
        Ok(shown)
    }

    /// Resources come in their declared order.
    fn json(&self, declared: &ValueDef, value: &Value) -> serde_json::Value {
        if let Some(counts) = value.as_map().filter(|_| declared.shape.kind == Type::Resources) {
            let count = |name| counts.get(name).and_then(Value::as_number).unwrap_or(0);
            return declared.shape.resources.iter().map(|name| (name.as_str(), count(name))).collect();
        }
        value.to_json(&|item| match item.as_str() {
            Some(spelling) if !guards::holds(Guard::WordedLists) => spelling.to_owned(),
            _ => self.label(item),
        })
    }

    fn zone(&mut self, zone: Zone) -> Fallible<ZoneView> {
        let zones = &self.play.game().zones;
        let kind = zones.kind(zone);
        let cards = self
            .state
            .cards_as_shown(self.play.game(), zone, self.viewer)
            .into_iter()
            .map(|card| self.card(card))
            .collect::<Fallible<_>>()?;
        let (game, state) = (self.play.game(), self.state);
        let counted = |kind: usize, count| {
            let card = &game.cards.kinds[kind];
            Counted { id: card.id.to_string(), name: card.name.clone(), count }
        };
        let (is_seen, is_known) =
            (state.zone_audience(game, zone).includes(self.viewer), state.knowers(game, zone).includes(self.viewer));
        let empty_piles = state.empty_piles(zone).map(|kind| counted(kind, 0)).collect();
        let contents = if is_known && !is_seen { state.contents(zone) } else { Vec::new() };
        let contents = contents.chunk_by(usize::eq).map(|copies| counted(copies[0], copies.len())).collect();
        let (name, label) = (zones.kind_name(zone).into(), kind.label.clone());
        Ok(ZoneView { name, label, pile: kind.pile, cards, stacks: kind.stacks, empty_piles, contents })
    }

    fn card(&mut self, card: Card) -> Fallible<CardView> {
        let game = self.play.game();
        let (kind, audience) = (self.state.card_kind(game, card), self.state.card_audience(game, card));
        let played_by = self.state.cards[card.index()].played_by().map(|seat| seat.index());
        let back = CardView { back: kind.back.to_string(), played_by, ..CardView::default() };
        if !audience.includes(self.viewer) {
            return Ok(back);
        }
        let face_up = audience == Audience::ALL;
        // Whether a card is cancelled matters only while it is in play.
        let is_in_play = face_up && game.zones.kind(self.state.zone_of(card)).in_play;
        let values =
            if is_in_play || game.card_values.len() > 1 { self.values(Holder::Card(card))? } else { Vec::new() };
        let values =
            values.into_iter().filter(|value| is_in_play || value.name != name_at(&game.card_values, 0)).collect();
        Ok(CardView {
            id: Some(kind.id.to_string()),
            name: self.worded(|| kind.name.clone()),
            summary: self.worded(|| game.cards.summary(kind)),
            text: self.worded(|| kind.text.clone()),
            face_up,
            values,
            ..back
        })
    }

    /// A value that the viewer cannot see is left blank.
    fn symbol(&mut self, piece: Piece) -> Fallible<String> {
        let (game, facts) = (self.play.game(), &self.state.pieces[piece.index()]);
        let (kind, holder) = (&game.pieces[facts.kind], Holder::Piece(piece));
        let field = |place| facts.field(game, place);
        let mut symbol = fixed_symbol(game, (kind, facts.design(game)), facts.owner, facts.origin.number, field);
        for (slot, name) in kind.values.keys().enumerate() {
            let placeholder = format!("{{{name}}}");
            if symbol.contains(&placeholder) {
                let is_seen = self.state.value_audience(game, holder, slot).includes(self.viewer);
                let value = if is_seen { derive::value(self.play, holder, slot)? } else { Value::Nothing };
                let words = if value.is_nothing() { String::new() } else { self.label(&value) };
                symbol = symbol.replace(&placeholder, &words);
            }
        }
        Ok(symbol)
    }

    pub fn piece(&mut self, piece: Piece) -> Fallible<PieceView> {
        let (game, facts) = (self.play.game(), &self.state.pieces[piece.index()]);
        let (design, side) = (facts.design(game), facts.side(game));
        let is_seen = |other: &Piece| self.state.piece_audience(game, *other).includes(self.viewer);
        let stack = facts.cell.into_iter().flat_map(|cell| self.state.newest_first(cell));
        let height = stack.skip_while(|other| *other != piece).skip(1).filter(is_seen).take(TALLEST_STACK).count();
        Ok(PieceView {
            height,
            id: facts.origin.design().map(|design| name_at(&game.designs, design).into()),
            name: design.map(|design| design.name.clone()).unwrap_or_default(),
            face: side.map(|side| side.face.clone()).unwrap_or_default(),
            about: self.worded(|| facts.about(game)),
            flipped: facts.is_flipped,
            turns: facts.turns.into(),
            edges: facts.edges(game, 0).map(Value::plain).collect(),
            is_die: self.state.is_die(game, piece),
            kind: name_at(&game.pieces, facts.kind).into(),
            owner: facts.owner.map(|seat| seat.index()),
            cell: facts.cell.map(|cell| game.boards.name(cell).to_string()),
            symbol: if self.detail == Detail::Worded { self.symbol(piece)? } else { String::new() },
            panel: self.panel(Holder::Piece(piece))?,
        })
    }
}
