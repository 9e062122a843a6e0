//! Gives each choice an action of its own: by its name if that is listed ahead, and else a numbered slot. If there are more
//! such choices than slots, the last action turns to the next page of them. Pages never turn back, so there is exactly one
//! way to each choice.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::families::{Families, Family};
use crate::flow::Refusal;
use crate::state::{Choice, Prompt};

/// The cards, cells and seats are listed even if there are more.
const MOST_LISTED: usize = 5_000;
/// Numbers are listed from the lowest that was offered to the highest, unless that makes more than this.
const LONGEST_RUN: u64 = 1_000;
const FEWEST_SLOTS: usize = 8;
const MOST_SLOTS: usize = 2_048;
const MORE: &str = "(more)";

#[derive(Debug)]
pub(super) struct Actions {
    listed: IndexSet<String, FxBuildHasher>,
    pub slots: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum ActionMeaning<'p> {
    /// The name of a choice.
    Answer(&'p str),
    NextPage,
}

impl<'p> ActionMeaning<'p> {
    pub fn name(self) -> &'p str {
        if let Self::Answer(name) = self { name } else { MORE }
    }

    pub fn of(action: usize, menu: &[(usize, Self)]) -> Result<Self, Refusal> {
        let found = menu.binary_search_by_key(&action, |(action, _)| *action);
        found.map(|place| menu[place].1).map_err(|_| Self::refusal(action))
    }

    pub fn refusal(action: usize) -> Refusal {
        Refusal::Illegal(format!("action {action} is not legal now"))
    }
}

impl Actions {
    pub fn count(&self) -> usize {
        self.listed.len() + self.slots + 1
    }

    pub fn names(&self) -> Vec<String> {
        let slots = (0..self.slots).map(|slot| format!("(slot {slot})"));
        self.listed.iter().cloned().chain(slots).chain([MORE.to_owned()]).collect()
    }

    fn unlisted<'p>(&self, prompt: &'p Prompt, page: usize) -> impl Iterator<Item = &'p Choice> {
        prompt.choices.iter().filter(|choice| !self.listed.contains(&choice.name)).skip(page * self.slots)
    }

    pub fn in_slots<'p>(&self, prompt: &'p Prompt, page: usize) -> impl Iterator<Item = &'p Choice> {
        self.unlisted(prompt, page).take(self.slots)
    }

    pub fn menu<'p>(&self, prompt: &'p Prompt, page: usize) -> Vec<(usize, ActionMeaning<'p>)> {
        let listed =
            |choice: &'p Choice| Some((self.listed.get_index_of(&choice.name)?, ActionMeaning::Answer(&choice.name)));
        let mut menu: Vec<_> = prompt.choices.iter().filter(|_| page == 0).filter_map(listed).collect();
        menu.sort_unstable_by_key(|(action, _)| *action);
        for (slot, choice) in self.unlisted(prompt, page).take(self.slots + 1).enumerate() {
            let meaning = if slot < self.slots { ActionMeaning::Answer(&choice.name) } else { ActionMeaning::NextPage };
            menu.push((self.listed.len() + slot, meaning));
        }
        menu
    }
}

/// The choices that trial games have offered.
#[derive(Default)]
pub(super) struct MetChoices {
    names: IndexMap<String, Sighted, FxBuildHasher>,
    /// For each question, the places of its choices' names.
    questions: Vec<Vec<usize>>,
}

struct Sighted {
    first_game: u64,
    has_recurred: bool,
}

/// `play:ace` is `play:` and `ace`, and `pawn+a1` is `pawn+` and `a1`.
fn stem_and_end(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['+', ':']).map_or(0, |joint| joint + 1))
}

impl MetChoices {
    pub fn note(&mut self, prompt: &Prompt, game: u64) {
        let place = |choice: &Choice| match self.names.get_full_mut(&choice.name) {
            Some((place, _, sighted)) => {
                sighted.has_recurred |= sighted.first_game != game;
                place
            }
            None => self.names.insert_full(choice.name.clone(), Sighted { first_game: game, has_recurred: false }).0,
        };
        self.questions.push(prompt.choices.iter().map(place).collect());
    }

    /// A name that came up in only one game stands for those that have yet to come up. The slots are for such names.
    pub fn into_actions(self, families: &Families) -> Actions {
        let game = &families.game;
        let seats: Vec<String> = game.seats().map(|seat| format!("seat{}", seat.index())).collect();
        let numbers = self.run_of_numbers();
        let kin = [families.members(Family::Cards), families.members(Family::Cells), &seats, &numbers];
        let kin = kin.map(|names| names.iter().map(String::as_str).collect::<IndexSet<_, FxBuildHasher>>());
        let mut listed = IndexSet::<String, FxBuildHasher>::default();
        for (name, sighted) in &self.names {
            let (stem, end) = stem_and_end(name);
            let has_room = |more: usize| listed.len() + more <= MOST_LISTED;
            match kin.iter().find(|names| names.contains(end)) {
                _ if listed.contains(name) => {}
                Some(names) if stem.is_empty() || sighted.has_recurred && has_room(names.len()) => {
                    listed.extend(names.iter().map(|end| format!("{stem}{end}")));
                }
                _ if sighted.has_recurred && has_room(1) => _ = listed.insert(name.clone()),
                _ => {}
            }
        }
        let is_unlisted: Vec<bool> = self.names.keys().map(|name| !listed.contains(name)).collect();
        let unlisted = |places: &Vec<usize>| places.iter().filter(|place| is_unlisted[**place]).count();
        let most_unlisted = self.questions.iter().map(unlisted).max().unwrap_or(0);
        Actions { listed, slots: (2 * most_unlisted).clamp(FEWEST_SLOTS, MOST_SLOTS) }
    }

    fn run_of_numbers(&self) -> Vec<String> {
        let numbers =
            || self.names.keys().filter_map(|name| name.parse::<i64>().ok().filter(|n| n.to_string() == *name));
        let ends =
            numbers().min().zip(numbers().max()).filter(|(lowest, highest)| highest.abs_diff(*lowest) < LONGEST_RUN);
        ends.into_iter().flat_map(|(lowest, highest)| lowest..=highest).map(|number| number.to_string()).collect()
    }
}
