//! One random game under every invariant.

use std::sync::Arc;

use super::leaks::{Leak, find_last_leak, find_leak};
use crate::bots::Bot;
use crate::files::{Problem, Problems};
use crate::flow::{Director, Driver, Game, Rules, Save, Setup};
use crate::mechanics::{Fallible, Pilot, Play, Question, snippets};
use crate::state::{LongestStep, Random, State, Viewer, World};
use crate::value::Seat;

/// Every game is played straight through. One in this many is also played prompt by prompt, which is much slower.
const PROMPTED_EVERY: u64 = 10;
const ROTATED_EVERY: u64 = 7;
/// About how many of such a game's prompts have a view built, are put to the bot, and are saved.
const LOOKS_A_GAME: usize = 40;
const ADVICE_A_GAME: usize = 400;
const SAVES_A_GAME: u32 = 3;

/// A game that broke an invariant, let a secret slip, or failed in a script.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FuzzFailure {
    /// What went wrong.
    pub message: String,
    /// The `replay` command shows it going wrong.
    pub save: Save,
}

/// Answers, and arrives, at random.
struct Scramble(Random);

impl Pilot for Scramble {
    fn pick(&mut self, _: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        Ok(Some(self.0.below(question.count())))
    }

    fn arrival(&mut self, _: &mut World, among: usize) -> usize {
        self.0.below(among)
    }
}

/// Gives what went wrong, if anything did, and the step that took the most answers.
pub(super) fn fuzz_game(rules: &Rules, seed: u64, number: u64) -> (Option<FuzzFailure>, LongestStep) {
    let mut longest_step = LongestStep::default();
    let mut failure = find_failure(rules, seed, number, &mut longest_step);
    failure.iter_mut().for_each(|failure| failure.save.checked = true);
    (failure, longest_step)
}

fn find_failure(rules: &Rules, seed: u64, number: u64, longest_step: &mut LongestStep) -> Option<FuzzFailure> {
    let director = Arc::new(Director { check_invariants: true, ..Director::default() });
    // Open steps are mostly played live, in random orders of arrival.
    let setup =
        Setup { live: rules.game.has_open_steps() && !number.is_multiple_of(ROTATED_EVERY), ..Setup::seeded(seed) };
    let mut world = World::new(rules.game.clone(), State::clone(&rules.start));
    world.set_seed(seed);
    (world.log, world.live) = (Some(Vec::new()), setup.live);
    let played =
        Driver { rules, director: &director }.straight(&mut world, Some(&mut Scramble(Random::new(seed, "fuzz", 1))));
    *longest_step = world.longest_step;
    let checked = played
        .map_err(|failure| Problems::from(failure).to_string())
        .and_then(|()| check_state(rules, &world.state))
        .and_then(|()| {
            let replayed = Game::start(rules, setup, Arc::default(), rules.start.clone(), world.tape.inputs.clone())
                .map_err(|failure| Problems::from(failure).to_string())?;
            if *replayed.state == world.state {
                Ok(replayed)
            } else {
                Err("the game ends differently when its inputs are replayed".into())
            }
        });
    let leak = match checked {
        Ok(game) => find_leak(&game),
        Err(message) => return Some(FuzzFailure { message, save: Save::of(rules, setup, world.tape.inputs) }),
    };
    if let Some(leak) = leak {
        world.tape.inputs.truncate(leak.inputs);
        return Some(FuzzFailure { message: describe(leak), save: Save::of(rules, setup, world.tape.inputs) });
    }
    if number % PROMPTED_EVERY != 1 && number > 0 {
        return None;
    }
    let mut game = Game::start(rules, setup, director, rules.start.clone(), Vec::new()).ok()?;
    let mut last_try = None;
    let message = prompt_by_prompt(&mut game, world.tape.inputs.len(), &mut last_try).err()?;
    Some(FuzzFailure {
        message,
        save: last_try.map_or_else(|| game.save(), |(seat, choice): (usize, String)| game.save_with(seat, &choice)),
    })
}

impl Game {
    /// Looks at the game as it stands for the faults that the fuzzer finds, and that playing it does not raise.
    pub fn check(&self) -> Result<(), Problem> {
        recheck(self).map_err(|fault| Problem::new(fault.trim_start_matches("error: ")))
    }
}

fn recheck(game: &Game) -> Result<(), String> {
    check_state(&game.rules, &game.state)?;
    check_save(game)?;
    let bot = Bot::usual(&game.rules);
    for seat in game.rules.game.seats() {
        check_readings(game, seat)?;
        check_bot(&bot, game, seat.index())?;
    }
    find_last_leak(game).map(describe).map_or(Ok(()), Err)
}

fn describe(leak: Leak) -> String {
    leak.problem.to_string().trim_start_matches("error: ").to_owned()
}

