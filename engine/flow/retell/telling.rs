//! One try at playing a game so that a seat meets just what it has really met. Its own answers and the dice that it saw are
//! given, and all else is guessed.

use std::sync::Arc;

use super::experience::{Elapsed, Experience, SeenLine};
use super::sight::Sight;
use crate::flow::Game;
use crate::mechanics::{Exit, Fallible, Fault, Pilot, Play, Question};
use crate::state::{Bookkeeping, Guess, Guesses, Input, Random, Reads, State, Wish, World, lines_met};
use crate::value::{Card, Seat, Value};

/// A try is given up after so many answers in a row that show the seat nothing.
const MOST_SILENT_ANSWERS: usize = 1_000;
/// In questions and ticks.
const COST_OF_A_VIEW: usize = 10;
/// A choice is likelier if its words come up within so many lines.
const FARTHEST_HINT: usize = 8;

/// The start of a tick, and the guesses made from there to the next stop.
#[derive(Clone)]
pub(super) struct Waypoint {
    pub state: Arc<State>,
    pub progress: Elapsed,
    pub guesses: Arc<[Guess]>,
}

/// A line that a telling has shown the seat.
pub(super) struct Told {
    pub words: String,
    pub cards: Vec<(Card, usize)>,
}

#[derive(Clone)]
pub(super) struct Telling {
    /// The last is that of the tick in which it ended.
    pub stops: Vec<Waypoint>,
    pub ending: Arc<Ending>,
}

#[derive(Default)]
pub(super) struct Ending {
    pub is_true: bool,
    /// How many lines were right, and then how much of the next was. More is better.
    pub score: (usize, usize),
    /// The last tick's lines, right and wrong, and its inputs.
    pub told: Vec<Told>,
    pub inputs: Vec<Input>,
    pub sealed_from: Option<usize>,
    /// How many of the last tick's guesses came too late to be at fault.
    pub blameless: usize,
    pub reads: Option<Reads>,
    /// In questions and ticks.
    pub cost: usize,
}

/// What a telling must come to.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub game: &'a Game,
    pub experience: &'a Experience,
    pub bookkeeping: &'a Bookkeeping,
    pub progress: Elapsed,
    /// What the seat sees there, if that is the present.
    pub sight: Option<&'a Sight>,
}

impl Waypoint {
    pub fn at(state: State, progress: Elapsed) -> Self {
        Self { state: state.into(), progress, guesses: Arc::default() }
    }
}

impl Telling {
    pub fn last_stop(&self) -> &Waypoint {
        self.stops.last().expect("a telling starts at a stop")
    }
}

/// Wishes for the same guesses again.
pub(super) fn wishes_of(stops: &[Waypoint]) -> Vec<Wish> {
    stops.iter().flat_map(|stop| stop.guesses.iter()).map(|guess| Wish::For(guess.thing.clone())).collect()
}

impl<'a> Destination<'a> {
    pub fn seat(self) -> Seat {
        self.experience.seat
    }

    pub fn lines_from(self, line: usize) -> &'a [SeenLine] {
        self.experience.lines.get(line..self.progress.lines).unwrap_or_default()
    }

    /// Plays on from the last of these stops. What the rules read is noted if it is `watched`.
    pub fn tell(self, stops: Vec<Waypoint>, wishes: Vec<Wish>, luck: &mut Random, watched: bool) -> Telling {
        let start = stops.last().expect("a telling starts at a stop");
        let mut world = self.game.world_apart(&start.state, Vec::new());
        let dice = self.lines_from(start.progress.lines).iter().flat_map(|line| line.dice.iter().copied()).collect();
        let (seat, wishes, own_luck) = (self.seat(), wishes.into(), Random::within(luck.seed(), 0));
        world.tape.guesses = Some(Guesses { seat, luck: own_luck, wishes, made: Vec::new(), dice }.into());
        world.log = Some(Vec::new());
        world.reads = watched.then(Box::default);
        let (progress, hint_lines) = (start.progress, 1 + luck.below(FARTHEST_HINT));
        let mut teller = Teller { goal: self, stops, progress, hint_lines, tick: Tick::default(), silent: 0, cost: 1 };
        let has_run = self.game.run().straight(&mut world, Some(&mut teller)).is_ok();
        teller.finish(world, has_run)
    }
}

struct Teller<'a> {
    goal: Destination<'a>,
    stops: Vec<Waypoint>,
    progress: Elapsed,
    hint_lines: usize,
    tick: Tick,
    silent: usize,
    cost: usize,
}

/// The tick in progress.
#[derive(Default)]
struct Tick {
    /// How many inputs and guesses came before it.
    inputs: usize,
    guesses: usize,
    /// How much of the log has been compared.
    checked: usize,
    told: Vec<Told>,
    /// The place in the log of the first wrong line.
    strayed_at: Option<usize>,
    has_arrived: bool,
}

fn guesses(world: &mut World) -> &mut Guesses {
    world.tape.guesses.as_mut().expect("a telling guesses")
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|token| !token.is_empty())
}

/// From 0 to 100.
fn share_mentioned(text: &str, mentioned: &[&str]) -> usize {
    let is_mentioned = |token: &&str| mentioned.iter().any(|other| other.eq_ignore_ascii_case(token));
    100 * tokens(text).filter(is_mentioned).count() / tokens(text).count().max(1)
}

