//! Trial games, which find the choices and features that a game's declarations do not list.

use rustc_hash::FxHashSet;

use super::actions::{Actions, MetChoices};
use super::families::Families;
use super::features::{FeatureNotes, Features, MetPaths};
use crate::bots::Bot;
use crate::files::Problems;
use crate::flow::{Director, Game, Rules, Setup};
use crate::state::{Input, Random, Viewer};
use crate::stop;

const MOST_GAMES: u64 = 400;
const FEWEST_GAMES: u64 = 4;
const LONGEST_GAME: usize = 1_500;
/// In all, and half of it in one game. It is not counted in time, so that every machine plays the same trials.
const MOST_WORK: usize = 30_000;
/// A look at the table is one unit of work, and one more for each so many choices, cards, pieces and cells.
const THINGS_IN_A_UNIT: usize = 50;
const FUEL_IN_A_UNIT: u64 = 10_000;
/// It may have been a script that ran away.
const WORK_OF_A_FAILURE: usize = 1_000;
/// The game's own bot plays every other game, with a random answer once in so many.
const ANSWERS_TO_A_SLIP: usize = 10;

/// What held in every trial game. A rare line of play may still be an exception.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habits {
    /// Something was left to chance.
    pub has_chance: bool,
    /// One seat may know what another does not.
    pub has_secrets: bool,
    /// As many seats won as lost.
    pub wins_cancel_out: bool,
    /// The scores added up to nothing.
    pub scores_cancel_out: bool,
    /// The order in which a script listed a shuffled zone decided something.
    pub order_matters: bool,
}

struct Trials<'a> {
    families: &'a Families,
    bot: Bot,
    offered: MetChoices,
    found: MetPaths,
    habits: Habits,
    kinds_of_piece: FxHashSet<String>,
    work: usize,
    played: u64,
    finished: u64,
}

pub(super) fn play(rules: &Rules, families: &Families) -> Result<(Actions, Features, Habits), Problems> {
    let habits = Habits {
        has_secrets: rules.book.has_secrets || rules.book.has_unshown_state,
        wins_cancel_out: true,
        scores_cancel_out: true,
        ..Habits::default()
    };
    let (offered, found, kinds_of_piece) = Default::default();
    let bot = Bot::usual(rules);
    let mut trials = Trials { families, bot, offered, found, habits, kinds_of_piece, work: 0, played: 0, finished: 0 };
    let mut failures = Vec::new();
    // What this thread has already worked out would cost no fuel.
    rules.forget_dice();
    while trials.wants_more() && !stop::is_requested() {
        if let Err(problems) = trials.try_one(rules) {
            failures.push(problems);
            trials.work += WORK_OF_A_FAILURE;
        }
        trials.played += 1;
    }
    // A rare failure is left to be met in play, where the game that leads to it is at hand.
    if failures.len() as u64 == trials.played && !failures.is_empty() {
        return Err(failures.swap_remove(0));
    }
    Ok(trials.conclude())
}

impl Trials<'_> {
    fn wants_more(&self) -> bool {
        self.played < FEWEST_GAMES || self.played < MOST_GAMES && self.work < MOST_WORK
    }

    /// A game that fails only while the order of shuffled zones is checked shows that the order matters.
    fn try_one(&mut self, rules: &Rules) -> Result<(), Problems> {
        if !self.habits.order_matters && self.play_one(rules, true).is_ok() {
            return Ok(());
        }
        self.play_one(rules, false)?;
        (self.habits.order_matters, self.habits.has_chance) = (true, true);
        Ok(())
    }

    fn play_one(&mut self, rules: &Rules, checks_order: bool) -> Result<(), Problems> {
        let (number, most_work) = (self.played, self.work + MOST_WORK / 2);
        let mut luck = Random::new(0, "trials", number);
        let director = Director { checks_order, ..Director::default() }.into();
        let mut game = Game::start(rules, Setup::seeded(luck.seed()), director, rules.start.clone(), Vec::new())?;
        for _ in 0..LONGEST_GAME {
            self.work += (game.fuel_spent / FUEL_IN_A_UNIT) as usize;
            let Some(prompt) = game.prompts().first().filter(|_| self.work < most_work && !stop::is_requested()) else {
                break;
            };
            let seat = prompt.seat;
            self.offered.note(prompt, number);
            self.look(&game, seat)?;
            if luck.one_in(4) {
                self.look(&game, luck.below(rules.game.players()))?;
            }
            // A script may keep an answer in a variable, where no view shows it.
            self.habits.has_secrets |= game.step_inputs().iter().filter_map(Input::answerer).any(|other| other != seat);
            let is_advised = number % 2 == 1 && self.bot != Bot::random() && !luck.one_in(ANSWERS_TO_A_SLIP);
            let advice = is_advised.then(|| self.bot.choose(&game, seat).ok().flatten()).flatten();
            let name = advice.unwrap_or_else(|| prompt.choices[luck.below(prompt.choices.len())].name.clone());
            game.answer(seat, &name)?;
        }
        self.review(&game, &mut luck)
    }

    fn look(&mut self, game: &Game, seat: usize) -> Result<(), Problems> {
        let (view, prompt) = (game.bare_view(Viewer::Seat(seat))?, game.prompt(seat));
        FeatureNotes::finding(&mut self.found, self.played, self.families, seat).describe(&view, prompt, 0);
        for piece in &view.pieces {
            if !self.kinds_of_piece.contains(&piece.kind) {
                self.kinds_of_piece.insert(piece.kind.clone());
            }
        }
        let choices = prompt.map_or(0, |prompt| prompt.choices.len());
        self.work += 1 + (choices + game.state.cards.len() + view.pieces.len() + view.cells.len()) / THINGS_IN_A_UNIT;
        Ok(())
    }

    fn review(&mut self, game: &Game, luck: &mut Random) -> Result<(), Problems> {
        // A long step is not checked as it is played.
        let is_shuffled = !game.state.cards.is_empty();
        self.habits.order_matters = self.habits.order_matters || is_shuffled && !game.is_same_under(luck.seed());
        self.habits.has_chance |=
            self.habits.order_matters || game.inputs().iter().any(|input| matches!(input, Input::Chance { .. }));
        if game.outcome().is_none() {
            return Ok(());
        }
        let cancel_out = |numbers: Vec<i64>| numbers.into_iter().map(i128::from).sum::<i128>() == 0;
        self.finished += 1;
        self.habits.wins_cancel_out &= cancel_out(game.results());
        self.habits.scores_cancel_out &= game.scores().is_ok_and(cancel_out);
        (0..game.rules.game.players()).try_for_each(|seat| self.look(game, seat))
    }

    fn conclude(mut self) -> (Actions, Features, Habits) {
        for kind in self.families.game.pieces.keys().filter(|kind| !self.kinds_of_piece.contains(*kind)) {
            FeatureNotes::finding(&mut self.found, 0, self.families, 0).expect_pieces(kind);
        }
        self.habits.wins_cancel_out &= self.finished > 0;
        self.habits.scores_cancel_out &= self.finished > 0;
        (self.offered.into_actions(self.families), self.found.into_features(), self.habits)
    }
}
