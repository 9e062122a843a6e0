//! The property test of secrets. In twin games Blue answers differently and in private, and Red must meet no difference.

mod generate;

use std::collections::BTreeSet;

use generate::{GUESS, LEFT_OUT, WORKED, generate};

use crate::bots::{Bot, learnt};
use crate::definition::Die;
use crate::encoding;
use crate::flow::{Game, Rules, Setup};
use crate::mechanics::{Fallible, HostCall, Pilot, Play, Question, host_calls};
use crate::state::guards::{Guard, TAKEN_OUT};
use crate::state::{Random, Viewer};
use crate::value::{Card, Holder, Seat};

const GAMES: u64 = 400;
const CALLS_A_GAME: usize = 6;
const RED: usize = 0;
const BLUE: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Aspect {
    View,
    Log,
    Prompt,
    Names,
    Undo,
    Search,
    /// What a learnt bot is told.
    Notes,
    /// What a learning library is told.
    Observation,
}

#[derive(Debug)]
struct Breach {
    aspect: Aspect,
    account: String,
}

/// What a run of games has covered.
#[derive(Default)]
struct Exercised {
    worked: BTreeSet<String>,
    searches: usize,
    undos_allowed: usize,
    undos_barred: usize,
}

/// The cards, pieces and faces of dice that Red may see, by the state alone. Twins stop being twins when a call shows it a secret.
fn in_sight(game: &Game) -> String {
    let (rules, state, red) = (&game.rules.game, &game.state, Seat::at(RED));
    let cards = (0..state.cards.len()).map(Card::at).filter(|card| state.card_audience(rules, *card).has(red));
    let cards: Vec<_> = cards.map(|card| (card, state.cards[card.index()].kind, state.place_of(card))).collect();
    let seen = state
        .pieces
        .iter()
        .enumerate()
        .filter(|(at, _)| state.piece_audience(rules, crate::value::Piece::at(*at)).has(red));
    let pieces: Vec<_> = seen.map(|(_, piece)| (piece.kind, piece.origin, piece.cell)).collect();
    let shown_dice =
        state.live_pieces.iter().filter(|die| state.is_die(rules, **die) && state.pieces[die.index()].shown.has(red));
    let faces: Vec<_> = shown_dice.map(|die| state.value(rules, Holder::Piece(*die), Die::FACE)).collect();
    format!("{cards:?} {pieces:?} {faces:?}")
}

#[derive(Default)]
struct NoteTaker(Vec<String>);

impl Pilot for NoteTaker {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        if question.seat.index() == RED {
            self.0.push(learnt::topic_of(question));
            learnt::describe(play, question, |about, name, reading| {
                self.0.push(format!("{about:?} {name} {reading:?}"))
            });
        }
        Ok(None)
    }
}

fn notes(game: &Game) -> String {
    let mut notes = NoteTaker::default();
    game.consult(RED, &mut notes).unwrap();
    assert_eq!(notes.0.is_empty(), game.prompt(RED).is_none());
    notes.0.sort();
    notes.0.join("\n")
}

fn met(game: &Game) -> [(Aspect, String); 6] {
    let (viewers, prompt) = ([Viewer::Seat(RED), Viewer::Spectator], game.prompt(RED));
    let names: Vec<_> = prompt.iter().flat_map(|prompt| &prompt.choices).map(|choice| &choice.name).collect();
    [
        (Aspect::Names, format!("{names:?}")),
        (Aspect::Prompt, serde_json::json!(prompt).to_string()),
        (Aspect::View, format!("{:?}", viewers.map(|viewer| game.view(viewer).unwrap()))),
        (Aspect::Log, format!("{:?}", viewers.map(|viewer| game.log(viewer)))),
        (Aspect::Notes, notes(game)),
        (Aspect::Observation, format!("{:?}", encoding::named_features(game, RED))),
    ]
}

fn answer_at_random(game: &mut Game, seat: usize, luck: &mut Random) {
    let name = luck.pick(&game.prompt(seat).unwrap().choices).unwrap().name.clone();
    game.answer(seat, &name).unwrap_or_else(|refusal| panic!("{refusal}"));
}

