//! What a name can stand for, and which things of each sort a game has.

use indexmap::IndexSet;

use super::analysis::Analysis;
use crate::definition::OWN_EFFECT;
use crate::files::{DataNode, Folder, SourceSpan};
use crate::mechanics::check::HANDLES;
use crate::mechanics::{Declared, Meaning, NameKind, declared};
use crate::value::{Class, HandleKind};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Thing {
    Named(Sort, String),
    /// A script's own, with how many values it takes.
    Function(String, usize),
    /// One of Turnwright's or Rhai's, with how many values it is given.
    NativeFunction(String, usize),
    NativeProperty(HandleKind, String),
    /// `home` tells it from others of its name. `holds` is in words, and empty if it is not known.
    Variable {
        name: String,
        home: SourceSpan,
        holds: String,
    },
    /// A key of one of the tables in `keys.toml`.
    Key {
        table: String,
        key: String,
    },
    Roll(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Action,
    Board,
    Card,
    CardField,
    CardValue,
    Cell,
    CellField,
    CellValue,
    Chart,
    Constant,
    /// Any value of that name that has a `base`.
    DerivedValue,
    Effect,
    Event,
    EventField,
    Feature,
    /// Any that scripts define by that name.
    Function,
    Layer,
    Library,
    Link,
    Option,
    Phase,
    /// A kind of piece, or a piece in a kind's list.
    Piece,
    PieceField,
    PieceValue,
    /// Any value or field of that name.
    Property,
    Region,
    Resource,
    SeatValue,
    TableValue,
    Team,
    Verb,
    Zone,
}

/// Each sort, as `keys.toml` calls it, and where in the tree its things have their tables. `*` is any key.
const SORTS: [(Sort, &str, &[&str]); 32] = [
    (Sort::Action, "action", &["actions"]),
    (Sort::Board, "board", &["boards"]),
    (Sort::Card, "card", &["cards"]),
    (Sort::CardField, "card_field", &["card_fields"]),
    (Sort::CardValue, "card_value", &["values.card"]),
    (Sort::Cell, "cell", &["board.cells", "boards.*.cells"]),
    (Sort::CellField, "cell_field", &[]),
    (Sort::CellValue, "cell_value", &["values.cell"]),
    (Sort::Chart, "chart", &["charts"]),
    (Sort::Constant, "constant", &["constants"]),
    (Sort::DerivedValue, "derived_value", &[]),
    (Sort::Effect, "effect", &["effects"]),
    (Sort::Event, "event", &["events"]),
    (Sort::EventField, "event_field", &[]),
    (Sort::Feature, "feature", &["board.edges", "boards.*.edges"]),
    (Sort::Function, "function", &[]),
    (Sort::Layer, "layer", &[]),
    (Sort::Library, "library", &[]),
    (Sort::Link, "link", &[]),
    (Sort::Option, "option", &["options"]),
    (Sort::Phase, "phase", &["phases"]),
    (Sort::Piece, "piece", &["pieces", "dice", "pieces.*.list"]),
    (Sort::PieceField, "piece_field", &["pieces.*.fields"]),
    (Sort::PieceValue, "piece_value", &["pieces.*.values"]),
    (Sort::Property, "property", &[]),
    (Sort::Region, "region", &["board.regions", "boards.*.regions"]),
    (Sort::Resource, "resource", &[]),
    (Sort::SeatValue, "seat_value", &["values.seat"]),
    (Sort::TableValue, "table_value", &["values.table"]),
    (Sort::Team, "team", &["teams"]),
    (Sort::Verb, "verb", &[]),
    (Sort::Zone, "zone", &["zones"]),
];

/// The sorts whose names scripts give as text.
const NAME_KINDS: [(NameKind, Sort); 15] = [
    (NameKind::Phase, Sort::Phase),
    (NameKind::Card, Sort::Card),
    (NameKind::Cell, Sort::Cell),
    (NameKind::Link, Sort::Link),
    (NameKind::CellField, Sort::CellField),
    (NameKind::PieceKind, Sort::Piece),
    (NameKind::Chart, Sort::Chart),
    (NameKind::Event, Sort::Event),
    (NameKind::Effect, Sort::Effect),
    (NameKind::Verb, Sort::Verb),
    (NameKind::Layer, Sort::Layer),
    (NameKind::Region, Sort::Region),
    (NameKind::Feature, Sort::Feature),
    (NameKind::Team, Sort::Team),
    (NameKind::Property, Sort::Property),
];

/// Whether a holder is reached only through its global, so that no other value is likely to be it.
pub(super) fn is_only_a_global(holder: HandleKind) -> bool {
    matches!(holder, HandleKind::Options | HandleKind::Constants)
}

impl Thing {
    pub fn name(&self) -> &str {
        match self {
            Self::Named(_, name) | Self::NativeProperty(_, name) | Self::Variable { name, .. } => name,
            Self::Function(name, _) | Self::NativeFunction(name, _) | Self::Roll(name) => name,
            Self::Key { key, .. } => key,
        }
    }
}

impl Sort {
    pub fn called(word: &str) -> Self {
        SORTS.iter().find(|(_, own, _)| *own == word).expect("keys.toml names only these").0
    }

    pub fn of(kind: NameKind) -> Self {
        NAME_KINDS[kind as usize].1
    }

    pub fn noun(self) -> String {
        SORTS[self as usize].1.replace('_', " ")
    }

    fn of_property(class: Class, meaning: Meaning) -> Self {
        match (meaning, class) {
            (Meaning::Zone { .. }, _) => Self::Zone,
            (Meaning::CardField(_), _) => Self::CardField,
            (Meaning::CellField(_), _) => Self::CellField,
            (Meaning::Link(_), _) => Self::Link,
            (Meaning::PieceField(_), _) => Self::PieceField,
            (Meaning::Board { .. }, _) => Self::Board,
            (Meaning::Dice { .. }, _) => Self::Piece,
            (_, Class::Table) => Self::TableValue,
            (_, Class::Seat) => Self::SeatValue,
            (_, Class::Card) => Self::CardValue,
            (_, Class::Cell) => Self::CellValue,
            (_, Class::Piece(_)) => Self::PieceValue,
        }
    }
}

impl Analysis {
    pub fn names(&self, sort: Sort) -> IndexSet<String> {
        let game = self.game();
        if let Some((kind, _)) = NAME_KINDS.iter().find(|(_, own)| *own == sort) {
            let names = self.book.names(*kind).iter();
            return names.filter(|name| !name.starts_with(OWN_EFFECT)).map(String::from).collect();
        }
        match sort {
            Sort::Action => game.actions.keys().cloned().collect(),
            Sort::DerivedValue => {
                let values = game.classes().flat_map(|class| game.values(class));
                values.filter(|(_, value)| value.derived).map(|(name, _)| name.clone()).collect()
            }
            Sort::Zone => game.zones.kinds.keys().cloned().collect(),
            Sort::Resource => game.about.resources.iter().cloned().collect(),
            Sort::CardField => game.cards.fields.keys().chain(game.cards.scripts.keys()).cloned().collect(),
            Sort::Function => self.book.program.names.iter().map(|(name, ..)| name.to_owned()).collect(),
            Sort::Library => {
                Folder::library().files.keys().filter_map(|file| file.strip_suffix(".rhai")).map(String::from).collect()
            }
            _ => {
                let properties = HANDLES.into_iter().flat_map(|holder| self.properties(holder));
                properties.filter(|(own, _)| *own == sort).map(|(_, name)| name.to_owned()).collect()
            }
        }
    }

    /// Those that the game declares for a kind of holder.
    pub fn properties(&self, holder: HandleKind) -> IndexSet<(Sort, &str)> {
        let game = self.game();
        match holder {
            HandleKind::Options => game.options.keys().map(|name| (Sort::Option, name.as_str())).collect(),
            HandleKind::Constants => game.constants.keys().map(|name| (Sort::Constant, name.as_str())).collect(),
            HandleKind::Event => {
                let fields = game.events.values().flat_map(|event| &event.fields);
                fields.map(|name| (Sort::EventField, name.as_str())).collect()
            }
            _ => {
                let classes = game.classes().filter(|class| class.handle_kind() == holder);
                let of_class = |class| {
                    let sorted = move |Declared { name, meaning, .. }| (Sort::of_property(class, meaning), name);
                    declared(game, class).map(sorted)
                };
                classes.flat_map(of_class).collect()
            }
        }
    }

    /// The only words that a value, field or option of this name can hold, where it says.
    pub fn words_of(&self, name: &str) -> IndexSet<String> {
        let game = self.game();
        let values = game.classes().filter_map(|class| game.values(class).get(name)).map(|value| &value.shape);
        let fields = game.pieces.values().map(|kind| &kind.fields).chain([&game.cards.fields]);
        let shapes = values
            .chain(fields.filter_map(|fields| fields.get(name)).map(|field| &field.shape))
            .chain(game.options.get(name).map(|option| &option.shape));
        let on_cells = game.boards.fields.get(name).into_iter().flatten().filter_map(|value| value.as_str());
        shapes.flat_map(|shape| shape.one_of.iter().cloned()).chain(on_cells.map(String::from)).collect()
    }

    /// Those that a value or a card's field of this name counts.
    pub fn resources_of(&self, name: &str) -> IndexSet<String> {
        let game = self.game();
        let values = game.classes().filter_map(|class| game.values(class).get(name)).map(|value| &value.shape);
        let shapes = values.chain(game.cards.fields.get(name).map(|field| &field.shape));
        shapes.flat_map(|shape| &shape.resources).map(|resource| resource.as_str().to_owned()).collect()
    }

    /// A cell is known by its name on its own board, which is how its board's file writes it.
    pub fn has(&self, sort: Sort, name: &str) -> bool {
        let boards = &self.game().boards;
        match sort {
            Sort::Cell => boards.handles().any(|cell| boards.short_name(cell) == name),
            _ => self.names(sort).contains(name),
        }
    }

    /// A thing's own part of the tree.
    pub fn node_of(&self, sort: Sort, name: &str) -> Option<&DataNode> {
        SORTS[sort as usize].2.iter().find_map(|path| {
            let mut tables = vec![&self.tree];
            for key in path.split('.') {
                let entries = tables.into_iter().flat_map(DataNode::entries);
                tables = entries.filter(|(own, _)| key == "*" || *own == key).map(|(_, node)| node).collect();
            }
            tables.into_iter().find_map(|table| table.get(name))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_are_in_the_order_of_their_enums() {
        assert!(SORTS.iter().enumerate().all(|(place, (sort, ..))| *sort as usize == place));
        assert_eq!(NAME_KINDS.map(|(kind, _)| kind), NameKind::ALL);
    }

    #[test]
    fn every_sort_in_the_keys_is_known() {
        let lines = include_str!("../files/keys.toml").lines().filter(|line| !line.starts_with('#'));
        let types = lines.filter_map(|line| Some(line.split_once(": ")?.0));
        for sort in types.flat_map(|written| written.split(['+', '@']).skip(1)) {
            let word = sort.split(['=', ']', '}']).next().unwrap();
            assert_eq!(Sort::called(word).noun(), word.replace('_', " "));
        }
    }
}
