//! Games that a seat could not tell from the real one. They are all that the search is given.
//!
//! A waiting script may hold secrets in its variables, so a sample is made in three passes: the state at the start of the
//! step is dealt afresh, the step's secret inputs are drawn again, and the state at the question is dealt afresh once more.

use crate::flow::{Game, View};
use crate::state::{Input, Prompt, Random, State, Viewer, World};
use crate::value::{Card, Seat};

/// Tries at each pass. The first pass guesses secret values for half of its tries; after that it leaves them to the third.
const TRIES: u64 = 8;
/// How many other outcomes of an input are tried in order to learn whether the seat could tell.
const PROBES: usize = 3;

pub(super) struct Sample {
    pub snapshot: State,
    pub inputs: Vec<Input>,
    /// Takes the place of the state when the replay reaches the question. `None` if there is nothing to hide.
    pub at_question: Option<State>,
}

pub(super) struct Sampler<'a> {
    game: &'a Game,
    seat: Seat,
    seed: u64,
    /// The step's inputs, without the answers that others have sealed.
    inputs: Vec<Input>,
    /// The places of those that the seat could not tell from some other.
    secret_inputs: Vec<usize>,
    /// `None` in a game without secrets.
    seen: Option<(Sight, View)>,
}

/// What a seat is shown in the course of a step.
type Sight = (Vec<String>, Option<Prompt>);

impl<'a> Sampler<'a> {
    pub fn new(game: &'a Game, seat: Seat, seed: u64) -> Option<Self> {
        let is_known = |(place, input): &(usize, Input)| {
            game.sealed_from.is_none_or(|from| *place < from)
                || matches!(input, Input::Answer { seat: other, .. } if *other == seat.index())
        };
        let inputs = game
            .inputs_to_prompt(seat.index())
            .into_iter()
            .enumerate()
            .filter(is_known)
            .map(|(_, input)| input)
            .collect();
        let mut sampler = Self { game, seat, seed, inputs, secret_inputs: Vec::new(), seen: None };
        if game.rules.book.has_secrets {
            let sight = sampler.sight(&game.replayed(&game.snapshot, sampler.inputs.clone())?);
            sampler.seen = Some((sight, game.view(seat.into()).ok()?));
            sampler.secret_inputs = (0..sampler.inputs.len()).filter(|place| sampler.is_secret(*place)).collect();
        }
        Some(sampler)
    }

    pub fn has_secrets(&self) -> bool {
        self.seen.is_some()
    }

    fn sight(&self, world: &World) -> Sight {
        let log = world.log.iter().flatten().filter_map(|entry| entry.words(&world.game, self.seat.into()));
        (log.collect(), world.prompts.iter().find(|prompt| prompt.seat == self.seat.index()).cloned())
    }

    /// The state at the question, if the seat would have been shown the same on the way.
    fn fit(&self, snapshot: &State, inputs: &[Input]) -> Option<State> {
        self.game
            .replayed(snapshot, inputs.to_vec())
            .filter(|world| self.seen.as_ref().is_some_and(|(sight, _)| self.sight(world) == *sight))
            .map(|world| world.state)
    }

    fn fits_with(&self, snapshot: &State, inputs: &[Input], place: usize, other: &Input) -> bool {
        let mut changed = inputs.to_vec();
        changed[place] = other.clone();
        self.fit(snapshot, &changed).is_some()
    }

    fn is_secret(&self, place: usize) -> bool {
        let mut others = self.game.other_inputs(&self.game.snapshot, &self.inputs, place, self.seat.index());
        others.dedup();
        others.retain(|other| *other != self.inputs[place]);
        others.iter().take(PROBES).any(|other| self.fits_with(&self.game.snapshot, &self.inputs, place, other))
    }

    /// `None` if no game that fits was found.
    pub fn sample(&self, number: u64) -> Option<Sample> {
        let (game, mut inputs) = (&self.game.rules.game, self.inputs.clone());
        let Some((_, view)) = &self.seen else {
            return Some(Sample { snapshot: State::clone(&self.game.snapshot), inputs, at_question: None });
        };
        let luck = |pass: &str, attempt: u64| Random::new(self.seed, pass, number << 32 | attempt);
        // The step's inputs name the cards that it has touched.
        let is_touched = |card: Card| self.game.snapshot.cards[card.index()] != self.game.state.cards[card.index()];
        let snapshot = (0..TRIES).find_map(|attempt| {
            let (mut snapshot, mut luck) = (State::clone(&self.game.snapshot), luck("snapshot", attempt));
            let is_dealt = snapshot.redeal_cards(game, self.seat, &mut luck, is_touched);
            if attempt < TRIES / 2 {
                snapshot.guess_values(game, self.seat, &mut luck);
            }
            (is_dealt && self.fit(&snapshot, &inputs).is_some()).then_some(snapshot)
        })?;
        for place in self.secret_inputs.iter().copied() {
            let (others, mut luck) =
                (self.game.other_inputs(&snapshot, &inputs, place, self.seat.index()), luck("input", place as u64));
            let mut drawn = (0..TRIES).filter_map(|_| others.get(luck.below(others.len())));
            if let Some(other) = drawn.find(|other| self.fits_with(&snapshot, &inputs, place, other)) {
                inputs[place] = other.clone();
            }
        }
        let reached = self.fit(&snapshot, &inputs)?;
        let at_question = (0..TRIES).find_map(|attempt| {
            let (mut state, mut luck) = (reached.clone(), luck("question", attempt));
            let is_dealt = state.redeal_cards(game, self.seat, &mut luck, |_| false);
            state.guess_values(game, self.seat, &mut luck);
            (is_dealt
                && self.game.view_of(&state, Viewer::from(self.seat)).is_ok_and(|other| looks_alike(&other, view)))
            .then_some(state)
        })?;
        Some(Sample { snapshot, inputs, at_question: Some(at_question) })
    }
}

/// Beginning an action clears a ready mark, which a draft has not done yet.
fn looks_alike(a: &View, b: &View) -> bool {
    (&a.table, &a.seats, &a.cells, &a.pieces) == (&b.table, &b.seats, &b.cells, &b.pieces)
}
