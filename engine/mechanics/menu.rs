//! What a seat can do in an open step, as a question.

use smallvec::SmallVec;

use super::ask::{Question, remark_on};
use super::choose::{MOST_CHOICES, QuestionSettings, sift};
use super::offer::{Offer, can_be_clicked};
use super::parameters::{Offered, Taken};
use super::play::{Fallible, Play};
use super::snippets;
use crate::definition::{OpenStep, name_at};
use crate::files::Code;
use crate::value::{Holder, Key, Map, Seat, Text, Value, text};

/// A seat's place in an open step.
#[derive(Clone, Copy)]
pub(crate) struct Readiness {
    pub seat: Seat,
    pub is_ready: bool,
    pub actions_taken: u32,
}

/// Each choice is written as a script would write it.
#[derive(Default)]
pub(crate) struct Menu<'a> {
    actions: SmallVec<[&'a Value; 12]>,
    /// One for each target of each action that has targets.
    aimed: Vec<Value>,
    ready: Option<&'a Value>,
    barred: Vec<(Value, Text)>,
}

/// What a seat has picked from a menu.
pub(crate) enum Pick<'v> {
    Ready,
    Action { place: usize, target: Option<&'v Value> },
}

impl<'v> Pick<'v> {
    pub fn of(offer: Offer<'v>) -> Self {
        match offer.value.one_or_many() {
            [Value::Number(place), target @ ..] => Self::Action { place: *place as usize, target: target.first() },
            _ => Self::Ready,
        }
    }
}

impl<'a> Menu<'a> {
    /// False if the seat is passed over, as a ready seat is that has nothing to do while ready.
    pub fn fill(&mut self, play: &mut Play<'a>, step: &OpenStep, standing: Readiness) -> Fallible<bool> {
        let Readiness { seat, is_ready, actions_taken } = standing;
        let (wording, live) = (&play.book().wording, play.world().live);
        for &place in &step.actions {
            let action = &play.game().actions[place];
            if actions_taken >= step.limit {
                let reason = format!("you have taken as many actions as you may here ({})", step.limit);
                self.barred.push((wording.actions[place].clone(), reason.into()));
            } else if (live || !is_ready || action.while_ready) && holds(play, action.when, seat)? {
                self.add_action(play, place, seat)?;
            }
        }
        let is_idle = self.actions.is_empty() && self.aimed.is_empty();
        if is_ready {
            self.ready = (!live).then_some(&wording.keep_waiting);
            return Ok(!is_idle);
        }
        if is_idle || holds(play, step.ready_when, seat)? {
            self.ready = Some(&wording.ready);
        } else if let Some(reason) = &step.not_ready {
            self.barred.push((wording.ready.clone(), reason.as_str().into()));
        }
        Ok(true)
    }

    fn add_action(&mut self, play: &mut Play<'a>, place: usize, seat: Seat) -> Fallible<()> {
        let (action, choice) = (&play.game().actions[place], &play.book().wording.actions[place]);
        match (why_not(play, action.why_not, seat)?, action.targets) {
            (Some(reason), _) => self.barred.push((choice.clone(), reason)),
            (None, Some(targets)) => self.add_targets(play, place, targets, seat)?,
            (None, None) => self.actions.push(choice),
        }
        Ok(())
    }

    /// The targets are sifted as any question's choices are, so that twins merge and no name tells a secret.
    #[inline(never)]
    fn add_targets(&mut self, play: &mut Play<'a>, place: usize, targets: Code, seat: Seat) -> Fallible<()> {
        let given = snippets::read(play, "`targets`", targets, &[seat.into()])?;
        let Offered(items) = Offered::take(play, &given).map_err(|fault| snippets::placed(play, targets, fault))?;
        if items.len() > MOST_CHOICES {
            return Err(snippets::bad_result(
                play,
                targets,
                format!("an action may have at most {MOST_CHOICES} targets"),
            ));
        }
        play.meter.pay(16 * items.len())?;
        let blank = Text::from(Key::Blank.word());
        let mut sifted = Question::new(seat, &blank, None);
        sift(play, &mut sifted, Holder::Seat(seat), &items, None, &QuestionSettings::default())
            .map_err(|fault| snippets::placed(play, targets, fault))?;
        self.aimed.extend(sifted.offers().map(|target| aimed_choice(play, place, target)));
        if let Some(objections) = &sifted.objections {
            for (number, target) in objections.forbidden.iter().enumerate() {
                let reason = remark_on(&objections.reasons, number).expect("each has its reason");
                self.barred.push((aimed_choice(play, place, *target), reason.clone()));
            }
        }
        Ok(())
    }

    pub fn add_to<'q>(&'q self, play: &Play, question: &mut Question<'q>) -> Fallible<()> {
        question.detailed.reserve(self.actions.len() + self.aimed.len() + 1);
        for choice in self.actions.iter().copied().chain(&self.aimed).chain(self.ready) {
            question.add(play, choice)?;
        }
        self.barred.iter().try_for_each(|(choice, reason)| question.bar(play, choice, reason.clone()))
    }
}

fn holds(play: &mut Play, condition: Option<Code>, seat: Seat) -> Fallible<bool> {
    condition.map_or(Ok(true), |condition| snippets::holds(play, condition, &[seat.into()]))
}

fn why_not(play: &mut Play, script: Option<Code>, seat: Seat) -> Fallible<Option<Text>> {
    let Some(script) = script else { return Ok(None) };
    let reason = snippets::read(play, "`why_not`", script, &[seat.into()])?;
    if !reason.is_text() && !reason.is_nothing() {
        let message = format!("`why_not` must give a reason as text, or (), but this gave {}", reason.kind());
        return Err(snippets::bad_result(play, script, message));
    }
    Ok(reason.as_text())
}

/// It is named `action:target`, and its value is the action's place and the target.
fn aimed_choice(play: &Play, place: usize, target: Offer) -> Value {
    let actions = &play.game().actions;
    let label = target.own_label().unwrap_or_else(|| text![actions[place].label.as_str(), " ", target.subject.clone()]);
    let mut choice = Map::default();
    choice.add_new(Key::Id.word(), format!("{}:{}", name_at(actions, place), target.name(play)).into());
    choice.add_new(Key::Value.word(), [place.into(), target.value.clone()].into_iter().collect());
    choice.add_new(Key::Label.word(), label.into());
    if let Some(at) = target.detail(Key::At).or(Some(target.subject).filter(|subject| can_be_clicked(subject))) {
        choice.add_new(Key::At.word(), at.clone());
    }
    for key in [Key::About, Key::Risks, Key::From, Key::Turns] {
        if let Some(detail) = target.detail(key) {
            choice.add_new(key.word(), detail.clone());
        }
    }
    let confirm = target.detail(Key::Confirm).cloned().or_else(|| actions[place].confirm.as_deref().map(Value::text));
    if let Some(confirm) = confirm {
        choice.add_new(Key::Confirm.word(), confirm);
    }
    choice.into()
}
