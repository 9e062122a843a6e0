//! A game in progress: where everything is, what has been input, and who has seen what.

mod audience;
mod blanking;
mod bookkeeping;
mod cards;
mod copying;
mod dice;
mod entry;
mod film;
mod frames;
mod graft;
pub(crate) mod guards;
mod guesses;
mod lasting;
mod leaving;
mod log;
mod memory;
mod names;
mod outcome;
mod pieces;
mod probe;
mod prompt;
mod random;
mod reader;
mod reads;
mod span;
mod tape;
mod teams;
mod unseen;
mod usage;
mod values;
mod world;
mod writer;

pub(crate) use audience::Audience;
pub use audience::Viewer;
pub(crate) use blanking::Blanking;
pub(crate) use bookkeeping::Bookkeeping;
pub(crate) use cards::{CardState, End, Pile};
pub(crate) use dice::Words;
pub(crate) use entry::{
    Author, Entry, Level, Line, footnotes, has_seen_dice_since_answering, lines, lines_met, shown_lines,
};
pub(crate) use film::{Film, Still};
pub(crate) use frames::{Clock, OpenState, PhaseFrame, Stage, Timer};
pub(crate) use guesses::{Guess, Guesses, Wish};
pub(crate) use lasting::{Attachment, Lasting, LastingKind, Terms};
pub(crate) use memory::{Seen, Sighting};
pub(crate) use names::Wording;
pub use outcome::Outcome;
pub(crate) use pieces::{Origin, PieceState};
pub(crate) use probe::{Asked, Listings, Probe};
pub use prompt::{ChanceRequest, Choice, Forbidden, Prompt, Risk};
pub(crate) use random::Random;
pub(crate) use reader::{Observer, Reader, Unseen};
pub(crate) use reads::Reads;
pub use span::Span;
pub use tape::Input;
pub(crate) use tape::{Lots, Stream, Tape};
pub(crate) use unseen::any_value;
pub(crate) use usage::Usage;
pub(crate) use values::ValueColumn;
pub(crate) use world::{Access, Interrupt, LongestStep, World};
pub(crate) use writer::{ASK_FIRST, Checkpoint, Speaker, Writer};

use crate::definition::Definition;
use crate::value::{Piece, Value};

/// Plain data, cloned at the start of each step.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct State {
    /// The table's values, then each seat's, each cell's and each card's.
    values: Vec<Value>,
    pub cards: Vec<CardState>,
    pub zones: Vec<Pile>,
    /// For each zone, the lowest-numbered zone that it has passed cards to or from unseen, directly or not.
    mixed_with: Vec<usize>,
    /// Every piece ever made, so that a handle is never reused.
    pub pieces: Vec<PieceState>,
    pub live_pieces: Vec<Piece>,
    /// The latest arrival in each cell; each piece names the one before it.
    newest_in_cell: Vec<Option<Piece>>,
    pub lasting: Vec<Lasting>,
    /// The phases in progress, outermost first.
    pub frames: Vec<PhaseFrame>,
    /// How many outcomes each stream of chance has given.
    stream_counts: Vec<u32>,
    /// Decides the order in which rules meet the cards of a shuffled zone.
    pub order_key: u64,
    /// Goes up whenever somebody may have learnt something, which is what bars an undo.
    pub news: u32,
    pub open_steps_begun: u32,
    /// Numbers that scripts record for simulation reports.
    pub measures: Vec<(smol_str::SmolStr, i64)>,
    /// How many passes the latest outermost repeating phase made, once it is over.
    pub past_rounds: u32,
    /// Set when a phase has hit its limit.
    pub capped: bool,
    pub outcome: Option<Outcome>,
    /// What each seat is called, if any player has given a name. No rule can read these.
    called: Option<std::sync::Arc<[String]>>,
    /// `None` unless a bot or the lab will ask what has been seen. No rule can read these.
    sightings: Option<std::sync::Arc<Vec<Sighting>>>,
    /// In an experiment, the card that is blank for one seat.
    blanking: Option<Blanking>,
}

impl State {
    /// The table before any rule has run.
    pub fn new(game: &Definition) -> Self {
        let mut state = Self {
            newest_in_cell: vec![None; game.boards.cells.len()],
            stream_counts: vec![0; Stream::count(game)],
            mixed_with: game.zones.handles().map(|zone| zone.0).collect(),
            ..Self::default()
        };
        state.lay_out_cards(game);
        state.start_values(game);
        state.start_teams(game);
        state.lay_out_pieces(game);
        state
    }

    /// The same table, with its shuffled cards in another order.
    pub fn shuffled_by(&self, order_key: u64) -> Self {
        let mut state = self.clone();
        state.order_key = order_key;
        state
    }
}
