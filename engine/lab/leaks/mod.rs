//! Looks for leaks. A stretch of a game is played again with one secret changed, and whoever cannot see that secret must be
//! told and asked the same things.

mod dice;
mod discrepancy;
mod playing;
mod twin;
mod verdict;
mod views;

use std::ops::Range;

use playing::Playing;
use twin::{Twin, Twinner};

use crate::files::Problem;
use crate::flow::{Game, Stretch};
use crate::state::{Input, Random};

/// Besides these, the stretch of the first answer and the last stretch are always looked at.
const FIRST_STRETCHES: usize = 2;
const RANDOM_STRETCHES: usize = 5;
/// For each stretch. A long one gets fewer, so that about so many inputs are played.
const MOST_TWINS: usize = 6;
const INPUTS_A_STRETCH: usize = 600;
const INPUTS_LOOKED_BACK: usize = 300;

pub(super) struct Leak {
    pub problem: Problem,
    /// How many of the game's inputs lead to it.
    pub inputs: usize,
}

/// Looks at some stretches of a game.
pub(super) fn find_leak(game: &Game) -> Option<Leak> {
    let (count, mut luck) = (game.inputs().len(), Random::new(game.setup.seed, "stretches", 0));
    let mut places: Vec<usize> = (0..RANDOM_STRETCHES).map(|_| luck.below(count.max(1))).collect();
    places.extend(game.inputs().iter().position(|input| input.answerer().is_some()));
    find_among(game, &|number, inputs| {
        number < FIRST_STRETCHES || inputs.end == count || places.iter().any(|place| inputs.contains(place))
    })
}

/// Finds a leak again in the game that was cut short at it.
pub(super) fn find_last_leak(game: &Game) -> Option<Leak> {
    let last_answer = game.inputs().iter().rposition(|input| input.answerer().is_some());
    find_among(game, &|_, inputs| last_answer.is_none_or(|place| inputs.end > place))
}

fn find_among(game: &Game, is_wanted: &dyn Fn(usize, &Range<usize>) -> bool) -> Option<Leak> {
    if !game.rules.book.has_secrets {
        return None;
    }
    let leak_in = |stretch: &Stretch| Some(Leak { problem: look_at(game, stretch)?, inputs: stretch.inputs.end });
    game.stretches(is_wanted).iter().find_map(leak_in)
}

fn look_at(game: &Game, stretch: &Stretch) -> Option<Problem> {
    let mut luck = Random::new(game.setup.seed, "twins", stretch.inputs.start as u64);
    let real = Playing::play(game, stretch.start.clone(), game.inputs()[stretch.inputs.clone()].to_vec());
    if let Some(problem) = views::find(game, &real.world.state, &mut luck).or_else(|| dice::find(&real, &mut luck)) {
        return Some(problem);
    }
    let mut twinner = Twinner { real: &real, luck };
    let twins = (INPUTS_A_STRETCH / stretch.inputs.len().max(1)).clamp(1, MOST_TWINS);
    twinner.twins(twins).iter().find_map(|twin| {
        let problem = verdict::judge(&real, twin, last_asked(game, stretch))?;
        is_still_secret(game, stretch, twin).then_some(problem)
    })
}

/// A secret may have been told earlier. So the twin is made again from when the thing came to be as it is.
fn is_still_secret(game: &Game, stretch: &Stretch, twin: &Twin) -> bool {
    let (rules, end) = (&game.rules.game, stretch.inputs.start);
    let Some(change) = &twin.change else { return true };
    let earlier = game.stretches(&|_, inputs| inputs.end <= end && inputs.start + INPUTS_LOOKED_BACK >= end);
    let is_alike = |earlier: &&Stretch| change.finds_alike(rules, &earlier.start, &stretch.start);
    let alike: Vec<&Stretch> = earlier.iter().rev().take_while(is_alike).collect();
    // A value that has gone back to its start has most likely been cleared, as everybody knows.
    if alike.len() < earlier.len() && change.finds_blank(rules, &stretch.start) {
        return false;
    }
    let Some(first) = alike.last() else { return true };
    let play = |start| Playing::play(game, start, game.inputs()[first.inputs.start..stretch.inputs.end].to_vec());
    let longer = Twin { course: play(change.made_to(rules, &first.start)), secret: twin.secret.clone(), change: None };
    verdict::judge(&play(first.start.clone()), &longer, last_asked(game, first)).is_some()
}

fn last_asked(game: &Game, stretch: &Stretch) -> Option<usize> {
    game.inputs()[..stretch.inputs.start].iter().rev().find_map(Input::answerer)
}
