//! What one viewer sees of a game. Everything here follows from the declared visibility; no card has an id of its own to be tracked by.

use serde::Serialize;

use super::game::Game;
use crate::definition::name_at;
use crate::files::Problems;
use crate::mechanics::{Fallible, Play, derive, snippets};
use crate::state::guards::{self, Guard};
use crate::state::{self, Audience, Level, Line, State, Viewer, World, shown_lines};
use crate::value::{Card, Class, Holder, Value, Zone};

/// How far somebody has read their log.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Bookmark {
    /// In lines.
    read: usize,
    /// The entries that are past changing and need not be looked at again, and how many lines they made.
    settled_entries: usize,
    settled_lines: usize,
}

/// The table, as one viewer sees it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The labelled phases in progress, outermost first, such as "Round 3".
    pub phases: Vec<String>,
    /// The seats that play is waiting for.
    pub waiting_for: Vec<usize>,
    /// In an open step, the seats that are ready.
    pub ready: Vec<usize>,
    /// What belongs to no seat.
    pub table: Panel,
    /// Each seat's values and zones.
    pub seats: Vec<Panel>,
    /// The cells that have values or zones.
    pub cells: Vec<Panel>,
    /// The pieces that the viewer can see, oldest first.
    pub pieces: Vec<PieceView>,
    /// How the game ended, once it has.
    pub outcome: Option<state::Outcome>,
}

/// The values and zones of the table, a seat, a cell or a piece.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Panel {
    /// Its stable name.
    pub id: String,
    /// What a player calls it.
    pub label: String,
    /// The values that the viewer can see.
    pub values: Vec<ValueView>,
    /// Its zones.
    pub zones: Vec<ZoneView>,
    /// The labels of the lasting modifiers and effects on it.
    pub lasting: Vec<String>,
}

/// One value.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValueView {
    /// As scripts write it.
    pub name: String,
    /// As players read it.
    pub label: String,
    /// A number, a flag, words, a list of those, or null.
    pub value: serde_json::Value,
    /// What a derived value is made of, if anything changes its base.
    pub parts: Vec<String>,
}

/// One zone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ZoneView {
    /// As scripts write it.
    pub name: String,
    /// As players read it.
    pub label: String,
    /// It is best drawn as a count and a top card.
    pub pile: bool,
    /// Its cards, bottom first; where their order is not known, those that are seen come first.
    pub cards: Vec<CardView>,
}

/// One card. If the viewer cannot see its face, all but `back` is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardView {
    /// Its id in the card list.
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its fields, in a few words.
    pub summary: String,
    /// Its text.
    pub text: String,
    /// What its back shows.
    pub back: String,
    /// Everybody sees it.
    pub face_up: bool,
    /// The values that play has given it.
    pub values: Vec<ValueView>,
}

/// One piece.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceView {
    /// Its kind.
    pub kind: String,
    /// Its owner.
    pub owner: Option<usize>,
    /// The name of its cell.
    pub cell: Option<String>,
    /// How it is drawn.
    pub symbol: String,
    /// Its names and values.
    pub panel: Panel,
}

/// One line of the log.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// The words.
    pub text: String,
    /// It opens a phase, or ends the game.
    pub heading: bool,
    /// Most readers will not want it.
    pub detail: bool,
    /// It tells a result that players should not miss.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub moment: bool,
    /// The workings behind it, such as a rule's id or a chart's row. Each is also a line of detail, just before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub footnotes: Vec<String>,
    /// The faces of the dice that it, or its footnotes, tell of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<i64>,
}

impl Game {
    /// What a viewer sees. It fails only if a derived value's script does.
    pub fn view(&self, viewer: Viewer) -> Result<View, Problems> {
        self.view_of(&self.state, viewer)
    }

    pub(crate) fn view_of(&self, state: &State, viewer: Viewer) -> Result<View, Problems> {
        self.look_at(state, &mut World::new(self.rules.game.clone(), state.clone()), viewer)
    }

    /// The same, in a world that may be noting what is read.
    pub(super) fn view_in(&self, world: &mut World, viewer: Viewer) -> Result<View, Problems> {
        self.look_at(&world.state.clone(), world, viewer)
    }

    /// `world` holds a copy of the state, for the scripts of derived values.
    fn look_at(&self, state: &State, world: &mut World, viewer: Viewer) -> Result<View, Problems> {
        let game = &*self.rules.game;
        world.live = self.setup.live;
        let view = self.rules.read_in("this", world, None, |play| {
            let mut looking = Looking { play, state, viewer };
            let phase_label = |frame: &state::Frame| {
                let phase = &game.phases[frame.phase];
                phase
                    .label
                    .as_ref()
                    .map(|label| if phase.repeats() { format!("{label} {}", frame.pass) } else { label.clone() })
            };
            let has_panels =
                !game.cell_values.is_empty() || game.zones.kinds.values().any(|zone| zone.per == Class::Cell);
            let pieces = state.live_pieces.iter().filter(|piece| state.piece_audience(game, **piece).includes(viewer));
            Ok(View {
                phases: state.frames.iter().filter_map(phase_label).collect(),
                waiting_for: self.prompts.iter().map(|prompt| prompt.seat).collect(),
                ready: state
                    .open_step()
                    .iter()
                    .flat_map(|open| open.seats.iter().zip(&open.ready))
                    .filter(|(_, ready)| **ready)
                    .map(|(seat, _)| seat.index())
                    .collect(),
                table: looking.panel(Holder::Table)?,
                seats: game.seats().map(|seat| looking.panel(Holder::Seat(seat))).collect::<Fallible<_>>()?,
                cells: game
                    .board
                    .handles()
                    .filter(|_| has_panels)
                    .map(|cell| looking.panel(Holder::Cell(cell)))
                    .collect::<Fallible<_>>()?,
                pieces: pieces.map(|piece| looking.piece(*piece)).collect::<Fallible<_>>()?,
                outcome: state.outcome.clone(),
            })
        });
        Ok(view?)
    }

