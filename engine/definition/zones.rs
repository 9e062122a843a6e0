//! The places that hold cards, and who sees into them.

use indexmap::IndexMap;

use super::reader::Reader;
use super::source::Span;
use super::tree::Node;
use super::value::{Cell, Class, Holder, Seat, Zone};
use super::values::SeenBy;

const MOST_ZONES: usize = 60_000;

#[derive(Debug)]
pub(crate) struct ZoneKind {
    pub label: String,
    pub per: Class,
    pub seen_by: SeenBy,
    /// Its face-up cards have their effects.
    pub in_play: bool,
    /// Kept in the card list's order, so that a card's place says nothing of when it came.
    pub sorted: bool,
    pub starts_shuffled: bool,
    /// Drawn as a count and a top card.
    pub pile: bool,
    /// Each place in it matters, so like cards are different choices.
    pub spread: bool,
    pub quiet: bool,
    pub internal: bool,
    /// The handle of the first zone of this kind; the other seats' or cells' follow it.
    pub first: usize,
    pub key: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Zones {
    pub kinds: IndexMap<String, ZoneKind>,
    /// Each zone's kind and holder, by handle.
    pub all: Vec<(usize, Holder)>,
}

impl Zones {
    pub(super) fn read(reader: &Reader, section: Option<&Node>, players: usize, cells: usize) -> Self {
        let mut zones = Self::default();
        for (name, node) in reader.entries(section) {
            reader.check_property_name(name, node.key);
            let table = reader.table(
                node,
                &["label", "per", "seen_by", "in_play", "sorted", "shuffled", "pile", "spread", "quiet", "internal"],
            );
            let per = table
                .one_of("per", &[("table", Class::Table), ("seat", Class::Seat), ("cell", Class::Cell)])
                .unwrap_or(Class::Table);
            table.require("seen_by", "\"all\"");
            let seen_by = SeenBy::read(table).unwrap_or(SeenBy::Nobody);
            let is_private = matches!(seen_by, SeenBy::Owner | SeenBy::Others);
            if is_private && per != Class::Seat {
                reader.complain(
                    node.key,
                    format!("the zone `{name}` has no owner to be seen by"),
                    "add `per = \"seat\"`",
                );
            }
            let holders: Vec<Holder> = match per {
                Class::Seat => (0..players).map(|seat| Holder::Seat(Seat::at(seat))).collect(),
                Class::Cell => (0..cells).map(|cell| Holder::Cell(Cell::at(cell))).collect(),
                _ => vec![Holder::Table],
            };
            if zones.all.len() + holders.len() > MOST_ZONES {
                reader.complain(
                    node.key,
                    format!("a game may have at most {MOST_ZONES} zones"),
                    "each seat's and each cell's counts as one",
                );
                continue;
            }
            let internal = table.is("internal");
            let kind = ZoneKind {
                label: table.label(name),
                per,
                seen_by,
                in_play: table.is("in_play"),
                sorted: table.flag("sorted").unwrap_or(is_private),
                starts_shuffled: table.is("shuffled"),
                pile: table.is("pile"),
                spread: table.is("spread"),
                quiet: internal || table.is("quiet"),
                internal,
                first: zones.all.len(),
                key: node.key,
            };
            zones.all.extend(holders.into_iter().map(|holder| (zones.kinds.len(), holder)));
            zones.kinds.insert(name.to_owned(), kind);
        }
        zones
    }

    pub fn kind(&self, zone: Zone) -> &ZoneKind {
        &self.kinds[self.all[zone.index()].0]
    }

    pub fn kind_name(&self, zone: Zone) -> &str {
        self.kinds.get_index(self.all[zone.index()].0).map_or("", |(name, _)| name)
    }

    pub fn holder(&self, zone: Zone) -> Holder {
        self.all[zone.index()].1
    }

    pub fn owner(&self, zone: Zone) -> Option<Seat> {
        if let Holder::Seat(seat) = self.holder(zone) { Some(seat) } else { None }
    }

    pub fn handles(&self) -> impl Iterator<Item = Zone> + use<> {
        (0..self.all.len()).map(Zone::at)
    }

    pub fn of_holder(&self, holder: Holder) -> impl Iterator<Item = Zone> {
        self.kinds.values().filter_map(move |kind| match (kind.per, holder) {
            (Class::Table, Holder::Table) => Some(Zone::at(kind.first)),
            (Class::Seat, Holder::Seat(Seat(place))) | (Class::Cell, Holder::Cell(Cell(place))) => {
                Some(Zone::at(kind.first + usize::from(place)))
            }
            _ => None,
        })
    }

    pub fn of_kind(&self, kind: usize) -> impl Iterator<Item = Zone> {
        (self.kinds[kind].first..self.all.len()).take_while(move |zone| self.all[*zone].0 == kind).map(Zone::at)
    }
}
