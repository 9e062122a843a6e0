//! Rolling the dice that stay on the table.

use smol_str::SmolStr;

use super::{Audience, Interrupt, Level, Lots, PieceState, State, Stream, Writer};
use crate::definition::{Definition, Die, name_at};
use crate::dice::Faces;
use crate::value::{Holder, Piece, Text, Value, text};

/// Lots that are words, such as the faces of a die.
pub(crate) struct Words<'a>(pub &'a [Value]);

impl Lots for Words<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn thing(&self, _: &State, slot: usize) -> Value {
        self.0[slot].clone()
    }

    fn name(&self, game: &Definition, state: &State, slot: usize) -> SmolStr {
        state.id(game, &self.0[slot])
    }
}

impl State {
    pub fn is_die(&self, game: &Definition, piece: Piece) -> bool {
        game.pieces[self.pieces[piece.index()].kind].die.is_some()
    }

    /// What `seat.cup` or `game.cup` lists, if it names dice.
    pub fn dice_named(&self, game: &Definition, holder: Holder, name: &str) -> Option<Vec<Piece>> {
        let (kind, _, declared) = game.pieces.get_full(name)?;
        let is_listed = |die: &Piece| {
            let die = &self.pieces[die.index()];
            die.kind == kind && (holder == Holder::Table || die.owner.map(Holder::Seat) == Some(holder))
        };
        let names_dice = declared.die.is_some() && matches!(holder, Holder::Table | Holder::Seat(_));
        names_dice.then(|| self.live_pieces.iter().copied().filter(is_listed).collect())
    }

    /// The dice in runs of one kind and owner, each of which is told of in one line.
    fn in_sets<'d>(&self, dice: &'d [Piece]) -> Vec<&'d [Piece]> {
        let set_of = |die: &Piece| (self.pieces[die.index()].kind, self.pieces[die.index()].owner);
        dice.chunk_by(|a, b| set_of(a) == set_of(b)).collect()
    }
}

