//! A game as a tree, in which chance too takes numbered actions.

use std::sync::{Arc, OnceLock};

use super::actions::ActionMeaning;
use super::recall::{Recall, chained};
use super::{Encoding, Reward, rewards};
use crate::files::{Problem, Problems};
use crate::flow::{Director, Game, Refusal, Rules, Setup};
use crate::mechanics::MOST_INPUTS;
use crate::state::{ChanceRequest, Viewer};

/// Who acts at a [`Node`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// A seat, from 0. Seats that answer at once take turns, and none sees the others' answers.
    Seat(usize),
    /// A die, a draw or a random pick.
    Chance,
    /// Nobody: the game is over.
    Over,
}

/// One position. It never changes, and its size does not grow with the length of the game.
#[derive(Debug, Clone)]
pub struct Node {
    encoding: Encoding,
    /// `None` until chance has picked the order in which scripts list shuffled zones.
    game: Option<Game>,
    page: usize,
    /// Each seat's, and last the referee's.
    recalls: Vec<Recall>,
    /// What the seat that is to act knows.
    knowledge: OnceLock<u128>,
    actions_taken: usize,
}

impl Node {
    /// If chance has more outcomes, the last action stands for all the rest, and chance then goes again among those.
    pub const MOST_OUTCOMES: usize = 256;
    /// A game fails if it takes more actions.
    pub const MOST_ACTIONS: usize = MOST_INPUTS;

    /// The start of the game. If the order of a shuffled zone matters, chance first picks one of many.
    pub fn root(encoding: &Encoding) -> Result<Self, Problems> {
        let recalls = vec![Recall::default(); encoding.0.rules.game.players() + 1];
        let mut root = Self {
            encoding: encoding.clone(),
            game: None,
            page: 0,
            recalls,
            knowledge: OnceLock::new(),
            actions_taken: 0,
        };
        if !encoding.habits().order_matters {
            root.start(0)?;
        }
        Ok(root)
    }

    fn start(&mut self, order: u64) -> Result<(), Problems> {
        let rules = &self.encoding.0.rules;
        let director =
            Arc::new(Director { checks_order: !self.encoding.habits().order_matters, ..Director::default() });
        let setup = Setup { ask_chance: true, ..Setup::seeded(order) };
        self.game = Some(Game::start(rules, setup, director, rules.start.clone(), Vec::new())?);
        self.settle();
        Ok(())
    }

    fn viewer(&self, place: usize) -> Viewer {
        if place + 1 < self.recalls.len() { Viewer::Seat(place) } else { Viewer::Referee }
    }

    fn settle(&mut self) {
        let past = self.game.as_mut().map(Game::forget_past).unwrap_or_default();
        for place in 0..self.recalls.len() {
            let viewer = self.viewer(place);
            self.recalls[place].read(&self.encoding.0.rules.game, &past, viewer);
        }
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        &self.encoding.0.rules
    }

    /// Who acts.
    pub fn turn(&self) -> Turn {
        match &self.game {
            Some(game) if game.chance_request().is_none() => {
                game.prompts().first().map_or(Turn::Over, |prompt| Turn::Seat(prompt.seat))
            }
            _ => Turn::Chance,
        }
    }

