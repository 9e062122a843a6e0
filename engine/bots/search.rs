//! Information-set Monte Carlo tree search: one tree of choices, played out over many samples of what is hidden.

use smol_str::SmolStr;

use super::{Bot, follow};
use crate::files::Problems;
use crate::flow::{Failure, Game, Sample};
use crate::mechanics::{Exit, Fallible, Fault, Pilot, Play, Question, snippets};
use crate::state::{Access, Prompt, Random, State};
use crate::value::{Seat, Text};

/// Samples cost more than playouts, so playouts share them.
const MOST_SAMPLES: u32 = 32;
const EXPLORATION: f64 = 0.7;
/// The share of the range of rewards by which another choice must beat the scripted bot's.
const TRUST_IN_SCRIPT: f64 = 0.05;
/// A script plays better than a young part of the tree, so it is followed until a choice has been tried this often.
const VISITS_BEFORE_GROWING_PAST_A_SCRIPT: u32 = 40;
/// With no `evaluate`, a playout is called a draw after this many answers.
const LONGEST_PLAYOUT: usize = 2_000;
/// The lead, by `evaluate`, that counts as three to one on.
const GOOD_LEAD: f64 = 100.0;
/// What a loss for everybody takes off a score, so that a good score is no comfort.
const COST_OF_LOSING_TOGETHER: f64 = GOOD_LEAD;

#[derive(Default)]
struct Node {
    /// Who made which choice, at which kind of question.
    key: (usize, Text, SmolStr),
    visits: u32,
    /// How often it was legal when its parent was passed.
    available: u32,
    reward: f64,
    is_advised: bool,
    children: Vec<usize>,
}

struct Search {
    nodes: Vec<Node>,
    /// The lowest and highest reward so far.
    rewards: (f64, f64),
    seat: Seat,
    function: Option<String>,
    /// Where others have secrets and a script, they follow the script: in the tree they would learn this seat's cards.
    others_search: bool,
    playout: Playout,
}

struct Playout {
    /// The nodes passed, starting with the choice at the root.
    path: Vec<usize>,
    is_in_tree: bool,
    has_begun: bool,
    /// The question at the root is sealed, and its fellows are still being answered.
    is_sealing: bool,
    answers: usize,
    luck: Random,
    judged: Option<Vec<f64>>,
    /// It has been given to `evaluate`.
    is_cut_short: bool,
}

pub(super) fn samples_wanted(bot: &Bot) -> usize {
    MOST_SAMPLES.min(bot.iterations.div_ceil(2)) as usize
}