/// `last_try` is left holding an answer that failed.
fn prompt_by_prompt(
    game: &mut Game,
    usual_length: usize,
    last_try: &mut Option<(usize, String)>,
) -> Result<(), String> {
    let mut luck = Random::new(game.setup.seed, "fuzz", 0);
    let (mut saves_left, bot) = (SAVES_A_GAME, Bot::usual(&game.rules));
    while game.outcome().is_none() && !crate::stop::is_requested() {
        if game.setup.live && game.can_timer_expire() && luck.below(4) == 0 {
            game.expire_timer().map_err(|refusal| refusal.to_string())?;
            continue;
        }
        let prompt = game
            .prompts()
            .get(luck.below(game.prompts().len()))
            .ok_or("dead end: the game is not over, and nobody is asked anything")?;
        let (seat, choice) = (prompt.seat, prompt.choices[luck.below(prompt.choices.len())].name.clone());
        if luck.below(usual_length.div_ceil(LOOKS_A_GAME)) == 0 {
            check_readings(game, Seat::at(seat))?;
        }
        if bot != Bot::random() && luck.below(usual_length.div_ceil(ADVICE_A_GAME).max(1)) == 0 {
            check_bot(&bot, game, seat)?;
        }
        if saves_left > 0 && luck.below(usual_length.max(1)) < 2 * SAVES_A_GAME as usize {
            saves_left -= 1;
            check_save(game)?;
        }
        *last_try = Some((seat, choice.clone()));
        game.answer(seat, &choice).map_err(|refusal| refusal.to_string())?;
        *last_try = None;
    }
    game.scores().map_err(|problems| problems.to_string())?;
    for code in game.rules.game.differences.values().chain(&game.rules.game.about.won_as) {
        game.rules
            .read(&game.state, |play| snippets::for_each_seat(play, *code))
            .map_err(|problems| problems.to_string())?;
    }
    check_state(&game.rules, &game.state)
}

/// The scripts that play itself never runs: derived values that only a view shows, `evaluate` and `score`.
fn check_readings(game: &Game, seat: Seat) -> Result<(), String> {
    let evaluate = |code| game.rules.read(&game.state, |play| snippets::number_for_each_seat(play, code)).map(drop);
    game.view(seat.into())
        .and_then(|_| game.rules.game.about.evaluate.map_or(Ok(()), evaluate))
        .and_then(|()| game.outcome().map_or(Ok(()), |_| game.scores().map(drop)))
        .map_err(|problems| problems.to_string())
}

/// People and the search lead a scripted bot into positions that its own play never reaches.
fn check_bot(bot: &Bot, game: &Game, seat: usize) -> Result<(), String> {
    if game.is_resting(seat) {
        Ok(())
    } else {
        bot.choose(game, seat).map(drop).map_err(|problems| problems.to_string())
    }
}

fn check_save(game: &Game) -> Result<(), String> {
    let read = Save::from_json("the save", &game.save().to_json()).and_then(|save| save.replay(&game.rules));
    let resumed = read.map_err(|problems| problems.to_string())?;
    let is_same = resumed.state == game.state
        && resumed.prompts() == game.prompts()
        && resumed.log(Viewer::Referee) == game.log(Viewer::Referee);
    if is_same { Ok(()) } else { Err("a save made here resumes differently".into()) }
}

fn check_state(rules: &Rules, state: &State) -> Result<(), String> {
    let game = &rules.game;
    let mut found = vec![0; state.cards.len()];
    game.zones
        .handles()
        .flat_map(|zone| state.cards_in(zone).iter().filter(move |card| state.zone_of(**card) == zone))
        .for_each(|card| found[card.index()] += 1);
    if found.iter().any(|count| *count != 1) {
        return Err("a card has been lost or doubled".into());
    }
    match state.frames.last().map(|frame| game.phases.get_index(frame.phase).expect("a frame names a phase")) {
        Some((name, phase)) if state.capped && phase.stated_limit.is_none() => {
            Err(format!("the phase `{name}` never ended: give it a `limit`, or mend what ends it"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Content;

    fn game() -> Game {
        let toml = "game = { id = 'g', players = 1, card_zone = 'deck' }\nzones.deck.seen_by = 'all'\ncards.ace.copies = 2\n\
                    phases.game.steps = [{ run = 'confirm(seats[0], \"Well?\")' }]";
        Game::new(&Rules::load(Content::from_files("g", [("game.toml", toml)])).unwrap(), Setup::default()).unwrap()
    }

    #[test]
    fn a_lost_or_doubled_card_is_found() {
        let game = game();
        assert_eq!(check_state(&game.rules, &game.state), Ok(()));
        for cards in [&[0][..], &[0, 1, 1]] {
            let mut state = State::clone(&game.state);
            state.zones[0].cards = cards.iter().map(|card| crate::value::Card::at(*card)).collect();
            assert_eq!(check_state(&game.rules, &state), Err("a card has been lost or doubled".into()));
        }
    }

    #[test]
    fn a_position_that_its_inputs_do_not_give_is_found() {
        let mut game = game();
        assert_eq!(check_save(&game), Ok(()));
        Arc::make_mut(&mut game.state).zones[0].cards.reverse();
        assert_eq!(check_save(&game), Err("a save made here resumes differently".into()));
    }
}
