//! Dice that stay on the table, to be kept and rolled again.

use crate::definition::Die;
use crate::mechanics::choose::{self, Settings};
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::Several;
use crate::mechanics::play::{Fallible, Play};
use crate::value::{HandleKind, Holder, Key, List, Piece, Text, Value, text};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Rolls a [die](pieces.md#dice-as-things), or a list of them. None is kept any more.
        #[script(function, Writes, since = 2)]
        fn roll_dice(play: &mut Play, dice: Several<Piece>) -> Fallible<()> {
            check_dice(play, &dice)?;
            Ok(play.writer()?.roll_dice(&dice, false)?)
        }

        /// Rolls those that are not kept.
        #[script(function, Writes, since = 2)]
        fn roll_again(play: &mut Play, dice: Several<Piece>) -> Fallible<()> {
            check_dice(play, &dice)?;
            Ok(play.writer()?.roll_dice(&dice, true)?)
        }

        /// Asks which to keep, or to let go, until the player passes. Gives those that are then kept.
        #[script(function, Asks, since = 2, items = HandleKind::Piece)]
        fn choose_kept(play: &mut Play, who: Holder, text: Text, dice: Several<Piece>) -> Fallible<List> {
            choose_kept(play, who, &text, &dice, Settings::default())
        }

        #[script(function, Asks, since = 2, items = HandleKind::Piece)]
        fn choose_kept(
            play: &mut Play,
            who: Holder,
            text: Text,
            dice: Several<Piece>,
            settings: Settings,
        ) -> Fallible<List> {
            choose_kept(play, who, &text, &dice, settings)
        }
    )
}

fn check_dice(play: &mut Play, dice: &[Piece]) -> Fallible<()> {
    for die in dice {
        let kind = &play.game().pieces[play.reader().piece_kind(*die)?];
        let declared =
            kind.die.as_ref().ok_or_else(|| format!("a {} is not a die: declare dice under [dice]", kind.label))?;
        play.meter.pay(16 + declared.faces.len())?;
    }
    Ok(())
}

fn is_kept(play: &Play, die: Piece) -> Fallible<bool> {
    Ok(*play.reader().stored(Holder::Piece(die), Die::KEPT)? == Value::True)
}

/// Each die can be changed once, so that the questions come to an end.
fn choose_kept(play: &mut Play, who: Holder, text: &Text, dice: &[Piece], mut settings: Settings) -> Fallible<List> {
    check_dice(play, dice)?;
    settings.pass.get_or_insert_with(|| play.book().wording.done.clone());
    let are_secret = dice.iter().any(|die| !play.reader().is_public(Holder::Piece(*die), Die::FACE));
    let (seat, mut unchanged) = (choose::seat_of(play, who)?, Several::from_slice(dice));
    while !unchanged.is_empty() || are_secret {
        let mut choices: Vec<Value> = Vec::new();
        let mut names: Vec<Text> = Vec::new();
        for die in &unchanged {
            play.meter.pay(16 + names.len())?;
            let face = play.reader().value_seen_by(seat, Holder::Piece(*die), Die::FACE)?;
            let face = face.ok_or("a seat cannot choose among dice that it does not see")?.clone();
            let (verb, label) = if is_kept(play, *die)? { ("release:", "Let go of ") } else { ("keep:", "Keep ") };
            let name = text![verb, face.clone()];
            if !names.contains(&name) {
                let entries = [(Key::Id, name.clone().into()), (Key::Label, text![label, face].into())];
                let entries = entries.into_iter().chain([Key::Value, Key::At].map(|key| (key, Value::from(*die))));
                choices.push(Value::map(entries.map(|(key, value)| (key.word(), value))));
                names.push(name);
            }
        }
        let Value::Piece(die) = choose::one(play, who, text, &choices, &settings)? else { break };
        let is_now_kept = !is_kept(play, die)?;
        play.writer()?.keep_die(die, is_now_kept);
        unchanged.retain(|other| *other != die);
    }
    let mut kept = List::default();
    for die in dice {
        kept.extend(is_kept(play, *die)?.then_some(*die));
    }
    Ok(kept)
}
