//! Which effects are in force. They are listed again only when that can have changed, and are found by what they touch.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::play::{Fallible, Play};
use super::snippets;
use crate::definition::{Definition, Effect, Moment, Reach, SeenBy};
use crate::files::Code;
use crate::state::{Attachment, Audience, Lasting, LastingKind, Observer, State};
use crate::value::{Card, Class, Holder, Piece, Text, Value, Zone, text};

/// With more than this, a list is indexed by holder.
const MOST_SCANNED: usize = 12;

type Places = SmallVec<[usize; 8]>;

/// One effect in force, and where it comes from.
#[derive(Clone)]
pub(super) struct Active<'a> {
    /// Its place among the game's effects.
    pub index: usize,
    pub effect: &'a Effect,
    pub arguments: Cow<'a, [Value]>,
    pub card: Option<Card>,
    pub owner: Option<Holder>,
    pub attachment: Option<Attachment>,
    pub counts_uses: bool,
}

/// Something that effects can touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Concern {
    Value(Class, usize),
    Hook(Moment, usize),
    Verb(usize),
}

/// Numbers the concerns that some effect of the game has.
#[derive(Debug, Default)]
pub(super) struct Concerns {
    numbers: IndexSet<Concern, FxBuildHasher>,
    /// By effect, in order.
    of_effect: Vec<Vec<usize>>,
    /// By concern, the zones in which a card may have it without being face up.
    secret_zones: Vec<Vec<Zone>>,
}

/// The effects in force that share a concern, in the order that they act.
#[derive(Clone, Default)]
pub(super) struct Concerned<'a> {
    pub actives: Vec<Active<'a>>,
    index: Option<ByHolder>,
}

#[derive(Clone, Default)]
struct ByHolder {
    of_one: FxHashMap<Holder, Places>,
    of_any: Places,
}

#[derive(Default)]
pub(super) struct InForce<'a> {
    /// The count of changes at which the rest was right.
    as_of: Option<u64>,
    actives: Vec<Active<'a>>,
    /// By concern, once asked for. The inner `None` is for no effects.
    concerned: Vec<Option<Option<Rc<Concerned<'a>>>>>,
    /// How many of the lasting things have been looked at.
    lasting_seen: usize,
    lasting_modifiers: LastingModifiers,
}

/// An index that is kept only while there are many.
#[derive(Default)]
struct LastingModifiers {
    as_of: Option<u64>,
    lasting_seen: usize,
    by_holder: FxHashMap<Holder, Places>,
}

impl Concerns {
    pub fn of(game: &Definition) -> Self {
        let mut concerns = Self::default();
        for effect in game.effects.values() {
            let values = effect.modifiers.iter().flat_map(|modifier| &modifier.values);
            let own = (values.map(|(class, slot)| Concern::Value(*class, *slot)))
                .chain(effect.hooks.iter().map(|hook| Concern::Hook(hook.moment, hook.event)))
                .chain(effect.vetoes.iter().flat_map(|veto| &veto.verbs).map(|verb| Concern::Verb(*verb)));
            let numbers: IndexSet<usize> = own.map(|concern| concerns.numbers.insert_full(concern).0).collect();
            concerns.of_effect.push(numbers.into_iter().collect());
        }
        concerns.secret_zones.resize(concerns.numbers.len(), Vec::new());
        for (effect, numbers) in game.effects.values().zip(&concerns.of_effect) {
            let Some(kind) = effect.while_in.filter(|kind| game.zones.kinds[*kind].seen_by != SeenBy::All) else {
                continue;
            };
            for number in numbers {
                let zones = &mut concerns.secret_zones[*number];
                if zones.iter().all(|zone| game.zones.all[zone.index()].0 != kind) {
                    zones.extend(game.zones.of_kind(kind));
                }
            }
        }
        concerns
    }
}

impl<'e> Active<'e> {
    /// One that is not attached.
    #[inline]
    pub fn new(
        game: &'e Definition,
        index: usize,
        arguments: Cow<'e, [Value]>,
        card: Option<Card>,
        owner: Option<Holder>,
    ) -> Self {
        Self { index, effect: &game.effects[index], arguments, card, owner, attachment: None, counts_uses: false }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let address = |active: &Self| active.attachment.as_ref().map(Arc::as_ptr);
        (self.index, self.card, self.piece(), address(self)) == (other.index, other.card, other.piece(), address(other))
    }

