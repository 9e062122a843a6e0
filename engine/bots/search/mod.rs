//! Information-set Monte Carlo tree search: one tree of choices, played out over many samples of what is hidden.

mod averages;
mod heats;
mod tree;

use super::Bot;
use super::guide::Guide;
use crate::files::Problems;
use crate::flow::{Failure, Game, Sample};
use crate::mechanics::{Exit, Fallible, Fault, Pilot, Play, Question, snippets};
use crate::state::{Access, Input, Prompt, Random, State, World};
use crate::value::{Seat, Text};
use averages::Averages;
use heats::Heats;
use tree::{DRAW, Ply, SearchTree};

/// Samples cost more than playouts, so playouts share them.
const MOST_SAMPLES: u32 = 32;
/// A guide plays better than a young part of the tree, so it is followed until a choice has been tried this often.
const VISITS_BEFORE_GROWING_PAST_A_GUIDE: u32 = 40;
/// But where a playout has ended within so many choices, the tree grows at once, in search of a proof.
const NEAR_THE_END: usize = 6;
/// With no `evaluate`, a playout is called a draw after this many answers.
const LONGEST_PLAYOUT: usize = 2_000;
/// The lead, by `evaluate`, that counts as three to one on.
const GOOD_LEAD: f64 = 100.0;
/// What a loss for everybody takes off a score, so that a good score is no comfort.
const COST_OF_LOSING_TOGETHER: f64 = GOOD_LEAD;

struct Search {
    tree: SearchTree,
    seat: Seat,
    guide: Guide,
    /// Only a search with no guide keeps these.
    averages: Option<Averages>,
    /// Where others have secrets and a guide, they follow the guide: in the tree they would learn this seat's cards.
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
    /// The answers beyond the tree that were not forced.
    free_answers: usize,
    /// While nothing has been hidden or left to chance, how many inputs have been looked at to know that.
    certain_for: Option<usize>,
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
    let (about, is_guided) = (&game.rules.game.about, !matches!(bot.guide, Guide::Luck));
    let is_open = !game.rules.book.has_secrets && samples.len() == 1;
    let can_prove = is_open && !samples[0].is_rough && !game.setup.live;
    let mut tree = SearchTree::new(about.score.is_none() || about.evaluate.is_some());
    let mut roots = Vec::new();
    for name in bot.allowed(prompt) {
        let root = tree.child(SearchTree::ROOT, Ply { seat: prompt.seat, topic: Text::default(), name: name.into() });
        tree.nodes[root].is_advised = is_guided && name == advice;
        roots.push(root);
    }
    let mut search = Search {
        tree,
        seat: Seat::at(prompt.seat),
        guide: bot.guide.unshared(),
        averages: bot.learns_moves.then(Averages::default),
        others_search: !is_guided || is_open,
        playout: Playout::new(SearchTree::ROOT, &samples[0], seed, can_prove),
    };
    let (mut luck, mut failure) = (Random::new(seed, "order", 0), None);
    // In an open step, the slightest gain would have it put off being ready for as long as it may.
    let has_heats = !is_open && game.state.open_step().is_none();
    let advised = roots.iter().copied().find(|root| search.tree.nodes[*root].is_advised).filter(|_| has_heats);
    let mut heats = advised.map(|advised| Heats::new(advised, &roots, bot.iterations as usize, &mut luck));
    for _ in (0..bot.iterations).take_while(|_| is_wanted()) {
        let chosen = heats.as_mut().map_or_else(|| search.tree.select(&roots, &mut luck), Heats::next);
        // Each choice meets the same samples and dice in the same order, so that luck cancels out between them.
        let visit = search.tree.nodes[chosen].visits;
        let (sample, seed) =
            (&samples[visit as usize % samples.len()], Random::new(seed, "playouts", visit.into()).seed());
        search.playout = Playout::new(chosen, sample, seed, can_prove);
        let mut world = game.world_at(&sample.snapshot, sample.inputs.clone());
        (world.tape.seed, world.tape.earlier) = (Some(seed), 0);
        // A playout that fails, as one on a wrong guess may, counts as a draw.
        if let Err(error @ Failure::Script(_)) = game.run().straight(&mut world, Some(&mut search)) {
            if search.playout.is_cut_short {
                return Err(error.into());
            }
            failure = Some(error);
        }
        let reward = search.learn(game, &world);
        heats.iter_mut().for_each(|heats| heats.note(chosen, reward));
        if search.tree.nodes[SearchTree::ROOT].proof.is_some() {
            break;
        }
    }
    let best = heats.map_or_else(|| search.tree.best(), |heats| heats.best());
    match failure {
        _ if search.tree.has_results() => Ok(Some(search.tree.nodes[best].made.name.to_string())),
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
            .map(|seat| if is_draw { DRAW } else { f64::from(u8::from(winners.contains(&seat))) })
            .collect(),
    )
}

