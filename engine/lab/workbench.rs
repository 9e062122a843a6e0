//! A position at which loose scripts run, one after another.

use std::sync::Arc;

use super::sim::game_seed;
use crate::bots::{Bench, Bot};
use crate::definition::find_step;
use crate::files::{Problems, SourceSpan, Sources};
use crate::flow::{Director, Driver, Game, Rules};
use crate::mechanics::{Fallible, Fault, Pilot, Play, Question, Script, explain};
use crate::state::{Random, State, Viewer, World, shown_lines};
use crate::value::{Seat, Value};

/// Runs loose Rhai at a position of a game, as the `run` command does. Variables and functions last from one script to
/// the next.
pub struct Workbench {
    world: World,
    pub(crate) variables: Vec<(String, Value)>,
    /// The earlier scripts that defined functions, as names and texts.
    definitions: Vec<(String, Arc<str>)>,
    /// The names of those functions.
    functions: Vec<String>,
    helper: Helper,
}

/// What came of one script.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The lines that it printed.
    pub printed: Vec<String>,
    /// The lines that it added to the log.
    pub logged: Vec<String>,
    /// Its value, or why it failed.
    pub result: Result<serde_json::Value, Problems>,
    /// That value in words, unless it is nothing.
    pub words: Option<String>,
}

/// Answers a script's questions at random, and plays games for it.
struct Helper {
    rules: Rules,
    /// The game that the position came from, which may be in the middle of a step.
    source: Option<Game>,
    luck: Random,
    trace: bool,
}

impl Workbench {
    /// At the untouched table. With `trace`, the log tells which effects fire and which do not.
    pub fn new(rules: &Rules, seed: u64, trace: bool) -> Self {
        let mut world = World::new(rules.game.clone(), State::clone(&rules.start));
        world.set_seed(seed);
        let helper =
            Helper { rules: rules.clone(), source: None, luck: Random::new(game_seed(seed, 0), "run", 0), trace };
        Self { world, variables: Vec::new(), definitions: Vec::new(), functions: Vec::new(), helper }
    }

    /// The same, where a game stands.
    pub fn at(game: Game, seed: u64, trace: bool) -> Self {
        let mut bench = Self::new(&game.rules, seed, trace);
        bench.world.state = State::clone(&game.state);
        bench.helper.source = Some(game);
        bench
    }

    /// Everything that a script can name.
    pub fn names(&self) -> Vec<String> {
        let own = self.functions.iter().cloned();
        let seats = self.world.game.seats().map(|seat| format!("seat{}", seat.0));
        let known = self.helper.rules.book.script_words();
        known.into_iter().chain(own).chain(seats).chain(self.variables.iter().map(|(name, _)| name.clone())).collect()
    }

    /// `name` is what messages call it. A script that fails changes nothing.
    pub fn evaluate(&mut self, name: &str, text: &str) -> Evaluation {
        let (script, before) = (self.script(name, text), self.world.state.clone());
        (self.world.log, self.world.traced) = (Some(Vec::new()), self.helper.trace.then(Vec::new));
        let rules = self.helper.rules.clone();
        let (ran, printed) = rules.with_runtime(|runtime| {
            let ran = runtime.enter(&mut self.world, Some(&mut self.helper), |play| {
                let mut ran = script.run(play)?;
                if ran.result.check_storable().is_err() {
                    ran.result = play.text_of(&ran.result)?.into();
                }
                Ok(ran)
            });
            (ran, runtime.take_printed())
        });
        let lines = shown_lines(self.world.log.as_deref().unwrap_or_default(), Viewer::Referee);
        let logged = lines.filter(|line| !line.level().is_detail()).map(|line| line.words(rules.wording())).collect();
        let mut result = Value::Nothing;
        match ran {
            Ok(ran) => {
                self.definitions
                    .extend((ran.functions.len() > self.functions.len()).then(|| (name.to_owned(), text.into())));
                (result, self.variables, self.functions) = (ran.result, ran.variables, ran.functions);
            }
            Err(Fault::Error(error)) => {
                let problem = explain(&rules.book, &self.world.state, &error, Some(&script));
                self.world.state = before;
                return Evaluation { printed, logged, result: Err(problem.into()), words: None };
            }
            Err(Fault::Exit(_)) => {}
        }
        let json = self.world.state.json(&self.world.game, &result);
        Evaluation { printed, logged, result: Ok(json), words: self.words_for(&result) }
    }

    fn words_for(&self, value: &Value) -> Option<String> {
        let (game, state) = (&self.world.game, &self.world.state);
        Some(match value {
            Value::Nothing => return None,
            Value::True => "true".into(),
            Value::False => "false".into(),
            Value::Zone(zone) => {
                let cards: Value = state.cards_in(*zone).iter().copied().collect();
                format!("{}: {}", game.wording().zone_label(*zone), state.label(game, &cards, Viewer::Referee))
            }
            other => state.label(game, other, Viewer::Referee),
        })
    }

    fn script(&self, name: &str, text: &str) -> Script {
        let mut sources = Sources::default();
        let mut add = |name: &str, text: Arc<str>| SourceSpan::new(sources.add(name, text.clone()), 0..text.len());
        let earlier = self.definitions.iter().map(|(name, text)| add(name, text.clone())).collect();
        let span = add(name, text.into());
        Script { text: text.to_owned(), sources: sources.into(), span, variables: self.variables.clone(), earlier }
    }
}

impl Pilot for Helper {
    fn pick(&mut self, _: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        Ok(Some(self.luck.below(question.count())))
    }

    fn gives_inputs(&self) -> bool {
        false
    }

    fn play_on(&mut self, play: &mut Play, bots: &[String], until: Option<&str>) -> Fallible<Value> {
        let (game, seed) = (&self.rules.game, self.luck.seed());
        let words = |problems: Problems| problems.iter().map(|problem| problem.in_one_line()).collect::<String>();
        let bots: Vec<Bot> =
            bots.iter().map(|name| Bot::named(&self.rules, name).map_err(words)).collect::<Result<_, _>>()?;
        if bots.is_empty() || bots.iter().any(Bot::searches) {
            return Err("name `random` or the game's own bots here: a search needs `sim`".into());
        }
        let mut world = match self.source.as_ref().filter(|source| *source.state == *play.state()) {
            Some(source) => source.world_at(&source.snapshot, source.step_inputs().to_vec()),
            None => World::new(game.clone(), play.state().shuffled_by(seed)),
        };
        (world.tape.seed, world.live, world.log) =
            (Some(seed), world.live && !world.tape.inputs.is_empty(), until.map(|_| Vec::new()));
        let director = Director {
            pause_at: until.map(|step| find_step(&game.phases, step)).transpose()?,
            trace: self.trace && until.is_some(),
            ..Director::default()
        };
        let mut bench = Bench::new(bots.iter().cycle().take(game.players()), seed);
        Driver { rules: &self.rules, director: &director }
            .straight(&mut world, Some(&mut bench))
            .map_err(|failure| words(failure.into()))?;
        let Some(outcome) = world.state.outcome.as_ref().filter(|_| until.is_none()) else {
            let own = play.world();
            *own.state_mut() = world.state;
            own.log.get_or_insert_default().extend(world.log.unwrap_or_default());
            return Ok(Value::Nothing);
        };
        Ok(Value::map([
            ("winners", outcome.winners.iter().map(|seat| Seat::at(*seat)).collect()),
            ("reason", outcome.reason.as_str().into()),
            ("capped", outcome.capped.into()),
            ("lost", outcome.lost.into()),
            ("rounds", Value::Number(world.state.rounds_played(game).into())),
        ]))
    }
}
