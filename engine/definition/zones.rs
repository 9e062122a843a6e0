//! The places that hold cards, and who sees into them.

use indexmap::IndexMap;
use smol_str::{SmolStr, format_smolstr};

use super::boards::Boards;
use super::cards::Cards;
use super::seen_by::SeenBy;
use crate::files::{DataNode, DataReader, SourceSpan, keys, suggest};
use crate::value::{Cell, Class, Holder, Seat, Zone};

const MOST_ZONES: usize = 60_000;

#[derive(Debug)]
pub(crate) struct ZoneKind {
    pub label: String,
    pub per: Class,
    pub seen_by: SeenBy,
    /// Who knows which cards it holds, though not their order.
    pub known_to: SeenBy,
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
    /// Like cards lie in one pile.
    pub stacks: bool,
    /// Each card remembers the seat that it came from.
    pub is_trick: bool,
    pub quiet: bool,
    pub internal: bool,
    /// Whether it may hold each card of the card list; empty if it may hold any.
    holds: Vec<bool>,
    /// The handle of the first zone of this kind; the other seats' or cells' follow it.
    pub first: usize,
    pub key: SourceSpan,
}

#[derive(Debug, Default)]
pub(crate) struct Zones {
    pub kinds: IndexMap<String, ZoneKind>,
    /// Each zone's kind and holder, by handle.
    pub all: Vec<(usize, Holder)>,
    /// By handle, the seat that has the zone, or has the board that it is on.
    owners: Vec<Option<Seat>>,
    /// Each zone's stable name: `deck`, `seat0.hand` or `a1.tile`.
    pub ids: Vec<SmolStr>,
    /// Some zone is a trick, or is known to somebody.
    pub have_memory: bool,
}

impl Zones {
    pub(super) fn read(reader: &DataReader, section: Option<&DataNode>, players: usize, boards: &Boards) -> Self {
        let mut zones = Self::default();
        for (name, node) in reader.entries(section) {
            reader.check_property_name(name, node.key);
            let table = reader.table(node, &keys("zone"));
            let per = table
                .one_of("per", &[("table", Class::Table), ("seat", Class::Seat), ("cell", Class::Cell)])
                .unwrap_or(Class::Table);
            table.require("seen_by", "\"all\"");
            let seen_by = SeenBy::read(reader, table, "seen_by").unwrap_or(SeenBy::Nobody);
            let known_to = SeenBy::read(reader, table, "known_to").unwrap_or(SeenBy::Nobody);
            let has_owners =
                per == Class::Seat || per == Class::Cell && boards.list.iter().any(|board| board.owner.is_some());
            if (seen_by.needs_owner() || known_to.needs_owner()) && !has_owners {
                reader.complain(
                    node.key,
                    format!("the zone `{name}` has no owner to be seen by"),
                    "add `per = \"seat\"`",
                );
            }
            let holders: Vec<Holder> = match per {
                Class::Seat => (0..players).map(|seat| Holder::Seat(Seat::at(seat))).collect(),
                Class::Cell => boards.handles().map(Holder::Cell).collect(),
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
            let (internal, stacks, is_trick) = (table.is("internal"), table.is("stacks"), table.is("trick"));
            if stacks {
                table.forbid(&["sorted", "shuffled", "pile", "spread", "trick"], "this zone `stacks` its cards by id");
            }
            let kind = ZoneKind {
                label: table.label(name),
                per,
                seen_by,
                known_to,
                in_play: table.is("in_play"),
                has_effects: false,
                sorted: table.flag("sorted").unwrap_or(stacks || seen_by.needs_owner() && !is_trick),
                starts_shuffled: table.is("shuffled"),
                pile: table.is("pile"),
                spread: table.flag("spread").unwrap_or(is_trick),
                stacks,
                is_trick,
                quiet: internal || table.is("quiet"),
                internal,
                holds: Vec::new(),
                first: zones.all.len(),
                key: node.key,
            };
            zones.ids.extend(holders.iter().map(|holder| match holder {
                Holder::Seat(seat) => format_smolstr!("seat{}.{name}", seat.0),
                Holder::Cell(cell) => format_smolstr!("{}.{name}", boards.name(*cell)),
                _ => name.into(),
            }));
            zones.owners.extend(holders.iter().map(|holder| match *holder {
                Holder::Seat(seat) => Some(seat),
                Holder::Cell(cell) => boards.of(cell).owner,
                _ => None,
            }));
            zones.all.extend(holders.into_iter().map(|holder| (zones.kinds.len(), holder)));
            zones.have_memory |= is_trick || known_to != SeenBy::Nobody;
            zones.kinds.insert(name.to_owned(), kind);
        }
        zones
    }

    /// `holds = { kind = "hero" }` can be read only once the cards are.
    pub(super) fn read_holds(&mut self, reader: &DataReader, section: Option<&DataNode>, cards: &Cards) {
        for (name, node) in section.into_iter().flat_map(DataNode::entries) {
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
                    .for_each(|(holds, card)| *holds &= wanted.contains(&card.fields.values[place]));
            }
        }
    }

    /// A twin has been put after each card of the card list.
    pub(super) fn hold_twins_alike(&mut self) {
        for kind in self.kinds.values_mut() {
            kind.holds = kind.holds.iter().flat_map(|holds| [*holds; 2]).collect();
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
        self.owners[zone.index()]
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
