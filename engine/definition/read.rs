//! Reads the sections of a game, each after those that it rests on.

use super::cards::read::read_cards;
use super::charts::read::read_charts;
use super::effects::read::read_effects;
use super::look::text::word_texts;
use super::phases::read::{read_actions, read_phases};
use super::pieces::designs::read_designs;
use super::pieces::kinds::read_kinds;
use super::{About, Boards, CardKind, Definition, Look, SeenBy, Teams, ValueDef, Zones, options, timing, values};
use crate::files::{Assembly, DataNode, DataReader, Problem, ProblemKind, SourceSpan, keys};
use crate::value::Class;

impl Definition {
    /// Reads as much as it can. Gives no definition only if the files could not be put together.
    pub fn read(assembly: Assembly, players: Option<usize>) -> (Option<Self>, Vec<Problem>) {
        let Assembly { sources, root, layers, mods, chosen, mut problems, readings, changes, sheets, .. } = assembly;
        if problems.iter().any(|problem| problem.kind == ProblemKind::Toml) {
            return (None, problems);
        }
        let mut reader = DataReader { readings, ..DataReader::new(&sources) };
        let mut game = Self { mods, layers, readings, changes, sheets, ..Self::default() };
        game.read_sections(&mut reader, &root, &chosen, players);
        problems.extend(reader.problems.take());
        (game.snippets, game.script_names) = (reader.snippets.take(), reader.script_names.take());
        (Some(Self { sources, ..game }), problems)
    }

    fn read_sections(
        &mut self,
        reader: &mut DataReader,
        root: &DataNode,
        chosen: &[(String, DataNode)],
        players: Option<usize>,
    ) {
        reader.table(root, &keys("file")).forbid(&["sheets"], "only a game's or a mod's own files can name sheets");
        let absent = DataNode::empty_table(root.span);
        let header = root.get("game").unwrap_or(&absent);
        self.about = About::read(reader, reader.table(header, &keys("game")), players);
        reader.numbers.insert("players".into(), self.players() as i64);
        self.constants = options::read_constants(reader, root.get("constants"));
        self.options = options::read_options(reader, root.get("options"), chosen);
        self.teams = Teams::read(reader, root.get("teams"), self.players(), self.about.most_players);
        reader.teams = self.teams.list.keys().cloned().collect();
        reader.resources = self.about.resources.clone();
        self.boards = Boards::read(reader, root, self.players());
        if has_cell_type(root) {
            reader.cells = self.boards.by_spelling();
        }

        let reader = &*reader;
        let look_ahead = header.get("look_ahead").and_then(|node| reader.formula(node, 1..=10_000));
        self.about.look_ahead = look_ahead.map_or(self.about.look_ahead, |answers| answers as usize);
        let holders = reader.table(root.get("values").unwrap_or(&absent), &keys("holders"));
        let cell_sight = if self.boards.has_secrets { SeenBy::Board } else { SeenBy::All };
        self.table_values = values::read_values(reader, holders.get("table"), None, SeenBy::All);
        self.seat_values = values::read_values(reader, holders.get("seat"), Some("seat"), SeenBy::All);
        self.teams.add_value(reader, root.get("teams"), &mut self.seat_values);
        self.cell_values = values::read_values(reader, holders.get("cell"), Some("cell"), cell_sight);
        self.card_values = values::read_values(reader, holders.get("card"), Some("card"), SeenBy::All);
        if let (_, Some(own)) = self.card_values.insert_before(0, values::CANCELLED.into(), ValueDef::cancelled()) {
            reader.complain(own.key, "every card already has `cancelled`", "choose another name");
        }
        read_kinds(reader, root, self);
        self.zones = Zones::read(reader, root.get("zones"), self.players(), &self.boards);
        self.about.card_zone =
            header.get("card_zone").and_then(|node| reader.find(node, "zone", self.zones.kinds.keys()));
        self.events = timing::read_events(reader, root.get("events"), header);
        self.effects = read_effects(reader, root.get("effects"), self);
        self.cards = read_cards(reader, root, self);
        read_designs(reader, root.get("pieces"), self);
        self.zones.read_holds(reader, root.get("zones"), &self.cards);
        self.check_size(reader, holders.node.key);
        self.index_effects();
        self.charts = read_charts(reader, root.get("charts"));
        self.actions = read_actions(reader, root.get("actions"));
        self.phases = read_phases(reader, root, &self.actions);
        let named_scripts = |section, variables: &[&str]| {
            reader
                .entries(root.get(section))
                .filter_map(|(name, node)| Some((name.to_owned(), reader.code(node, variables)?)))
                .collect()
        };
        self.invariants = named_scripts("invariants", &[]);
        self.differences = named_scripts("differences", &["seat"]);
        self.look = Look::read(reader, root, self);
        word_texts(reader, root, self);
    }

    fn check_size(&self, reader: &DataReader, values: SourceSpan) {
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
}

/// Whether anything is declared with `type = "cell"`. Other games are spared listing every cell's spellings.
fn has_cell_type(root: &DataNode) -> bool {
    fn declares(node: &DataNode) -> bool {
        node.get("type").and_then(DataNode::text) == Some("cell") || node.entries().any(|(_, inner)| declares(inner))
    }
    ["card_fields", "pieces", "values"].into_iter().filter_map(|section| root.get(section)).any(declares)
}
