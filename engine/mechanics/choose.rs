//! Turns what a script offers into a question: vetoes are applied, twins are merged, and each choice gets a name of its
//! own.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use super::ask::{self, Objections, Question, TimeLimit};
use super::offer::{Offer, OfferNaming, typed, unknown_key, verb_in};
use super::play::{Fallible, Play};
use super::twins::Twins;
use super::vetoes;
use crate::state::guards::{self, Guard};
use crate::value::{Card, Holder, Key, List, Map, Seat, Text, Value};

pub(super) const MOST_CHOICES: usize = 10_000;
pub(super) const SETTINGS: [&str; 10] = [
    "pass",
    "topic",
    "context",
    "verb",
    "target",
    "skip_if_forced",
    "announce",
    "always_ask",
    "default_answer",
    "seconds",
];

static NOTHING: Value = Value::Nothing;

#[derive(Default, Clone)]
pub(super) struct QuestionSettings<'q> {
    pub pass: Option<Text>,
    pub verb: Option<usize>,
    topic: Option<Text>,
    context: Option<&'q Value>,
    target: Option<&'q Value>,
    /// That there is only one answer is plain to everybody, so not asking gives nothing away.
    pub skip_if_forced: bool,
    announce: bool,
    /// In `choose_some`, it asks even when nothing is left, so that running out stays secret.
    always_ask: bool,
    time_limit: TimeLimit<'q>,
}

impl<'q> QuestionSettings<'q> {
    #[inline(always)]
    pub fn read(play: &Play, map: &'q Map) -> Fallible<Self> {
        let mut settings = Self::default();
        map.try_each(
            #[inline(always)]
            |key, value| {
                let text =
                    |wanted| typed(value, value.is_text(), key, wanted).map(|given| given.and_then(Value::as_text));
                let flag = || {
                    typed(value, value.as_flag().is_some(), key, "true or false").map(|_| value.as_flag() == Some(true))
                };
                match key.key() {
                    Some(Key::Pass) => settings.pass = text("the label of passing, as text")?,
                    Some(Key::Topic) => settings.topic = text("text")?,
                    Some(Key::Context) => settings.context = Some(value),
                    Some(Key::Verb) => settings.verb = verb_in(play, value, key)?,
                    Some(Key::Target) => settings.target = Some(value),
                    Some(Key::SkipIfForced) => settings.skip_if_forced = flag()?,
                    Some(Key::Announce) => settings.announce = flag()?,
                    Some(Key::AlwaysAsk) => settings.always_ask = flag()?,
                    Some(Key::DefaultAnswer) => {
                        settings.time_limit.default = Some(value).filter(|value| !value.is_nothing())
                    }
                    Some(Key::Seconds) => settings.time_limit.seconds = seconds_in(value, key)?,
                    _ => return Err(unknown_key("a question", key, &SETTINGS)),
                }
                Ok(())
            },
        )?;
        Ok(settings)
    }

    #[inline(always)]
    fn question(&'q self, seat: Seat, text: &'q Text) -> Question<'q> {
        let mut question = Question::new(seat, text, self.topic.as_ref());
        (question.context, question.announce, question.time_limit) = (self.context, self.announce, self.time_limit);
        question
    }
}

fn seconds_in(value: &Value, key: &Text) -> Fallible<Option<NonZeroU32>> {
    let seconds = value.as_number().and_then(|seconds| NonZeroU32::new(seconds.try_into().ok()?));
    typed(value, seconds.is_some(), key, "a number above 0").map(|_| seconds)
}

/// The seat that answers for a seat, a piece or a card.
#[inline]
pub(crate) fn seat_of(play: &Play, holder: Holder) -> Fallible<Seat> {
    Ok(play.state().owner(play.game(), holder).ok_or("this has no owner to ask")?)
}

