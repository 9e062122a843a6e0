//! Modifiers and effects that last for a time, and their expiry.

use super::values::whose;
use super::{Audience, Author, Interrupt, Level, State, World, Writer};
use crate::definition::{Definition, EffectUse, Operation};
use crate::files::suggest;
use crate::value::{Holder, Text, Value, text};

const MOST_LASTING: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Lasting {
    pub kind: LastingKind,
    pub label: Text,
    pub target: Holder,
    pub until: Until,
    /// It starts with the next such turn or phase.
    pub dormant: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LastingKind {
    Modifier { slot: usize, layer: usize, operation: Operation, amount: Value },
    Effect(EffectUse),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Until {
    /// The end of the turn at this depth, so that a turn within it does not count.
    Turn(usize),
    Phase(usize),
    Game,
}

impl Writer<'_> {
    /// `lasts` is "turn", a phase's name, either after "next ", or "game".
    pub fn add_lasting(
        &mut self,
        kind: LastingKind,
        label: Text,
        target: Holder,
        lasts: &str,
    ) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        let (dormant, period) = lasts.strip_prefix("next ").map_or((false, lasts), |period| (true, period));
        let until = match (period, world.game.phases.get_index_of(period)) {
            ("game", _) if !dormant => Until::Game,
            ("turn", _) => Until::Turn(world.state.turn_depth().max(1)),
            (_, Some(phase)) => Until::Phase(phase),
            _ => {
                return Err(format!(
                    "`{lasts}` is not a duration: {}",
                    suggest(period, world.game.phases.keys().map(String::as_str).chain(["turn"]))
                )
                .into());
            }
        };
        if world.state.lasting.len() >= MOST_LASTING {
            return Err(format!("more than {MOST_LASTING} lasting effects are in force").into());
        }
        if let Holder::Card(card) = target {
            world.state.cards[card.index()].has_lasting = true;
        }
        let lasting = Lasting { kind, label, target, until, dormant };
        world.note_lasting(&lasting, if dormant { " is to come" } else { " begins" });
        world.state.lasting.push(lasting);
        Ok(())
    }

    pub fn end_lasting(&mut self, target: Holder, label: &Text) {
        let is_ending = |lasting: &Lasting| lasting.target == target && lasting.label == *label;
        if self.world.log.is_some() {
            let ending: Vec<Lasting> = self.world.state.lasting.iter().filter(|one| is_ending(one)).cloned().collect();
            ending.iter().for_each(|lasting| self.world.note_lasting(lasting, " ends"));
        }
        self.world.state_mut().retain_lasting(|lasting| !is_ending(lasting));
    }
}

impl World {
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
        for lasting in &self.lasting {
            if let Holder::Card(card) = lasting.target {
                self.cards[card.index()].has_lasting = has_lasting;
            }
        }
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
