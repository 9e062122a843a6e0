//! A game in play, as its scripts and the rules around them see it.

use super::ask::Question;
use super::derive::{Depth, Derived, LastKnown};
use super::events::EventState;
use super::in_force::InForce;
use super::risk::{self, DiceCache};
use super::rulebook::Rulebook;
use crate::definition::Definition;
use crate::dice::{DiceError, percent};
use crate::language::{self, Host, Machine};
use crate::state::{
    Access, Attachment, Audience, Checkpoint, Interrupt, Level, Observer, Reader, Speaker, State, Unseen, World, Writer,
};
use crate::value::{Seat, Text, Value, Zone, text};

pub(super) const ONLY_IN_RUN: &str = "only a script given to `turnwright run` can have bots play on";
/// The words of the mark with which `openly` begins.
pub(crate) const OPENING_MARK: &str = "openly";
const MOST_PRINTED: usize = 100_000;

/// The host of a game's scripts.
pub(crate) struct Tabletop;

pub(crate) type Play<'a> = Machine<'a, Tabletop>;
pub(crate) type Fault = language::Fault<Exit>;
pub(crate) type Fallible<T> = Result<T, Fault>;

/// A way out of a script that is not an error, and that no script can catch.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Exit {
    Waiting,
    Misfit(Box<str>),
    Stop(Scope),
    GameOver,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// The function that the flow called.
    Step,
    Turn,
    Phase(usize),
}

/// Answers questions as they are asked, so that a game among bots runs straight through.
pub(crate) trait Pilot {
    /// The place of its choice among the legal ones, or `None` to leave the question waiting.
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>>;

    /// Whether its answers are a game's inputs, each of which earns the rules more fuel.
    fn gives_inputs(&self) -> bool {
        true
    }

    /// Hears that a question waits. True if its answer has since been put on the tape.
    fn wait_for_answer(&mut self, _play: &mut Play, _question: &Question) -> bool {
        false
    }

    /// Hears that a tick is done. True if play is to stop there.
    fn stops_after_tick(&mut self, _world: &mut World) -> bool {
        false
    }

    /// Hears that sealed parts are about to run.
    fn before_sealed(&mut self) {}

    /// In a live open step, which of so many comes next: a seat by its place, or after those, a timer that is running.
    fn arrival(&mut self, _world: &mut World, _among: usize) -> usize {
        0
    }

    /// Has bots play on from the position that a loose script has set up.
    fn play_on(&mut self, _play: &mut Play, _bots: &[String], _until: Option<&str>) -> Fallible<Value> {
        Err(ONLY_IN_RUN.into())
    }
}

/// What a thread keeps from one call into the scripts to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub dice: DiceCache,
    pub derived: Derived,
    /// By kind of card; all zero between questions.
    pub copies: Vec<usize>,
    pub printed: Vec<String>,
    /// Those of the scripted bot that is running.
    pub parameters: Value,
}

pub(crate) struct Context<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) game: &'a Definition,
    pub(super) world: &'a mut World,
    pub(super) scratch: &'a mut Scratch,
    pub(super) pilot: Option<&'a mut dyn Pilot>,
    pub(super) observer: Observer,
    pub(super) stage: Depth,
    pub(super) in_force: InForce<'a>,
    pub(super) events: Vec<EventState>,
    pub(super) last_known: Vec<LastKnown>,
    /// The attached effect whose hook is running, if it is one's.
    pub(super) running: Option<Attachment>,
}

