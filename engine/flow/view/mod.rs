//! What one viewer sees of a game. Everything here follows from the declared visibility; no card has an id of its own to be tracked by.

mod looking;
mod parts;
mod unplayed;

use self::looking::{Detail, Looking};
pub use self::parts::{CardView, Counted, LogLine, Panel, PieceView, ValueView, View, ZoneView};
use super::game::Game;
use super::rules::Rules;
use crate::files::Problems;
use crate::mechanics::{Fallible, snippets};
use crate::state::{self, Level, Line, State, Viewer, World, shown_lines};
use crate::value::{Class, Holder};

/// How far somebody has read their log.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Bookmark {
    /// In lines.
    read: usize,
    /// The entries that are past changing and need not be looked at again, and how many lines they made.
    settled_entries: usize,
    settled_lines: usize,
}

impl Game {
    /// What a viewer sees. It fails only if a derived value's script does.
    pub fn view(&self, viewer: Viewer) -> Result<View, Problems> {
        self.view_of(&self.state, viewer)
    }

    /// The same, without the labels, symbols and texts that are only for people to read.
    pub(crate) fn bare_view(&self, viewer: Viewer) -> Result<View, Problems> {
        let mut world = World::new(self.rules.game.clone(), State::clone(&self.state));
        self.look_at(&self.state, &mut world, viewer, Detail::Bare)
    }

    pub(crate) fn view_of(&self, state: &State, viewer: Viewer) -> Result<View, Problems> {
        self.look_at(state, &mut World::new(self.rules.game.clone(), state.clone()), viewer, Detail::Worded)
    }

    /// The same, in a world that may be noting what is read.
    pub(super) fn view_in(&self, world: &mut World, viewer: Viewer) -> Result<View, Problems> {
        self.look_at(&world.state.clone(), world, viewer, Detail::Worded)
    }

    fn look_at(&self, state: &State, world: &mut World, viewer: Viewer, detail: Detail) -> Result<View, Problems> {
        world.live = self.setup.live;
        let waiting_for = self.prompts.iter().map(|prompt| prompt.seat).collect();
        Ok(View { waiting_for, ..self.rules.look_at(state, world, viewer, detail)? })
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
                text: line.words(self.rules.wording()),
                parts: line.spans(self.rules.wording()),
                heading: line.level() == Level::Heading,
                detail: line.level().is_detail(),
                moment: line.level() == Level::Moment,
                footnotes: footnotes.iter().map(|footnote| footnote.words(self.rules.wording())).collect(),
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
    #[cfg(feature = "cli")]
    pub(crate) fn rewound(&self, viewer: Viewer, bookmark: Bookmark) -> Bookmark {
        Bookmark { read: bookmark.read.min(shown_lines(&self.log, viewer).count()), ..Bookmark::default() }
    }

    /// Each seat's score at the end: the game's own `score`, or else 1 for a win, -1 for a loss and 0 for a draw.
    pub fn scores(&self) -> Result<Vec<i64>, Problems> {
        let Some(score) = self.rules.game.about.score else { return Ok(self.results()) };
        self.rules.read(&self.state, |play| snippets::number_for_each_seat(play, score))
    }

    /// For each seat, 1 for a win, -1 for a loss and 0 for a draw.
    pub(crate) fn results(&self) -> Vec<i64> {
        let winners = self.outcome().map_or(&[][..], |outcome| &outcome.winners);
        let has_losers = !winners.is_empty() || self.outcome().is_some_and(|outcome| outcome.lost);
        let result = |seat| if winners.contains(&seat) { 1 } else { -i64::from(has_losers) };
        (0..self.rules.game.players()).map(result).collect()
    }
}

impl Rules {
    /// The whole table, before any rule has run.
    #[cfg(feature = "cli")]
    pub(crate) fn view_of_start(&self) -> Result<View, Problems> {
        let mut world = World::new(self.game.clone(), State::clone(&self.start));
        self.look_at(&self.start, &mut world, Viewer::Referee, Detail::Worded)
    }

    /// `world` holds a copy of the state, for the scripts of derived values.
    fn look_at(&self, state: &State, world: &mut World, viewer: Viewer, detail: Detail) -> Result<View, Problems> {
        let game = &*self.game;
        let view = self.read_in("this", world, None, |play| {
            let mut looking = Looking { play, state, viewer, detail };
            let phase_label = |frame: &state::PhaseFrame| {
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
                waiting_for: Vec::new(),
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
                    .boards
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
}
