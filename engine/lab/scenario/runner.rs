//! Plays one scenario: forces its chance, gives its answers, and makes its checks.

use std::collections::VecDeque;
use std::sync::Arc;

use super::checks::Checker;
use super::position::{self, TestContext};
use super::read::{Scenario, seat_key};
use crate::files::{DataNode, Problem, ProblemKind, Problems, SourceSpan, Sources, suggest};
use crate::flow::{Director, Game, Refusal, Rules, Setup};
use crate::state::{ChanceRequest, Random, Viewer};

pub(super) const USUAL_SEED: u64 = 1;
/// Ends a list of dice to leave the rest to the seed.
const AND_SO_ON: &str = "...";

/// Outcomes that a test forces.
struct Forced {
    /// `dice`, `draws`, or the label of one zone or pick.
    source: String,
    outcomes: VecDeque<String>,
    span: SourceSpan,
}

pub(super) struct Runner {
    pub context: TestContext,
    pub game: Game,
    forced: Vec<Forced>,
    luck: Random,
}

/// Gives its failure, if any, and the log if it failed or is traced.
pub(super) fn run(
    rules: &Result<Rules, Problems>,
    scenario: &Scenario,
    sources: &Arc<Sources>,
    trace: bool,
) -> (Option<Problems>, Vec<String>) {
    let mut runner = None;
    let outcome = rules
        .clone()
        .and_then(|rules| runner.insert(Runner::new(&rules, scenario, sources, trace)?).play(&scenario.node));
    let outcome = match (scenario.node.get("fails"), outcome) {
        (None, outcome) => outcome,
        (Some(wanted), Err(problems)) if problems.iter().any(|problem| is_foreseen(problem, wanted)) => Ok(()),
        (Some(_), Err(problems)) => Err(problems.note("the test expects another failure")),
        (Some(wanted), Ok(())) => Err(sources.problem(wanted.span, "expected this failure, but all went well").into()),
    };
    let logged =
        runner.iter().filter(|_| trace || outcome.is_err()).flat_map(|runner| runner.game.log(Viewer::Referee));
    (outcome.clone().err(), logged.map(|line| line.text).collect())
}

/// A comparison of unlike types is no failure that a test can expect, since play would have gone on.
fn is_foreseen(problem: &Problem, wanted: &DataNode) -> bool {
    problem.kind != ProblemKind::UnlikeComparison && wanted.text().is_some_and(|words| problem.message.contains(words))
}

impl Runner {
    pub fn new(rules: &Rules, scenario: &Scenario, sources: &Arc<Sources>, trace: bool) -> Result<Self, Problems> {
        let (mut context, test) = (TestContext { sources: sources.clone(), variables: Vec::new() }, &scenario.node);
        let seed = test
            .get("seed")
            .map_or(Ok(USUAL_SEED as i64), |node| context.read(|reader| reader.formula(node, 0..=i64::MAX)))?
            as u64;
        let live = test.get("live").map_or(Ok(false), |node| context.read(|reader| reader.flag(node)))?;
        let mut forced = Vec::new();
        for (key, node) in ["dice", "draws", "picks"].into_iter().filter_map(|key| Some((key, test.get(key)?))) {
            let lists: Vec<(&str, &DataNode)> =
                if node.table().is_some() { node.entries().collect() } else { vec![(key, node)] };
            for (source, list) in lists {
                forced.push(Forced {
                    source: source.to_owned(),
                    outcomes: context.words(list)?.into(),
                    span: list.span,
                });
            }
        }
        let (state, director) = position::build(rules, scenario, &mut context, seed)?;
        let game = Game::start(
            rules,
            Setup { seed, live, ask_chance: true },
            Director { trace, ..director }.into(),
            state.into(),
            Vec::new(),
        )?;
        Ok(Self { context, game, forced, luck: Random::new(seed, "tests", 0) })
    }

    pub fn play(&mut self, test: &DataNode) -> Result<(), Problems> {
        self.settle_chance()?;
        for step in test.get("steps").map_or(&[][..], DataNode::items) {
            self.step(step)?;
        }
        self.step(test)?;
        match self.forced.iter().find(|forced| forced.outcomes.front().is_some_and(|next| next != AND_SO_ON)) {
            Some(unused) => Err(self.context.error(
                unused.span,
                format!("these were never used: {}", Vec::from(unused.outcomes.clone()).join(", ")),
            )),
            None => Ok(()),
        }
    }

