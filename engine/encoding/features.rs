//! Features go by paths of words, such as `seat+1.hand.count`. Trial games find the paths, and each then has its place
//! in an observation. A path that speaks of one card or cell has a place for every other too.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::families::{Families, Family};
use crate::flow::View;
use crate::state::Prompt;

/// Up to here, an `f32` holds every whole number.
pub(super) const LARGEST: f32 = (1 << 24) as f32;
/// Paths that no trial game met share these places.
const SPARE_PLACES: usize = 16;
const MOST_FEATURES: usize = 1 << 19;

#[derive(Debug)]
struct Block {
    key: u64,
    path: String,
    family: Option<Family>,
    width: usize,
}

#[derive(Debug, Default)]
pub(super) struct Features {
    blocks: Vec<Block>,
    /// By key, where each block starts.
    starts: FxHashMap<u64, usize>,
    /// Of all the blocks.
    width: usize,
}

impl Features {
    pub fn count(&self) -> usize {
        self.width + SPARE_PLACES
    }

    fn add(&mut self, block: Block) {
        self.starts.insert(block.key, self.width);
        self.width += block.width;
        self.blocks.push(block);
    }

    /// In the order of their names, so that those of one thing lie together.
    pub fn sorted(mut self) -> Self {
        self.blocks.sort_by(|a, b| (&a.path, a.family).cmp(&(&b.path, b.family)));
        let mut sorted = Self::default();
        self.blocks.into_iter().for_each(|block| sorted.add(block));
        sorted
    }

    pub fn names(&self, families: &Families) -> Vec<String> {
        let mut names = Vec::with_capacity(self.count());
        for Block { path, family, .. } in &self.blocks {
            match family {
                Some(family) => names.extend(families.members(*family).iter().map(|name| format!("{path}[{name}]"))),
                None => names.push(path.clone()),
            }
        }
        names.extend((0..SPARE_PLACES).map(|place| format!("spare.{place}")));
        names
    }
}

enum Purpose<'a> {
    Finding { features: &'a mut Features, path: Vec<String> },
    Filling { features: &'a Features, numbers: &'a mut [f32] },
}

/// Takes down what one seat sees.
pub(super) struct Notes<'a> {
    purpose: Purpose<'a>,
    pub families: &'a Families,
    pub seat: usize,
    /// A hash of the path so far.
    key: u64,
    /// The card, cell or the like that the notes are about.
    member: Option<(Family, usize)>,
}

impl<'a> Notes<'a> {
    pub fn finding(features: &'a mut Features, families: &'a Families, seat: usize) -> Self {
        Self { purpose: Purpose::Finding { features, path: Vec::new() }, families, seat, key: 0, member: None }
    }

    pub fn filling(features: &'a Features, numbers: &'a mut [f32], families: &'a Families, seat: usize) -> Self {
        Self { purpose: Purpose::Filling { features, numbers }, families, seat, key: 0, member: None }
    }

    pub fn describe(&mut self, view: &View, prompt: Option<&Prompt>, page: usize) {
        self.view(view);
        if let Some(prompt) = prompt {
            self.within("question", |notes| notes.question(view, prompt, page));
        }
    }

    /// A seat's place in [`Family::Seats`].
    pub fn relative(&self, seat: usize) -> usize {
        let players = self.families.game.players();
        (seat + players - self.seat) % players
    }

    pub fn seat_word(&self, seat: Option<usize>) -> &'a str {
        seat.map_or("nobody", |seat| &self.families.members(Family::Seats)[self.relative(seat)])
    }

    pub fn within(&mut self, word: &str, describe: impl FnOnce(&mut Self)) {
        let outer = self.key;
        self.key = xxh3_64_with_seed(word.as_bytes(), outer);
        if let Purpose::Finding { path, .. } = &mut self.purpose {
            path.push(word.to_owned());
        }
        describe(self);
        if let Purpose::Finding { path, .. } = &mut self.purpose {
            path.pop();
        }
        self.key = outer;
    }

    pub fn numbered(&mut self, number: usize, describe: impl FnOnce(&mut Self)) {
        self.within(itoa::Buffer::new().format(number), describe);
    }

    /// Within one member, another is only a word, or there would be a place for every card in every cell.
    pub fn about(&mut self, family: Family, member: usize, describe: impl FnOnce(&mut Self)) {
        if self.member.is_some() {
            return self.within(&self.families.members(family)[member], describe);
        }
        self.member = Some((family, member));
        describe(self);
        self.member = None;
    }

    pub fn number(&mut self, word: &str, amount: f32) {
        self.within(word, |notes| notes.add(amount));
    }

    /// Counts one of a family's members, if there is one.
    pub fn count(&mut self, word: &str, family: Family, member: Option<usize>) {
        if let Some(member) = member {
            self.within(word, |notes| notes.about(family, member, |notes| notes.add(1.0)));
        }
    }

    /// Makes room for a whole family, whether or not a trial game comes to use it.
    pub fn expect(&mut self, word: &str, family: Family) {
        if self.member.is_none() && !self.families.members(family).is_empty() {
            self.within(word, |notes| notes.about(family, 0, |notes| notes.add(0.0)));
        }
    }

    pub fn add(&mut self, amount: f32) {
        let (family, member) = self.member.unzip();
        let key = self.key.wrapping_add(family.map_or(0, |family| family as u64 + 1));
        match &mut self.purpose {
            Purpose::Finding { features, path } => {
                let width = family.map_or(1, |family| self.families.members(family).len());
                if !features.starts.contains_key(&key) && features.width + width <= MOST_FEATURES {
                    features.add(Block { key, path: path.join("."), family, width });
                }
            }
            Purpose::Filling { features, numbers } => {
                let member = member.unwrap_or(0);
                let spare = || features.width + ((key % SPARE_PLACES as u64) as usize + member) % SPARE_PLACES;
                let place = features.starts.get(&key).map_or_else(spare, |start| start + member);
                numbers[place] = (numbers[place] + amount).clamp(-LARGEST, LARGEST);
            }
        }
    }
}