impl<'a> Play<'a> {
    #[inline(always)]
    pub fn game(&self) -> &'a Definition {
        self.host.game
    }

    #[inline(always)]
    pub fn book(&self) -> &'a Rulebook {
        self.host.book
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        Reader::new(self.host.game, self.host.world, self.host.observer)
    }

    #[inline(always)]
    pub fn writer(&mut self) -> Result<Writer<'_>, Interrupt> {
        self.host.world.writer()
    }

    #[inline(always)]
    pub fn speaker(&mut self) -> Result<Speaker<'_>, Interrupt> {
        self.host.world.speaker()
    }

    /// For the engine's own use. What scripts call goes through the reader, the writer and the speaker.
    #[inline(always)]
    pub fn world(&mut self) -> &mut World {
        self.host.world
    }

    /// Like [`world`](Self::world), it is not for what scripts call.
    #[inline(always)]
    pub fn state(&self) -> &State {
        &self.host.world.state
    }

    pub(super) fn running_attachment(&self) -> Option<Attachment> {
        self.host.running.clone()
    }

    /// Counts a use of a chart's row for `sim`, unless it is a bot's.
    pub(super) fn count_row(&mut self, chart: usize, row: usize) {
        if !matches!(self.host.observer, Observer::Bot(_)) {
            self.host.world.count_row(chart, row);
        }
    }

    /// Runs some work with less access than now; never with more.
    #[inline]
    pub fn restricted<T>(&mut self, access: Access, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.host.world.access;
        if !matches!(before, Access::Read(_)) {
            self.host.world.access = access;
        }
        let result = work(self);
        self.host.world.access = before;
        result
    }

    #[inline]
    pub fn observed_by<T>(&mut self, observer: Observer, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.host.observer, observer);
        let result = work(self);
        self.host.observer = before;
        result
    }

    /// Runs a bot's work, which may only read, and only what its seat sees. Its thinking is not charged to the step, which
    /// must cost the same when it is replayed.
    #[inline]
    pub fn as_bot<T>(&mut self, seat: Seat, parameters: &Value, work: impl FnOnce(&mut Self) -> T) -> T {
        self.host.scratch.parameters = parameters.clone();
        self.apart(|play| play.observed_by(Observer::Bot(seat), |play| play.restricted(Access::Read("a bot"), work)))
    }

    /// `None` unless a bot is running.
    pub(super) fn bot_parameters(&self) -> Option<&Value> {
        matches!(self.host.observer, Observer::Bot(_)).then_some(&self.host.scratch.parameters)
    }

    /// Runs work that may see everything, even if a bot has called for it.
    #[inline]
    pub(super) fn as_the_rules<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let is_watched = self.host.observer == Observer::Watched;
        self.observed_by(if is_watched { Observer::Watched } else { Observer::Rules }, work)
    }

    /// Runs work whose result only `audience` will learn of, so that what it reads is no news to others. Also gives who
    /// can see all that it read.
    #[inline]
    pub fn privately<T>(&mut self, audience: Audience, work: impl FnOnce(&mut Self) -> T) -> (T, Audience) {
        let before = self.host.world.replace_readers(Audience::ALL);
        let result = work(self);
        let readers = self.host.world.replace_readers(Audience::ALL);
        self.host.world.replace_readers(before.among(readers | audience.others()));
        (result, readers)
    }

    #[inline(always)]
    pub(super) fn may_write(&self) -> bool {
        self.host.world.access == Access::Full
    }

    /// Runs work that is only for the log, unless there is none. Within `try` its error would matter, so there it is run.
    #[inline]
    pub(super) fn for_readers<T>(&mut self, work: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<Option<T>> {
        self.speaker()?;
        let is_needed = self.host.world.is_heard() || self.is_trying();
        is_needed.then(|| self.restricted(Access::Narrate, work)).transpose()
    }

    /// Refuses what would outlast a narration, which may be skipped.
    #[inline]
    pub(super) fn check_not_narrating(&self) -> Result<(), Interrupt> {
        if self.host.world.access == Access::Narrate { Err(self.host.world.refuse_writing()) } else { Ok(()) }
    }

    /// Comes before each call that writes. An error that nothing catches undoes the whole answer, and needs none.
    #[inline(always)]
    pub(super) fn checkpoint(&self) -> Option<Box<Checkpoint>> {
        (self.is_trying() && !self.game().readings.keeps_half_done_calls()).then(|| self.host.world.checkpoint())
    }

    /// Comes after it.
    #[inline(always)]
    pub(super) fn roll_back_on_error<T>(&mut self, checkpoint: Option<Box<Checkpoint>>, result: &Fallible<T>) {
        if let (Some(checkpoint), Err(Fault::Error(_))) = (checkpoint, result) {
            self.host.world.roll_back(*checkpoint);
        }
    }

    /// Runs work that gives a secret away on purpose. The marks that it leaves tell the fuzzer so.
    pub(super) fn openly(&mut self, work: impl FnOnce(&mut Self) -> Fallible<Value>) -> Fallible<Value> {
        self.host.world.note(Level::Mark, Audience::ALL, |_| OPENING_MARK.into());
        let result = work(self);
        if !matches!(result, Err(Fault::Exit(Exit::Waiting))) {
            let given = result.as_ref().ok().filter(|given| given.check_storable().is_ok());
            let id = |world: &World| given.map(|given| world.state.id(&world.game, given)).unwrap_or_default();
            self.host.world.note(Level::Mark, Audience::ALL, |world| text!["gives ", id(world).as_str()]);
        }
        result
    }

    /// `None` if there is no pilot.
    #[inline]
    pub fn with_pilot<T>(&mut self, work: impl FnOnce(&mut dyn Pilot, &mut Self) -> T) -> Option<T> {
        let pilot = self.host.pilot.take()?;
        let result = work(pilot, self);
        self.host.pilot = Some(pilot);
        Some(result)
    }
}

impl Host for Tabletop {
    type Context<'a> = Context<'a>;
    type Exit = Exit;

    fn cards_in(play: &mut Play, zone: Zone) -> (Value, Fallible<()>) {
        let (cards, rest) = play.reader().cards_until_unseen(zone);
        (cards.iter().copied().collect(), rest.map_err(Fault::from))
    }

    fn chance_text(play: &mut Play, chance: &Value) -> Fallible<Text> {
        Ok(percent(&risk::probability(play, chance)?).into())
    }

    fn print(play: &mut Play, line: &Text) {
        if play.host.scratch.printed.len() < MOST_PRINTED {
            let line = play.state().render(play.game(), line, crate::state::Viewer::Referee);
            play.host.scratch.printed.push(line);
        }
    }

    fn error_cost(play: &Play) -> usize {
        // "Did you mean" compares the name with every other of its kind.
        40 * play.book().most_names
    }
}

impl From<DiceError> for Fault {
    fn from(error: DiceError) -> Self {
        error.message.into()
    }
}

impl From<Unseen> for Fault {
    #[cold]
    fn from(_: Unseen) -> Self {
        "a bot may not read what its seat cannot see".into()
    }
}

impl From<Interrupt> for Fault {
    #[cold]
    fn from(interrupt: Interrupt) -> Self {
        match interrupt {
            Interrupt::Waiting => Self::Exit(Exit::Waiting),
            Interrupt::Misfit(reason) => Self::Exit(Exit::Misfit(reason.into())),
            Interrupt::Error(message) => message.into(),
        }
    }
}