    /// The log as a viewer has seen it. Later calls only add to the end, unless an answer is undone.
    pub fn log(&self, viewer: Viewer) -> Vec<LogLine> {
        self.unread_log(viewer, &mut Bookmark::default())
    }

    /// The lines after a bookmark, which is moved to the end.
    pub(crate) fn unread_log(&self, viewer: Viewer, bookmark: &mut Bookmark) -> Vec<LogLine> {
        let (from, settled) = (bookmark.settled_entries, self.fixed_log().max(bookmark.settled_entries));
        let line = |line: Line| {
            let footnotes = state::footnotes(&self.log, from + line.place, viewer);
            LogLine {
                text: line.words(&self.rules.game),
                heading: line.level() == Level::Heading,
                detail: line.level().is_detail(),
                moment: line.level() == Level::Moment,
                footnotes: footnotes.iter().map(|footnote| footnote.words(&self.rules.game)).collect(),
                dice: footnotes.iter().flat_map(Line::dice).chain(line.dice()).copied().collect(),
            }
        };
        let unread = shown_lines(&self.log[from..], viewer).skip(bookmark.read - bookmark.settled_lines);
        let unread: Vec<LogLine> = unread.map(line).collect();
        bookmark.read += unread.len();
        bookmark.settled_lines += shown_lines(&self.log[from..settled], viewer).count();
        bookmark.settled_entries = settled;
        unread
    }

    /// What a bookmark becomes after an undo.
    pub(crate) fn rewound(&self, viewer: Viewer, bookmark: Bookmark) -> Bookmark {
        Bookmark { read: bookmark.read.min(shown_lines(&self.log, viewer).count()), ..Bookmark::default() }
    }

    /// Each seat's score at the end: the game's own `score`, or else 1 for a win, -1 for a loss and 0 for a draw.
    pub fn scores(&self) -> Result<Vec<i64>, Problems> {
        let (game, winners) = (&self.rules.game, self.outcome().map_or(&[][..], |outcome| &outcome.winners));
        let Some(score) = game.about.score else {
            return Ok(game
                .seats()
                .map(|seat| if winners.contains(&seat.index()) { 1 } else { -i64::from(!winners.is_empty()) })
                .collect());
        };
        self.rules.read(&self.state, |play| snippets::number_for_each_seat(play, score))
    }
}

struct Looking<'l, 'a> {
    play: &'l mut Play<'a>,
    state: &'l State,
    viewer: Viewer,
}

impl Looking<'_, '_> {
    fn label(&self, value: &Value) -> String {
        self.state.label(self.play.game(), value, self.viewer)
    }

    fn panel(&mut self, holder: Holder) -> Fallible<Panel> {
        let game = self.play.game();
        let zones = game.zones.of_holder(holder).filter(|zone| !game.zones.kind(*zone).internal);
        let is_table = holder == Holder::Table;
        let (state, viewer) = (self.state, self.viewer);
        let on_holder = state.lasting.iter().filter(|lasting| lasting.target == holder);
        let lasting = on_holder.filter(|lasting| state.lasting_audience(game, lasting).includes(viewer));
        Ok(Panel {
            id: if is_table { "game".into() } else { self.state.id(game, &holder.into()).into() },
            label: if is_table { "Table".into() } else { self.label(&holder.into()) },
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
            let value = value.to_json(&|item| match item.as_str() {
                Some(spelling) if !guards::holds(Guard::WordedLists) => spelling.to_owned(),
                _ => self.label(item),
            });
            shown.push(ValueView { name: name.clone(), label: declared.label.clone(), value, parts });
        }
        Ok(shown)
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
        Ok(ZoneView { name: zones.kind_name(zone).into(), label: kind.label.clone(), pile: kind.pile, cards })
    }

    fn card(&mut self, card: Card) -> Fallible<CardView> {
        let game = self.play.game();
        let (kind, audience) = (self.state.card_kind(game, card), self.state.card_audience(game, card));
        let back = CardView { back: kind.back.to_string(), ..CardView::default() };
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
            name: kind.name.clone(),
            summary: game.cards.summary(kind),
            text: kind.text.clone(),
            face_up,
            values,
            ..back
        })
    }

    /// A value that the viewer cannot see is left blank.
    fn symbol(&mut self, piece: crate::value::Piece) -> Fallible<String> {
        let (game, facts) = (self.play.game(), &self.state.pieces[piece.index()]);
        let (kind, holder) = (&game.pieces[facts.kind], Holder::Piece(piece));
        let seat_symbol = facts.owner.map_or("#", |seat| &game.about.seat_symbols[seat.index()]);
        let mut symbol = kind
            .symbol
            .replace("{seat}", seat_symbol)
            .replace("{seat_lower}", &seat_symbol.to_lowercase())
            .replace("{number}", &facts.number.to_string());
        for (slot, name) in kind.values.keys().enumerate().filter(|_| kind.symbol.contains('{')) {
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

    fn piece(&mut self, piece: crate::value::Piece) -> Fallible<PieceView> {
        let (game, facts) = (self.play.game(), &self.state.pieces[piece.index()]);
        Ok(PieceView {
            kind: name_at(&game.pieces, facts.kind).into(),
            owner: facts.owner.map(|seat| seat.index()),
            cell: facts.cell.map(|cell| game.board.name(cell).to_string()),
            symbol: self.symbol(piece)?,
            panel: self.panel(Holder::Piece(piece))?,
        })
    }
}
