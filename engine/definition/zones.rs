//! The places that hold cards, and who sees into them.

use indexmap::IndexMap;
use indexmap::map::Keys;
use smol_str::{SmolStr, format_smolstr};

use super::cards::Cards;
use super::values::SeenBy;
use crate::files::{Node, Reader, Span, keys, suggest};
use crate::value::{Cell, Class, Holder, Seat, Zone};

const MOST_ZONES: usize = 60_000;

#[derive(Debug)]
pub(crate) struct ZoneKind {
    pub label: String,
    pub per: Class,
    pub seen_by: SeenBy,
    /// Its face-up cards have their effects.
    pub in_play: bool,
    /// It is in play, or some effect works while its card is there.
    pub has_effects: bool,
    /// Kept in the card list's order, so that a card's place says nothing of when it came.
    pub sorted: bool,
    pub starts_shuffled: bool,
    /// Drawn as a count and a top card.
    pub pile: bool,
    /// Each place in it matters, so like cards are different choices.
    pub spread: bool,
    pub quiet: bool,
    pub internal: bool,
    /// Whether it may hold each card of the card list; empty if it may hold any.
    holds: Vec<bool>,
    /// The handle of the first zone of this kind; the other seats' or cells' follow it.
    pub first: usize,
    pub key: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Zones {
    pub kinds: IndexMap<String, ZoneKind>,
    /// Each zone's kind and holder, by handle.
    pub all: Vec<(usize, Holder)>,
    /// Each zone's stable name: `deck`, `seat0.hand` or `a1.tile`.
    pub ids: Vec<SmolStr>,
}

impl Zones {
    pub(super) fn read(
        reader: &Reader,
        section: Option<&Node>,
        players: usize,
        cells: Keys<SmolStr, (f64, f64)>,
    ) -> Self {
        let mut zones = Self::default();
        for (name, node) in reader.entries(section) {
            reader.check_property_name(name, node.key);
            let table = reader.table(node, &keys("zone"));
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
                Class::Cell => (0..cells.len()).map(|cell| Holder::Cell(Cell::at(cell))).collect(),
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
                has_effects: false,
                sorted: table.flag("sorted").unwrap_or(is_private),
                starts_shuffled: table.is("shuffled"),
                pile: table.is("pile"),
                spread: table.is("spread"),
                quiet: internal || table.is("quiet"),
                internal,
                holds: Vec::new(),
                first: zones.all.len(),
                key: node.key,
            };
            zones.ids.extend(holders.iter().map(|holder| match holder {
                Holder::Seat(seat) => format_smolstr!("seat{}.{name}", seat.0),
                Holder::Cell(cell) => format_smolstr!("{}.{name}", cells[cell.index()]),
                _ => name.into(),
            }));
            zones.all.extend(holders.into_iter().map(|holder| (zones.kinds.len(), holder)));
            zones.kinds.insert(name.to_owned(), kind);
        }
        zones
    }

    /// `holds = { kind = "hero" }` can be read only once the cards are.
    pub(super) fn read_holds(&mut self, reader: &Reader, section: Option<&Node>, cards: &Cards) {
        for (name, node) in section.into_iter().flat_map(Node::entries) {
            let Some(zone) = self.kinds.get_mut(name) else { continue };
            for (field, wanted) in reader.entries(node.get("holds")) {
                let Some((place, _, declared)) = cards.fields.get_full(field) else {
                    reader.complain(
                        wanted.key,
                        format!("there is no card field `{field}`"),
                        suggest(field, cards.fields.keys()),
                    );
                    continue;
                };
                let wanted: Vec<_> =
                    wanted.items().iter().filter_map(|item| declared.shape.value(reader, item)).collect();
                zone.holds.resize(cards.kinds.len(), true);
                zone.holds
                    .iter_mut()
                    .zip(cards.kinds.values())
                    .for_each(|(holds, card)| *holds &= wanted.contains(&card.fields[place]));
            }
        }
    }

    /// `card` is a place in the card list.
    pub fn may_hold(&self, zone: Zone, card: usize) -> bool {
        self.kind(zone).holds.get(card).is_none_or(|holds| *holds)
    }

    pub fn is_choosy(&self, zone: Zone) -> bool {
        !self.kind(zone).holds.is_empty()
    }

    #[inline]
    pub fn kind(&self, zone: Zone) -> &ZoneKind {
        &self.kinds[self.all[zone.index()].0]
    }

    pub fn kind_name(&self, zone: Zone) -> &str {
        self.kinds.get_index(self.all[zone.index()].0).map_or("", |(name, _)| name)
    }

    pub fn holder(&self, zone: Zone) -> Holder {
        self.all[zone.index()].1
    }

    #[inline]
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
                Some(Zone::at(kind.first + place))
            }
            _ => None,
        })
    }

    pub fn of_kind(&self, kind: usize) -> impl Iterator<Item = Zone> {
        (self.kinds[kind].first..self.all.len()).take_while(move |zone| self.all[*zone].0 == kind).map(Zone::at)
    }
}
