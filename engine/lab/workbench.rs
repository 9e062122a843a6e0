//! A position at which loose scripts run, one after another.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rhai::Dynamic;

use super::sim::game_seed;
use crate::bots::{Bench, Bot};
use crate::definition::{Problems, Seat, Sources, Span, Value, find_step};
use crate::flow::{Director, Game, Rules, Run};
use crate::script::{Call, Fault, Outcome, Pilot, Question, Script, ToScript, to_value};
use crate::state::{Level, Random, State, Viewer, World};

pub(crate) struct Workbench {
    pub world: World,
    variables: Vec<(String, Value)>,
    /// The functions that earlier scripts defined, by name.
    functions: IndexMap<String, String>,
    helper: Rc<RefCell<Helper>>,
}

/// What a script printed, what it logged, and its result.
#[derive(Default)]
pub(crate) struct Printout {
    pub printed: Vec<String>,
    pub logged: Vec<String>,
    pub result: Value,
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
    /// At the untouched table.
    pub fn new(rules: &Rules, seed: u64, trace: bool) -> Self {
        let mut world = World::new(rules.game.clone(), State::clone(&rules.start));
        world.tape.seed = Some(seed);
        let helper =
            Helper { rules: rules.clone(), source: None, luck: Random::new(game_seed(seed, 0), "run", 0), trace };
        Self { world, variables: Vec::new(), functions: IndexMap::new(), helper: Rc::new(helper.into()) }
    }

    pub fn at(game: Game, variables: Vec<(String, Value)>, seed: u64, trace: bool) -> Self {
        let mut bench = Self { variables, ..Self::new(&game.rules, seed, trace) };
        bench.world.state = State::clone(&game.state);
        bench.helper.borrow_mut().source = Some(game);
        bench
    }

    /// Everything that a script can name.
    pub fn names(&self) -> Vec<String> {
        let own = self.functions.keys().cloned();
        let seats = self.world.game.seats().map(|seat| format!("seat{}", seat.0));
        let known = self.helper.borrow().rules.with_runtime(|runtime| runtime.names());
        known.into_iter().chain(own).chain(seats).chain(self.variables.iter().map(|(name, _)| name.clone())).collect()
    }

    /// A script that fails changes nothing.
    pub fn evaluate(&mut self, name: &str, text: &str) -> (Printout, Result<(), Problems>) {
        let defined = text.strip_prefix("fn ").and_then(|rest| Some(rest.split_once('(')?.0.trim()));
        let earlier: String = self
            .functions
            .iter()
            .filter(|(name, _)| Some(name.as_str()) != defined)
            .map(|(_, function)| format!("\n{function}"))
            .collect();
        let (mut sources, whole) =
            (Sources::default(), if earlier.is_empty() { text.to_owned() } else { format!("{text}\n;{earlier}") });
        let span = Span::new(sources.add(name, whole.as_str()), 0..whole.len());
        let script = Script { text: whole, sources: sources.into(), span, variables: self.variables.clone() };
        let (before, rules) = (self.world.state.clone(), self.helper.borrow().rules.clone());
        (self.world.log, self.world.traced) = (Some(Vec::new()), self.helper.borrow().trace.then(Vec::new));
        let mut printout = Printout::default();
        let outcome = rules.with_runtime(|runtime| {
            runtime.enter(&mut self.world, Some(self.helper.clone()), |call| {
                let outcome = runtime.run(call, &script);
                printout.printed = runtime.take_printed();
                match outcome {
                    Ok((result, variables)) => {
                        (printout.result, self.variables) =
                            (to_value(&result).unwrap_or_else(|_| Value::text(&result.to_string())), variables)
                    }
                    Err(Fault::Error(error)) => return Err(runtime.explain(&error, Some(&script)).into()),
                    Err(Fault::Exit(_)) => {}
                }
                Ok(())
            })
        });
        let entries = self.world.log.iter().flatten().filter(|entry| entry.level != Level::Detail);
        printout.logged = entries.filter_map(|entry| entry.words(&rules.game, Viewer::Referee)).collect();
        if outcome.is_err() {
            self.world.state = before;
        } else if let Some(name) = defined {
            self.functions.insert(name.to_owned(), text.to_owned());
        }
        (printout, outcome)
    }
}

impl Pilot for Helper {
    fn pick(&mut self, _: Call, question: &Question) -> Outcome<Option<usize>> {
        Ok(Some(self.luck.below(question.legal.len())))
    }

    fn play_on(&mut self, call: Call, bots: &[String], until: Option<&str>) -> Outcome<Dynamic> {
        let (game, seed) = (&self.rules.game, self.luck.seed());
        let words = |problems: Problems| problems.iter().map(|problem| problem.in_one_line()).collect::<String>();
        let bots: Vec<Bot> =
            bots.iter().map(|name| Bot::named(&self.rules, name).map_err(words)).collect::<Result<_, _>>()?;
        if bots.is_empty() || bots.iter().any(Bot::searches) {
            return Err("name `random` or the game's own bots here: a search needs `sim`".into());
        }
        let mut world = match self.source.as_ref().filter(|source| *source.state == *call.state()) {
            Some(source) => source.world_at(&source.snapshot, source.step_inputs().to_vec()),
            None => World::new(game.clone(), call.state().clone()),
        };
        (world.tape.seed, world.live, world.log) =
            (Some(seed), world.live && !world.tape.inputs.is_empty(), until.map(|_| Vec::new()));
        let director = Director {
            pause_at: until.map(|step| find_step(&game.phases, step)).transpose()?,
            trace: self.trace && until.is_some(),
            ..Director::default()
        };
        let pilot = Bench::pilot(bots.iter().cycle().take(game.players()), seed);
        Run { rules: &self.rules, director: &director, pilot: Some(pilot) }
            .straight(&mut world)
            .map_err(|failure| words(failure.into()))?;
        let Some(outcome) = world.state.outcome.as_ref().filter(|_| until.is_none()) else {
            let mut own = call.world();
            *own.state_mut() = world.state;
            own.log.get_or_insert_default().extend(world.log.unwrap_or_default());
            return Ok(Dynamic::UNIT);
        };
        let result = [
            ("winners", Value::List(outcome.winners.iter().map(|seat| Seat::at(*seat).into()).collect())),
            ("reason", Value::text(&outcome.reason)),
            ("capped", Value::Flag(outcome.capped)),
            ("rounds", Value::Number(world.state.round(game).into())),
        ];
        Ok(Value::map(result.map(|(key, value)| (key.into(), value))).to_script())
    }
}
