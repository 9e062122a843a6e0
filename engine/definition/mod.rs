//! From the tree of a game's files to one checked, immutable definition that knows where each value came from.

mod about;
mod amounts;
mod blanks;
mod boards;
mod cards;
mod charts;
mod effects;
mod fields;
mod listing;
mod look;
mod options;
mod phases;
mod pieces;
mod shape;
mod sight;
mod teams;
mod timing;
mod values;
mod zones;

use indexmap::IndexMap;

use crate::files::{
    Assembly, Changes, Code, Node, Problem, ProblemKind, Reader, Readings, ScriptLayer, SheetSummary, Snippet, Sources,
    Span, keys,
};
use crate::value::{Class, Seat, Value, Zone};

pub(crate) use about::About;
pub(crate) use amounts::{Amounts, Counts, ResourceSet};
pub(crate) use blanks::blank_of;
pub(crate) use boards::{Board, Boards, COMPASS, Lattice, Layout, SECTION_LENGTH, Spot, TERRAIN};
pub(crate) use cards::{CardKind, Cards, MOST_CARDS};
pub(crate) use charts::{Axis, Chart, ChartCell, Picked, number_named};
pub(crate) use effects::{Amount, Effect, EffectUse, Modifier, OPERATIONS, OWN_EFFECT, Operation, Reach};
pub(crate) use fields::sentences;
pub(crate) use listing::{ChartListing, OptionListing};
pub(crate) use look::{Gallery, INCH, Look, Map, Part, Picture, PictureName, PictureStyle, Place, Run, Size, Subject};
pub(crate) use options::RuleOption;
pub(crate) use phases::{ARE_YOU_SURE, Action, Body, OpenStep, Phase, ROOT_PHASE, Step, StepKind, find_step};
pub(crate) use pieces::{Design, Die, MOST_PIECES, PieceKind, Side, StartingPiece};
pub(crate) use shape::{Shape, Type};
pub(crate) use sight::SeenBy;
pub(crate) use teams::Teams;
pub(crate) use timing::{Event, Hook, HookOrder, Moment};
pub(crate) use values::{IN_PLAY, ValueDef, Values};
pub(crate) use zones::{ZoneKind, Zones};

/// Aligned so that the count of its `Arc`, which every thread changes, shares no cache line with what they read.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(crate) struct Definition {
    pub about: About,
    pub mods: Vec<String>,
    pub changes: Changes,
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
    pub script_names: Vec<(String, Span)>,
    pub sources: Sources,
}

impl Definition {
    /// Reads as much as it can. Gives no definition only if the files could not be put together.
    pub fn read(assembly: Assembly, players: Option<usize>) -> (Option<Self>, Vec<Problem>) {
        let Assembly { sources, root, layers, mods, chosen, mut problems, readings, changes, sheets, .. } = assembly;
        if problems.iter().any(|problem| problem.kind == ProblemKind::Toml) {
            return (None, problems);
        }
        let mut reader = Reader { readings, ..Reader::new(&sources) };
        let mut game = Self { mods, layers, readings, changes, sheets, ..Self::default() };
        game.read_sections(&mut reader, &root, &chosen, players);
        problems.extend(reader.problems.take());
        (game.snippets, game.script_names) = (reader.snippets.take(), reader.script_names.take());
        (Some(Self { sources, ..game }), problems)
    }

