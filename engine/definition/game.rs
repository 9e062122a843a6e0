//! All that a game declares, and the questions that span its sections.

use indexmap::IndexMap;

use super::{
    About, Action, Amounts, Boards, Cards, Chart, Design, Effect, Event, Look, Phase, PieceKind, RuleOption, SeenBy,
    Shape, StartingPiece, StepKind, Teams, Values, Zones, name_at,
};
use crate::files::{Amendments, Code, Readings, ScriptLayer, SheetSummary, Snippet, SourceSpan, Sources};
use crate::value::{Class, Seat, Value, Zone};

/// Aligned so that the count of its `Arc`, which every thread changes, shares no cache line with what they read.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(crate) struct Definition {
    pub about: About,
    pub mods: Vec<String>,
    pub changes: Amendments,
    pub sheets: Vec<SheetSummary>,
    pub options: IndexMap<String, RuleOption>,
    pub constants: IndexMap<String, Value>,
    pub table_values: Values,
    pub seat_values: Values,
    pub card_values: Values,
    pub cell_values: Values,
    pub pieces: IndexMap<String, PieceKind>,
    pub designs: IndexMap<String, Design>,
    pub starting_pieces: Vec<StartingPiece>,
    pub boards: Boards,
    pub teams: Teams,
    pub zones: Zones,
    pub cards: Cards,
    pub events: IndexMap<String, Event>,
    pub effects: IndexMap<String, Effect>,
    /// The effects that are always in force.
    pub standing_effects: Vec<usize>,
    /// The zones in which a card may have an effect.
    pub effect_zones: Vec<Zone>,
    pub has_piece_effects: bool,
    pub has_cancelling: bool,
    /// Some value of a card starts afresh when the card leaves play.
    pub has_values_for_play: bool,
    /// Comparing unlike types is an error.
    pub is_strict: bool,
    pub readings: Readings,
    pub charts: IndexMap<String, Chart>,
    pub actions: IndexMap<String, Action>,
    pub phases: IndexMap<String, Phase>,
    /// What must hold between steps; `fuzz` and `test` check it.
    pub invariants: IndexMap<String, Code>,
    /// Ways in which seats start unalike, by which `sim` splits win rates.
    pub differences: IndexMap<String, Code>,
    pub look: Look,
    pub layers: Vec<ScriptLayer>,
    pub snippets: Vec<Snippet>,
    /// The names that scripts will write after a dot.
    pub script_names: Vec<(String, SourceSpan)>,
    pub sources: Sources,
}

impl Definition {
    pub fn players(&self) -> usize {
        self.about.seat_names.len()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.players()).map(Seat::at)
    }

    pub fn seat_name(&self, seat: Seat) -> &str {
        &self.about.seat_names[seat.index()]
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + use<> {
        [Class::Table, Class::Seat, Class::Card, Class::Cell]
            .into_iter()
            .chain((0..self.pieces.len()).map(Class::Piece))
    }

    #[inline]
    pub fn values(&self, class: Class) -> &Values {
        match class {
            Class::Table => &self.table_values,
            Class::Seat => &self.seat_values,
            Class::Card => &self.card_values,
            Class::Cell => &self.cell_values,
            Class::Piece(kind) => &self.pieces[kind].values,
        }
    }

    pub fn has_open_steps(&self) -> bool {
        self.phases.values().flat_map(|phase| &phase.steps).any(|step| matches!(step.kind, StepKind::Open(_)))
    }

    /// Whether its declarations let one seat know what another does not. Its scripts may too.
    pub fn declares_secrets(&self) -> bool {
        let mut steps = self.phases.values().flat_map(|phase| &phase.steps);
        self.declared_sights().any(|seen_by| seen_by != SeenBy::All)
            || steps.any(|step| matches!(step.kind, StepKind::Sealed { .. }))
    }

    fn declared_sights(&self) -> impl Iterator<Item = SeenBy> {
        let values = self.classes().flat_map(|class| self.values(class).values().map(|value| value.seen_by));
        let knowers = self.zones.kinds.values().map(|zone| zone.known_to).filter(|seen_by| *seen_by != SeenBy::Nobody);
        values
            .chain(self.zones.kinds.values().map(|zone| zone.seen_by))
            .chain(knowers)
            .chain(self.pieces.values().map(|piece| piece.seen_by))
            .chain(self.boards.list.iter().map(|board| board.seen_by))
    }

    pub fn has_hidden_pieces(&self) -> bool {
        self.pieces.values().any(|kind| kind.seen_by != SeenBy::All)
    }

    /// Whether it declares anything that some seat's view does not show.
    pub fn has_unshown_state(&self) -> bool {
        self.declares_secrets() || self.classes().any(|class| self.values(class).values().any(|value| value.internal))
    }

    /// Which parts of the content are invented in place of published ones.
    pub fn stand_ins(&self) -> Vec<String> {
        let cards = self.cards.kinds.values().filter(|kind| kind.stand_in).count();
        let charts = self.charts.values().filter(|chart| chart.has_stand_ins()).count();
        let pieces = self.designs.values().filter(|design| design.stand_in).count();
        let parts = [
            (cards > 0, format!("{cards} cards")),
            (pieces > 0, format!("{pieces} pieces")),
            (charts > 0, format!("{charts} charts")),
            (self.boards.stand_in, "the board".to_owned()),
        ];
        parts.into_iter().filter_map(|(present, words)| present.then_some(words)).collect()
    }

    /// Reads amounts in the terms of the first value or field that counts them all.
    pub fn read_amounts(&self, value: &Value) -> Result<(&Shape, Amounts), String> {
        let values = self.classes().flat_map(|class| self.values(class).values()).map(|value| &value.shape);
        let fields = self
            .pieces
            .values()
            .map(|kind| &kind.fields)
            .chain([&self.cards.fields])
            .flat_map(|fields| fields.values());
        let shapes = values.chain(fields.map(|field| &field.shape)).filter(|shape| shape.counts_resources());
        let mut readings = shapes.map(|shape| Amounts::read(value, &shape.resources).map(|amounts| (shape, amounts)));
        let first = readings.next().ok_or("this game has no value or field that counts resources")?;
        first.or_else(|fault| readings.find_map(Result::ok).ok_or(fault))
    }

    /// Whether a piece fills its cell: it has edges, or that is its shape.
    pub fn is_tile(&self, kind: usize, design: Option<usize>) -> bool {
        let own = design.and_then(|design| self.look.shapes.get(name_at(&self.designs, design)));
        let shape = own.or(self.look.shapes.get(name_at(&self.pieces, kind)));
        shape.is_some_and(|shape| shape == "tile")
            || design.is_some_and(|design| !self.designs[design].sides[0].edges.is_empty())
    }
}