#[inline(always)]
pub(super) fn one(
    play: &mut Play,
    actor: Holder,
    text: &Text,
    items: &[Value],
    settings: &QuestionSettings,
) -> Fallible<Value> {
    let mut question = settings.question(seat_of(play, actor)?, text);
    put(play, &mut question, actor, items, settings.pass.as_ref(), settings)
}

/// Each of the items is a different pair of a piece or cell, and a cell.
pub(super) fn one_move(
    play: &mut Play,
    actor: Holder,
    text: &Text,
    items: &[Value],
    settings: &QuestionSettings,
) -> Fallible<Value> {
    let mut question = settings.question(seat_of(play, actor)?, text);
    question.naming = OfferNaming::Move;
    put(play, &mut question, actor, items, settings.pass.as_ref(), settings)
}

/// Several of the items, one small question at a time.
pub(super) fn some(
    play: &mut Play,
    actor: Holder,
    text: &Text,
    items: &[Value],
    wanted: RangeInclusive<usize>,
    settings: &QuestionSettings,
) -> Fallible<List> {
    let (fewest, most) = (*wanted.start(), *wanted.end());
    if items.len() < fewest {
        return Err(format!("dead end: {fewest} must be chosen, but there are only {}", items.len()).into());
    }
    let (mut items, mut chosen) = (items.to_vec(), List::default());
    let done = settings.pass.as_ref().unwrap_or(&play.book().wording.done);
    while chosen.len() < most && (chosen.is_empty() || !items.is_empty() || settings.always_ask) {
        let mut question = settings.question(seat_of(play, actor)?, text);
        (question.chosen, question.wanted) = (&chosen, wanted.clone());
        let answer = put(play, &mut question, actor, &items, (chosen.len() >= fewest).then_some(done), settings)?;
        drop(question);
        if answer.is_nothing() {
            break;
        }
        let is_answer = |item: &Value| Offer::value_of(item) == Some(&answer);
        items.remove(items.iter().position(is_answer).expect("the answer is one of the items"));
        chosen.push(answer);
    }
    Ok(chosen)
}

fn put<'q, 'a: 'q>(
    play: &mut Play<'a>,
    question: &mut Question<'q>,
    actor: Holder,
    items: &'q [Value],
    pass: Option<&'q Text>,
    settings: &QuestionSettings,
) -> Fallible<Value> {
    if items.len() > MOST_CHOICES {
        return Err(format!("a question may have at most {MOST_CHOICES} choices: ask a few small ones").into());
    }
    play.meter.pay(16 + 4 * items.len())?;
    let pass = pass.map(|label| Offer::labelled(&play.book().wording.pass, label, &NOTHING));
    let has_vetoes = settings.verb.map_or(Ok(false), |verb| vetoes::are_any(play, verb))?;
    let has_hidden_pieces = play.book().has_hidden_pieces;
    let are_plain = match question.naming {
        OfferNaming::Move => !has_hidden_pieces,
        _ => are_plain(items, has_hidden_pieces) && pass.is_none_or(|pass| !items.contains(pass.subject)),
    };
    if !has_vetoes && are_plain {
        (question.plain, question.pass) = (items, pass);
    } else {
        sift(play, question, actor, items, pass, settings)?;
    }
    let place = if settings.skip_if_forced && question.count() == 1 { 0 } else { ask::ask(play, question)? };
    Ok(question.offer(place).value.clone())
}

/// Whether the items can stand as the choices just as they are.
#[inline]
fn are_plain(items: &[Value], has_hidden_pieces: bool) -> bool {
    let is_in_order = |pair: &[Value]| match pair {
        [Value::Cell(first), Value::Cell(second)] => first < second,
        [Value::Number(first), Value::Number(second)] => first < second,
        _ => false,
    };
    items.len() > 1 && items.windows(2).all(is_in_order) || are_simple_and_distinct(items, has_hidden_pieces)
}