    fn read_sections(&mut self, reader: &mut Reader, root: &Node, chosen: &[(String, Node)], players: Option<usize>) {
        reader.table(root, &keys("file")).forbid(&["sheets"], "only a game's or a mod's own files can name sheets");
        let absent = Node::empty_table(root.span);
        let header = root.get("game").unwrap_or(&absent);
        self.about = About::read(reader, reader.table(header, &keys("game")), players);
        reader.numbers.insert("players".into(), self.players() as i64);
        self.constants = options::read_constants(reader, root.get("constants"));
        self.options = options::read_options(reader, root.get("options"), chosen);
        self.teams = Teams::read(reader, root.get("teams"), self.players(), self.about.most_players);
        reader.teams = self.teams.list.keys().cloned().collect();
        reader.resources = self.about.resources.clone();

        let reader = &*reader;
        let look_ahead = header.get("look_ahead").and_then(|node| reader.formula(node, 1..=10_000));
        self.about.look_ahead = look_ahead.map_or(self.about.look_ahead, |answers| answers as usize);
        let holders = reader.table(root.get("values").unwrap_or(&absent), &keys("holders"));
        self.boards = Boards::read(reader, root, self.players());
        let cell_sight = if self.boards.has_secrets { SeenBy::Board } else { SeenBy::All };
        self.table_values = values::read_values(reader, holders.get("table"), None, SeenBy::All);
        self.seat_values = values::read_values(reader, holders.get("seat"), Some("seat"), SeenBy::All);
        self.teams.add_value(reader, root.get("teams"), &mut self.seat_values);
        self.cell_values = values::read_values(reader, holders.get("cell"), Some("cell"), cell_sight);
        self.card_values = values::read_values(reader, holders.get("card"), Some("card"), SeenBy::All);
        if let (_, Some(own)) = self.card_values.insert_before(0, values::CANCELLED.into(), ValueDef::cancelled()) {
            reader.complain(own.key, "every card already has `cancelled`", "choose another name");
        }
        pieces::read_kinds(reader, root, self);
        self.zones = Zones::read(reader, root.get("zones"), self.players(), &self.boards);
        self.about.card_zone =
            header.get("card_zone").and_then(|node| reader.find(node, "zone", self.zones.kinds.keys()));
        self.events = timing::read_events(reader, root.get("events"), header);
        self.effects = effects::read_effects(reader, root.get("effects"), self);
        self.cards = cards::read_cards(reader, root, self);
        pieces::read_designs(reader, root.get("pieces"), self);
        self.zones.read_holds(reader, root.get("zones"), &self.cards);
        self.check_size(reader, holders.node.key);
        self.index_effects();
        self.charts = charts::read_charts(reader, root.get("charts"));
        self.actions = phases::read_actions(reader, root.get("actions"));
        self.phases = phases::read_phases(reader, root, &self.actions);
        let named_scripts = |section, variables: &[&str]| {
            reader
                .entries(root.get(section))
                .filter_map(|(name, node)| Some((name.to_owned(), reader.code(node, variables)?)))
                .collect()
        };
        self.invariants = named_scripts("invariants", &[]);
        self.differences = named_scripts("differences", &["seat"]);
        self.look = Look::read(reader, root, self);
        look::word_texts(reader, root, self);
    }

    fn check_size(&self, reader: &Reader, values: Span) {
        let copies = |card: &CardKind| card.copies * card.zone.map_or(0, |zone| self.zones.of_kind(zone).count());
        let cards: usize = self.cards.kinds.values().map(copies).sum();
        reader.has_room(
            self.boards.cells.len() * self.cell_values.len() + cards * self.card_values.len(),
            "values",
            values,
        );
    }

    /// Notes now what play would otherwise search for at every derived value and event.
    fn index_effects(&mut self) {
        self.standing_effects = (0..self.effects.len()).filter(|effect| self.effects[*effect].always).collect();
        for (place, kind) in self.zones.kinds.values_mut().enumerate() {
            kind.has_effects = kind.in_play || self.effects.values().any(|effect| effect.while_in == Some(place));
        }
        self.effect_zones = self.zones.handles().filter(|zone| self.zones.kind(*zone).has_effects).collect();
        let modified: Vec<_> = self
            .effects
            .values()
            .flat_map(|effect| &effect.modifiers)
            .flat_map(|modifier| modifier.values.clone())
            .collect();
        for (class, slot) in modified {
            let values = match class {
                Class::Table => &mut self.table_values,
                Class::Seat => &mut self.seat_values,
                Class::Card => &mut self.card_values,
                Class::Cell => &mut self.cell_values,
                Class::Piece(kind) => &mut self.pieces[kind].values,
            };
            values[slot].modified = true;
        }
        self.has_piece_effects = self.designs.values().any(|design| !design.effects.is_empty());
        self.has_cancelling = self.card_values[0].modified;
        self.has_values_for_play = self.card_values.values().any(|value| value.lasts_in_play);
        for hook in self.effects.values().flat_map(|effect| &effect.hooks) {
            self.events[hook.event].may_look_back |= hook.looks_back;
        }
    }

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
}

/// The key at an index of a map.
pub(crate) fn name_at<V>(map: &IndexMap<String, V>, index: usize) -> &str {
    map.get_index(index).map_or("", |(name, _)| name)
}
