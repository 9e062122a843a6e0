//! Asking a seat. The answer comes from the tape, or from a pilot; failing both, the script stops and the question
//! waits.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::choose::seat_of;
use super::offer::{Offer, OfferNaming};
use super::play::{Exit, Fallible, Fault, Play};
use crate::files::suggest;
use crate::state::{ASK_FIRST, Access, Asked, Audience, Author, Choice, Forbidden, Input, Level, Prompt, Seen};
use crate::value::{Card, Holder, Key, List, Seat, Text, Value, Zone, text};

/// In one game.
pub(crate) const MOST_INPUTS: usize = 200_000;

/// The one list of legal choices, which people, bots, saves and the fuzzer all use.
pub(crate) struct Question<'q> {
    pub seat: Seat,
    text: &'q Text,
    pub topic: Option<&'q Text>,
    /// Whatever the rules tell a scripted bot about the question.
    pub context: Option<&'q Value>,
    /// In `choose_some`, what has been taken so far, and how many may be.
    pub chosen: &'q [Value],
    pub(super) wanted: RangeInclusive<usize>,
    pub(super) announce: bool,
    pub(super) time_limit: TimeLimit<'q>,
    /// That of each choice but passing, unless it needs another.
    pub(super) naming: OfferNaming,
    /// The legal choices are these, then the detailed ones, and then passing.
    pub(super) plain: &'q [Value],
    pub(super) detailed: Vec<Offer<'q>>,
    pub(super) pass: Option<Offer<'q>>,
    pub(super) objections: Option<Box<Objections<'q>>>,
}

#[derive(Default, Clone, Copy)]
pub(super) struct TimeLimit<'q> {
    /// A choice's value or name.
    pub default: Option<&'q Value>,
    pub seconds: Option<NonZeroU32>,
}

#[derive(Default)]
pub(super) struct Objections<'q> {
    /// By place among the detailed choices, in order.
    pub warnings: Vec<(usize, Text)>,
    pub forbidden: Vec<Offer<'q>>,
    /// By place among the forbidden, in order.
    pub reasons: Vec<(usize, Text)>,
}

impl<'q> Question<'q> {
    #[inline]
    pub fn new(seat: Seat, text: &'q Text, topic: Option<&'q Text>) -> Self {
        Self {
            seat,
            text,
            topic,
            context: None,
            chosen: &[],
            wanted: 1..=1,
            announce: false,
            time_limit: TimeLimit::default(),
            naming: OfferNaming::Own,
            plain: &[],
            detailed: Vec::new(),
            pass: None,
            objections: None,
        }
    }

    /// Adds a choice, written as a script would write it, that is known to be legal and to have no twin.
    pub(super) fn add(&mut self, play: &Play, item: &'q Value) -> Fallible<()> {
        self.detailed.push(Offer::read(play, item)?.0);
        Ok(())
    }

    /// Adds one that is shown but not allowed.
    pub(super) fn bar(&mut self, play: &Play, item: &'q Value, reason: Text) -> Fallible<()> {
        let objections = self.objections.get_or_insert_default();
        objections.reasons.push((objections.forbidden.len(), reason));
        objections.forbidden.push(Offer::read(play, item)?.0);
        Ok(())
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.plain.len() + self.detailed.len() + usize::from(self.pass.is_some())
    }

