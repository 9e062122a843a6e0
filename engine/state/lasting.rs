//! Modifiers and effects that last for a time, and their expiry.

use std::sync::Arc;

use super::values::whose;
use super::{Audience, Author, Interrupt, Level, State, World, Writer};
use crate::definition::{Definition, EffectUse, IN_PLAY, Operation, name_at};
use crate::files::suggest;
use crate::value::{Card, Holder, Text, Value, text};

const MOST_LASTING: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Lasting {
    pub kind: LastingKind,
    pub label: Text,
    pub target: Holder,
    pub until: Until,
    /// It starts with the next such turn or phase.
    pub dormant: bool,
    /// It also ends when this card leaves play.
    pub until_leaves: Option<Card>,
    /// How many more times its hooks may run.
    pub uses: Option<u32>,
}

/// Each attaching makes one, so that its address tells it from its like.
pub(crate) type Attachment = Arc<EffectUse>;

/// How long something is to last, as a script says it.
#[derive(Default, Clone, Copy)]
pub(crate) struct Terms<'a> {
    /// "turn", a phase's name, either after "next ", "in play" or "game".
    pub lasts: &'a str,
    pub until_leaves: Option<Card>,
    pub uses: Option<u32>,
}

impl Lasting {
    pub fn is_called(&self, game: &Definition, name: &Text) -> bool {
        let has_id = |used: &Attachment| name_at(&game.effects, used.effect) == name.as_str();
        self.label == *name
            || matches!(&self.kind, LastingKind::Effect(used) if !game.readings.knows_effects_by_label_alone() && has_id(used))
    }

    fn is(&self, attachment: &Attachment) -> bool {
        matches!(&self.kind, LastingKind::Effect(own) if Arc::ptr_eq(own, attachment))
    }

    /// The cards that it sets apart from their other copies.
    fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        let target = if let Holder::Card(card) = self.target { Some(card) } else { None };
        target.into_iter().chain(self.until_leaves)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LastingKind {
    Modifier { slot: usize, layer: usize, operation: Operation, amount: Value },
    Effect(Attachment),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Until {
    /// The end of the turn at this depth, so that a turn within it does not count.
    Turn(usize),
    Phase(usize),
    Game,
}

impl Writer<'_> {
    pub fn add_lasting(
        &mut self,
        kind: LastingKind,
        label: Text,
        target: Holder,
        Terms { lasts, mut until_leaves, uses }: Terms,
    ) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        let (dormant, period) = lasts.strip_prefix("next ").map_or((false, lasts), |period| (true, period));
        let until = match (period, world.game.phases.get_index_of(period)) {
            ("game", _) if !dormant => Until::Game,
            (IN_PLAY, _) if !dormant => {
                let unfit = "only what is on a card can last while that is in play: name the card with `until_leaves`";
                let own = if let Holder::Card(card) = target { Some(card) } else { None };
                until_leaves = Some(until_leaves.or(own).ok_or_else(|| unfit.to_owned())?);
                Until::Game
            }
            ("turn", _) => Until::Turn(world.state.turn_depth().max(1)),
            (_, Some(phase)) => Until::Phase(phase),
            _ => {
                return Err(format!(
                    "`{lasts}` is not a duration: {}",
                    suggest(period, world.game.phases.keys().map(String::as_str).chain(["turn", IN_PLAY]))
                )
                .into());
            }
        };
        if world.state.lasting.len() >= MOST_LASTING {
            return Err(format!("more than {MOST_LASTING} lasting effects are in force").into());
        }
        let lasting = Lasting { kind, label, target, until, dormant, until_leaves, uses };
        lasting.cards().for_each(|card| world.state.cards[card.index()].has_lasting = true);
        world.note_lasting(&lasting, if dormant { " is to come" } else { " begins" });
        world.state.lasting.push(lasting);
        Ok(())
    }

    pub fn end_lasting(&mut self, target: Holder, name: &Text) {
        let game = self.world.game.clone();
        self.world.end_lasting_if(|lasting| lasting.target == target && lasting.is_called(&game, name));
    }

    pub fn end_attachment(&mut self, attachment: &Attachment) {
        self.world.end_lasting_if(|lasting| lasting.is(attachment));
    }