    /// The outcomes from this page on.
    fn outcomes<'r>(&self, request: &'r ChanceRequest) -> &'r [(String, usize)] {
        &request.outcomes[self.page * (Self::MOST_OUTCOMES - 1)..]
    }

    fn menu<'g>(&self, game: &'g Game) -> Vec<(usize, ActionMeaning<'g>)> {
        let Some(request) = game.chance_request() else {
            return self.encoding.menu(game, self.page);
        };
        let outcomes = self.outcomes(request);
        let mut menu: Vec<_> = outcomes
            .iter()
            .take(Self::MOST_OUTCOMES)
            .map(|(name, _)| ActionMeaning::Answer(name))
            .enumerate()
            .collect();
        if outcomes.len() > Self::MOST_OUTCOMES {
            menu[Self::MOST_OUTCOMES - 1].1 = ActionMeaning::NextPage;
        }
        menu
    }

    /// The legal actions, in order.
    pub fn legal(&self) -> Vec<usize> {
        match &self.game {
            Some(game) => self.menu(game).into_iter().map(|(action, _)| action).collect(),
            None => (0..Self::MOST_OUTCOMES).collect(),
        }
    }

    /// The name of the choice or the outcome that a legal action stands for.
    pub fn name_of(&self, action: usize) -> Option<String> {
        let Some(game) = &self.game else { return (action < Self::MOST_OUTCOMES).then(|| format!("order {action}")) };
        let meaning = ActionMeaning::of(action, &self.menu(game)).ok()?;
        Some(match (game.chance_request(), meaning) {
            (Some(request), ActionMeaning::Answer(name)) => format!("{}: {name}", request.label),
            _ => meaning.name().to_owned(),
        })
    }

    /// The probability of each of chance's actions, from 0. Empty unless chance is to act.
    pub fn chances(&self) -> Vec<f64> {
        let Some(game) = &self.game else { return vec![1.0 / Self::MOST_OUTCOMES as f64; Self::MOST_OUTCOMES] };
        let outcomes = game.chance_request().map_or(&[][..], |request| self.outcomes(request));
        let mut weights = vec![0; outcomes.len().min(Self::MOST_OUTCOMES)];
        for (place, (_, weight)) in outcomes.iter().enumerate() {
            weights[place.min(Self::MOST_OUTCOMES - 1)] += weight;
        }
        let total: usize = weights.iter().sum();
        weights.into_iter().map(|weight| weight as f64 / total as f64).collect()
    }

    /// The position after a legal action.
    pub fn after(&self, action: usize) -> Result<Self, Refusal> {
        if self.actions_taken == Self::MOST_ACTIONS {
            return Err(Refusal::Failed(
                Problem::new(format!("the game has not ended in {MOST_INPUTS} actions")).into(),
            ));
        }
        let mut next = Self { knowledge: OnceLock::new(), actions_taken: self.actions_taken + 1, ..self.clone() };
        next.recalls.last_mut().expect("the referee has one").note_action(0, action);
        let (Some(game), Some(next_game)) = (&self.game, &mut next.game) else {
            self.name_of(action).ok_or_else(|| ActionMeaning::refusal(action))?;
            next.start(action as u64).map_err(Refusal::Failed)?;
            return Ok(next);
        };
        let (turn, meaning) = (self.turn(), ActionMeaning::of(action, &self.menu(game))?);
        if let Turn::Seat(seat) = turn {
            next.recalls[seat].note_action(self.knowledge_of(seat).map_err(Refusal::Failed)?, action);
        }
        match (turn, meaning) {
            (_, ActionMeaning::NextPage) => {}
            (Turn::Seat(seat), ActionMeaning::Answer(name)) => next_game.answer(seat, name)?,
            (_, ActionMeaning::Answer(name)) => next_game.supply(name)?,
        }
        next.page = if meaning == ActionMeaning::NextPage { self.page + 1 } else { 0 };
        next.settle();
        Ok(next)
    }

    /// With the lines of the current step.
    fn recall(&self, place: usize) -> Recall {
        let mut recall = self.recalls[place].clone();
        self.game.iter().for_each(|game| recall.read(&game.rules.game, game.entries(), self.viewer(place)));
        recall
    }

    fn knowledge_of(&self, seat: usize) -> Result<u128, Problems> {
        let is_acting = self.turn() == Turn::Seat(seat);
        if let Some(known) = self.knowledge.get().filter(|_| is_acting) {
            return Ok(*known);
        }
        let knowledge = chained(self.recall(seat).fingerprint(), self.sight(seat)?.as_bytes());
        Ok(if is_acting { *self.knowledge.get_or_init(|| knowledge) } else { knowledge })
    }

    fn page_of(&self, seat: usize) -> usize {
        if self.turn() == Turn::Seat(seat) { self.page } else { 0 }
    }

    /// A seat's view and question, as JSON.
    pub fn sight(&self, seat: usize) -> Result<String, Problems> {
        #[derive(serde::Serialize)]
        struct Outlook<V, P> {
            seat: usize,
            view: V,
            prompt: P,
            page: usize,
        }
        let view = self.game.as_ref().map(|game| game.view(Viewer::Seat(seat))).transpose()?;
        let prompt = self.game.as_ref().and_then(|game| game.prompt(seat));
        Ok(serde_json::to_string(&Outlook { seat, view, prompt, page: self.page_of(seat) }).expect("plain data"))
    }

    /// The same for two positions only if the seat cannot tell them apart by anything that it has seen or done. It has
    /// the latest lines of the seat's log, its question, and a fingerprint of all the rest.
    pub fn information(&self, seat: usize) -> Result<String, Problems> {
        let (recall, name) = (self.recall(seat), &self.rules().seat_names()[seat]);
        let question = self.game.as_ref().and_then(|game| game.prompt(seat)).map(|prompt| prompt.text.as_str());
        let lines: Vec<&str> = recall.latest_lines().chain(question).collect();
        Ok(format!("{name} {:032x}\n{}", self.knowledge_of(seat)?, lines.join("\n")))
    }

    /// The latest lines of the referee's log, after a fingerprint of all the actions so far.
    pub fn account(&self) -> String {
        let recall = self.recall(self.recalls.len() - 1);
        format!("{:032x}\n{}", recall.fingerprint(), recall.latest_lines().collect::<Vec<_>>().join("\n"))
    }

    /// What a seat sees, in the order of [`Encoding::feature_names`].
    pub fn observe(&self, seat: usize) -> Result<Vec<f32>, Problems> {
        match &self.game {
            Some(game) => self.encoding.observe(game, seat, self.page_of(seat)),
            None => Ok(vec![0.0; self.encoding.width()]),
        }
    }

    /// By seat. They are 0 until the game is over.
    pub fn rewards(&self, reward: Reward) -> Result<Vec<i64>, Problems> {
        self.game.as_ref().map_or(Ok(vec![0; self.recalls.len() - 1]), |game| rewards(game, reward))
    }
}
