//! Asking a seat. The answer comes from the tape, or from a pilot; failing both, the script stops and the question waits.

use rhai::{Array, Dynamic, ImmutableString, Map};
use smol_str::{SmolStr, format_smolstr};

use super::convert::ToScript;
use super::host::{Call, Exit, Fault, Outcome};
use super::offer::{Offer, typed, unknown_key};
use crate::definition::{Card, Holder, Seat, Value};
use crate::state::{Access, Audience, Forbidden, Input, Level, Prompt, token};

const MOST_CHOICES: usize = 10_000;
const SETTINGS: [&str; 8] = ["pass", "topic", "context", "verb", "target", "skip_if_forced", "announce", "always_ask"];

/// The one list of legal choices, which people, bots, saves and the fuzzer all use.
pub(crate) struct Question {
    pub seat: Seat,
    pub text: ImmutableString,
    pub topic: ImmutableString,
    /// Whatever the rules tell a scripted bot about the question.
    pub context: Dynamic,
    /// In `choose_some`, what has been taken so far.
    pub chosen: Array,
    pub legal: Vec<Offer>,
    forbidden: Vec<Offer>,
    announce: bool,
}

impl Question {
    pub fn new(seat: Seat, text: ImmutableString, topic: ImmutableString, legal: Vec<Offer>) -> Self {
        Self {
            seat,
            text,
            topic,
            context: Dynamic::UNIT,
            chosen: Array::new(),
            legal,
            forbidden: Vec::new(),
            announce: false,
        }
    }
}

#[derive(Default, Clone)]
pub(super) struct Settings {
    pub pass: Option<ImmutableString>,
    topic: Option<ImmutableString>,
    context: Dynamic,
    chosen: Array,
    verb: Option<usize>,
    target: Option<Dynamic>,
    /// That there is only one answer is plain to everybody, so not asking gives nothing away.
    skip_if_forced: bool,
    announce: bool,
    /// In `choose_some`, it asks even when nothing is left, so that running out stays secret.
    always_ask: bool,
}

impl Settings {
    pub fn take_verb(&mut self, call: Call) -> Option<String> {
        self.verb.take().map(|verb| call.game().about.verbs[verb].clone())
    }

    pub fn read(call: Call, map: Map) -> Outcome<Self> {
        let mut settings = Self::default();
        for (key, value) in map {
            match key.as_str() {
                "pass" => settings.pass = typed(value, &key, "the label of passing, as text")?,
                "topic" => settings.topic = typed(value, &key, "text")?,
                "context" => settings.context = value,
                "verb" => {
                    settings.verb =
                        typed::<ImmutableString>(value, &key, "text")?.map(|verb| call.verb(&verb)).transpose()?
                }
                "target" => settings.target = Some(value),
                "skip_if_forced" => settings.skip_if_forced = typed(value, &key, "true or false")?.unwrap_or(false),
                "announce" => settings.announce = typed(value, &key, "true or false")?.unwrap_or(false),
                "always_ask" => settings.always_ask = typed(value, &key, "true or false")?.unwrap_or(false),
                _ => return Err(unknown_key("a question", &key, &SETTINGS)),
            }
        }
        Ok(settings)
    }
}