    /// The piece whose own effect it is.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        match (self.owner, &self.attachment) {
            (Some(Holder::Piece(piece)), None) => Some(piece),
            _ => None,
        }
    }

    /// The name of its card or piece, or else its own.
    pub fn source_name(&self, play: &Play) -> String {
        if let Some(design) = self.piece().and_then(|piece| play.state().pieces[piece.index()].design(play.game())) {
            return design.name.clone();
        }
        self.card.map_or(&self.effect.label, |card| &play.state().card_kind(play.game(), card).name).clone()
    }

    /// The same for a player to read, who is told of a card only if they see it.
    pub fn source(&self, play: &Play) -> Text {
        match self.card.filter(|card| !play.reader().is_face_up(Holder::Card(*card))) {
            Some(card) => text![card],
            None => self.source_name(play).into(),
        }
    }

    /// Runs one of its scripts through `run`, which is given the variables: `card`, `owner`, `own`, then its arguments.
    #[inline]
    pub fn run<'a, T>(
        &self,
        play: &mut Play<'a>,
        own: &[Value],
        run: impl FnOnce(&mut Play<'a>, &[Value]) -> Fallible<T>,
    ) -> Fallible<T> {
        let mut variables = SmallVec::<[Value; 8]>::new();
        variables.push(self.card.into());
        variables.push(self.owner.into());
        for value in own.iter().chain(&*self.arguments) {
            variables.push(value.clone());
        }
        run(play, &variables).map_err(|fault| fault.during(|| format!("the effect of {}", self.source_name(play))))
    }

    /// Runs its `played` script or a hook, in which `end_effect` means this effect.
    #[inline]
    pub fn act(&self, play: &mut Play, code: Code, own: &Value) -> Fallible<Value> {
        let outer = std::mem::replace(&mut play.host.running, self.attachment.clone());
        let result = self.run(play, std::slice::from_ref(own), |play, variables| snippets::run(play, code, variables));
        play.host.running = outer;
        result
    }

    /// The only holder whose value it can change, if there is only one.
    fn sole_holder(&self, class: Class, slot: usize) -> Option<Holder> {
        let modifiers = self.effect.modifiers.iter().filter(|modifier| modifier.values.contains(&(class, slot)));
        let mut holders = modifiers.map(|modifier| match (modifier.on, self.owner) {
            (Reach::Itself, _) => self.card.map(Holder::Card).or(self.owner),
            (Reach::Owner, Some(owner)) if matches!(owner, Holder::Seat(_)) == (class == Class::Seat) => Some(owner),
            _ => None,
        });
        let first = holders.next()?;
        holders.all(|other| other == first).then_some(first)?
    }
}

impl<'a> Concerned<'a> {
    fn add(&mut self, concern: Concern, active: Active<'a>) {
        self.actives.push(active);
        let (Concern::Value(class, slot), true) = (concern, self.actives.len() > MOST_SCANNED) else { return };
        let unindexed = if self.index.is_some() { self.actives.len() - 1 } else { 0 };
        let index = self.index.get_or_insert_default();
        for (place, active) in self.actives.iter().enumerate().skip(unindexed) {
            match active.sole_holder(class, slot) {
                Some(holder) => index.of_one.entry(holder).or_default().push(place),
                None => index.of_any.push(place),
            }
        }
    }

    /// Visits those that may reach a holder, in order.
    #[inline]
    pub fn each_for(&self, holder: Holder, mut visit: impl FnMut(&Active<'a>) -> Fallible<()>) -> Fallible<()> {
        let Some(index) = &self.index else { return self.actives.iter().try_for_each(visit) };
        let mut places: Places =
            index.of_one.get(&holder).into_iter().flatten().chain(&index.of_any).copied().collect();
        places.sort();
        places.into_iter().try_for_each(|place| visit(&self.actives[place]))
    }
}

/// `None` if no effect in force has this concern.
#[inline]
pub(super) fn concerned<'a>(play: &mut Play<'a>, concern: Concern) -> Fallible<Option<Rc<Concerned<'a>>>> {
    let Some(number) = play.book().concerns.numbers.get_index_of(&concern) else { return Ok(None) };
    if play.host.observer == Observer::Watched {
        play.reader().look_for_effects(&play.book().concerns.secret_zones[number]);
    }
    if play.host.in_force.as_of != Some(play.host.world.effect_changes) {
        refresh(play)?;
    }
    if play.host.in_force.lasting_seen < play.state().lasting.len() {
        add_lasting(play)?;
    }
    match &play.host.in_force.concerned[number] {
        Some(known) => Ok(known.clone()),
        None => gather(play, concern, number),
    }
}

fn gather<'a>(play: &mut Play<'a>, concern: Concern, number: usize) -> Fallible<Option<Rc<Concerned<'a>>>> {
    let (of_effect, in_force) = (&play.book().concerns.of_effect, &mut play.host.in_force);
    let mut concerned = Concerned::default();
    for active in in_force.actives.iter().filter(|active| of_effect[active.index].contains(&number)) {
        concerned.add(concern, active.clone());
    }
    let concerned = (!concerned.actives.is_empty()).then(|| Rc::new(concerned));
    in_force.concerned[number] = Some(concerned.clone());
    play.meter.pay(in_force.actives.len())?;
    Ok(concerned)
}