impl Playout {
    fn new(root: usize, sample: &Sample, seed: u64, can_prove: bool) -> Self {
        Self {
            path: vec![root],
            is_in_tree: true,
            has_begun: false,
            is_sealing: sample.is_sealed,
            answers: 0,
            free_answers: 0,
            certain_for: can_prove.then_some(sample.inputs.len()),
            luck: Random::new(seed, "playout", 0),
            judged: None,
            is_cut_short: false,
        }
    }

    /// Whether the same choices would always come to this.
    fn is_certain(&mut self, world: &World) -> bool {
        let inputs = &world.tape.inputs;
        let are_answers = |from: &usize| inputs.iter().skip(*from).all(|input| matches!(input, Input::Answer { .. }));
        let has_met_shuffled_cards = world.listings.count.get() > 0;
        self.certain_for =
            self.certain_for.filter(are_answers).filter(|_| !has_met_shuffled_cards).map(|_| inputs.len());
        self.certain_for.is_some()
    }

    fn last(&self) -> usize {
        *self.path.last().expect("it starts with a choice")
    }
}

impl Search {
    fn descend(&mut self, play: &mut Play, question: &Question) -> usize {
        let parent = self.playout.last();
        self.tree.nodes[parent].is_certain = self.playout.is_certain(play.world());
        let legal: Vec<usize> =
            (0..question.count()).map(|place| self.tree.child(parent, Ply::of(play, question, place))).collect();
        let chosen = self.tree.select(&legal, &mut self.playout.luck.clone());
        self.playout.path.push(chosen);
        self.averages.iter_mut().for_each(|averages| averages.note(self.tree.nodes[chosen].made.clone()));
        legal.iter().position(|node| *node == chosen).expect("it is one of them")
    }

    /// Gives the seat's own reward.
    fn learn(&mut self, game: &Game, world: &World) -> f64 {
        let rewards = self.playout.judged.take().or_else(|| final_rewards(game, &world.state));
        self.tree.learn(&self.playout.path, rewards.as_deref());
        self.averages.iter_mut().for_each(|averages| averages.learn(rewards.as_deref()));
        let Some(rewards) = rewards else { return DRAW };
        if world.state.outcome.is_some() && self.playout.is_certain(world) {
            self.tree.nodes[self.playout.last()].is_near_the_end |= self.playout.free_answers <= NEAR_THE_END;
            if self.playout.free_answers == 0 {
                self.tree.prove(&self.playout.path, rewards.clone());
            }
        }
        rewards[self.seat.index()]
    }

    /// Ends the playout here.
    fn conclude(&mut self, rewards: Vec<f64>) -> Fallible<Option<usize>> {
        self.playout.judged = Some(rewards);
        Err(Fault::Exit(Exit::Misfit("".into())))
    }

    fn judge(&mut self, play: &mut Play) -> Fallible<Option<usize>> {
        self.playout.is_cut_short = true;
        let standings = match play.game().about.evaluate {
            Some(evaluate) => snippets::number_for_each_seat(play, evaluate)?,
            None => vec![0; play.game().players()],
        };
        let reward = |seat| {
            let lead = play.state().lead(play.game(), seat, &standings);
            0.5 + 0.5 * lead / (lead.abs() + GOOD_LEAD)
        };
        self.conclude(play.game().seats().map(reward).collect())
    }
}

impl Pilot for Search {
    fn before_sealed(&mut self) {
        self.playout.is_sealing &= !self.playout.has_begun;
        self.playout.certain_for = None;
    }

    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        let (is_own, is_sealed) = (question.seat == self.seat, matches!(play.world().access, Access::Sealed(_)));
        let last = &self.tree.nodes[self.playout.last()];
        if !self.playout.has_begun && is_own {
            (self.playout.has_begun, play.world().live) = (true, false);
            return Ok(question.find(play, &last.made.name));
        }
        if !self.playout.has_begun && !is_sealed {
            return Ok(None);
        }
        if let Some(proof) = &last.proof {
            return self.conclude(proof.rewards.clone());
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
        let is_guided = !matches!(self.guide, Guide::Luck) && !last.is_near_the_end;
        self.playout.is_in_tree &= last.visits >= if is_guided { VISITS_BEFORE_GROWING_PAST_A_GUIDE } else { 1 };
        // In the tree, others would answer a sealed question knowing this seat's answer.
        let may_learn = is_own || self.others_search && !is_sealed;
        if self.playout.is_in_tree && may_learn {
            return Ok(Some(self.descend(play, question)));
        }
        self.playout.free_answers += 1;
        match &mut self.averages {
            Some(averages) if may_learn => Ok(Some(averages.pick(play, question, &mut self.playout.luck))),
            _ => self.guide.pick(play, question, &mut self.playout.luck).map(Some),
        }
    }
}
