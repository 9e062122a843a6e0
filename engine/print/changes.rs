//! What has to be printed again since an earlier version of a game.

use serde_json::{Value as Json, json};

use super::inventory::{Inventory, Likeness};
use super::listed;
use crate::definition::{CardKind, Definition, Gallery, PictureName, name_at};
use crate::files::LARGEST_PICTURE;
use crate::flow::Rules;
use crate::scene::CardFace;

struct Edition<'a> {
    game: &'a Definition,
    gallery: &'a Gallery,
    /// A save holds none, so beside one, pictures go by their names.
    compares_files: bool,
}

/// One sort of card or piece, as it was printed.
struct Printed {
    key: String,
    name: String,
    looks: Json,
    count: usize,
}

impl Edition<'_> {
    fn picture(&self, name: Option<&PictureName>) -> Json {
        let Some(name) = name else { return Json::Null };
        if !self.compares_files {
            return json!(name.text);
        }
        let bytes =
            self.gallery.place(name).and_then(|place| self.gallery.pictures[place].file.read(LARGEST_PICTURE).ok());
        json!(bytes.map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes)))
    }

    /// All that `[look]` says of something that goes by these names.
    fn hints<'n>(&self, names: impl Iterator<Item = &'n str>) -> Json {
        let look = &self.game.look;
        let of_name = |name: &str| {
            json!([
                look.colours.get(name),
                look.icons.get(name),
                look.shapes.get(name),
                self.picture(look.icon_pictures.get(name))
            ])
        };
        names.map(of_name).collect()
    }

    fn card(&self, card: &CardKind, count: usize) -> Printed {
        let game = self.game;
        let (slots, sort) = (CardFace::of(game, card, self.gallery).slots, game.sort_of(card).unwrap_or_default());
        let size = game.face_of(card).size.or(game.look.printing.card).unwrap_or_default();
        let looks = json!([
            slots,
            [size.width, size.height],
            card.back,
            self.picture(game.picture_of(card).as_ref()),
            self.picture(game.look.pictures.get(card.back.as_str())),
            self.hints([card.id.as_str(), &sort, &card.back].into_iter().chain(slots.icons())),
        ]);
        Printed { key: card.id.to_string(), name: card.name.clone(), looks, count }
    }

    fn piece(&self, likeness: Likeness, count: usize) -> Printed {
        let game = self.game;
        let design = likeness.design.map(|design| name_at(&game.designs, design));
        let owner = likeness.owner.map(|seat| game.about.seat_names[seat].as_str());
        let names: Vec<&str> =
            [owner, Some(name_at(&game.pieces, likeness.kind)), design].into_iter().flatten().collect();
        let own =
            likeness.design.iter().flat_map(|design| &game.designs[*design].sides).map(|side| side.picture.as_ref());
        let pictures = own.chain(names.iter().map(|name| game.look.pictures.get(*name))).map(|name| self.picture(name));
        let looks = json!([likeness.sides(game, 1), pictures.collect::<Json>(), self.hints(names.iter().copied())]);
        Printed { key: names.join(" "), name: likeness.name(game), looks, count }
    }

    fn all(&self, inventory: &Inventory) -> [Vec<Printed>; 2] {
        [
            inventory.cards.iter().map(|(card, count)| self.card(&self.game.cards.kinds[*card], *count)).collect(),
            inventory.pieces.iter().map(|lot| self.piece(lot.likeness, lot.count)).collect(),
        ]
    }
}

/// What to do with the set that was printed before.
#[derive(Default)]
struct Swaps {
    replaced: Vec<String>,
    added: Vec<String>,
    taken_out: Vec<String>,
}

impl Swaps {
    /// Gives how many of each are to be printed.
    fn between(&mut self, before: Vec<Printed>, now: &[Printed]) -> Vec<usize> {
        let mut before: indexmap::IndexMap<String, Printed> =
            before.into_iter().map(|old| (old.key.clone(), old)).collect();
        let so_many = |count: usize, printed: &Printed| format!("{count} × {}", printed.name);
        let mut counts = Vec::new();
        for new in now {
            let old = before.swap_remove(&new.key);
            let kept = old.as_ref().filter(|old| old.looks == new.looks).map_or(0, |old| old.count);
            match old {
                Some(old) if kept == 0 && old.name != new.name => {
                    self.replaced.push(format!("{} (was {})", new.name, old.name))
                }
                Some(_) if kept == 0 => self.replaced.push(new.name.clone()),
                _ if kept > new.count => self.taken_out.push(so_many(kept - new.count, new)),
                _ if kept < new.count => self.added.push(so_many(new.count - kept, new)),
                _ => {}
            }
            counts.push(new.count.saturating_sub(kept));
        }
        self.taken_out.extend(before.values().map(|old| so_many(old.count, old)));
        counts
    }
}

/// Leaves in the inventory only what the earlier set lacks, and gives remarks on what to swap.
pub(super) fn keep_changed(
    inventory: &mut Inventory,
    (rules, gallery): (&Rules, &Gallery),
    earlier: &Rules,
) -> Vec<String> {
    let old_gallery = earlier.gallery();
    let compares_files = !old_gallery.pictures.is_empty();
    let [cards, pieces] = Edition { game: &rules.game, gallery, compares_files }.all(inventory);
    let [old_cards, old_pieces] =
        Edition { game: &earlier.game, gallery: &old_gallery, compares_files }.all(&Inventory::of(earlier));
    let mut swaps = Swaps::default();
    inventory.cards.values_mut().zip(swaps.between(old_cards, &cards)).for_each(|(own, count)| *own = count);
    inventory.pieces.iter_mut().zip(swaps.between(old_pieces, &pieces)).for_each(|(lot, count)| lot.count = count);
    inventory.cards.retain(|_, count| *count > 0);
    inventory.pieces.retain(|lot| lot.count > 0);
    inventory.has_dice = false;

    // What is to come out is in no other way to be told, so all of it is named.
    let lists =
        [("Replace", listed(&swaps.replaced)), ("Add", listed(&swaps.added)), ("Take out", swaps.taken_out.join(", "))];
    let mut remarks: Vec<String> =
        lists.iter().filter(|(_, names)| !names.is_empty()).map(|(verb, names)| format!("{verb}: {names}.")).collect();
    if remarks.is_empty() {
        remarks.push("No card or piece has changed.".into());
    }
    if !compares_files && !gallery.pictures.is_empty() {
        remarks.push("The earlier game has no pictures with it, so pictures were compared only by name.".into());
    }
    remarks
}