fn refresh(play: &mut Play) -> Fallible<()> {
    let (book, game, world, in_force) = (play.host.book, play.host.game, &*play.host.world, &mut play.host.in_force);
    (in_force.as_of, in_force.lasting_seen) = (Some(world.effect_changes), 0);
    in_force.concerned.clear();
    in_force.concerned.resize(book.concerns.numbers.len(), None);
    in_force.actives.clear();
    let looked_at = list(game, &book.concerns, &world.state, &mut in_force.actives);
    Ok(play.meter.pay(looked_at)?)
}

/// Lasting effects act last, so new ones go at the end of every list.
fn add_lasting(play: &mut Play) -> Fallible<()> {
    let (concerns, game, in_force) = (&play.book().concerns, play.game(), &mut play.host.in_force);
    let all = &play.host.world.state.lasting;
    let new = &all[std::mem::replace(&mut in_force.lasting_seen, all.len())..];
    for lasting in new.iter().filter(|lasting| !lasting.dormant) {
        let LastingKind::Effect(used) = &lasting.kind else { continue };
        let (index, arguments) = (used.effect, Cow::Owned(used.arguments.clone()));
        let mut active = Active::new(game, index, arguments, None, Some(lasting.target));
        (active.attachment, active.counts_uses) = (Some(used.clone()), lasting.uses.is_some());
        for number in &concerns.of_effect[index] {
            if let Some(known) = &mut in_force.concerned[*number] {
                Rc::make_mut(known.get_or_insert_default()).add(concerns.numbers[*number], active.clone());
            }
        }
        in_force.actives.push(active);
    }
    Ok(play.meter.pay(4 * new.len())?)
}

/// Whether one of a card's effects is in force where the card lies.
#[inline]
pub(super) fn is_working(game: &Definition, state: &State, card: Card, effect: &Effect) -> bool {
    let (kind, _) = game.zones.all[state.zone_of(card).index()];
    let is_in_play = || game.zones.kinds[kind].in_play && state.card_audience(game, card) == Audience::ALL;
    effect.while_in.map_or_else(is_in_play, |place| place == kind)
}

/// Lists them in the order that they act: the table's rules, cards by zone, and then pieces. Gives the work done.
fn list<'a>(game: &'a Definition, concerns: &Concerns, state: &State, actives: &mut Vec<Active<'a>>) -> usize {
    let mut add = |index: usize, arguments, card, owner| {
        if !concerns.of_effect[index].is_empty() {
            actives.push(Active::new(game, index, arguments, card, owner));
        }
    };
    let mut looked_at = game.standing_effects.len() + game.effect_zones.len();
    game.standing_effects.iter().for_each(|index| add(*index, Cow::Borrowed(&[]), None, None));
    for zone in &game.effect_zones {
        let (_, holder) = game.zones.all[zone.index()];
        looked_at += state.cards_in(*zone).len();
        for card in state.cards_in(*zone) {
            for usage in &state.card_kind(game, *card).effects {
                if is_working(game, state, *card, &game.effects[usage.effect]) {
                    let owner = Some(holder).filter(|holder| *holder != Holder::Table);
                    add(usage.effect, Cow::Borrowed(&usage.arguments), Some(*card), owner);
                }
            }
        }
    }
    for piece in if game.has_piece_effects { &state.live_pieces[..] } else { &[] } {
        let design = state.pieces[piece.index()].design(game).filter(|_| is_on_show(game, state, *piece));
        for usage in design.into_iter().flat_map(|design| &design.effects) {
            add(usage.effect, Cow::Borrowed(&usage.arguments), None, Some(Holder::Piece(*piece)));
        }
        looked_at += 1;
    }
    looked_at
}

/// Whether a piece's effects are in force.
pub(super) fn is_on_show(game: &Definition, state: &State, piece: Piece) -> bool {
    state.pieces[piece.index()].cell.is_some() && state.piece_audience(game, piece) == Audience::ALL
}

/// The places, among what is lasting, of the modifiers in force on a holder.
#[inline]
pub(super) fn lasting_modifiers(play: &mut Play, holder: Holder) -> Places {
    let (world, known) = (&*play.host.world, &mut play.host.in_force.lasting_modifiers);
    let all = world.state.lasting.iter().enumerate();
    let is_in_force =
        |(_, lasting): &(usize, &Lasting)| !lasting.dormant && matches!(lasting.kind, LastingKind::Modifier { .. });
    if all.len() <= 4 * MOST_SCANNED {
        return all
            .filter(is_in_force)
            .filter(|(_, lasting)| lasting.target == holder)
            .map(|(place, _)| place)
            .collect();
    }
    if known.as_of != Some(world.effect_changes) {
        *known = LastingModifiers { as_of: Some(world.effect_changes), ..LastingModifiers::default() };
    }
    let seen = std::mem::replace(&mut known.lasting_seen, all.len());
    for (place, lasting) in all.skip(seen).filter(is_in_force) {
        known.by_holder.entry(lasting.target).or_default().push(place);
    }
    known.by_holder.get(&holder).cloned().unwrap_or_default()
}
