//! From the tree of a game's files to one checked, immutable definition that knows where each value came from.
//!
//! [`Definition`] is made of the sections' types, so a reader that needs it lives apart from those types.

mod about;
mod amounts;
mod blanks;
pub(crate) mod boards;
mod cards;
mod charts;
mod effects;
mod fields;
mod game;
mod listing;
mod look;
mod names;
mod options;
mod outline;
mod phases;
mod pieces;
mod read;
mod seen_by;
mod shape;
mod teams;
mod timing;
mod values;
mod zones;

pub(crate) use about::About;
pub(crate) use amounts::{Amounts, Counts, ResourceSet};
pub(crate) use blanks::blank_of;
pub(crate) use boards::{Board, Boards, COMPASS, Lattice, Layout, Spot, TERRAIN};
pub(crate) use cards::{CardKind, Cards, MOST_CARDS};
pub(crate) use charts::{Axis, Chart, ChartCell, Picked, number_named};
pub(crate) use effects::{Amount, Effect, EffectUse, Modifier, OPERATIONS, OWN_EFFECT, Operation, Reach};
pub(crate) use fields::sentences;
pub(crate) use game::Definition;
pub(crate) use listing::{ChartListing, OptionListing};
pub(crate) use look::gallery::Gallery;
pub(crate) use look::text::{Run, TextSubject};
pub(crate) use look::{FacePart, INCH, Look, PictureMap, PictureName, PicturePlace, PictureStyle, Size};
pub(crate) use names::name_at;
pub(crate) use options::RuleOption;
pub(crate) use phases::{ARE_YOU_SURE, Action, Body, OpenStep, Phase, ROOT_PHASE, Step, StepKind, find_step};
pub(crate) use pieces::{Design, Die, MOST_PIECES, PieceKind, Side, StartingPiece};
pub(crate) use seen_by::SeenBy;
pub(crate) use shape::{Shape, Type};
pub(crate) use teams::Teams;
pub(crate) use timing::{Event, Hook, HookOrder, Moment};
pub(crate) use values::{IN_PLAY, ValueDef, Values};
pub(crate) use zones::{ZoneKind, Zones};