fn are_simple_and_distinct(items: &[Value], has_hidden_pieces: bool) -> bool {
    let mut twins = Twins::among(items.len());
    items.iter().enumerate().all(|(place, item)| {
        let is_simple = match item {
            Value::Number(_) | Value::Cell(_) | Value::Word(_) | Value::Seat(_) | Value::True | Value::False => true,
            Value::Piece(_) => !has_hidden_pieces,
            _ => false,
        };
        is_simple && twins.find_or_add(item.fingerprint(), place, |other| items[other] == *item).is_none()
    })
}

/// Sorts the items into the legal and the forbidden.
#[inline(never)]
pub(super) fn sift<'q>(
    play: &mut Play,
    question: &mut Question<'q>,
    actor: Holder,
    items: &'q [Value],
    pass: Option<Offer<'q>>,
    settings: &QuestionSettings,
) -> Fallible<()> {
    let (mut legal, mut forbidden) = (Shortlist::new(question.seat, items.len()), None);
    legal.offers.reserve(items.len() + 1);
    for item in items {
        let (mut offer, own) = Offer::read(play, item)?;
        offer.naming = question.naming;
        let (mut reason, mut warning) = (own.forbidden.and_then(Value::as_text), None);
        if let Some(verb) = own.verb.or(settings.verb)
            && let Some(objection) =
                vetoes::objection(play, verb, actor, own.target.or(settings.target).unwrap_or(offer.value))?
        {
            if objection.is_warning { &mut warning } else { &mut reason }.get_or_insert(objection.reason);
        }
        match reason {
            None => legal.admit(play, offer, warning)?,
            reason => forbid(
                play,
                forbidden.get_or_insert_with(|| Shortlist::new(question.seat, items.len())),
                offer,
                reason,
            )?,
        }
    }
    if let Some(pass) = pass {
        legal.admit(play, pass, None)?;
    }
    legal.number_copies(play);
    if forbidden.is_some() || !legal.remarks.is_empty() {
        let mut forbidden = forbidden.unwrap_or_else(|| Shortlist::new(question.seat, 0));
        forbidden.number_copies(play);
        let objections =
            Objections { warnings: legal.remarks, forbidden: forbidden.offers, reasons: forbidden.remarks };
        question.objections = Some(objections.into());
    }
    question.detailed = legal.offers;
    Ok(())
}

#[inline(never)]
fn forbid<'q>(play: &Play, forbidden: &mut Shortlist<'q>, offer: Offer<'q>, reason: Option<Text>) -> Fallible<()> {
    forbidden.admit(play, offer, reason)
}

/// A list of offers in the making, with a remark on some of them.
struct Shortlist<'q> {
    seat: Seat,
    offers: Vec<Offer<'q>>,
    remarks: Vec<(usize, Text)>,
    twins: Twins,
    seen_cards: usize,
    /// How often each has been given.
    blind_ids: FxHashMap<SmolStr, u32>,
}

impl<'q> Shortlist<'q> {
    #[inline(always)]
    fn new(seat: Seat, most: usize) -> Self {
        let (offers, remarks, blind_ids) = Default::default();
        Self { seat, offers, remarks, twins: Twins::among(most), seen_cards: 0, blind_ids }
    }

    /// Adds an offer, unless it is one already there.
    #[inline(always)]
    fn admit(&mut self, play: &Play, mut offer: Offer<'q>, remark: Option<Text>) -> Fallible<()> {
        let is_new = match *offer.subject {
            Value::Card(card) if play.state().card_audience(play.game(), card).has(self.seat) => {
                self.is_new_card(play, card)
            }
            Value::Card(card) => {
                offer.naming = place_of_unseen(play, self.seat, card)?;
                true
            }
            _ => self.is_new(play, offer, remark.is_some())?,
        };
        if is_new {
            if let Value::Piece(_) | Value::Shared(_) = offer.subject
                && play.book().has_hidden_things
            {
                self.name_blindly(play, &mut offer);
            }
            if let Some(remark) = remark {
                self.remarks.push((self.offers.len(), remark));
            }
            self.offers.push(offer);
        }
        Ok(())
    }