    #[inline]
    pub fn offer(&self, place: usize) -> Offer<'q> {
        let other =
            || self.detailed.get(place - self.plain.len()).copied().or(self.pass).expect("it is a choice's place");
        self.plain.get(place).map_or_else(other, |value| Offer { naming: self.naming, ..Offer::plain(value) })
    }

    pub fn offers(&self) -> impl Iterator<Item = Offer<'q>> {
        (0..self.count()).map(|place| self.offer(place))
    }

    /// The place of the choice with this name.
    pub fn find(&self, play: &Play, name: &str) -> Option<usize> {
        (0..self.count()).find(|place| self.offer(*place).is_named(play, name))
    }

    /// The same, for a name that has been recorded, perhaps by an earlier release.
    #[inline]
    pub fn find_recorded(&self, play: &Play, name: &str) -> Option<usize> {
        self.find(play, name).or_else(|| self.offers().position(|offer| offer.was_named(play, name)))
    }

    /// The same question with only the choices at these places.
    pub fn narrowed(&self, places: &[usize]) -> Self {
        Self {
            context: self.context,
            chosen: self.chosen,
            detailed: places.iter().map(|place| self.offer(*place)).collect(),
            ..Self::new(self.seat, self.text, self.topic)
        }
    }

    /// Fails if wording it would, which only a default or a risk can make it do.
    #[inline]
    pub fn check_wording(&self, play: &mut Play) -> Fallible<()> {
        let has_risks = self.detailed.iter().any(|offer| offer.detail(Key::Risks).is_some());
        if has_risks || self.time_limit.default.is_some() { prompt(play, self).map(drop) } else { Ok(()) }
    }

    /// Its text as the rule gave it.
    pub fn wording(&self) -> &'q Text {
        self.text
    }

    pub fn text(&self) -> Text {
        let (text, chosen, most) = (self.text.clone(), self.chosen.len(), *self.wanted.end());
        match most {
            1 => text,
            _ if *self.wanted.start() == most => text![text, format!(" ({} of {most})", chosen + 1)],
            _ => text![text, format!(" ({chosen} chosen, at most {most})")],
        }
    }
}

pub(super) fn remark_on(remarks: &[(usize, Text)], place: usize) -> Option<&Text> {
    remarks.binary_search_by_key(&place, |(place, _)| *place).ok().map(|found| &remarks[found].1)
}

/// Gives the place of the answer among the legal choices.
pub(crate) fn ask(play: &mut Play, question: &Question) -> Fallible<usize> {
    let seat = question.seat;
    match play.world().access {
        Access::Sealed(own) if own != seat || question.announce => {
            return Err("a sealed part may only ask its own seat, and cannot announce the answer".into());
        }
        Access::AskFirst(own) if own != seat => return Err(ASK_FIRST.into()),
        Access::Narrate => return Err(play.world().refuse_writing().into()),
        Access::Read(what) => return Err(format!("{what} may only read: it cannot ask a question").into()),
        _ if question.count() == 0 => return Err(dead_end(play, question)),
        _ => {}
    }
    if play.world().probe.is_some() {
        tell_probe(play, question)?;
    }
    let place = match play.host.world.recorded_answer(seat)? {
        Some(name) => {
            let place = question.find_recorded(play, name).ok_or_else(|| refusal(play, question, name))?;
            play.world().take_answer();
            // When this answer was given, the log before it was not in the count.
            let logged = std::mem::take(&mut play.world().log_bytes);
            play.meter.forgive(logged);
            play.meter.refuel()?;
            place
        }
        None => match pilots_answer(play, question)? {
            Some(place) => place,
            None => return wait_for(play, question),
        },
    };
    play.world().answers += 1;
    if let Access::AskFirst(_) = play.world().access {
        play.world().access = Access::Full;
    }
    if play.world().remembers() {
        remember_answer(play, question, question.offer(place));
    }
    if play.world().log.is_some() {
        play.world().break_log();
        note_answer(play, question, question.offer(place));
    }
    Ok(place)
}

#[cold]
fn tell_probe(play: &mut Play, question: &Question) -> Fallible<()> {
    play.world().count_act()?;
    let (prompt, actor) = (prompt(play, question)?, play.state().actor());
    if let Some(probe) = &mut play.world().probe {
        probe.asked.push(Asked { prompt, actor, act: probe.acts.len() - 1 });
    }
    Ok(())
}

#[inline]
fn pilots_answer(play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
    let picked = play.with_pilot(|pilot, play| (pilot.pick(play, question), pilot.gives_inputs()));
    let Some((place, is_input)) = picked else { return Ok(None) };
    let Some(place) = place? else { return Ok(None) };
    if play.world().tape.inputs.len() > MOST_INPUTS {
        return Err(crate::language::ErrorKind::TooLong.into());
    }
    let answer = question.offer(place).name(play);
    play.world().tape.record(Input::Answer { seat: question.seat.index(), answer });
    if is_input {
        play.meter.refuel()?;
    }
    Ok(Some(place))
}