impl Call<'_> {
    pub(super) fn choose(
        self,
        actor: Holder,
        text: ImmutableString,
        items: Array,
        settings: Settings,
    ) -> Outcome<Dynamic> {
        let mut question = Question::new(
            self.seat_of(actor)?,
            text,
            settings.topic.unwrap_or_default(),
            Vec::with_capacity(items.len() + 1),
        );
        (question.context, question.chosen, question.announce) = (settings.context, settings.chosen, settings.announce);
        if items.len() > MOST_CHOICES {
            return Err(format!("a question may have at most {MOST_CHOICES} choices: ask a few small ones").into());
        }
        self.charge(items.len() * items.len() / 2)?;
        let mut is_ascending = true;
        for item in items {
            let mut offer = Offer::read(self, item)?;
            let own = offer.extras.as_ref();
            if let Some(verb) = own.and_then(|own| own.verb).or(settings.verb) {
                let target =
                    own.and_then(|own| own.target.as_ref()).or(settings.target.as_ref()).unwrap_or(&offer.value);
                if let Some(objection) = self.objection(verb, actor, target)? {
                    let extras = offer.extras.get_or_insert_default();
                    if objection.is_warning { &mut extras.warning } else { &mut extras.forbidden }
                        .get_or_insert(objection.reason);
                }
            }
            let is_forbidden = offer.extras.as_ref().is_some_and(|extras| extras.forbidden.is_some());
            self.admit(
                question.seat,
                offer,
                if is_forbidden { &mut question.forbidden } else { &mut question.legal },
                &mut is_ascending,
            )?;
        }
        if let Some(label) = settings.pass {
            self.admit(
                question.seat,
                Offer::labelled("pass", &label, Dynamic::UNIT),
                &mut question.legal,
                &mut is_ascending,
            )?;
        }
        let place = if settings.skip_if_forced && question.legal.len() == 1 { 0 } else { self.ask(&question)? };
        Ok(question.legal.swap_remove(place).value)
    }

    /// Adds an offer under a name of its own, unless it is one already there.
    fn admit(self, seat: Seat, mut offer: Offer, offers: &mut Vec<Offer>, is_ascending: &mut bool) -> Outcome<()> {
        let Value::Card(card) = offer.subject else {
            // Plain choices mostly come in order, and then none can have a twin.
            *is_ascending &= offers.last().is_none_or(|last| last.subject < offer.subject);
            match offers[..if *is_ascending { 0 } else { offers.len() }]
                .iter()
                .find(|other| other.subject == offer.subject)
            {
                Some(twin) if twin.extras.is_some() || offer.extras.is_some() => {
                    return Err(format!("two choices are both called `{}`", offer.name(self)).into());
                }
                Some(_) => {}
                None => offers.push(offer),
            }
            return Ok(());
        };
        *is_ascending = false;
        let (game, state) = (self.game(), self.state());
        let (zone, audience) = (state.zone_of(card), state.card_audience(game, card));
        if !audience.has(seat) {
            if !state.has_fixed_place(game, card) {
                return Err(format!(
                    "seat{} cannot tell the cards in `{}` apart: use `draw` to take one blind, or `show` them first",
                    seat.0,
                    game.zone_id(zone)
                )
                .into());
            }
            let place = state.cards_in(zone).iter().position(|other| *other == card).unwrap_or(0);
            offer.name = Some(format_smolstr!("{}#{}", game.zone_id(zone), place + 1));
            offers.push(offer);
            return Ok(());
        }
        let seen_copy = |other: &Offer| match other.subject {
            Value::Card(other)
                if state.cards[other.index()].kind == state.cards[card.index()].kind
                    && state.card_audience(game, other).has(seat) =>
            {
                Some(other)
            }
            _ => None,
        };
        let is_same = |other: Card| {
            state.zone_of(other) == zone
                && state.card_audience(game, other) == audience
                && state.cards_alike(game, card, other)
        };
        // In a row whose places matter, such as a track, like cards are still different choices.
        if offers
            .iter()
            .filter_map(seen_copy)
            .any(|other| other == card || is_same(other) && !game.zones.kind(zone).spread)
        {
            return Ok(());
        }
        let copies = offers.iter().filter_map(seen_copy).count();
        offer.name = (copies > 0).then(|| format_smolstr!("{}#{}", state.card_kind(game, card).id, copies + 1));
        offers.push(offer);
        Ok(())
    }

    /// Gives the place of the answer among the legal choices.
    pub(crate) fn ask(self, question: &Question) -> Outcome<usize> {
        let seat = question.seat;
        match self.host.world.borrow().access {
            Access::Sealed(own) if own != seat || question.announce => {
                return Err("a sealed part may only ask its own seat, and cannot announce the answer".into());
            }
            Access::Read(what) => return Err(format!("{what} may only read: it cannot ask a question").into()),
            _ => {}
        }
        if question.legal.is_empty() {
            return Err(format!(
                "dead end: {} has no legal answer to \"{}\"",
                self.game().seat_name(seat),
                self.state().render(self.game(), &question.text, seat.into())
            )
            .into());
        }
        let recorded = self.world().recorded_answer(seat)?;
        let place = match recorded {
            Some(name) => {
                let place = question
                    .legal
                    .iter()
                    .position(|offer| offer.name(self) == name)
                    .ok_or_else(|| self.refusal(question, &name))?;
                self.world().tape.cursor += 1;
                place
            }
            None => {
                let pilot = self.host.pilot.borrow().clone();
                let picked = pilot.map(|pilot| pilot.borrow_mut().pick(self, question)).transpose()?.flatten();
                let Some(place) = picked else { return Err(self.wait_for(question)?) };
                let answer = question.legal[place].name(self);
                self.world().tape.record(Input::Answer { seat: seat.index(), answer });
                place
            }
        };
        if self.world().log.is_some() {
            self.note_answer(question, &question.legal[place]);
        }
        Ok(place)
    }

    fn note_answer(self, question: &Question, offer: &Offer) {
        let seat = question.seat;
        let private = format!("{} {}", question.text, offer.label(self, seat.into()));
        self.world().note(Level::Detail, Audience::only(seat), &private);
        if question.announce {
            let label = offer
                .extras
                .as_ref()
                .and_then(|extras| extras.label.as_ref())
                .map_or_else(|| token(&offer.subject), ToString::to_string);
            self.world().note(Level::Disclosure, Audience::ALL, &format!("{}: {label}", token(&seat.into())));
        }
    }

    fn refusal(self, question: &Question, name: &SmolStr) -> Fault {
        let forbidden = question.forbidden.iter().find(|offer| offer.name(self) == *name);
        let reason = forbidden.map(|offer| self.forbidden(offer, question.seat).reason);
        Fault::Exit(Exit::Misfit(reason.unwrap_or_else(|| format!("`{name}` is not one of the choices"))))
    }

    fn forbidden(self, offer: &Offer, seat: Seat) -> Forbidden {
        let reason = offer.extras.as_ref().and_then(|extras| extras.forbidden.as_deref()).unwrap_or("");
        Forbidden {
            name: offer.name(self).into(),
            label: offer.label(self, seat.into()),
            reason: self.state().render(self.game(), reason, seat.into()),
        }
    }

    fn wait_for(self, question: &Question) -> Outcome<Fault> {
        let seat = question.seat;
        let choices = question.legal.iter().map(|offer| offer.describe(self, seat.into())).collect::<Outcome<_>>()?;
        let forbidden = question.forbidden.iter().map(|offer| self.forbidden(offer, seat)).collect();
        let mut world = self.world();
        let (text, place) = (world.state.render(self.game(), &question.text, seat.into()), world.tape.cursor);
        world.prompts.push(Prompt {
            seat: seat.index(),
            number: 0,
            text,
            topic: question.topic.to_string(),
            choices,
            forbidden,
            can_withdraw: false,
            place,
        });
        Ok(Fault::Exit(Exit::Waiting))
    }

    /// Several of the items, one small question at a time.
    pub(super) fn choose_some(
        self,
        actor: Holder,
        text: &str,
        mut items: Array,
        wanted: std::ops::RangeInclusive<usize>,
        settings: &Settings,
    ) -> Outcome<Array> {
        let (fewest, most) = wanted.into_inner();
        if items.len() < fewest {
            return Err(format!("dead end: {fewest} must be chosen, but there are only {}", items.len()).into());
        }
        let mut chosen = Array::new();
        while chosen.len() < most && (chosen.is_empty() || !items.is_empty() || settings.always_ask) {
            let progress = match (most, fewest == most) {
                (1, _) => String::new(),
                (_, true) => format!(" ({} of {most})", chosen.len() + 1),
                _ => format!(" ({} chosen, at most {most})", chosen.len()),
            };
            let pass = (chosen.len() >= fewest).then(|| settings.pass.clone().unwrap_or_else(|| "Done".into()));
            let answer = self.choose(
                actor,
                format!("{text}{progress}").into(),
                items.clone(),
                Settings { pass, chosen: chosen.clone(), ..settings.clone() },
            )?;
            if answer.is_unit() {
                break;
            }
            let picked = super::convert::to_value(&answer)?;
            let values = items
                .iter()
                .map(|item| super::convert::to_value(&Offer::read(self, item.clone())?.value))
                .collect::<Outcome<Vec<_>>>()?;
            let _ =
                items.remove(values.iter().position(|value| *value == picked).expect("the answer is one of the items"));
            chosen.push(answer);
        }
        Ok(chosen)
    }

    /// Runs each actor's part in secret. The results come together, in actor order, once every part has finished.
    pub(crate) fn sealed(self, actors: &[Holder], part: impl Fn(Dynamic) -> Outcome<Dynamic>) -> Outcome<Array> {
        self.world().write()?;
        if let Some(pilot) = self.host.pilot.borrow().as_ref() {
            pilot.borrow_mut().before_sealed(self);
        }
        let first_input = self.world().tape.cursor;
        let (mut results, mut undecided) = (Array::new(), Vec::new());
        for actor in actors {
            let seat = self.seat_of(*actor)?;
            if undecided.contains(&seat) {
                continue;
            }
            match self.restricted(Access::Sealed(seat), || part(actor.to_script())) {
                Err(Fault::Exit(Exit::Waiting)) => undecided.push(seat),
                result => results.push(result?),
            }
        }
        if !undecided.is_empty() {
            self.world().sealed_from = Some(first_input);
            return Err(Fault::Exit(Exit::Waiting));
        }
        self.world().state.news += 1;
        Ok(results)
    }
}