    /// Takes the keys in the order written.
    fn step(&mut self, step: &DataNode) -> Result<(), Problems> {
        for (key, node) in step.entries() {
            match (key, seat_key(key)) {
                (_, Some(seat)) => self
                    .context
                    .words(node)?
                    .iter()
                    .zip(node.items())
                    .try_for_each(|(answer, item)| self.answer(seat, answer, item.span))?,
                ("withdraw", _) => {
                    let seat = self.context.read(|reader| reader.formula(node, 0..=63))? as usize;
                    self.apply(node.span, |game| game.withdraw(seat))?;
                }
                ("timer", _) => self.apply(node.span, Game::expire_timer)?,
                _ => Checker { game: &self.game, context: &self.context, step }.check(key, node)?,
            }
        }
        Ok(())
    }

    fn answer(&mut self, seat: usize, answer: &str, span: SourceSpan) -> Result<(), Problems> {
        let checker = Checker { game: &self.game, context: &self.context, step: &DataNode::empty_table(span) };
        let prompt = checker.prompt_of(seat, span)?;
        let mut name = checker.stable_name(answer);
        if prompt.choices.iter().all(|choice| choice.name != name) {
            name = self.game.renamed_choice(seat, &name).unwrap_or(name);
        }
        let offered = format!(
            "\"{}\" offers: {}",
            prompt.text,
            prompt.choices.iter().map(|choice| choice.name.as_str()).collect::<Vec<_>>().join(", ")
        );
        let is_offered = prompt.choices.iter().any(|choice| choice.name == name);
        self.apply(span, |game| game.answer(seat, &name))
            .map_err(|problems| if is_offered { problems } else { problems.note(&offered) })
    }

    fn apply(
        &mut self,
        span: SourceSpan,
        input: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<(), Problems> {
        self.refused(span, input)?;
        self.settle_chance()
    }

    fn refused(
        &mut self,
        span: SourceSpan,
        input: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<(), Problems> {
        input(&mut self.game).map_err(|refusal| match refusal {
            Refusal::Illegal(reason) => self.context.error(span, format!("this was refused: {reason}")),
            Refusal::Failed(problems) => problems,
        })
    }

    pub fn settle_chance(&mut self) -> Result<(), Problems> {
        while let Some(request) = self.game.chance_request().cloned() {
            let (outcome, span) = self.outcome(&request)?;
            self.refused(span, |game| game.supply(&outcome))?;
        }
        Ok(())
    }

    fn outcome(&mut self, request: &ChanceRequest) -> Result<(String, SourceSpan), Problems> {
        let game = &self.game.rules.game;
        let is_draw = || game.zones.handles().any(|zone| *game.zone_id(zone) == request.label);
        let kind = if request.is_die {
            "dice"
        } else if is_draw() {
            "draws"
        } else {
            "picks"
        };
        if let Some(forced) =
            self.forced.iter_mut().find(|forced| forced.source == request.label || forced.source == kind)
        {
            if forced.outcomes.is_empty() && request.is_die {
                let problem = self
                    .context
                    .sources
                    .problem(forced.span, format!("the rules roll another {}, after all of these", request.label));
                return Err(problem
                    .hint(format!("add it, or end the list with \"{AND_SO_ON}\" to leave the rest to the seed"))
                    .into());
            }
            if let Some(outcome) = forced.outcomes.pop_front_if(|next| next != AND_SO_ON) {
                let span = forced.span;
                let outcome = Checker { game: &self.game, context: &self.context, step: &DataNode::empty_table(span) }
                    .stable_name(&outcome);
                let names = request.outcomes.iter().map(|(name, _)| name);
                if !names.clone().any(|name| *name == outcome) {
                    return Err(self
                        .context
                        .sources
                        .problem(span, format!("{} cannot give `{outcome}` here", request.label))
                        .hint(suggest(&outcome, names))
                        .into());
                }
                return Ok((outcome, span));
            }
        }
        let mut slots = request.outcomes.iter().flat_map(|(name, weight)| std::iter::repeat_n(name, *weight));
        let slot = self.luck.below(request.outcomes.iter().map(|(_, weight)| weight).sum());
        Ok((slots.nth(slot).expect("the slot is within the weights").clone(), SourceSpan::default()))
    }
}