#[cold]
fn dead_end(play: &Play, question: &Question) -> Fault {
    let (game, seat) = (play.game(), question.seat);
    let text = play.state().render(game, &question.text(), seat.into());
    format!("dead end: {} has no legal answer to \"{text}\"", game.seat_name(seat)).into()
}

/// Others remember an announced answer, unless its name would tell them more than the announcement did.
#[cold]
fn remember_answer(play: &mut Play, question: &Question, offer: Offer) {
    let (game, seat) = (play.game(), question.seat);
    let is_public = question.announce
        && offer.own_label().is_none()
        && game.seats().all(|other| !play.state().needs_blind_id(game, offer.subject, other));
    let what = Seen::Answer { seat, topic: question.topic.cloned(), name: offer.name(play) };
    play.world().remember(if is_public { Audience::ALL } else { Audience::only(seat) }, what);
}

fn note_answer(play: &mut Play, question: &Question, offer: Offer) {
    let (seat, label) = (question.seat, offer.label(play, question.seat.into()));
    play.world().note_as(Author::Answer, Level::Detail, Audience::only(seat), |_| text![question.text(), " ", label]);
    if question.announce {
        play.world().note(Level::Disclosure, Audience::ALL, |_| {
            text![seat, ": ", offer.label.unwrap_or(offer.subject).clone()]
        });
    }
}

#[cold]
fn refusal(play: &Play, question: &Question, name: &str) -> Fault {
    let reason = forbidden(play, question).find(|forbidden| forbidden.name == name).map(|forbidden| forbidden.reason);
    Fault::Exit(Exit::Misfit(reason.unwrap_or_else(|| format!("`{name}` is not one of the choices")).into()))
}

fn forbidden(play: &Play, question: &Question) -> impl Iterator<Item = Forbidden> {
    let viewer = question.seat.into();
    let forbidden =
        question.objections.iter().flat_map(|objections| objections.forbidden.iter().zip(&objections.reasons));
    forbidden.map(move |(offer, (_, reason))| Forbidden {
        name: offer.name(play).into(),
        label: offer.label(play, viewer),
        reason: play.state().render(play.game(), reason, viewer),
    })
}

fn prompt(play: &mut Play, question: &Question) -> Fallible<Prompt> {
    let (seat, choices) = (question.seat, play.apart(|play| choices(play, question))?);
    let (game, state, text) = (play.game(), play.state(), question.text());
    let piece =
        state.actor().filter(|actor| matches!(actor, Holder::Piece(_)) && state.audience(game, *actor).has(seat));
    let mut prompt = Prompt {
        seat: seat.index(),
        number: 0,
        text: state.render(game, &text, seat.into()),
        parts: state.spans(game, &text, seat.into()),
        piece: piece.map(|piece| state.id(game, &piece.into()).into()),
        topic: question.topic.map(|topic| state.render(game, topic, seat.into())).unwrap_or_default(),
        choices,
        chosen_cards: chosen_cards(play, question),
        forbidden: forbidden(play, question).collect(),
        can_withdraw: false,
        place: play.world().tape.cursor,
        picked: question.chosen.len(),
        default: default_of(play, question)?,
        seconds: None,
    };
    prompt.limit_to(question.time_limit.seconds.filter(|_| play.world().live).map(NonZeroU32::get));
    Ok(prompt)
}

/// Only those whose faces the seat sees.
fn chosen_cards(play: &Play, question: &Question) -> Vec<(String, usize)> {
    let (game, state, seat) = (play.game(), play.state(), question.seat);
    let place_of = |value: &Value| {
        let Value::Card(card) = *value else { return None };
        let zone = state.card_audience(game, card).has(seat).then(|| state.zone_of(card))?;
        let place = state.cards_as_shown(game, zone, seat.into()).iter().position(|other| *other == card)?;
        Some((game.zone_id(zone).to_string(), place))
    };
    question.chosen.iter().filter_map(place_of).collect()
}