fn play_twins(rules: &Rules, seed: u64, coverage: &mut Exercised) -> Result<(), Breach> {
    let mut twins = [(); 2].map(|()| Game::new(rules, Setup::seeded(seed)).unwrap());
    let (search, mut luck) = (Bot::named(rules, "search:12").unwrap(), Random::new(seed, "answers", 0));
    let breach = |aspect, account: String| Err(Breach { aspect, account });
    let mut is_told = false;
    loop {
        for game in &mut twins {
            while game.prompt(BLUE).is_some() {
                answer_at_random(game, BLUE, &mut luck);
            }
        }
        let [one, other] = &twins;
        let values = one.view(Viewer::Seat(BLUE)).unwrap().seats.swap_remove(BLUE).values;
        let worked =
            values.iter().filter(|value| value.name == WORKED).flat_map(|value| value.value.as_array().unwrap());
        coverage.worked.extend(worked.map(|name| name.as_str().unwrap().to_owned()));
        let can_undo = [one.can_undo(RED), other.can_undo(RED)];
        let difference = met(one).into_iter().zip(met(other)).find(|(one, other)| one != other);
        match difference {
            Some(((aspect, one), (_, other))) if !is_told && in_sight(&twins[0]) == in_sight(&twins[1]) => {
                return breach(aspect, format!("{one}\nis not\n{other}"));
            }
            Some(_) if can_undo.contains(&true) => return breach(Aspect::Undo, "it has learnt, and may undo".into()),
            Some(_) => {
                coverage.undos_barred += 1;
                return Ok(());
            }
            None if can_undo[0] != can_undo[1] => return breach(Aspect::Undo, "it may undo in one twin".into()),
            None => coverage.undos_allowed += usize::from(can_undo[0]),
        }
        let Some(prompt) = one.prompt(RED).filter(|_| !is_told) else { return Ok(()) };
        is_told = prompt.text == GUESS;
        if is_told {
            let choices = [one, other].map(|game| search.choose(game, RED).unwrap());
            if choices[0] != choices[1] {
                return breach(Aspect::Search, format!("{choices:?}"));
            }
            coverage.searches += 1;
        }
        let own_luck = Random::within(luck.seed(), 0);
        twins.iter_mut().for_each(|game| answer_at_random(game, RED, &mut own_luck.clone()));
    }
}

fn callable() -> Vec<HostCall> {
    host_calls().filter(|call| !LEFT_OUT.contains(&call.name)).collect()
}

/// Plays until a game breaks the property. Half of the calls come in the table's order, so that none is missed.
fn play_all(coverage: &mut Exercised) -> Result<(), Breach> {
    let calls = callable();
    let mut in_order = calls.iter().cycle();
    (0..GAMES).try_for_each(|seed| {
        let mut luck = Random::new(seed, "games", 0);
        let busy: Vec<&HostCall> = calls.iter().filter(|call| !call.only_reads).collect();
        let mut chosen: Vec<&HostCall> = in_order.by_ref().take(CALLS_A_GAME / 2).collect();
        (0..CALLS_A_GAME / 2).for_each(|_| chosen.insert(luck.below(chosen.len() + 1), busy[luck.below(busy.len())]));
        let content = generate(&chosen, &mut luck);
        let steps = content.game.files["scripts/steps.rhai"].clone();
        let rules = Rules::load(content).unwrap_or_else(|problems| panic!("{problems}"));
        play_twins(&rules, seed, coverage)
            .map_err(|breach| Breach { account: format!("game {seed}:\n{steps}\n{}", breach.account), ..breach })
    })
}

#[test]
fn twins_look_alike_whatever_host_functions_are_called() {
    let mut coverage = Exercised::default();
    play_all(&mut coverage).unwrap_or_else(|breach| panic!("{:?}, in {}", breach.aspect, breach.account));
    let idle: BTreeSet<_> =
        callable().iter().map(|call| call.name).filter(|name| !coverage.worked.contains(*name)).collect();
    assert_eq!(idle, BTreeSet::new(), "these never worked, so their arguments need mending");
    let counts = [coverage.searches, coverage.undos_allowed, coverage.undos_barred];
    assert!(counts.iter().all(|count| *count as u64 >= GAMES / 3), "{counts:?}");
}

#[test]
fn it_fails_when_any_guard_is_taken_out() {
    for (guard, aspect) in [
        (Guard::WordedLists, Aspect::View),
        (Guard::PrivateLines, Aspect::Log),
        (Guard::BlindNames, Aspect::Names),
        (Guard::SealedEvents, Aspect::Prompt),
        (Guard::HiddenReads, Aspect::Undo),
        (Guard::RetoldSamples, Aspect::Search),
    ] {
        TAKEN_OUT.set(Some(guard));
        let breached = play_all(&mut Exercised::default()).map_err(|breach| breach.aspect);
        assert_eq!(breached, Err(aspect), "{guard:?}");
    }
}