impl Teller<'_> {
    /// Compares the new lines. False once one is wrong.
    fn check(&mut self, world: &World) -> bool {
        let log = world.log.as_deref().unwrap_or_default();
        let from = std::mem::replace(&mut self.tick.checked, log.len()).min(log.len());
        for line in lines_met(&log[from..], self.goal.seat()) {
            let words = line.particulars(&world.game);
            let is_right = self.next_line().is_some_and(|seen| seen.words == words);
            if is_right && self.tick.strayed_at.is_none() {
                (self.progress.lines, self.silent) = (self.progress.lines + 1, 0);
            } else {
                self.tick.strayed_at.get_or_insert(from + line.place);
            }
            self.tick.told.push(Told { words, cards: line.cards() });
        }
        self.tick.strayed_at.is_none()
    }

    fn next_line(&self) -> Option<&SeenLine> {
        self.goal.lines_from(self.progress.lines).first()
    }

    fn guess_answer(&self, play: &mut Play, question: &Question) -> usize {
        let coming = self.goal.lines_from(self.progress.lines).iter().take(self.hint_lines);
        let mentioned: Vec<&str> = coming.flat_map(|line| tokens(&line.words)).collect();
        let logged = play.world().log_length();
        let mut guesses = play.world().tape.guesses.take().expect("a telling guesses");
        let likelihood = |place| {
            let offer = question.offer(place);
            let words = [offer.label(play, question.seat.into()), offer.name(play).into()];
            words.iter().map(|words| share_mentioned(words, &mentioned)).sum()
        };
        let place = guesses.guess(question.count(), logged, |place| question.offer(place).subject.clone(), likelihood);
        play.world().tape.guesses = Some(guesses);
        place
    }

    fn finish(mut self, mut world: World, has_run: bool) -> Telling {
        let has_arrived = self.check(&world) && has_run && self.tick.has_arrived;
        let Tick { inputs, guesses: earlier_guesses, strayed_at, told, .. } = std::mem::take(&mut self.tick);
        let made = guesses(&mut world).made.split_off(earlier_guesses);
        let blameless = made.iter().filter(|guess| strayed_at.is_some_and(|place| guess.logged > place)).count();
        let wrong = told.get(self.progress.lines - self.stops.last().map_or(0, |stop| stop.progress.lines));
        let (is_true, likeness) = match (wrong.zip(self.next_line()), self.goal.sight) {
            (Some((wrong, right)), _) => {
                (false, wrong.words.bytes().zip(right.words.bytes()).take_while(|(a, b)| a == b).count())
            }
            (None, Some(sight)) if has_arrived => sight.compare(self.goal.game, &world),
            (None, _) => (has_arrived, 0),
        };
        if has_arrived && !is_true && world.reads.is_some() {
            // It may be a derived value that is wrong, so what those read is noted too.
            let _ = self.goal.game.view_in(&mut world, self.goal.seat().into());
        }
        self.stops.last_mut().expect("a telling starts at a stop").guesses = made.into();
        let ending = Ending {
            is_true,
            score: (self.progress.lines + usize::from(has_arrived), likeness),
            told,
            inputs: world.tape.inputs.split_off(inputs),
            sealed_from: world.sealed_from.map(|from| from - inputs),
            blameless,
            reads: world.reads.map(|reads| reads.into_inner()),
            cost: self.cost + if has_arrived && self.goal.sight.is_some() { COST_OF_A_VIEW } else { 0 },
        };
        Telling { stops: self.stops, ending: ending.into() }
    }
}

impl Pilot for Teller<'_> {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        let stray = || Fault::Exit(Exit::Misfit(Box::default()));
        (self.cost, self.silent) = (self.cost + 1, self.silent + 1);
        let world = play.world();
        if !self.check(world) || self.silent > MOST_SILENT_ANSWERS {
            return Err(stray());
        }
        let is_own = question.seat == self.goal.seat();
        let is_own_due = self.next_line().is_none_or(|line| line.is_own_answer);
        // In a live step every seat is offered its menu, and need not take it.
        let is_menu = world.live && world.state.open_step().is_some() && world.tape.cursor == self.tick.inputs;
        match (is_own, is_own_due) {
            _ if self.tick.has_arrived || is_menu && is_own != is_own_due => Ok(None),
            (false, _) => Ok(Some(self.guess_answer(play, question))),
            (true, false) => Err(stray()),
            (true, true) if self.next_line().is_none() => {
                self.tick.has_arrived = true;
                Ok(None)
            }
            (true, true) => {
                let name = self.goal.experience.answers.get(self.progress.answers).ok_or_else(stray)?;
                self.progress.answers += 1;
                question.find_recorded(play, name).map(Some).ok_or_else(stray)
            }
        }
    }

    fn arrival(&mut self, world: &mut World, among: usize) -> usize {
        let logged = world.log_length();
        guesses(world).guess(among, logged, Value::from, |_| 0)
    }

    fn stops_after_tick(&mut self, world: &mut World) -> bool {
        self.cost += 1;
        if !self.check(world) {
            return true;
        }
        let made = &guesses(world).made[self.tick.guesses..];
        let (guesses, checked) = (self.tick.guesses + made.len(), self.tick.checked);
        // There is no point in going back to a tick that guessed nothing.
        if made.is_empty() {
            self.stops.pop();
        } else {
            self.stops.last_mut().expect("a telling starts at a stop").guesses = made.into();
        }
        self.stops.push(Waypoint::at(world.state.clone(), self.progress));
        self.tick = Tick { inputs: world.tape.cursor, guesses, checked, ..Tick::default() };
        false
    }
}