    #[inline(never)]
    fn name_blindly(&mut self, play: &Play, offer: &mut Offer) {
        let (game, state) = (play.game(), play.state());
        if state.needs_blind_id(game, offer.subject, self.seat) && guards::holds(Guard::BlindNames) {
            let copies = self.blind_ids.entry(state.blind_id(game, offer.subject, self.seat)).or_default();
            *copies += 1;
            offer.naming = OfferNaming::Blind { seat: self.seat.index() as u8, copy: *copies };
        }
    }

    /// Twins are one choice only if neither says anything more.
    #[inline(always)]
    fn is_new(&mut self, play: &Play, offer: Offer, has_remark: bool) -> Fallible<bool> {
        let offers = &*self.offers;
        let is_twin = |other: usize| offers[other].subject == offer.subject;
        let Some(twin) = self.twins.find_or_add(offer.subject.fingerprint(), offers.len(), is_twin) else {
            return Ok(true);
        };
        let says_more = |offer: Offer| offer.details.is_some() || offer.label.is_some();
        if has_remark || says_more(offer) || says_more(offers[twin]) || ask::remark_on(&self.remarks, twin).is_some() {
            return Err(format!("two choices are both called `{}`", offer.name(play)).into());
        }
        Ok(false)
    }

    /// Cards that are alike are one choice, except in a row whose places matter, such as a track.
    fn is_new_card(&mut self, play: &Play, card: Card) -> bool {
        let (game, state, offers) = (play.game(), play.state(), &*self.offers);
        let (zone, kind) = (state.zone_of(card), state.cards[card.index()].kind);
        let places_matter = game.zones.kind(zone).spread;
        let is_like = |other: Card| {
            state.cards[other.index()].kind == kind
                && state.zone_of(other) == zone
                && state.cards_alike(game, card, other)
                && state.card_audience(game, other) == state.card_audience(game, card)
        };
        let is_twin = |other: usize| match *offers[other].subject {
            Value::Card(other) => other == card || !places_matter && is_like(other),
            _ => false,
        };
        let mark = match (places_matter, self.twins.are_many()) {
            (true, _) => card.index() as u64,
            (false, false) => kind as u64,
            (false, true) => FxBuildHasher.hash_one((zone, state.likeness(game, card))),
        };
        self.seen_cards += 1;
        self.twins.find_or_add(mark, offers.len(), is_twin).is_none()
    }

    fn number_copies(&mut self, play: &mut Play) {
        if self.seen_cards < 2 {
            return;
        }
        let (state, copies) = (&play.host.world.state, &mut play.host.scratch.copies);
        copies.resize(play.host.game.cards.kinds.len(), 0);
        let kind_of = |offer: &Offer| match (offer.subject, offer.naming) {
            (Value::Card(card), OfferNaming::Own | OfferNaming::Copy(_)) => Some(state.cards[card.index()].kind),
            _ => None,
        };
        for offer in self.offers.iter_mut() {
            let Some(kind) = kind_of(offer) else { continue };
            copies[kind] += 1;
            if copies[kind] > 1 {
                offer.naming = OfferNaming::Copy(copies[kind] as u32);
            }
        }
        self.offers.iter().filter_map(kind_of).for_each(|kind| copies[kind] = 0);
    }
}

fn place_of_unseen(play: &Play, seat: Seat, card: Card) -> Fallible<OfferNaming> {
    let (game, state) = (play.game(), play.state());
    if !state.has_fixed_place(game, card) {
        let (zone, advice) = (game.zone_id(state.zone_of(card)), "use `draw` to take one blind, or `show` them first");
        return Err(format!("seat{} cannot tell the cards in `{zone}` apart: {advice}", seat.0).into());
    }
    Ok(OfferNaming::Place(state.place_of(card) as u32 + 1))
}