/// `None` if no playout came to a result. It fails if `evaluate` does, or every playout. Of the real game it uses only
/// the rules.
pub(super) fn search(
    bot: &Bot,
    game: &Game,
    prompt: &Prompt,
    samples: &[Sample],
    advice: &str,
    seed: u64,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Option<String>, Problems> {
    let seat = Seat::at(prompt.seat);
    let root = prompt.choices.iter().map(|choice| Node {
        key: (prompt.seat, Text::default(), choice.name.as_str().into()),
        is_advised: bot.function.is_some() && choice.name == advice,
        ..Node::default()
    });
    let mut search = Search {
        nodes: root.collect(),
        rewards: (f64::MAX, f64::MIN),
        seat,
        function: bot.function.clone(),
        others_search: bot.function.is_none() || !game.rules.book.has_secrets && samples.len() == 1,
        playout: Playout::new(0, &samples[0], seed),
    };
    let roots: Vec<usize> = (0..prompt.choices.len()).collect();
    let (mut luck, mut failure) = (Random::new(seed, "order", 0), None);
    for _ in (0..bot.iterations).take_while(|_| is_wanted()) {
        let chosen = search.select(&roots, &mut luck);
        // Each choice meets the same samples and dice in the same order, so that luck cancels out between them.
        let visit = search.nodes[chosen].visits;
        let (sample, seed) =
            (&samples[visit as usize % samples.len()], Random::new(seed, "playouts", visit.into()).seed());
        search.playout = Playout::new(chosen, sample, seed);
        let mut world = game.world_at(&sample.snapshot, sample.inputs.clone());
        (world.tape.seed, world.tape.earlier) = (Some(seed), 0);
        // A playout that fails, as one on a wrong guess may, counts as a draw.
        if let Err(error @ Failure::Script(_)) = game.run().straight(&mut world, Some(&mut search)) {
            if search.playout.is_cut_short {
                return Err(error.into());
            }
            failure = Some(error);
        }
        let rewards = search.playout.judged.take().or_else(|| final_rewards(game, &world.state));
        search.learn(rewards);
    }
    let merit = |node: &&Node| (node.visits, search.worth(node));
    let best =
        search.nodes[..roots.len()].iter().max_by(|a, b| merit(a).partial_cmp(&merit(b)).expect("rewards are numbers"));
    match failure {
        _ if search.rewards.0 <= search.rewards.1 => Ok(best.map(|best| best.key.2.to_string())),
        Some(failure) => Err(Problems::from(failure).note("every game that the search tried failed")),
        None => Ok(None),
    }
}

/// The game's own scores if it has them and is never cut short, or else 1 for a win and a half for a draw.
fn final_rewards(game: &Game, state: &State) -> Option<Vec<f64>> {
    let (about, outcome) = (&game.rules.game.about, state.outcome.as_ref()?);
    let (winners, is_draw) = (&outcome.winners, outcome.winners.is_empty() && !outcome.lost);
    if let (Some(score), None) = (about.score, about.evaluate) {
        return Some(
            game.rules
                .read(state, |play| snippets::number_for_each_seat(play, score))
                .ok()?
                .into_iter()
                .map(|score| score as f64 - if outcome.lost { COST_OF_LOSING_TOGETHER } else { 0.0 })
                .collect(),
        );
    }
    Some(
        (0..about.seat_names.len())
            .map(|seat| if is_draw { 0.5 } else { f64::from(u8::from(winners.contains(&seat))) })
            .collect(),
    )
}

/// The logarithm, near enough, by arithmetic that gives the same bits on every machine.
fn rough_ln(count: u32) -> f64 {
    let whole = count.max(1).ilog2();
    (f64::from(whole) + f64::from(count.max(1)) / f64::from(1u32 << whole) - 1.0) * std::f64::consts::LN_2
}

impl Playout {
    fn new(root: usize, sample: &Sample, seed: u64) -> Self {
        Self {
            path: vec![root],
            is_in_tree: true,
            has_begun: false,
            is_sealing: sample.is_sealed,
            answers: 0,
            luck: Random::new(seed, "playout", 0),
            judged: None,
            is_cut_short: false,
        }
    }
}

impl Search {
    fn spread(&self) -> f64 {
        Some(self.rewards.1 - self.rewards.0).filter(|spread| *spread > 0.0).unwrap_or(1.0)
    }

    fn worth(&self, node: &Node) -> f64 {
        node.reward / f64::from(node.visits.max(1)) / self.spread()
            + if node.is_advised { TRUST_IN_SCRIPT } else { 0.0 }
    }

    /// An untried choice, or else the best by UCB1.
    fn select(&mut self, legal: &[usize], luck: &mut Random) -> usize {
        legal.iter().for_each(|node| self.nodes[*node].available += 1);
        let untried: Vec<usize> = legal.iter().copied().filter(|node| self.nodes[*node].visits == 0).collect();
        if !untried.is_empty() {
            return untried
                .iter()
                .copied()
                .find(|node| self.nodes[*node].is_advised)
                .unwrap_or_else(|| untried[luck.below(untried.len())]);
        }
        let bound = |node: &usize| {
            let node = &self.nodes[*node];
            self.worth(node) + EXPLORATION * (rough_ln(node.available) / f64::from(node.visits)).sqrt()
        };
        *legal.iter().max_by(|a, b| bound(a).total_cmp(&bound(b))).expect("a question has a choice")
    }

    fn descend(&mut self, play: &mut Play, question: &Question, parent: usize) -> usize {
        let mut legal = Vec::with_capacity(question.count());
        for offer in question.offers() {
            let key = (question.seat.index(), question.topic.cloned().unwrap_or_default(), offer.name(play));
            let known = self.nodes[parent].children.iter().copied().find(|child| self.nodes[*child].key == key);
            legal.push(known.unwrap_or_else(|| {
                let child = self.nodes.len();
                self.nodes.push(Node { key, ..Node::default() });
                self.nodes[parent].children.push(child);
                child
            }));
        }
        let mut luck = self.playout.luck.clone();
        let chosen = self.select(&legal, &mut luck);
        self.playout.path.push(chosen);
        legal.iter().position(|node| *node == chosen).expect("it is one of them")
    }

    fn learn(&mut self, rewards: Option<Vec<f64>>) {
        for reward in rewards.iter().flatten() {
            self.rewards = (self.rewards.0.min(*reward), self.rewards.1.max(*reward));
        }
        for node in &self.playout.path {
            let node = &mut self.nodes[*node];
            node.visits += 1;
            node.reward += rewards.as_ref().map_or(0.5, |rewards| rewards[node.key.0]);
        }
    }

    /// Ends the playout here.
    fn judge(&mut self, play: &mut Play) -> Fallible<Option<usize>> {
        self.playout.is_cut_short = true;
        let standings = match play.game().about.evaluate {
            Some(evaluate) => snippets::number_for_each_seat(play, evaluate)?,
            None => vec![0; play.game().players()],
        };
        let teams: Vec<_> = play.game().seats().map(|seat| play.state().team_of(play.game(), seat)).collect();
        let reward = |seat: usize| {
            let is_ally = |other: &usize| *other == seat || teams[seat].is_some() && teams[*other] == teams[seat];
            let best = |of_allies: bool| {
                (0..standings.len()).filter(|other| is_ally(other) == of_allies).map(|other| standings[other]).max()
            };
            let lead = best(true).unwrap_or(0) as f64 - best(false).unwrap_or(0) as f64;
            0.5 + 0.5 * lead / (lead.abs() + GOOD_LEAD)
        };
        self.playout.judged = Some((0..standings.len()).map(reward).collect());
        Err(Fault::Exit(Exit::Misfit("".into())))
    }
}

impl Pilot for Search {
    fn before_sealed(&mut self) {
        self.playout.is_sealing &= !self.playout.has_begun;
    }

    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        let (is_own, is_sealed) = (question.seat == self.seat, matches!(play.world().access, Access::Sealed(_)));
        if !self.playout.has_begun && is_own {
            (self.playout.has_begun, play.world().live) = (true, false);
            let name = &self.nodes[self.playout.path[0]].key.2;
            return Ok(question.find(play, name));
        }
        if !self.playout.has_begun && !is_sealed {
            return Ok(None);
        }
        let about = &play.game().about;
        self.playout.answers += usize::from(self.playout.has_begun);
        if self.playout.answers > about.evaluate.map_or(LONGEST_PLAYOUT, |_| about.look_ahead)
            && !(is_sealed && self.playout.is_sealing)
        {
            return self.judge(play);
        }
        if question.count() == 1 {
            return Ok(Some(0));
        }
        let parent = *self.playout.path.last().expect("it starts with the root");
        self.playout.is_in_tree &=
            self.nodes[parent].visits >= if self.function.is_some() { VISITS_BEFORE_GROWING_PAST_A_SCRIPT } else { 1 };
        // In the tree, others would answer a sealed question knowing this seat's answer.
        if self.playout.is_in_tree && (is_own || self.others_search && !is_sealed) {
            return Ok(Some(self.descend(play, question, parent)));
        }
        follow(self.function.as_deref(), play, question, &mut self.playout.luck).map(Some)
    }
}
