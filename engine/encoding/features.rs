//! Features go by paths of words, such as `seat+1.hand.count`. Trial games find the paths, and each then has its place
//! in an observation. A path that speaks of one card or cell has a place for every other too.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::families::{Families, Family};
use crate::flow::View;
use crate::state::Prompt;

/// Up to here, an `f32` holds every whole number.
pub(super) const LARGEST: f32 = (1 << 24) as f32;
/// Paths that no trial game met share these places.
const SPARE_PLACES: usize = 32;
const MOST_FEATURES: usize = 1 << 19;

#[derive(Debug)]
struct FeatureBlock {
    path: String,
    family: Option<Family>,
    width: usize,
    /// The one trial game that it has come up in, if it has a word from a script in it. Such a word may never recur.
    only_game: Option<u64>,
}

/// The paths that trial games have met, by their keys.
#[derive(Debug, Default)]
pub(super) struct MetPaths(IndexMap<u64, FeatureBlock, FxBuildHasher>);

#[derive(Debug, Default)]
pub(super) struct Features {
    blocks: Vec<FeatureBlock>,
    /// By key, where each block starts.
    starts: FxHashMap<u64, usize>,
    /// Of all the blocks.
    width: usize,
}

impl MetPaths {
    /// In the order of their names, so that those of one thing lie together.
    pub fn into_features(self) -> Features {
        let mut room = MOST_FEATURES;
        let is_kept = |(_, block): &(u64, FeatureBlock)| {
            block.only_game.is_none() && room.checked_sub(block.width).inspect(|left| room = *left).is_some()
        };
        let mut kept: Vec<_> = self.0.into_iter().filter(is_kept).collect();
        kept.sort_by(|(_, a), (_, b)| (&a.path, a.family).cmp(&(&b.path, b.family)));
        let mut features = Features::default();
        for (key, block) in kept {
            features.starts.insert(key, features.width);
            features.width += block.width;
            features.blocks.push(block);
        }
        features
    }
}

impl Features {
    pub fn count(&self) -> usize {
        self.width + SPARE_PLACES
    }

    pub fn names(&self, families: &Families) -> Vec<String> {
        let mut names = Vec::with_capacity(self.count());
        for FeatureBlock { path, family, .. } in &self.blocks {
            match family {
                Some(family) => names.extend(families.members(*family).iter().map(|name| format!("{path}[{name}]"))),
                None => names.push(path.clone()),
            }
        }
        names.extend((0..SPARE_PLACES).map(|place| format!("spare.{place}")));
        names
    }
}

enum WalkPurpose<'a> {
    Finding { found: &'a mut MetPaths, game: u64, path: Vec<String> },
    Filling { features: &'a Features, numbers: &'a mut [f32] },
}

/// Takes down what one seat sees.
pub(super) struct FeatureNotes<'a> {
    purpose: WalkPurpose<'a>,
    pub families: &'a Families,
    pub seat: usize,
    /// A hash of the path so far.
    key: u64,
    /// The card, cell or the like that the notes are about.
    member: Option<(Family, usize)>,
    /// The path has a word in it that no declaration lists.
    is_free_text: bool,
}

impl<'a> FeatureNotes<'a> {
    fn new(purpose: WalkPurpose<'a>, families: &'a Families, seat: usize) -> Self {
        Self { purpose, families, seat, key: 0, member: None, is_free_text: false }
    }

    /// In the trial game with this number.
    pub fn finding(found: &'a mut MetPaths, game: u64, families: &'a Families, seat: usize) -> Self {
        Self::new(WalkPurpose::Finding { found, game, path: Vec::new() }, families, seat)
    }

    pub fn filling(features: &'a Features, numbers: &'a mut [f32], families: &'a Families, seat: usize) -> Self {
        Self::new(WalkPurpose::Filling { features, numbers }, families, seat)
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
        if let WalkPurpose::Finding { path, .. } = &mut self.purpose {
            path.push(word.to_owned());
        }
        describe(self);
        if let WalkPurpose::Finding { path, .. } = &mut self.purpose {
            path.pop();
        }
        self.key = outer;
    }

    /// For a word that a script has made.
    pub fn within_text(&mut self, word: &str, describe: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_free_text, true);
        self.within(word, describe);
        self.is_free_text = outer;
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
            WalkPurpose::Finding { found, game, path } => {
                let only_game = self.is_free_text.then_some(*game);
                if let Some(block) = found.0.get_mut(&key) {
                    block.only_game = block.only_game.filter(|first| Some(*first) == only_game);
                } else if found.0.len() < MOST_FEATURES {
                    let width = family.map_or(1, |family| self.families.members(family).len());
                    found.0.insert(key, FeatureBlock { path: path.join("."), family, width, only_game });
                }
            }
            WalkPurpose::Filling { features, numbers } => {
                let member = member.unwrap_or(0);
                let spare = || features.width + ((key % SPARE_PLACES as u64) as usize + member) % SPARE_PLACES;
                let place = features.starts.get(&key).map_or_else(spare, |start| start + member);
                numbers[place] = (numbers[place] + amount).clamp(-LARGEST, LARGEST);
            }
        }
    }
}
