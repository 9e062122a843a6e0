//! Makes twins of a stretch, each with one secret changed.

use super::discrepancy::Discrepancy;
use super::playing::Playing;
use crate::definition::{Definition, name_at};
use crate::state::{Audience, Input, Random, State, any_value};
use crate::value::{Card, Holder, Seat, Value};

pub(super) struct Twin<'a> {
    pub course: Playing<'a>,
    pub secret: Secret,
    /// `None` if it is an input that differs.
    pub change: Option<Discrepancy>,
}

#[derive(Clone)]
pub(super) struct Secret {
    pub kind: SecretKind,
    /// Who may be unable to see it.
    pub kept_from: Audience,
    /// What it is called in the real game, and in the twin.
    pub names: Vec<(String, String)>,
}

#[derive(Clone)]
pub(super) enum SecretKind {
    Card,
    Piece,
    Value(String),
    Die,
    /// Such a thing is a secret only if it is stored as one.
    Pick,
    Answer(Seat),
}

impl Secret {
    pub fn words(&self, game: &Definition, seat: Seat) -> String {
        let name = game.seat_name(seat);
        match &self.kind {
            SecretKind::Card => format!("a card that {name} cannot see"),
            SecretKind::Piece => format!("a piece that {name} cannot see"),
            SecretKind::Value(value) => format!("a value, `{value}`, that {name} cannot see"),
            SecretKind::Die => format!("a roll that {name} cannot see"),
            SecretKind::Pick => format!("a pick that is kept from {name}"),
            SecretKind::Answer(other) => format!("an answer of {}'s that is kept from {name}", game.seat_name(*other)),
        }
    }
}

pub(super) struct Twinner<'r, 'a> {
    pub real: &'r Playing<'a>,
    pub luck: Random,
}

impl<'a> Twinner<'_, 'a> {
    /// Up to so many, by each way in turn that this stretch allows.
    pub fn twins(&mut self, wanted: usize) -> Vec<Twin<'a>> {
        let ways = [Self::swap_cards, Self::change_value, Self::change_input, Self::redeal, Self::shift_piece];
        let first = self.luck.below(ways.len());
        let tries = ways.iter().cycle().skip(first).take(ways.len() * wanted);
        tries.filter_map(|way| way(self)).take(wanted).collect()
    }

    fn game(&self) -> &'a Definition {
        &self.real.game.rules.game
    }

    fn any_seat(&mut self) -> Seat {
        Seat::at(self.luck.below(self.game().players()))
    }

    fn starting_with(&self, change: Discrepancy, secret: Secret) -> Twin<'a> {
        let start = change.made_to(self.game(), &self.real.start);
        Twin { course: Playing::play(self.real.game, start, self.real.inputs.clone()), secret, change: Some(change) }
    }

    fn with_faces(&self, mut faces: Vec<(Card, usize)>, kept_from: Audience) -> Option<Twin<'a>> {
        let (real, name) = (&self.real.start, |kind: usize| self.game().cards.kinds[kind].name.clone());
        faces.retain(|(card, kind)| real.cards[card.index()].kind != *kind);
        let names = faces.iter().map(|(card, kind)| (name(real.cards[card.index()].kind), name(*kind))).collect();
        let secret = Secret { kind: SecretKind::Card, kept_from, names };
        (!faces.is_empty()).then(|| self.starting_with(Discrepancy::Faces(faces), secret))
    }

    fn swap_cards(&mut self) -> Option<Twin<'a>> {
        let (game, real, seat) = (self.game(), &self.real.start, self.any_seat());
        let mut unseen = real.unseen_cards(game, seat);
        let card = real.any_held(&unseen, &mut self.luck)?;
        let face = |card: Card| real.cards[card.index()].kind;
        unseen.retain(|other| face(*other) != face(card) && real.may_be_confused(game, seat, card, *other));
        let other = *self.luck.pick(&unseen)?;
        let aware = |card: Card| real.card_audience(game, card) | real.knowers(game, real.zone_of(card));
        let kept_from = (aware(card) | aware(other)).others() | Audience::only(seat);
        self.with_faces(vec![(card, face(other)), (other, face(card))], kept_from)
    }

    fn redeal(&mut self) -> Option<Twin<'a>> {
        let (real, seat) = (self.real, self.any_seat());
        let is_touched = |card: Card| real.start.cards[card.index()] != real.world.state.cards[card.index()];
        let mut start = real.start.clone();
        start.redeal_cards(self.game(), seat, &mut self.luck, is_touched).then_some(())?;
        let faces = start.cards.iter().enumerate().map(|(place, card)| (Card::at(place), card.kind));
        self.with_faces(faces.collect(), Audience::only(seat))
    }

    fn shift_piece(&mut self) -> Option<Twin<'a>> {
        let (game, real, seat) = (self.game(), &self.real.start, self.any_seat());
        let piece = *self.luck.pick(&real.unseen_pieces(game, seat))?;
        let (from, to) = (real.pieces[piece.index()].cell?, real.any_cell_beside(game, piece, &mut self.luck)?);
        let names = vec![(game.boards.short_name(from).to_owned(), game.boards.short_name(to).to_owned())];
        let secret = Secret { kind: SecretKind::Piece, kept_from: real.piece_audience(game, piece).others(), names };
        real.newest_in(to).is_none().then(|| self.starting_with(Discrepancy::Place(piece, to), secret))
    }

    /// Only a value that the stretch reads can leak in it.
    fn change_value(&mut self) -> Option<Twin<'a>> {
        let (game, real) = (self.game(), &self.real.start);
        let is_secret = |(holder, slot): &(Holder, usize)| {
            real.has_holder(game, *holder)
                && !game.values(real.class(*holder))[*slot].internal
                && real.value_audience(game, *holder, *slot) != Audience::ALL
        };
        let read: Vec<_> = self.real.world.reads.as_ref()?.borrow().values.iter().copied().filter(is_secret).collect();
        let (holder, slot) = *self.luck.pick(&read)?;
        let (old, new) = (real.value(game, holder, slot), other_value(game, real, holder, slot, &mut self.luck)?);
        let names = old.is_text().then(|| (old.plain(), new.plain())).into_iter().collect();
        let kind = SecretKind::Value(name_at(game.values(real.class(holder)), slot).into());
        let change = Discrepancy::Value { holder, slot, new };
        // Who sees a seat's team depends on which it is.
        let aware = |state: &State| state.value_audience(game, holder, slot);
        let kept_from = (aware(real) | aware(&change.made_to(game, real))).others();
        Some(self.starting_with(change, Secret { kind, kept_from, names }))
    }

    fn change_input(&mut self) -> Option<Twin<'a>> {
        let (real, game) = (self.real, self.game());
        let place = self.luck.below(real.inputs.len().max(1));
        let (inputs, secret) = match real.inputs.get(place)? {
            Input::Answer { seat, answer } => {
                let asked =
                    real.probe().asked.iter().find(|one| (one.prompt.place, one.prompt.seat) == (place, *seat))?;
                let others: Vec<_> = asked.prompt.choices.iter().filter(|choice| choice.name != *answer).collect();
                let mut inputs = real.inputs.clone();
                inputs[place] = Input::Answer { seat: *seat, answer: self.luck.pick(&others)?.name.as_str().into() };
                let seat = Seat::at(*seat);
                let kept_from = Audience::only(seat).others();
                (inputs, Secret { kind: SecretKind::Answer(seat), kept_from, names: Vec::new() })
            }
            Input::Chance { chance, outcome } => {
                let (inputs, other, is_die) = other_chance(real, place, &mut self.luck)?;
                let name = |id: &str| Some(game.cards.kinds.get(id.split('#').next()?)?.name.clone());
                let (kind, names) = match is_die {
                    true => (SecretKind::Die, None),
                    false if game.zones.ids.contains(chance) => (SecretKind::Card, name(outcome).zip(name(&other))),
                    false => (SecretKind::Pick, None),
                };
                (inputs, Secret { kind, kept_from: Audience::ALL, names: names.into_iter().collect() })
            }
            Input::Timer { .. } => return None,
        };
        Some(Twin { course: Playing::play(real.game, real.start.clone(), inputs), secret, change: None })
    }
}

