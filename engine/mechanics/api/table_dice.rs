//! Dice that stay on the table, to be kept and rolled again.

use crate::definition::Die;
use crate::mechanics::choose::{self, QuestionSettings};
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::Several;
use crate::mechanics::play::{Fallible, Play};
use crate::value::{HandleKind, Holder, Key, List, Piece, Seat, Text, Value, text};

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
            choose_kept(play, who, &text, &dice, QuestionSettings::default())
        }

        #[script(function, Asks, since = 2, items = HandleKind::Piece)]
        fn choose_kept(
            play: &mut Play,
            who: Holder,
            text: Text,
            dice: Several<Piece>,
            settings: QuestionSettings,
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
fn choose_kept(
    play: &mut Play,
    who: Holder,
    text: &Text,
    dice: &[Piece],
    mut settings: QuestionSettings,
) -> Fallible<List> {
    check_dice(play, dice)?;
    settings.pass.get_or_insert_with(|| play.book().wording.done.clone());
    let are_secret = dice.iter().any(|die| !play.reader().is_public(Holder::Piece(*die), Die::FACE));
    let (seat, mut unchanged) = (choose::seat_of(play, who)?, Several::from_slice(dice));
    while !unchanged.is_empty() || are_secret {
        let (choices, mut loose) = (keeping_choices(play, seat, &unchanged)?, Several::new());
        for die in &unchanged {
            loose.extend((!is_kept(play, *die)?).then_some(*die));
        }
        let all = (loose.len() > 1).then(|| choice("keep-all".into(), "Keep them all".into(), Value::True, None));
        match choose::one(play, who, text, &[choices, all.into_iter().collect()].concat(), &settings)? {
            Value::Piece(die) => {
                play.writer()?.keep_die(die, loose.contains(&die));
                unchanged.retain(|other| *other != die);
            }
            Value::True => {
                loose.into_iter().try_for_each(|die| play.writer().map(|mut writer| writer.keep_die(die, true)))?;
                break;
            }
            _ => break,
        }
    }
    let mut kept = List::default();
    for die in dice {
        kept.extend(is_kept(play, *die)?.then_some(*die));
    }
    Ok(kept)
}

fn choice(name: Text, label: Text, value: Value, die: Option<Piece>) -> Value {
    let entries = [(Key::Id, name.into()), (Key::Label, label.into()), (Key::Value, value), (Key::At, die.into())];
    Value::map(entries.map(|(key, value)| (key.word(), value)))
}

/// Like dice are one choice.
fn keeping_choices(play: &mut Play, seat: Seat, dice: &[Piece]) -> Fallible<Vec<Value>> {
    let (mut choices, mut names) = (Vec::new(), Vec::new());
    for die in dice {
        play.meter.pay(16 + names.len())?;
        let face = play.reader().value_seen_by(seat, Holder::Piece(*die), Die::FACE)?;
        let face = face.ok_or("a seat cannot choose among dice that it does not see")?.clone();
        let (verb, label) = if is_kept(play, *die)? { ("release:", "Let go of ") } else { ("keep:", "Keep ") };
        let name = text![verb, face.clone()];
        if !names.contains(&name) {
            choices.push(choice(name.clone(), text![label, face], (*die).into(), Some(*die)));
            names.push(name);
        }
    }
    Ok(choices)
}