/// The name of the declared default. There is none while that choice is forbidden, or before passing is allowed.
fn default_of(play: &Play, question: &Question) -> Fallible<Option<String>> {
    let Some(default) = question.time_limit.default else { return Ok(None) };
    default.check_storable()?;
    let name = play.state().id(play.game(), default);
    let is_meant = |offer: &Offer| offer.value == default || offer.subject == default || offer.is_named(play, &name);
    if let Some(offer) = question.offers().find(is_meant) {
        return Ok(Some(offer.name(play).into()));
    }
    let is_barred = question.objections.iter().any(|objections| objections.forbidden.iter().any(is_meant));
    if is_barred || *question.wanted.end() > 1 {
        return Ok(None);
    }
    let names: Vec<_> = question.offers().map(|offer| offer.name(play)).collect();
    Err(format!("the default answer `{name}` is not one of the choices: {}", suggest(&name, &names)).into())
}

#[inline(never)]
fn wait_for(play: &mut Play, question: &Question) -> Fallible<usize> {
    let prompt = prompt(play, question)?;
    let world = play.world();
    if let Some(log) = &world.log {
        world.log_at_questions.push((prompt.place, log.len()));
    }
    world.prompts.push(prompt);
    match play.with_pilot(|pilot, play| pilot.wait_for_answer(play, question)) {
        Some(true) => ask(play, question),
        _ => Err(Fault::Exit(Exit::Waiting)),
    }
}

fn choices(play: &mut Play, question: &Question) -> Fallible<Vec<Choice>> {
    let (game, seat, viewer) = (play.game(), question.seat, question.seat.into());
    let mut choices = Vec::with_capacity(question.count());
    for offer in question.offers() {
        choices.push(offer.describe(play, seat)?);
    }
    let state = play.state();
    for (place, warning) in question.objections.iter().flat_map(|objections| &objections.warnings) {
        choices[question.plain.len() + place].warning = Some(state.render(game, warning, viewer));
    }
    let mut shown = FxHashMap::<Zone, FxHashMap<Card, usize>>::default();
    for (offer, choice) in question.offers().zip(&mut choices) {
        let Value::Card(card) = *offer.shown_as(play, seat) else { continue };
        let zone = state.zone_of(card);
        let places = shown
            .entry(zone)
            .or_insert_with(|| state.cards_as_shown(game, zone, viewer).into_iter().zip(0..).collect());
        choice.card = places.get(&card).map(|place| (game.zone_id(zone).to_string(), *place));
    }
    Ok(choices)
}

/// Runs each actor's part in secret. The results come together, in actor order, once every part has finished.
pub(crate) fn sealed<'a>(
    play: &mut Play<'a>,
    actors: &[Holder],
    mut part: impl FnMut(&mut Play<'a>, Holder) -> Fallible<Value>,
) -> Fallible<List> {
    play.writer()?;
    play.with_pilot(|pilot, _| pilot.before_sealed());
    let first_input = play.world().tape.cursor;
    let (mut results, mut undecided) = (List::with_capacity(actors.len()), Vec::new());
    let mut can_see_all = Audience::ALL;
    for actor in actors {
        let seat = seat_of(play, *actor)?;
        if undecided.contains(&seat) {
            continue;
        }
        let own_part = |play: &mut Play<'a>| play.restricted(Access::Sealed(seat), |play| part(play, *actor));
        let (result, readers) = play.privately(Audience::only(seat), own_part);
        can_see_all = can_see_all.among(readers);
        match result {
            Err(Fault::Exit(Exit::Waiting)) => undecided.push(seat),
            result => results.push(result?),
        }
    }
    if !undecided.is_empty() {
        play.world().sealed_from = Some(first_input);
        return Err(Fault::Exit(Exit::Waiting));
    }
    play.world().state.news += 1;
    play.world().narrow_readers(can_see_all);
    Ok(results)
}