/// The inputs with another outcome at one place, that outcome, and whether it is a die's.
pub(super) fn other_chance(real: &Playing, place: usize, luck: &mut Random) -> Option<(Vec<Input>, String, bool)> {
    let Input::Chance { chance, outcome } = &real.inputs[place] else { return None };
    let mut request =
        Playing::play(real.game, real.start.clone(), real.inputs[..place].to_vec()).world.chance_request?;
    request.outcomes.retain(|(name, _)| name != outcome);
    let (name, _) = luck.pick(&request.outcomes)?;
    let (other, mut inputs) = (Input::Chance { chance: chance.clone(), outcome: name.into() }, real.inputs.clone());
    // A card that is drawn later changes places with this one.
    match inputs[place..].iter().position(|later| *later == other).filter(|_| !request.is_die) {
        Some(distance) => inputs.swap(place, place + distance),
        None => inputs[place] = other,
    }
    Some((inputs, name.clone(), request.is_die))
}

/// One in its declared range, or one that another holder has, or a neighbouring number.
pub(super) fn other_value(
    game: &Definition,
    state: &State,
    holder: Holder,
    slot: usize,
    luck: &mut Random,
) -> Option<Value> {
    let (declared, old) = (&game.values(state.class(holder))[slot], state.value(game, holder, slot));
    let mut alike = state.stored_values(game);
    alike.retain(|(other, other_slot)| *other_slot == slot && state.class(*other) == state.class(holder));
    let borrowed = luck.pick(&alike).map(|(other, _)| state.value(game, *other, slot).clone());
    let step = if luck.one_in(2) { 1 } else { -1 };
    let nearby = old.as_number().map(|old| Value::Number(old.saturating_add(step)));
    let one_more = luck.pick(&declared.shape.resources).zip(old.as_map()).map(|(name, counts)| {
        let mut counts = counts.clone();
        counts.edit(name.clone(), |count| *count = (count.as_number().unwrap_or(0) + 1).into());
        counts.into()
    });
    let mut candidates = [any_value(declared, luck), borrowed, nearby, one_more].into_iter().flatten();
    candidates.find(|value| value != old && declared.shape.refuses(value).is_none())
}