    /// If its uses are counted, it has one fewer, and ends with the last.
    pub fn spend_use(&mut self, attachment: &Attachment) {
        let place = self.world.state.place_of_attachment(attachment);
        match place.and_then(|place| self.world.state.lasting[place].uses.as_mut()) {
            Some(1) => self.end_attachment(attachment),
            Some(uses) => *uses -= 1,
            None => {}
        }
    }
}

impl World {
    pub(super) fn end_lasting_if(&mut self, is_ending: impl Fn(&Lasting) -> bool) {
        if !self.state.lasting.iter().any(&is_ending) {
            return;
        }
        if self.log.is_some() {
            let ending: Vec<Lasting> = self.state.lasting.iter().filter(|one| is_ending(one)).cloned().collect();
            ending.iter().for_each(|lasting| self.note_lasting(lasting, " ends"));
        }
        self.state_mut().retain_lasting(|lasting| !is_ending(lasting));
    }

    #[inline]
    fn note_lasting(&mut self, lasting: &Lasting, what: &str) {
        if self.log.is_some() {
            let audience = self.state.lasting_audience(&self.game, lasting);
            let line = |_: &Self| text![whose(lasting.target), lasting.label.clone(), what];
            self.note_as(Author::Script, Level::Unsaid, audience, line);
        }
    }

    /// Wakes or ends lasting effects as play moves on. Most games have none in force.
    #[inline]
    pub fn review_lasting(&mut self, review: impl FnOnce(&mut State)) {
        if !self.state.lasting.is_empty() {
            review(self.state_mut());
        }
    }
}

impl State {
    /// Whose view lists it.
    pub fn lasting_audience(&self, game: &Definition, lasting: &Lasting) -> Audience {
        match lasting.kind {
            LastingKind::Modifier { slot, .. } => self.value_audience(game, lasting.target, slot),
            LastingKind::Effect(_) => self.audience(game, lasting.target),
        }
    }

    pub(super) fn retain_lasting(&mut self, keep: impl FnMut(&Lasting) -> bool) {
        self.mark_targets(false);
        self.lasting.retain(keep);
        self.mark_targets(true);
    }

    pub(super) fn replace_lasting(&mut self, lasting: Vec<Lasting>) {
        self.mark_targets(false);
        self.lasting = lasting;
        self.mark_targets(true);
    }

    fn mark_targets(&mut self, has_lasting: bool) {
        for card in self.lasting.iter().flat_map(Lasting::cards) {
            self.cards[card.index()].has_lasting = has_lasting;
        }
    }

    /// `None` once it has ended.
    pub fn place_of_attachment(&self, attachment: &Attachment) -> Option<usize> {
        self.lasting.iter().position(|lasting| lasting.is(attachment))
    }

    pub fn wake_for_pass(&mut self, phase: usize) {
        self.lasting
            .iter_mut()
            .filter(|lasting| lasting.until == Until::Phase(phase))
            .for_each(|lasting| lasting.dormant = false);
    }

    pub fn expire_with_pass(&mut self, phase: usize) {
        self.retain_lasting(|lasting| lasting.dormant || lasting.until != Until::Phase(phase));
    }

    /// "Next turn" is the target's own next turn, or its owner's; for what nobody owns, anybody's.
    pub fn wake_for_turn(&mut self, game: &Definition, actor: Holder) {
        for place in 0..self.lasting.len() {
            let Lasting { target, until: Until::Turn(_), dormant: true, .. } = self.lasting[place] else { continue };
            let owner = self.owner(game, target);
            let is_own_turn = match (actor, target) {
                (Holder::Piece(_), Holder::Piece(_)) => actor == target,
                _ => owner.is_none() || owner == self.owner(game, actor),
            };
            if is_own_turn {
                self.lasting[place].until = Until::Turn(self.turn_depth());
                self.lasting[place].dormant = false;
            }
        }
    }

    /// Called while the turn is still in progress.
    pub fn expire_with_turn(&mut self) {
        let depth = self.turn_depth();
        self.retain_lasting(|lasting| lasting.dormant || !matches!(lasting.until, Until::Turn(own) if own >= depth));
    }
}