impl Writer<'_> {
    /// Lets more people see their faces, until they are rolled again.
    pub fn show_dice(&mut self, dice: &[Piece], audience: Audience) {
        let game = &self.world.game.clone();
        let world = &mut *self.world;
        for set in world.state.in_sets(dice) {
            let mut faces = Vec::new();
            for die in set {
                if !world.state.face_audience(game, Holder::Piece(*die)).covers(audience) {
                    let face = world.state.value(game, Holder::Piece(*die), Die::FACE).clone();
                    world.state.news += 1;
                    // A game that is retold can put the dice right one at a time.
                    world.note_unsaid(|_| audience, |_| text!["a die shows ", face.clone()]);
                    faces.push(face);
                }
                world.state.pieces[die.index()].shown = world.state.pieces[die.index()].shown | audience;
            }
            let PieceState { kind, owner, .. } = world.state.pieces[set[0].index()];
            if !faces.is_empty() {
                let lead = owner.map_or_else(|| "The dice show ".into(), |owner| text![owner, " shows "]);
                let faces: Value = faces.into_iter().collect();
                world.note(Level::of(game.pieces[kind].quiet), audience, |_| text![lead, faces]);
            }
        }
    }

    /// Rolls these dice, but for those that are kept if it `spares_kept`. Each must be a die.
    pub fn roll_dice(&mut self, dice: &[Piece], spares_kept: bool) -> Result<(), Interrupt> {
        let game = self.world.game.clone();
        for set in self.world.state.in_sets(dice) {
            let PieceState { kind, owner, .. } = self.world.state.pieces[set[0].index()];
            let audience = self.world.state.audience_of(&game, game.pieces[kind].values[Die::FACE].seen_by, owner);
            let (mut rolled, mut kept) = (Vec::new(), Vec::new());
            for die in set {
                let value = |slot| self.world.state.value(&game, Holder::Piece(*die), slot);
                if spares_kept && *value(Die::KEPT) == Value::True {
                    kept.push(value(Die::FACE).clone());
                } else {
                    rolled.push(self.roll_die(&game, *die, audience)?);
                }
            }
            if self.world.log.is_some() {
                self.tell_of_roll(&game, set[0], audience, [rolled, kept]);
            }
        }
        Ok(())
    }

    pub fn keep_die(&mut self, die: Piece, is_kept: bool) {
        let (world, holder) = (&mut *self.world, Holder::Piece(die));
        *world.state.value_mut(&world.game, holder, Die::KEPT) = is_kept.into();
        let (audience, verb) =
            (world.state.value_audience(&world.game, holder, Die::KEPT), if is_kept { "kept: " } else { "let go: " });
        world.note(Level::Detail, audience, |world| {
            text![verb, world.state.value(&world.game, holder, Die::FACE).clone()]
        });
    }

    fn roll_die(&mut self, game: &Definition, die: Piece, seen_by: Audience) -> Result<Value, Interrupt> {
        let kind = self.world.state.pieces[die.index()].kind;
        let Die { faces, numbers, .. } = game.pieces[kind].die.as_ref().expect("only dice are rolled");
        let is_plain = numbers.iter().copied().eq(1..=faces.len() as i64);
        let face = match &numbers[..] {
            [] => faces[self.throw_words(name_at(&game.pieces, kind), faces, seen_by)?].clone(),
            _ if is_plain => self.throw_die(seen_by, Faces::Run { lowest: 1, highest: faces.len() as i64 })?.into(),
            listed => self.throw_die(seen_by, Faces::Listed(listed))?.into(),
        };
        *self.world.state.value_mut(game, Holder::Piece(die), Die::FACE) = face.clone();
        *self.world.state.value_mut(game, Holder::Piece(die), Die::KEPT) = Value::False;
        self.world.state.pieces[die.index()].shown = Audience::NOBODY;
        Ok(face)
    }

    /// The log keeps the place of the face, out of sight, so that a game that is retold can roll the same.
    fn throw_words(&mut self, label: &str, faces: &[Value], seen_by: Audience) -> Result<usize, Interrupt> {
        let tape = &mut self.world.tape;
        let seen = tape.guesses.as_mut().and_then(|guesses| guesses.seen_face(seen_by));
        if let Some(face) = seen.and_then(|slot| faces.get(usize::try_from(slot).ok()?)) {
            tape.inputs.push(super::Input::Chance { chance: label.into(), outcome: face.plain().into() });
        }
        let slot = self.chance(Stream::Dice, label.into(), &Words(faces))?;
        if self.world.log.is_some() {
            self.world.thrown.push(slot as i64);
            self.world.note_unsaid(|_| seen_by, |_| text![faces[slot].clone()]);
        }
        Ok(slot)
    }

    /// Those who cannot see the dice are not told how many were kept.
    fn tell_of_roll(&mut self, game: &Definition, first: Piece, audience: Audience, [rolled, kept]: [Vec<Value>; 2]) {
        let (world, piece) = (&mut *self.world, Holder::Piece(first));
        let level = Level::of(game.pieces[world.state.pieces[first.index()].kind].quiet);
        let lead = [Some(piece), world.state.actor()]
            .into_iter()
            .flatten()
            .find_map(|holder| world.state.owner(game, holder))
            .map_or_else(|| "The dice show".into(), |owner| text![owner, " rolls"]);
        let listed = |faces: Vec<Value>| if faces.is_empty() { "nothing".into() } else { Value::from_iter(faces) };
        let rest = if kept.is_empty() { Text::default() } else { text![", beside the kept ", listed(kept)] };
        world.note(level, audience, |_| text![lead.clone(), " ", listed(rolled), rest]);
        if audience != Audience::ALL {
            let onlookers = world.state.audience(game, piece).among(audience.others());
            world.note(level, onlookers, |_| text![lead, " something in secret"]);
        }
    }
}
